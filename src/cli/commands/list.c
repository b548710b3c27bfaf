/* heddle list: what a package declares, leaves out and lacks. Nothing is run. */
#include "base/files.h"
#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/driver.h"
#include "results/history.h"

#include <stdlib.h>
#include <string.h>

/* Takes the proofs from the last run, if that was of today's sources and companions. */
static void recall_proofs(struct driver *driver, struct package *package)
{
	struct model *past = model_new();
	struct package *saved = model_get(past, package->path);

	saved->dir = xstrdup(package->dir);
	if (package->external_count > 0 && history_restore(saved, SIDES_BOTH) &&
	    session_inputs_are(driver->session, package, SIDE_CS, saved->sides[SIDE_CS].inputs)) {
		for (size_t i = 0; i < package->external_count && i < saved->external_count; i++) {
			struct external *external = &package->externals[i];

			if (!text_equal(external->name, saved->externals[i].name))
				continue;
			external->state = saved->externals[i].state;
			strlist_extend(&external->callers, &saved->externals[i].callers);
		}
		package->status = saved->status;
	}
	model_free(past);
}

static void print_external(struct console *console, const struct package *package,
                           const struct external *external)
{
	const struct strlist *callers = &external->callers;

	console_printf(console, "    %-12s %s  %s:%d  ", external_state_name(external->state),
	               external->name, external->file, external->line);
	if (external->state == EXTERNAL_MISSING)
		console_printf(console, "needs %s\n", external->signature);
	else if (package->status == STATUS_NONE)
		console_printf(console, "not yet run as it is now\n");
	else if (callers->count == 0)
		console_printf(console, "never called by a test\n");
	else if (external->state == EXTERNAL_PROVEN)
		console_printf(console, "called by %zu test%s\n", callers->count,
		               text_plural(callers->count));
	else
		console_printf(console, "called by %s, but %s\n", callers->items[0],
		               package->status == STATUS_VALIDATED
		                       ? "by no test that passed"
		                       : "the package is not validated");
}

static void print_package(struct console *console, const struct package *package)
{
	static const char *const kinds[] = {"test", "example", "fuzz", "benchmark"};

	console_printf(console, "%s\n", package->path);
	for (size_t i = 0; i < package->top.count; i++) {
		const struct test *test = package->top.tests[i];
		const struct waiver *waiver = package_find_waiver(package, test);

		console_printf(console, "    %-12s %s  %s:%d%s%s\n", kinds[test->kind], test->name,
		               test->detail->file, test->detail->line, waiver ? "  waiver: " : "",
		               waiver ? waiver->class_name : "");
	}
	for (size_t i = 0; i < package->external_count; i++)
		print_external(console, package, &package->externals[i]);
	console_notes(console, package);
}

/* The methods are comments, since a body that only throws would count as an implementation. */
static void draft_skeleton(struct buffer *text, const struct package *package, bool for_tests)
{
	const char *class_name = NULL;

	for (size_t i = 0; i < package->external_count; i++) {
		const struct external *external = &package->externals[i];

		if (external->state != EXTERNAL_MISSING ||
		    text_ends_with(external->file, "_test.go") != for_tests)
			continue;
		if (!text_equal(class_name, external->class_name)) {
			buffer_puts(text, class_name ? "}\n"
			                             : "// Uncomment each method as you write "
			                               "it.\nnamespace go;\n");
			class_name = external->class_name;
			buffer_printf(text, "\npublic static partial class %s\n{\n", class_name);
		} else {
			buffer_putc(text, '\n');
		}
		buffer_printf(text, "    // %s, declared at %s:%d\n    // %s\n    // {\n    // }\n",
		              external->name, external->file, external->line, external->signature);
	}
	if (class_name)
		buffer_puts(text, "}\n");
}

static bool write_skeleton(struct driver *driver, const struct package *package, bool for_tests,
                           struct error *err)
{
	/* Beside the Go source when that is the user's, unless --out names a better place. */
	bool is_users = path_within(package->waiver_file, package->dir) != NULL;
	char *folder =
		xstrdup(is_users && !driver->invocation->settings.out ? package->dir
	                                                              : package->converted_dir);
	const char *stem = path_base(package->path),
		   *suffix = for_tests ? "_test_impl.cs" : "_impl.cs";
	char *path = xasprintf("%s/%s%s", folder, stem, suffix);
	struct buffer text = {0}, existing = {0};

	draft_skeleton(&text, package, for_tests);
	for (int number = 2; file_exists(path); number++) {
		buffer_free(&existing);
		if (file_read(path, &existing, NULL) && text_equal(existing.data, text.data))
			break;
		free(path);
		path = xasprintf("%s/%s%d%s", folder, stem, number, suffix);
	}
	bool ok = text.length == 0 || file_update(path, text.data, text.length, err);
	if (ok && text.length > 0)
		console_printf(&driver->console, "    skeleton     %s\n", path);
	buffer_free(&existing);
	buffer_free(&text);
	free(path);
	free(folder);
	return ok;
}

int command_list(struct invocation *invocation)
{
	struct driver driver;
	struct error err = {0};
	int status = EXIT_GOOD;

	driver_open(&driver, invocation);
	driver_run(&driver, &(struct request){.goal = GOAL_INSPECT});
	for (size_t i = 0; !driver.signal && i < driver.model->package_count; i++) {
		struct package *package = driver.model->packages[i];

		recall_proofs(&driver, package);
		print_package(&driver.console, package);
		if (package_find_diagnostic(package, CATEGORY_GO_ERROR) && status == EXIT_GOOD)
			status = EXIT_NOT_GOOD;
		if (invocation->skeleton && (!write_skeleton(&driver, package, false, &err) ||
		                             !write_skeleton(&driver, package, true, &err)))
			status = cli_fail("%s", err.message);
	}
	error_clear(&err);
	return driver_close(&driver, status);
}
