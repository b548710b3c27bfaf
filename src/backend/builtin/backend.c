/* Lays out the jobs of a build, and tells each package what came of them. */
#include "backend/builtin/builtin.h"
#include "base/files.h"
#include "base/json.h"
#include "base/places.h"
#include "base/text.h"
#include "events/build_log.h"
#include "events/host_events.h"
#include "model/notes.h"

#include <stdlib.h>

static void open_backend(struct session *session)
{
	struct builtin *builtin = xcalloc(1, sizeof(*builtin));

	if (session->settings->sides & SIDE_BIT(SIDE_CS))
		dotnet_find(&builtin->dotnet, &builtin->dotnet_missing);
	builtin->roslyn.dotnet = &builtin->dotnet;
	builtin->converter = place_of_helper("heddle-go");
	session->backend_state = builtin;
}

static void close_backend(struct session *session)
{
	struct builtin *builtin = session->backend_state;

	roslyn_free(&builtin->roslyn);
	dotnet_free(&builtin->dotnet);
	error_clear(&builtin->dotnet_missing);
	free(builtin->converter);
	free(builtin);
}

static const char *missing(struct session *session)
{
	return ((struct builtin *)session->backend_state)->dotnet_missing.message;
}

static void inputs(struct session *session, const struct package *package, struct strlist *files,
                   struct strlist *folders)
{
	struct strlist names = {0};

	if (folder_list(package->converted_dir, &names, NULL))
		strlist_add(folders, package->converted_dir);
	for (size_t i = 0; i < names.count; i++)
		if (text_ends_with(names.items[i], ".cs"))
			strlist_add_owned(files, path_join(package->converted_dir, names.items[i]));
	strlist_free(&names);
	runtime_sources(session, files);
	strlist_add(files, ((struct builtin *)session->backend_state)->converter);
}

static void read_diagnostics(struct package *package, const cJSON *diagnostics)
{
	const cJSON *diagnostic;

	cJSON_ArrayForEach (diagnostic, diagnostics)
		package_read_diagnostic(package, diagnostic, SIDE_CS);
}

static void report_failure(struct unit *root)
{
	struct package *package = root->root->owner->package;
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
	side_run_give_up(root->root, category == CATEGORY_STALE ? ENDED_UNSTARTED : ENDED_UNBUILT);
}

static void place_conversion(struct job *job)
{
	struct unit *root = job->data;
	struct run *run = root->build->run;
	struct package *package = root->root->owner->package;

	package->edited = false;
	if (run->goal == GOAL_TEST_CONVERTED && !run->cancelled)
		folder_check(root);
	else if (run->goal >= GOAL_CONVERT && !run->cancelled && !root->culprit)
		folder_update(root);
	read_diagnostics(package, json_member(root->manifest, "diagnostics"));
	package_read_externals(package, json_member(root->manifest, "externals"));
	side_run_set_stage(root->root, STAGE_COMPILE);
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
	if (root->build->run->goal >= GOAL_CONVERT && !program_fill_lib(root, err))
		return error_set(err, "%s; give --out a folder that you can write", err->message);
	return !root->binary.path || program_assemble(root, err);
}

static void conclude_root(struct job *job)
{
	struct unit *root = job->data;
	struct run *run = root->build->run;
	struct error err = {0};

	if (!goal_runs_tests(run->goal))
		unit_visit_closure(root, note_dependency_failure, root);
	if (!run->cancelled && root->culprit)
		report_failure(root);
	else if (!run->cancelled && !deliver(root, &err))
		run_abort(run, &err);
	side_run_set_stage(root->root, STAGE_QUEUED);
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
	struct run *run = unit->build->run;
	struct job *job = job_new(&run->graph, JOB_BUILD, compile_unit, unit);

	job_needs(job, sources);
	need_imports(job, unit);
	unit->compiled = job;
	run->progress.to_compile++;
}

static void need_library(struct unit *unit, void *context)
{
	(void)context;
	if (unit->compiled)
		return;
	unit_need_conversion(unit);
	need_compilation(unit, unit->converted);
}

static bool has_test_files(const struct side_run *side)
{
	const cJSON *planned = side->owner->planned;

	return cJSON_GetArraySize(json_member(planned, "test_imports")) > 0 ||
	       cJSON_GetArraySize(json_member(planned, "declarations")) > 0;
}

static void prepare_root(struct build *build, struct unit *root)
{
	struct run *run = build->run;
	bool runs = goal_runs_tests(run->goal) && has_test_files(root->root);
	bool compiles = runs || (run->goal == GOAL_CONVERT && build->builtin->dotnet.root);

	if (run->goal != GOAL_TEST_CONVERTED)
		unit_need_conversion(root);
	struct job *placed = job_new(&run->graph, JOB_LIGHT, place_conversion, root);

	job_needs(placed, root->converted);
	if (compiles && !build->runtime.compiled)
		need_compilation(&build->runtime, NULL);
	if (compiles)
		unit_visit_closure(root, need_library, NULL);
	if (runs)
		need_compilation(root, placed);
	root->root->built = job_new(&run->graph, JOB_LIGHT, conclude_root, root);
	job_needs(root->root->built, placed);
	job_needs(root->root->built, root->compiled);
	if (compiles)
		need_imports(root->root->built, root);
	side_run_set_stage(root->root, STAGE_CONVERT);
}

/* What the go command cannot load has no conversion to try. */
static bool report_go_errors(struct side_run *side)
{
	const cJSON *errors = json_member(side->owner->planned, "errors");

	read_diagnostics(side->owner->package, errors);
	if (cJSON_GetArraySize(errors) > 0)
		side_run_give_up(side, ENDED_UNBUILT);
	return side->cannot_run;
}

static void record_versions(const struct build *build)
{
	struct model *model = build->run->session->model;
	char *converter = xasprintf(PACKAGE_VERSION "+%.16s", build->converter.hex);

	model_set_environment(model, "converter", converter);
	model_set_environment(model, "dotnet_sdk", build->builtin->dotnet.sdk_version);
	free(converter);
}

static void prepare(struct run *run)
{
	struct build *build = xcalloc(1, sizeof(*build));

	run->backend_state = build;
	build->run = run;
	build->builtin = run->session->backend_state;
	build->runtime = (struct unit){.build = build, .assembly = RUNTIME_ASSEMBLY};
	snprintf(build->converter.hex, sizeof(build->converter.hex), "%s",
	         digest_sighted(run->session->digests, build->builtin->converter));
	record_versions(build);
	build_add_libraries(build);
	for (size_t i = 0; i < run->package_count; i++) {
		struct side_run *side = &run->packages[i].sides[SIDE_CS];

		if (report_go_errors(side))
			continue;
		struct unit *root = build_add_root(build, side);
		if (root) {
			prepare_root(build, root);
		} else {
			package_complain(side->owner->package, SIDE_CS, CATEGORY_UNSUPPORTED_API,
			                 "heddle has no C# form of this package");
			side_run_give_up(side, ENDED_UNBUILT);
		}
	}
	build_convert(build);
}

static void cancel(struct run *run)
{
	roslyn_cancel(&((struct build *)run->backend_state)->builtin->roslyn);
}

static void release(struct run *run)
{
	struct build *build = run->backend_state;

	for (size_t i = 0; i < build->unit_count; i++) {
		unit_free(build->units[i]);
		free(build->units[i]);
	}
	unit_free(&build->runtime);
	free(build->units);
	map_free(&build->libraries, NULL);
	map_free(&build->assemblies, NULL);
	map_free(&build->converting, NULL);
	buffer_free(&build->complaint);
	free(build);
}

static void event_line(struct side_run *side, const char *text, size_t length)
{
	host_events_line(&side->tracker, text, length);
}

static void output_line(struct side_run *side, const char *text, size_t length)
{
	tracker_stray_output(&side->tracker, text, length);
}

const struct backend builtin_backend = {
	.name = "built-in",
	.plans_units = true,
	.open = open_backend,
	.close = close_backend,
	.missing = missing,
	.inputs = inputs,
	.prepare = prepare,
	.cancel = cancel,
	.release = release,
	.event_line = event_line,
	.output_line = output_line,
};
