#include "ui/logs/notes.h"

#include "base/files.h"
#include "base/text.h"
#include "logs/escapes.h"
#include "logs/sources.h"
#include "model/status.h"
#include "model/waiver.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Tests and compilers supply much of the text, and must not restyle or overwrite the rest. */
PRINTF_LIKE(2) static void say(struct buffer *out, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	char *text = xvasprintf(format, arguments);
	va_end(arguments);
	escapes_strip(text, strlen(text), out);
	free(text);
}

/* Begins a line with a label in the role's colour. */
static void label(struct buffer *out, enum role role, const char *text)
{
	struct style style = theme_style(role);

	if (style.attributes & STYLE_BOLD)
		buffer_puts(out, "\033[1m");
	if (style.foreground != COLOUR_DEFAULT)
		buffer_printf(out, "\033[38;5;%dm", style.foreground);
	say(out, "%s", text);
	buffer_puts(out, "\033[m ");
}

static void side_note(struct buffer *out, enum role role, enum side side, const char *what)
{
	char *text = xasprintf("%s %s:", side_label(side), what);

	label(out, role, text);
	free(text);
}

/* Files that source_find can find by their base names are shown by them. */
static void site(struct buffer *out, const struct package *package, const char *file, int line)
{
	const char *shorter = package->dir ? path_within(file, package->dir) : NULL;

	if (!shorter && package->converted_dir)
		shorter = path_within(file, package->converted_dir);
	say(out, "%s:%d", shorter ? shorter : file, line > 0 ? line : 1);
}

static void write_diagnostics(struct buffer *out, const struct package *package, bool blocking_only)
{
	for (size_t i = 0; i < package->diagnostic_count; i++) {
		const struct diagnostic *diagnostic = &package->diagnostics[i];
		bool blocks = diagnostic_blocks(diagnostic);
		char *category = xasprintf("%s:", category_name(diagnostic->category));

		if (blocks || !blocking_only) {
			label(out, blocks ? ROLE_FAIL : ROLE_WARNING, category);
			if (diagnostic->category == CATEGORY_CHANGED_FILES && diagnostic->file)
				say(out, "%s", diagnostic->file); /* a folder */
			else if (diagnostic->file)
				site(out, package, diagnostic->file, diagnostic->line);
			say(out, "%s%s\n", diagnostic->file ? ": " : "", diagnostic->message);
		}
		free(category);
	}
}

static void write_exclusion(struct buffer *out, const struct package *package,
                            const struct exclusion *exclusion)
{
	label(out, exclusion->expected ? ROLE_FAINT : ROLE_WARNING, "excluded:");
	site(out, package, exclusion->file, 1);
	say(out, " is %s: %s\n", exclusion->state, exclusion->reason);
}

static void write_waiver(struct buffer *out, const struct package *package,
                         const struct waiver *waiver)
{
	static const char *const labels[] = {[WAIVER_UNTRIED] = "waiver:",
	                                     [WAIVER_APPLIED] = "waived:",
	                                     [WAIVER_UNNEEDED] = "waiver not needed:",
	                                     [WAIVER_MISMATCHED] = "waiver does not match:"};

	label(out, ROLE_WARNING, labels[waiver->use]);
	say(out, "%s (%s) %s ", waiver->test, waiver->class_name, waiver->reason);
	if (waiver->file)
		site(out, package, waiver->file, waiver->line);
	buffer_putc(out, '\n');
	if (waiver->use == WAIVER_MISMATCHED) {
		char *why = waiver_mismatch(package, waiver);

		say(out, "  %s\n", why);
		free(why);
	}
}

static void write_external(struct buffer *out, const struct package *package,
                           const struct external *external, const char *text)
{
	struct location companion;

	label(out, external->state == EXTERNAL_MISSING ? ROLE_FAIL : ROLE_ACCENT, text);
	say(out, "%s at ", external->name);
	if (source_find_companion(package, external, &companion))
		site(out, package, companion.file, companion.line);
	else
		site(out, package, external->file, external->line);
	buffer_putc(out, '\n');
	free(companion.file);
}

static void write_staleness(struct buffer *out, const struct package *package)
{
	if (!package_is_stale(package) || package_is_busy(package))
		return;
	label(out, ROLE_WARNING, "stale:");
	buffer_puts(out, "the sources or options have changed since this run\n");
}

static void write_search(struct buffer *out, enum side side, const struct weave_result *weave)
{
	if (!weave->outcome && !weave->strategy)
		return;
	side_note(out, ROLE_ACCENT, side, "weave");
	say(out, "%s, %" PRIu64 " schedule%s", weave->outcome ? weave->outcome : "searching",
	    weave->schedules, text_plural(weave->schedules));
	if (!weave->outcome)
		say(out, ", %.0f a second, %s", weave->rate, weave->strategy);
	buffer_puts(out, weave->sampled ? ", sampled" : "");
	if (weave->reason)
		say(out, ": %s", weave->reason);
	buffer_putc(out, '\n');
}

static void write_result(struct buffer *out, const struct test *test, enum side side)
{
	const struct result *result = &test->results[side];
	const struct result_detail *detail = test_peek_detail(test, side);
	const char *verdict = verdict_name(result->verdict);

	if (detail->reason) {
		side_note(out, verdict_standing(result->verdict).role, side, verdict);
		say(out, "%s\n", detail->reason);
	}
	if (detail->runs > 1) {
		side_note(out, detail->failures ? ROLE_WARNING : ROLE_FAINT, side, "failure rate");
		say(out, "%u of %u runs (%.3g%%)\n", detail->failures, detail->runs,
		    100.0 * detail->failures / detail->runs);
	}
	if (result->flaky) {
		side_note(out, ROLE_WARNING, side, "flaky");
		say(out, "it passed after %zu failed attempt%s\n", detail->attempt_count,
		    text_plural(detail->attempt_count));
	}
	if (test_change(test) && verdict_is_final(result->previous) &&
	    result->previous != result->verdict) {
		side_note(out, ROLE_WARNING, side, "changed");
		say(out, "%s in the previous run, now %s\n", verdict_name(result->previous),
		    verdict);
	}
	for (size_t i = 0; i < detail->attribute_count; i++) {
		side_note(out, ROLE_FAINT, side, detail->attributes[i].key);
		say(out, "%s\n", detail->attributes[i].value);
	}
	write_search(out, side, &detail->weave);
}

static void write_test(struct buffer *out, const struct test *test)
{
	const struct package *package = test->package;
	const struct waiver *waiver = package_find_waiver(package, test);

	write_staleness(out, package);
	for (enum side side = 0; side < SIDE_COUNT; side++)
		write_result(out, test, side);
	if (waiver)
		write_waiver(out, package, waiver);
	for (size_t i = 0; i < package->exclusion_count; i++)
		if (strlist_contains(&package->exclusions[i].tests, test->name))
			write_exclusion(out, package, &package->exclusions[i]);
	for (size_t i = 0; test_differs(test) && i < package->external_count; i++)
		if (test_calls(test, &package->externals[i]))
			write_external(out, package, &package->externals[i],
			               "calls hand-written C#:");
	if (test->results[SIDE_GO].verdict == VERDICT_NOT_RUN ||
	    test->results[SIDE_CS].verdict == VERDICT_NOT_RUN)
		write_diagnostics(out, package, true);
}

static void write_status(struct buffer *out, const struct package *package, const char *subject)
{
	char *status = xasprintf("%s%s", status_name(package->status), *subject ? ":" : "");

	label(out, package_is_bad(package) ? ROLE_FAIL : ROLE_PASS, status);
	say(out, "%s\n", subject);
	free(status);
}

static void write_package(struct buffer *out, const struct package *package)
{
	if (package->status != STATUS_NONE)
		write_status(out, package, package->status_reason ? package->status_reason : "");
	write_staleness(out, package);
	write_diagnostics(out, package, false);
	for (size_t i = 0; i < package->exclusion_count; i++)
		write_exclusion(out, package, &package->exclusions[i]);
	for (size_t i = 0; i < package->waiver_count; i++)
		write_waiver(out, package, &package->waivers[i]);
	for (size_t i = 0; i < package->external_count; i++)
		write_external(out, package, &package->externals[i],
		               package->externals[i].state == EXTERNAL_MISSING
		                       ? "no C# for:"
		                       : "hand-written C#:");
}

static void write_bad_packages(struct buffer *out, const struct node *node, int *room)
{
	if (node->package && package_is_bad(node->package) && (*room)-- > 0)
		write_status(out, node->package, node->path);
	for (size_t i = 0; *room > 0 && i < node->child_count; i++)
		write_bad_packages(out, node->children[i], room);
}

static void write_folder(struct buffer *out, const struct node *folder)
{
	int room = 100;

	say(out, "%zu packages", folder->packages);
	for (enum status status = STATUS_NONE + 1; status < STATUS_COUNT; status++)
		if (folder->statuses[status])
			say(out, ", %zu %s", folder->statuses[status], status_name(status));
	if (folder->stale_packages)
		say(out, "; %zu stale", folder->stale_packages);
	buffer_putc(out, '\n');
	write_bad_packages(out, folder, &room);
}

void notes_write(struct item item, const struct model *model, const char *cs_missing,
                 struct buffer *out)
{
	if (item.seed) {
		label(out, ROLE_ACCENT, "recorded seed:");
		say(out, "%s\n", item.seed);
	} else if (item.test) {
		write_test(out, item.test);
	} else if (item_package(item)) {
		write_package(out, item_package(item));
	} else if (item.node) {
		write_folder(out, item.node);
	}
	for (size_t i = 0; !item.test && i < model->problems.count; i++) {
		label(out, ROLE_FAIL, "incomplete:");
		say(out, "%s\n", model->problems.items[i]);
	}
	if (cs_missing && !item.test) {
		label(out, ROLE_WARNING, "C# cannot run:");
		say(out, "%s\n", cs_missing);
	}
}
