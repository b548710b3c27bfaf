#include "base/files.h"
#include "model/status.h"
#include "results/json_writer.h"
#include "results/measures.h"
#include "results/results.h"

#include <string.h>

/* A longer log loses its middle, and says so there. */
#define LOG_LIMIT ((size_t)4 << 20)

static void put_log(struct json_writer *writer, const char *name, const struct model *model,
                    const struct log *log)
{
	struct buffer text = {0};

	log_excerpt(model->logs, log, LOG_LIMIT, &text);
	put_bytes(writer, name, text.data, text.length);
	buffer_free(&text);
}

static void put_verdict(struct json_writer *writer, enum verdict verdict, float elapsed)
{
	put_string(writer, "verdict",
	           verdict_name(verdict_is_pending(verdict) ? VERDICT_NOT_RUN : verdict));
	put_number(writer, "elapsed", elapsed);
}

static void put_place(struct json_writer *writer, const char *file, int line)
{
	put_string(writer, "file", file);
	if (line)
		put_number(writer, "line", line);
}

static void put_flag(struct json_writer *writer, const char *name, bool value)
{
	if (value)
		put_bool(writer, name, true);
}

static void put_attempts(struct json_writer *writer, const struct model *model,
                         const struct result_detail *detail)
{
	put_open(writer, "attempts", '[');
	for (size_t i = 0; i < detail->attempt_count; i++) {
		put_open(writer, NULL, '{');
		put_verdict(writer, detail->attempts[i].verdict, detail->attempts[i].elapsed);
		put_log(writer, "output", model, &detail->attempts[i].log);
		put_close(writer, '}');
	}
	put_close(writer, ']');
}

static void put_attributes(struct json_writer *writer, const char *name,
                           const struct attribute *attributes, size_t count)
{
	put_open(writer, name, '{');
	for (size_t i = 0; i < count; i++)
		put_string(writer, attributes[i].key, attributes[i].value);
	put_close(writer, '}');
}

static void put_weave(struct json_writer *writer, const struct model *model,
                      const struct weave_result *weave)
{
	struct buffer trace = {0};

	put_open(writer, "weave", '{');
	put_string(writer, "outcome", weave->outcome);
	put_number(writer, "schedules", (double)weave->schedules);
	put_flag(writer, "sampled", weave->sampled);
	put_string(writer, "reason", weave->reason);
	put_string(writer, "seed", weave->seed);
	log_excerpt(model->logs, &weave->trace, SIZE_MAX, &trace);
	if (!log_store_failure(model->logs)) /* or else it may no longer be JSON */
		put_json(writer, "trace", trace.data);
	put_close(writer, '}');
	buffer_free(&trace);
}

static void put_result(struct json_writer *writer, const struct test *test, enum side side)
{
	const struct model *model = test->package->model;
	const struct result *result = &test->results[side];
	const struct result_detail *detail = test_peek_detail(test, side);

	put_open(writer, side_name(side), '{');
	put_verdict(writer, result->verdict, result->elapsed);
	put_log(writer, "output", model, &result->log);
	put_string(writer, "reason", detail->reason);
	put_place(writer, detail->file, detail->line);
	if (detail->failed_at.count)
		put_strings(writer, "failed_at", &detail->failed_at);
	put_string(writer, "stopped_by", detail->stopped_by);
	put_flag(writer, "flaky", result->flaky);
	if (detail->attempt_count)
		put_attempts(writer, model, detail);
	if (detail->attribute_count)
		put_attributes(writer, "attributes", detail->attributes, detail->attribute_count);
	if (detail->weave.outcome)
		put_weave(writer, model, &detail->weave);
	put_close(writer, '}');
}

static void put_test(void *context, struct test *test)
{
	struct json_writer *writer = context;

	if (!test->results[SIDE_GO].verdict && !test->results[SIDE_CS].verdict)
		return;
	put_open(writer, NULL, '{');
	put_string(writer, "name", test->name);
	if (test->parent && strchr(test_short_name(test), '/'))
		put_string(writer, "parent", test->parent->name);
	put_bool(writer, "waived", test->waived);
	if (test->detail)
		put_place(writer, test->detail->file, test->detail->line);
	for (enum side side = 0; side < SIDE_COUNT; side++)
		if (test->results[side].verdict != VERDICT_NONE)
			put_result(writer, test, side);
	put_close(writer, '}');
}

static void put_side(struct json_writer *writer, const struct package *package, enum side side)
{
	const struct package_side *state = &package->sides[side];

	put_open(writer, side_name(side), '{');
	put_verdict(writer, state->verdict, state->elapsed);
	put_log(writer, "output", package->model, &state->log);
	put_string(writer, "fault", state->fault);
	put_string(writer, "inputs", state->inputs);
	if (state->reads.count > 0)
		put_strings(writer, "reads", &state->reads);
	put_flag(writer, "filtered", state->filtered);
	put_flag(writer, "cached", state->cached);
	put_close(writer, '}');
}

static void put_diagnostic(struct json_writer *writer, const struct diagnostic *diagnostic)
{
	put_open(writer, NULL, '{');
	put_string(writer, "side", side_name(diagnostic->side));
	put_string(writer, "category", category_name(diagnostic->category));
	put_string(writer, "message", diagnostic->message);
	put_place(writer, diagnostic->file, diagnostic->line);
	if (diagnostic->column)
		put_number(writer, "column", diagnostic->column);
	put_string(writer, "declaration", diagnostic->declaration);
	put_close(writer, '}');
}

static void put_exclusion(struct json_writer *writer, const struct exclusion *exclusion)
{
	put_open(writer, NULL, '{');
	put_string(writer, "file", exclusion->file);
	put_string(writer, "state", exclusion->state);
	put_string(writer, "reason", exclusion->reason);
	put_strings(writer, "tests", &exclusion->tests);
	put_bool(writer, "expected", exclusion->expected);
	put_close(writer, '}');
}

static void put_waiver(struct json_writer *writer, const struct waiver *waiver)
{
	put_open(writer, NULL, '{');
	put_string(writer, "test", waiver->test);
	put_string(writer, "class", waiver->class_name);
	put_strings(writer, "signatures", &waiver->signatures);
	put_string(writer, "reason", waiver->reason);
	put_place(writer, waiver->file, waiver->line);
	put_string(writer, "use", waiver_use_name(waiver->use));
	put_close(writer, '}');
}

static void put_external(struct json_writer *writer, const struct external *external)
{
	put_open(writer, NULL, '{');
	put_string(writer, "name", external->name);
	put_place(writer, external->file, external->line);
	put_string(writer, "signature", external->signature);
	put_string(writer, "state", external_state_name(external->state));
	put_strings(writer, "callers", &external->callers);
	put_close(writer, '}');
}

#define PUT_EACH(writer, name, put, items, count)                                                  \
	do {                                                                                       \
		put_open(writer, name, '[');                                                       \
		for (size_t i = 0; i < (count); i++)                                               \
			put(writer, &(items)[i]);                                                  \
		put_close(writer, ']');                                                            \
	} while (0)

/* A file may be read while its run goes on, or after a kill. It must not look like a pass. */
static void put_status(struct json_writer *writer, const struct package *package)
{
	bool ended = package->status != STATUS_NONE;

	put_string(writer, "status", status_name(ended ? package->status : STATUS_FAILING));
	put_string(writer, "reason", ended ? package->status_reason : REASON_NOT_RUN);
}

static void put_package(struct json_writer *writer, const struct package *package)
{
	put_open(writer, NULL, '{');
	put_string(writer, "package", package->path);
	put_status(writer, package);
	put_number(writer, "waived", package->top.tally.waived);
	put_string(writer, "dir", package->dir);
	put_string(writer, "converted_dir", package->converted_dir);
	put_string(writer, "input_digest", package->input_digest);
	put_string(writer, "revision", package->revision);
	put_flag(writer, "edited", package->edited);
	put_flag(writer, "bare_logs", package->log_ops->is_foreign);
	for (enum side side = 0; side < SIDE_COUNT; side++)
		if (package->sides[side].verdict != VERDICT_NONE)
			put_side(writer, package, side);
	PUT_EACH(writer, "diagnostics", put_diagnostic, package->diagnostics,
	         package->diagnostic_count);
	PUT_EACH(writer, "exclusions", put_exclusion, package->exclusions,
	         package->exclusion_count);
	PUT_EACH(writer, "waivers", put_waiver, package->waivers, package->waiver_count);
	PUT_EACH(writer, "externals", put_external, package->externals, package->external_count);
	measures_put(writer, package);
	put_open(writer, "tests", '[');
	package_walk(package, put_test, writer);
	put_close(writer, ']');
	put_close(writer, '}');
}

static void print_results(FILE *stream, const struct model *model, const struct package *only)
{
	struct json_writer writer = {.stream = stream};

	put_open(&writer, NULL, '{');
	put_number(&writer, "format", RESULTS_FORMAT);
	put_attributes(&writer, "environment", model->environment, model->environment_count);
	if (model->problems.count > 0 && !only)
		put_strings(&writer, "problems", &model->problems);
	put_open(&writer, "packages", '[');
	for (size_t i = 0; i < (only ? 1 : model->package_count); i++)
		put_package(&writer, only ? only : model->packages[i]);
	put_close(&writer, ']');
	put_close(&writer, '}');
	put_end(&writer);
}

void results_print_model(FILE *out, const struct model *model)
{
	print_results(out, model, NULL);
}

bool results_write_package(const struct package *package, const char *path, struct error *err)
{
	struct atomic_file file;

	if (!atomic_file_open(&file, path, err))
		return false;
	print_results(file.stream, package->model, package);
	return atomic_file_commit(&file, err);
}
