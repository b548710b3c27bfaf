/* heddle pack: validates packages, measures their coverage, and writes a NuGet feed. */
#include "base/files.h"
#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/driver.h"
#include "pack/contents.h"
#include "pack/feed.h"
#include "pack/record.h"
#include "pack/version.h"
#include "results/history.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct packing {
	struct driver driver;
	struct feed feed;
	struct strlist roots; /* the import paths of the validated packages */
	struct map records;   /* theirs */
	struct bundles bundles;
};

static void package_done(struct driver *driver, struct package *package)
{
	console_package(&driver->console, package);
	history_save(package);
}

static bool is_named(const struct package *package, const struct strlist *patterns)
{
	bool named = false;

	for (size_t i = 0; !named && i < patterns->count; i++) {
		char *folder = realpath(patterns->items[i], NULL),
		     *own = package->dir ? realpath(package->dir, NULL) : NULL;

		named = text_equal(patterns->items[i], package->path) ||
		        (folder && text_equal(folder, own));
		free(own);
		free(folder);
	}
	return named;
}

/* A package with no tests that only a wildcard matched is passed over, if there is another. */
static bool is_refused(const struct packing *packing, const struct package *package)
{
	if (package->status == STATUS_NOT_APPLICABLE && packing->roots.count > 0)
		return is_named(package, &packing->driver.invocation->settings.patterns);
	return package->status != STATUS_VALIDATED;
}

static bool choose_roots(struct packing *packing)
{
	struct driver *driver = &packing->driver;
	const struct model *model = driver->model;
	bool refused = model->package_count == 0;

	for (size_t i = 0; i < model->package_count; i++)
		if (model->packages[i]->status == STATUS_VALIDATED)
			strlist_add(&packing->roots, model->packages[i]->path);
	for (size_t i = 0; i < model->package_count; i++)
		refused |= is_refused(packing, model->packages[i]);
	if (!refused)
		return true;
	console_summary(&driver->console,
	                &(struct report){.model = model,
	                                 .settings = &driver->invocation->settings,
	                                 .goal = GOAL_TEST});
	fflush(driver->console.out);
	for (size_t i = 0; i < model->package_count; i++) {
		const struct package *package = model->packages[i];

		if (is_refused(packing, package))
			cli_fail("%s is not validated, but %s: %s", package->path,
			         status_name(package->status),
			         package->status_reason ? package->status_reason : "not run");
	}
	cli_fail("nothing was packed");
	return false;
}

/* In a run of its own: some tests skip themselves under -cover, which C# does not have. */
static bool make_records(struct packing *packing)
{
	struct driver *driver = &packing->driver;
	size_t count = packing->roots.count;
	struct target *targets = xcalloc(count, sizeof(*targets));

	for (size_t i = 0; i < count; i++) {
		targets[i].package = model_find(driver->model, packing->roots.items[i]);
		map_put(&packing->records, packing->roots.items[i],
		        record_of_validated(targets[i].package));
	}
	strlist_add(&driver->invocation->settings.build_flags, "-cover=true");
	driver->package_done = NULL;
	bool ok = driver_run(driver, &(struct request){.goal = GOAL_TEST,
	                                               .sides = SIDE_BIT(SIDE_GO),
	                                               .targets = targets,
	                                               .target_count = count});

	for (size_t i = 0; i < count; i++)
		record_add_coverage(map_get(&packing->records, packing->roots.items[i]),
		                    targets[i].package);
	free(targets);
	return ok;
}

/* Nothing is written until all are known to fit the feed. */
static bool write_bundles(struct packing *packing, struct error *err)
{
	const struct bundles *bundles = &packing->bundles;
	struct strlist warnings = {0};
	bool ok = true;

	packing->feed.go_version = model_environment(packing->driver.model, "go_version");
	for (size_t i = 0; ok && i < bundles->count; i++)
		ok = contents_add(bundles->items[i], &packing->records, &warnings, err) &&
		     feed_settle(&packing->feed, bundles->items[i], err);
	ok = ok && folder_make(packing->feed.folder, err);
	for (size_t i = 0; ok && i < bundles->count; i++)
		ok = feed_write(&packing->feed, bundles->items[i], err);
	strlist_sort_unique(&warnings);
	for (size_t i = 0; ok && i < warnings.count; i++)
		console_printf(&packing->driver.console, "warning: %s\n", warnings.items[i]);
	strlist_free(&warnings);
	return ok;
}

static void print_result(struct packing *packing)
{
	struct console *console = &packing->driver.console;
	const struct model *model = packing->driver.model;
	const struct bundles *bundles = &packing->bundles;
	size_t written = 0;

	for (size_t i = 0; i < model->package_count; i++)
		if (!map_get(&bundles->by_library, model->packages[i]->path))
			console_printf(console, "left out: %s, which has no tests\n",
			               model->packages[i]->path);
	for (size_t i = 0; i < bundles->count; i++)
		written += !bundles->items[i]->in_feed;
	console_printf(console, "%zu NuGet packages in %s, %zu of them written now. To use them:\n",
	               bundles->count, packing->feed.folder, written);
	for (size_t i = 0; i < bundles->count; i++)
		if (bundles->items[i]->asked)
			console_printf(console,
			               "  <PackageReference Include=\"%s\" Version=\"%s\" />\n",
			               bundles->items[i]->id, bundles->items[i]->version);
}

static int validate_and_pack(struct packing *packing)
{
	struct driver *driver = &packing->driver;
	struct error err = {0};
	int status = EXIT_NOT_GOOD;

	driver->package_done = package_done;
	if (driver_run(driver, &(struct request){.goal = GOAL_TEST}) && choose_roots(packing) &&
	    bundles_gather(&packing->bundles, &driver->model->libraries, &packing->roots, &err) &&
	    make_records(packing) && write_bundles(packing, &err)) {
		print_result(packing);
		status = EXIT_GOOD;
	}
	fflush(driver->console.out);
	if (err.message)
		cli_fail("%s", err.message);
	error_clear(&err);
	return status;
}

/* To the session, and in the commands that rerun a failure, --out is the converted folder. */
static void take_feed_from_settings(struct feed *feed, struct invocation *invocation)
{
	struct settings *settings = &invocation->settings;
	struct strlist kept = {0};

	feed->folder = settings->out;
	settings->out = invocation->converted;
	for (size_t i = 0; i < settings->repeatable.count; i++)
		if (text_equal(settings->repeatable.items[i], "--out"))
			i++;
		else
			strlist_add(&kept, settings->repeatable.items[i]);
	if (settings->out)
		strlist_add_all(&kept, "--out", settings->out, NULL);
	strlist_free(&settings->repeatable);
	settings->repeatable = kept;
}

/* Known before the tests run, and without leaving a folder behind if they fail. */
static bool can_be_written(const char *folder)
{
	char *path = path_absolute(folder);

	while (access(path, F_OK) != 0) {
		char *parent = path_parent(path);

		free(path);
		path = parent;
	}
	bool writable = folder_exists(path) && access(path, W_OK | X_OK) == 0;

	free(path);
	return writable;
}

static void free_record(void *record)
{
	cJSON_Delete(record);
}

int command_pack(struct invocation *invocation)
{
	struct settings *settings = &invocation->settings;
	struct packing packing = {0};

	if (!settings->out)
		return cli_fail("pack needs --out DIR, the folder for the NuGet packages");
	if (!can_be_written(settings->out))
		return cli_fail("cannot write in %s; give --out a folder that you can write",
		                settings->out);
	if (settings->go2cs)
		return cli_fail("pack takes only heddle's own conversions; leave out --go2cs");
	if (settings->weave)
		return cli_fail("--weave instruments the code, which must not ship; leave it out");
	char *version =
		invocation->package_version ? version_parse(invocation->package_version) : NULL;

	if (invocation->package_version && !version)
		return cli_fail(
			"--package-version takes a version such as 1.2.3 or 1.2.3-rc.1, not "
			"\"%s\"",
			invocation->package_version);
	packing.feed.version = version;
	take_feed_from_settings(&packing.feed, invocation);
	settings->keeps_libraries = true;
	driver_open(&packing.driver, invocation);
	int status = validate_and_pack(&packing);

	bundles_free(&packing.bundles);
	map_free(&packing.records, free_record);
	strlist_free(&packing.roots);
	free(version);
	return driver_close(&packing.driver, status);
}
