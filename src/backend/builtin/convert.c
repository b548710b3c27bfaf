/* Finds each unit's C# in the cache, or has heddle-go write it. */
#include "backend/builtin/builtin.h"
#include "base/files.h"
#include "base/json.h"
#include "base/text.h"

#include <stdlib.h>

bool unit_use_sources(struct unit *unit, const char *folder)
{
	char *path = path_join(folder, MANIFEST_NAME);
	struct error err = {0};

	replace_string(&unit->source_dir, folder);
	cJSON_Delete(unit->manifest);
	unit->manifest = json_read_file(path, &err);
	if (!unit->manifest)
		unit_fail(unit, CATEGORY_STALE, "%s; run heddle convert --force", err.message);
	error_clear(&err);
	free(path);
	return unit->manifest != NULL;
}

static bool stage(struct unit *unit, struct error *err)
{
	bool ok = (unit->staged = store_stage(unit->build->shop->store, err)) != NULL;

	for (size_t i = 0; ok && i < unit->companions.count; i++) {
		char *copy = path_join(unit->staged, path_base(unit->companions.items[i]));

		ok = file_copy(unit->companions.items[i], copy, err);
		free(copy);
	}
	return ok;
}

static cJSON *describe_job(const struct unit *unit)
{
	cJSON *job = cJSON_CreateObject();

	cJSON_AddStringToObject(job, "path", unit->path);
	cJSON_AddStringToObject(job, "dir", unit->staged);
	cJSON_AddBoolToObject(job, "tests", unit->with_tests);
	cJSON_AddStringToObject(job, "input_digest", unit->key.hex);
	cJSON_AddStringToObject(job, "converter",
	                        model_environment(unit->build->shop->model, "converter"));
	return job;
}

static void accept_conversion(struct unit *unit, const cJSON *reply)
{
	struct build *build = unit->build;
	const char *changed = unit_changed_input(unit);
	struct error err = {0};

	if (changed) {
		unit_fail(unit, CATEGORY_STALE,
		          "%s changed while it was being converted; run again", changed);
	} else if (!json_bool(reply, "ok")) {
		unit->diagnostics = cJSON_Duplicate(json_member(reply, "diagnostics"), true);
		unit->culprit = unit;
	} else if (store_commit(build->shop->store, unit->staged, &unit->key, &unit->conversion,
	                        &err)) {
		unit_use_sources(unit, unit->conversion.path);
	} else {
		work_abort(build->work, &err);
	}
}

static void end_conversion(struct unit *unit)
{
	struct build *build = unit->build;

	map_put(&build->converting, unit->staged, NULL);
	work_counts(build->work)->converted++;
	job_finish(unit->converted);
}

static void reply_line(void *context, const char *text, size_t length)
{
	struct build *build = context;
	cJSON *reply = json_parse_object(text, length, NULL);
	struct unit *unit = map_get(&build->converting, json_text(reply, "dir"));

	if (unit) {
		accept_conversion(unit, reply);
		job_describe(build->converter_job, "convert %s", unit->path);
		end_conversion(unit);
	}
	cJSON_Delete(reply);
}

static void read_replies(void *context, const char *bytes, size_t length)
{
	lines_feed(&((struct build *)context)->replies, bytes, length);
}

static void read_complaint(void *context, const char *bytes, size_t length)
{
	struct build *build = context;

	if (build->complaint.length < 4096)
		buffer_append(&build->complaint, bytes, length);
}

static void converter_ended(void *context, const struct child_exit *exit)
{
	struct build *build = context;

	lines_finish(&build->replies);
	for (size_t i = 0; i < build->unit_count; i++) {
		struct unit *unit = build->units[i];

		if (!unit->staged || !map_get(&build->converting, unit->staged))
			continue;
		unit_fail(unit, CATEGORY_CONVERTER_FAULT, "heddle-go ended early: %s",
		          exit->failure           ? exit->failure
		          : build->complaint.data ? text_trim(build->complaint.data)
		                                  : "it was killed");
		end_conversion(unit);
	}
	job_finish(build->converter_job);
}

static void run_converter(struct build *build, cJSON *jobs)
{
	cJSON *request = cJSON_Duplicate(build->shop->go_request, true);

	cJSON_AddItemToObject(request, "jobs", jobs);
	char *text = cJSON_PrintUnformatted(request);

	build->replies = (struct line_splitter){.line = reply_line, .context = build};
	job_describe(build->converter_job, "load packages");
	child_spawn(
		work_children(build->work),
		&(struct child_spec){.argv = (char *[]){build->builtin->converter, "convert", NULL},
	                             .input = text,
	                             .readers = {[1] = read_replies, [2] = read_complaint},
	                             .done = converter_ended,
	                             .context = build});
	if (build->runtime.compiled)
		roslyn_warm_up(&build->builtin->roslyn, work_children(build->work));
	free(text);
	cJSON_Delete(request);
}

static void find_or_stage(struct unit *unit, cJSON *jobs)
{
	struct build *build = unit->build;
	struct error err = {0};

	if (work_is_cancelled(build->work))
		return;
	if (store_find(build->shop->store, &unit->key, &unit->conversion)) {
		unit_use_sources(unit, unit->conversion.path);
	} else if (stage(unit, &err)) {
		cJSON_AddItemToArray(jobs, describe_job(unit));
		map_put(&unit->build->converting, unit->staged, unit);
		work_counts(build->work)->to_convert++;
	} else {
		work_abort(build->work, &err);
	}
}

static void start_converter(struct job *job)
{
	struct build *build = job->data;
	cJSON *jobs = cJSON_CreateArray();

	for (size_t i = 0; i < build->wanted_count; i++)
		find_or_stage(build->wanted[i], jobs);
	for (size_t i = 0; i < build->wanted_count; i++)
		if (work_is_cancelled(build->work) || build->wanted[i]->conversion.path)
			job_finish(build->wanted[i]->converted);
	if (!work_is_cancelled(build->work) && cJSON_GetArraySize(jobs) > 0) {
		run_converter(build, jobs);
		return;
	}
	cJSON_Delete(jobs);
	job_finish(job);
}

static void await_converter(struct job *job)
{
	(void)job;
}

void unit_need_conversion(struct unit *unit)
{
	struct build *build = unit->build;

	unit->converted = job_new(work_graph(build->work), JOB_LIGHT, await_converter, unit);
	*ARRAY_PUSH(build->wanted, build->wanted_count) = unit;
}

void build_convert(struct build *build)
{
	build->converter_job = job_new(work_graph(build->work), JOB_LIGHT, start_converter, build);
}
