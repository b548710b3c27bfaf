/* Brings the model up to date with the plan. */
#include "base/files.h"
#include "base/json.h"
#include "base/places.h"
#include "base/text.h"
#include "model/notes.h"
#include "model/waiver.h"
#include "run/run.h"

#include <stdlib.h>
#include <string.h>

#define ELSEWHERE "run heddle in a Go module, or name a package such as container/list"

char *session_converted_dir(const struct session *session, const char *import_path)
{
	return path_join(session->output_root, import_path);
}

static void forget(struct test *test)
{
	for (enum side side = 0; side < SIDE_COUNT; side++)
		test_reset(test, side);
	test_set_declared(test, false);
}

static void declare_tests(struct package *package, const cJSON *declarations)
{
	const cJSON *declaration;
	struct map current = {0};

	cJSON_ArrayForEach (declaration, declarations) {
		const char *name = json_text(declaration, "name");

		if (text_equal(json_string(declaration, "kind"), "main") ||
		    !json_bool(declaration, "runs"))
			continue;
		struct test *test = test_get(package, name, strlen(name));

		replace_string(&test_detail(test)->file, json_string(declaration, "file"));
		test->detail->line = json_int(declaration, "line");
		if (!test->declared)
			test_set_declared(test, true);
		map_put(&current, name, test);
	}
	/* A parent comes first, so a deleted test's subtests go with it. */
	for (size_t i = 0; i < package->test_count; i++) {
		struct test *test = package->tests[i];

		if (!test_is_absent(test) &&
		    (test->parent ? test_is_absent(test->parent) : !map_get(&current, test->name)))
			forget(test);
	}
	map_free(&current, NULL);
}

static void note_exclusions(struct package *package, const cJSON *exclusions)
{
	const cJSON *object;

	package_clear_exclusions(package);
	cJSON_ArrayForEach (object, exclusions) {
		struct exclusion *exclusion = package_read_exclusion(package, object);

		exclusion->expected = text_equal(exclusion->state, "platform-excluded") &&
		                      !json_bool(object, "by_purego");
	}
}

static void read_waivers_in(struct package *package, const char *folder)
{
	char *path = path_join(folder, WAIVER_FILE_NAME);
	struct buffer text = {0};
	struct error err = {0};

	if (file_exists(path) &&
	    (!file_read(path, &text, &err) ||
	     !waivers_parse(package, path, buffer_text(&text), text.length, &err)))
		package_complain(package, SIDE_CS, CATEGORY_WAIVER, "%s", err.message);
	error_clear(&err);
	buffer_free(&text);
	free(path);
}

void package_read_waivers(struct package *package)
{
	package_clear_waivers(package);
	read_waivers_in(package, package->dir);
	if (!text_equal(package->converted_dir, package->dir))
		read_waivers_in(package, package->converted_dir);
	if (package->standard && !package->bare_logs) {
		char *name = xasprintf("runtime-cs/waivers/%s", package->path);
		char *folder = place_of_data(name);

		read_waivers_in(package, folder);
		free(folder);
		free(name);
	}
}

static void locate(struct session *session, struct package *package, const cJSON *planned)
{
	const char *version = json_text(json_member(planned, "module"), "version");

	replace_string(&package->dir, json_text(planned, "dir"));
	package->standard = json_bool(planned, "standard");
	replace_string(&package->revision, package->standard ? plan_go(&session->plan, "version")
	                                   : *version        ? version
	                                                     : NULL);
	free(package->converted_dir);
	package->converted_dir = session_converted_dir(session, package->path);
	free(package->waiver_file);
	package->waiver_file =
		path_join(session_is_fixed_source(session, package->dir) ? package->converted_dir
	                                                                 : package->dir,
	                  WAIVER_FILE_NAME);
}

static void discover_package(struct run *run, const cJSON *planned)
{
	struct session *session = run->session;
	const char *path = json_text(planned, "path");

	if (!*json_text(planned, "dir")) {
		const cJSON *first = cJSON_GetArrayItem(json_member(planned, "errors"), 0);

		error_set(&run->failure, "cannot find the package %s: %s; %s", path,
		          json_text(first, "message"),
		          strstr(path, "...") ? ELSEWHERE
		                              : "name an import path, or a folder as ./name");
		return;
	}
	struct package *package = model_get(session->model, path);

	locate(session, package, planned);
	declare_tests(package, json_member(planned, "declarations"));
	note_exclusions(package, json_member(planned, "exclusions"));
	if (session->settings->sides & SIDE_BIT(SIDE_CS)) {
		package_read_waivers(package);
		if (session->backend->discovered)
			session->backend->discovered(session, package);
	}
	package_touch(package);
}

static void retire(struct package *package)
{
	declare_tests(package, NULL);
	for (enum side side = 0; side < SIDE_COUNT; side++)
		package->sides[side].verdict = VERDICT_NONE;
	package->status = STATUS_NONE;
	replace_string(&package->status_reason, "it no longer exists");
	package_touch(package);
}

static void record_environment(struct session *session)
{
	char *tags = strlist_join(&session->tags, ",");

	model_set_environment(session->model, "heddle", PACKAGE_VERSION);
	model_set_environment(session->model, "go_version", plan_go(&session->plan, "version"));
	model_set_environment(session->model, "goos", plan_go(&session->plan, "goos"));
	model_set_environment(session->model, "goarch", plan_go(&session->plan, "goarch"));
	model_set_environment(session->model, "tags", tags);
	free(tags);
}

void run_discover(struct run *run)
{
	struct session *session = run->session;
	const cJSON *packages = json_member(session->plan.root, "packages"), *planned;

	if (session->backend->accepts && !session->backend->accepts(session, &run->failure))
		return;
	record_environment(session);
	cJSON_ArrayForEach (planned, packages)
		discover_package(run, planned);
	for (size_t i = 0; i < session->model->package_count; i++)
		if (!map_get(&session->plan.packages, session->model->packages[i]->path))
			retire(session->model->packages[i]);
	if (session->plan.packages.count == 0) {
		char *patterns = strlist_join(&session->settings->patterns, " ");

		error_set(&run->failure, "%s matches no package; " ELSEWHERE,
		          *patterns ? patterns : "./...");
		free(patterns);
	}
}
