#include "run/discover.h"

#include "base/files.h"
#include "base/text.h"
#include "model/waiver.h"

#include <stdlib.h>
#include <string.h>

#define ELSEWHERE "run heddle in a Go module, or name a package such as container/list"

static void forget(struct test *test)
{
	for (enum side side = 0; side < SIDE_COUNT; side++)
		test_reset(test, side);
	test_set_declared(test, false);
}

static void declare_tests(struct package *package, const struct planned_test *tests, size_t count)
{
	struct map current = {0};

	for (size_t i = 0; i < count; i++) {
		struct test *test = test_get(package, tests[i].name, strlen(tests[i].name));

		replace_string(&test_detail(test)->file, tests[i].file);
		test->detail->line = tests[i].line;
		if (!test->declared)
			test_set_declared(test, true);
		map_put(&current, test->name, test);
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

static void note_exclusions(struct package *package, const struct planned_package *planned)
{
	package_clear_exclusions(package);
	for (size_t i = 0; i < planned->exclusion_count; i++) {
		const struct exclusion *found = &planned->exclusions[i];
		struct exclusion *copy = ARRAY_PUSH(package->exclusions, package->exclusion_count);

		*copy = (struct exclusion){.file = xstrdup(found->file),
		                           .state = xstrdup(found->state),
		                           .reason = xstrdup(found->reason),
		                           .expected = found->expected,
		                           .tests_other_form = true};
		strlist_extend(&copy->tests, &found->tests);
	}
}

/* The module cache is read-only, and a converted folder is in no repository. */
static char *choose_waiver_file(const struct plan *plan, const struct package *package)
{
	if (!plan_is_fixed_source(plan, package->dir))
		return path_join(package->dir, WAIVER_FILE_NAME);
	char *module = package->standard ? NULL : current_module();
	char *path = module && !plan_is_fixed_source(plan, module)
	                     ? xasprintf("%s/.heddle/waivers/%s/" WAIVER_FILE_NAME, module,
	                                 package->path)
	                     : path_join(package->converted_dir, WAIVER_FILE_NAME);

	free(module);
	return path;
}

static void locate(struct backend *backend, struct package *package,
                   const struct planned_package *planned)
{
	const struct workshop *shop = backend->shop;

	replace_string(&package->dir, planned->dir);
	package->standard = planned->standard;
	replace_string(&package->revision, package->standard          ? shop->plan->go_version
	                                   : *planned->module_version ? planned->module_version
	                                                              : NULL);
	free(package->converted_dir);
	package->converted_dir = path_join(shop->output_root, package->path);
	if ((shop->settings->sides & SIDE_BIT(SIDE_CS)) && backend->ops->locate)
		backend->ops->locate(backend, package);
	free(package->waiver_file);
	package->waiver_file = choose_waiver_file(shop->plan, package);
}

static void discover_package(struct backend *backend, const struct planned_package *planned,
                             struct error *err)
{
	if (!*planned->dir) {
		error_set(err, "cannot find the package %s: %s; %s", planned->path,
		          planned->error_count ? planned->errors->message : "",
		          strstr(planned->path, "...")
		                  ? ELSEWHERE
		                  : "name an import path, or a folder as ./name");
		return;
	}
	struct package *package = model_get(backend->shop->model, planned->path);

	locate(backend, package, planned);
	declare_tests(package, planned->tests, planned->test_count);
	note_exclusions(package, planned);
	if (backend->shop->settings->sides & SIDE_BIT(SIDE_CS))
		backend_read_waivers(backend, package);
	package_touch(package);
}

static void retire(struct package *package)
{
	declare_tests(package, NULL, 0);
	for (enum side side = 0; side < SIDE_COUNT; side++)
		package->sides[side].verdict = VERDICT_NONE;
	package->status = STATUS_NONE;
	replace_string(&package->status_reason, "it no longer exists");
	package_touch(package);
}

static void record_environment(const struct workshop *shop)
{
	model_set_environment(shop->model, "heddle", PACKAGE_VERSION);
	model_set_environment(shop->model, "go_version", shop->plan->go_version);
	model_set_environment(shop->model, "goos", shop->plan->goos);
	model_set_environment(shop->model, "goarch", shop->plan->goarch);
	model_set_environment(shop->model, "tags", shop->tags);
}

bool discover_packages(struct backend *backend, struct error *err)
{
	const struct workshop *shop = backend->shop;

	if (backend->ops->accepts && !backend->ops->accepts(backend, err))
		return false;
	record_environment(shop);
	for (size_t i = 0; i < shop->plan->package_count; i++)
		discover_package(backend, &shop->plan->packages[i], err);
	for (size_t i = 0; !shop->settings->all_modules && i < shop->model->package_count; i++)
		if (!plan_find(shop->plan, shop->model->packages[i]->path))
			retire(shop->model->packages[i]);
	if (shop->plan->package_count == 0 && !shop->settings->all_modules) {
		char *patterns = strlist_join(&shop->settings->patterns, " ");

		error_set(err, "%s matches no package; " ELSEWHERE, *patterns ? patterns : "./...");
		free(patterns);
	}
	return true;
}
