/* Lays out the jobs of a build, and tells each package what came of them. */
#include "backend/builtin/builtin.h"
#include "base/files.h"
#include "base/json.h"
#include "base/places.h"
#include "base/text.h"
#include "events/build_log.h"
#include "events/host_events.h"
#include "model/notes.h"
#include "model/reach.h"

#include <stdlib.h>

static struct builtin *builtin_of(struct backend *backend)
{
	return CONTAINER_OF(backend, struct builtin, backend);
}

static struct backend *open_backend(const struct workshop *shop, char **output_root)
{
	struct builtin *builtin = xcalloc(1, sizeof(*builtin));

	(void)output_root;
	builtin->backend = (struct backend){&builtin_backend, shop};
	if (shop->settings->sides & SIDE_BIT(SIDE_CS))
		dotnet_find(&builtin->dotnet, &builtin->dotnet_missing);
	builtin->roslyn.dotnet = &builtin->dotnet;
	builtin->converter = place_of_helper("heddle-go");
	return &builtin->backend;
}

static void close_backend(struct backend *backend)
{
	struct builtin *builtin = builtin_of(backend);

	roslyn_free(&builtin->roslyn);
	dotnet_free(&builtin->dotnet);
	error_clear(&builtin->dotnet_missing);
	free(builtin->converter);
	free(builtin);
}

static const char *missing(struct backend *backend)
{
	return builtin_of(backend)->dotnet_missing.message;
}

static void add_waivers(struct package *package)
{
	char *name = xasprintf("runtime-cs/waivers/%s", package->path),
	     *folder = place_of_data(name);

	package_read_waivers_in(package, folder);
	free(folder);
	free(name);
}

static void inputs(struct backend *backend, const struct package *package, struct strlist *files,
                   struct strlist *folders)
{
	struct strlist names = {0};

	if (folder_list(package->converted_dir, &names, NULL))
		strlist_add(folders, package->converted_dir);
	for (size_t i = 0; i < names.count; i++)
		if (text_ends_with(names.items[i], ".cs"))
			strlist_add_owned(files, path_join(package->converted_dir, names.items[i]));
	strlist_free(&names);
	runtime_sources(files);
	strlist_add(files, builtin_of(backend)->converter);
}

static void read_diagnostics(struct package *package, const cJSON *diagnostics)
{
	const cJSON *diagnostic;

	cJSON_ArrayForEach (diagnostic, diagnostics)
		package_read_diagnostic(package, diagnostic, SIDE_CS);
}

static void report_failure(struct unit *root)
{
	struct package *package = root->order->package;
	const struct unit *culprit = root->culprit;
	const cJSON *first = cJSON_GetArrayItem(culprit->diagnostics, 0);
	enum category category =
		first ? category_parse(json_text(first, "category")) : CATEGORY_CS_BUILD;

	if (culprit != root && !text_equal(culprit->path, root->path))
		package_complain(package, SIDE_CS, category, "it needs %s, which does not %s",
		                 culprit->path ? culprit->path : "heddle's runtime",
		                 culprit->compiler_output ? "compile" : "convert");
	read_diagnostics(package, culprit->diagnostics);
	if (culprit->compiler_output) {
		/* Point at the files that the user can open, not at the cache. */
		bool own = text_equal(culprit->path, root->path);
		char *output = text_replace(culprit->compiler_output, culprit->source_dir,
		                            own ? package->converted_dir : culprit->source_dir);

		build_log_read_cs(package, output, NULL);
		free(output);
	}
	order_give_up(root->order, category == CATEGORY_STALE ? ENDED_UNSTARTED : ENDED_UNBUILT);
}

static void place_conversion(struct job *job)
{
	struct unit *root = job->data;
	struct build *build = root->build;
	struct package *package = root->order->package;

	package->edited = false;
	if (build->goal == GOAL_TEST_CONVERTED && !work_is_cancelled(build->work))
		folder_check(root);
	else if (build->goal >= GOAL_CONVERT && !work_is_cancelled(build->work) && !root->culprit)
		folder_update(root);
	read_diagnostics(package, json_member(root->manifest, "diagnostics"));
	package_read_externals(package, json_member(root->manifest, "externals"));
	order_set_stage(root->order, STAGE_COMPILE);
	job_finish(job);
}

static void note_dependency_failure(struct unit *unit, void *context)
{
	struct unit *root = context;

	if (!root->culprit && unit->compiled)
		root->culprit = unit->culprit;
}

static bool deliver(struct unit *root, struct error *err)
{
	if (root->build->goal >= GOAL_CONVERT && !program_fill_lib(root, err))
		return error_set(err, "%s; give --out a folder that you can write", err->message);
	return !root->binary.path || unit_is_program(root) || program_assemble(root, err);
}

static bool find_conversion(void *context, const char *path, struct reach_source *source)
{
	const struct unit *root = context;
	const struct unit *unit =
		text_equal(path, root->path) ? root : map_get(&root->build->libraries, path);

	if (!unit || !unit->source_dir)
		return false;
	*source = (struct reach_source){unit->source_dir, unit->planned->dir};
	return true;
}

/* The root without its tests, if that is to be compiled too; or NULL. */
static struct unit *kept_library(const struct unit *root)
{
	return root->compiled && root->build->shop->settings->keeps_libraries
	               ? map_get(&root->build->libraries, root->path)
	               : NULL;
}

static void conclude_root(struct job *job)
{
	struct unit *root = job->data;
	struct build *build = root->build;
	struct unit *library = kept_library(root);
	struct error err = {0};

	if (library) {
		note_dependency_failure(library, root);
		libraries_publish(library);
	}
	if (!goal_runs_tests(build->goal))
		unit_visit_closure(root, note_dependency_failure, root);
	if (!work_is_cancelled(build->work) && root->culprit)
		report_failure(root);
	else if (!work_is_cancelled(build->work) && !deliver(root, &err))
		work_abort(build->work, &err);
	if (root->compiled && !root->culprit && !work_is_cancelled(build->work))
		package_add_reached_lacks(root->order->package, find_conversion, root);
	order_set_stage(root->order, STAGE_QUEUED);
	job_finish(job);
}

static void need_imports(struct job *job, const struct unit *unit)
{
	job_needs(job, unit->build->runtime.compiled);
	for (size_t i = 0; i < unit->import_count; i++)
		job_needs(job, unit->imports[i]->compiled);
}

static void need_compilation(struct unit *unit, struct job *sources)
{
	struct build *build = unit->build;
	struct job *job = job_new(work_graph(build->work), JOB_BUILD, compile_unit, unit);

	job_needs(job, sources);
	need_imports(job, unit);
	unit->compiled = job;
	work_counts(build->work)->to_compile++;
}

static void need_library(struct unit *unit, void *context)
{
	(void)context;
	if (unit->compiled)
		return;
	unit_need_conversion(unit);
	need_compilation(unit, unit->converted);
}

static bool has_test_files(const struct order *order)
{
	return order->planned->test_imports.count > 0 || order->planned->has_test_files;
}

static void prepare_root(struct build *build, struct unit *root)
{
	bool runs = goal_runs_tests(build->goal) && has_test_files(root->order);
	bool compiles = runs || (build->goal == GOAL_CONVERT && build->builtin->dotnet.root);

	work_graph(build->work)->rank = root->order->rank;
	if (compiles && !build->runtime.compiled)
		need_compilation(&build->runtime, NULL);
	if (compiles)
		unit_visit_closure(root, need_library, NULL);
	if (build->goal != GOAL_TEST_CONVERTED)
		unit_need_conversion(root);
	struct job *placed = job_new(work_graph(build->work), JOB_LIGHT, place_conversion, root);

	job_needs(placed, root->converted);
	if (compiles)
		need_compilation(root, placed);
	root->order->built = job_new(work_graph(build->work), JOB_LIGHT, conclude_root, root);
	job_needs(root->order->built, placed);
	job_needs(root->order->built, root->compiled);
	if (compiles)
		need_imports(root->order->built, root);
	struct unit *library = kept_library(root);

	if (library) {
		need_library(library, NULL);
		job_needs(root->order->built, library->compiled);
	}
	order_set_stage(root->order, STAGE_CONVERT);
}

/* What the go command cannot load has no conversion to try. */
static bool report_go_errors(struct order *order)
{
	for (size_t i = 0; i < order->planned->error_count; i++) {
		package_add_diagnostic(order->package, &order->planned->errors[i]);
		order_give_up(order, ENDED_UNBUILT);
	}
	return order->cannot_run;
}

static void record_versions(const struct build *build)
{
	struct model *model = build->shop->model;
	char *converter = xasprintf(PACKAGE_VERSION "+%.16s", build->converter.hex);

	model_set_environment(model, "converter", converter);
	model_set_environment(model, "dotnet_sdk", build->builtin->dotnet.sdk_version);
	free(converter);
}

static void cancel(void *roslyn)
{
	roslyn_cancel(roslyn);
}

/* The overlays and companions of the system's packages are Linux's. */
static bool suits_target(const struct build *build, struct error *err)
{
	const struct workshop *shop = build->shop;

	if (build->goal < GOAL_CONVERT || text_equal(shop->plan->goos, "linux") ||
	    !map_get(&build->libraries, "syscall"))
		return true;
	return error_set(err,
	                 "C# for %s cannot work: %s package syscall, as fmt, os and time do, and "
	                 "heddle has that only for linux. What is converted for linux makes no "
	                 "Linux call while it only computes",
	                 shop->plan->goos,
	                 shop->settings->no_tests ? "the code needs"
	                                          : "the code or its tests (see --no-tests) need");
}

static void prepare(struct backend *backend, const struct orders *orders)
{
	struct build *build = xmalloc(sizeof(*build));
	struct error err = {0};

	*build = (struct build){.shop = backend->shop,
	                        .work = orders->work,
	                        .goal = orders->goal,
	                        .builtin = builtin_of(backend)};
	build->builtin->build = build;
	work_on_cancel(build->work, cancel, &build->builtin->roslyn);
	build->runtime = (struct unit){.build = build, .assembly = RUNTIME_ASSEMBLY};
	snprintf(build->converter.hex, sizeof(build->converter.hex), "%s",
	         digest_sighted(build->shop->digests, build->builtin->converter));
	record_versions(build);
	build_add_libraries(build);
	if (!suits_target(build, &err))
		work_abort(build->work, &err);
	for (size_t i = 0; i < orders->count; i++) {
		struct order *order = orders->items[i];

		if (report_go_errors(order))
			continue;
		struct unit *root = build_add_root(build, order);
		if (root) {
			prepare_root(build, root);
		} else {
			package_complain(order->package, SIDE_CS, CATEGORY_UNSUPPORTED_API,
			                 "heddle has no C# form of this package");
			order_give_up(order, ENDED_UNBUILT);
		}
	}
	build_convert(build);
}

static void release(struct backend *backend)
{
	struct build *build = builtin_of(backend)->build;

	for (size_t i = 0; i < build->unit_count; i++) {
		unit_free(build->units[i]);
		free(build->units[i]);
	}
	unit_free(&build->runtime);
	free(build->units);
	free(build->wanted);
	map_free(&build->libraries, NULL);
	map_free(&build->assemblies, NULL);
	map_free(&build->converting, NULL);
	buffer_free(&build->complaint);
	free(build);
}

static void event_line(struct order *order, struct tracker *tracker, const char *text,
                       size_t length)
{
	(void)order;
	host_events_line(tracker, text, length);
}

const struct backend_ops builtin_backend = {
	.plans_units = true,
	.open = open_backend,
	.close = close_backend,
	.missing = missing,
	.add_waivers = add_waivers,
	.inputs = inputs,
	.prepare = prepare,
	.release = release,
	.event_line = event_line,
};
