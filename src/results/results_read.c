#include "backend/backend.h"
#include "base/json.h"
#include "base/text.h"
#include "model/held_back.h"
#include "model/notes.h"
#include "results/measures.h"
#include "results/results.h"

#include <stdlib.h>
#include <string.h>

static void read_log(struct model *model, struct log *log, const char *parsed)
{
	struct buffer text = {0};

	log_clear(model->logs, log);
	json_append_bytes(&text, parsed);
	log_append(model->logs, log, text.data, text.length);
	buffer_free(&text);
}

static bool read_verdict(const cJSON *object, enum verdict *verdict, struct error *err)
{
	const char *name = json_text(object, "verdict");

	return (verdict_parse(name, verdict) && verdict_is_final(*verdict)) ||
	       error_set(err, "unknown verdict \"%s\"", name);
}

static bool read_attempts(struct test *test, enum side side, const cJSON *object, struct error *err)
{
	const cJSON *attempts = json_member(object, "attempts"), *item;

	cJSON_ArrayForEach (item, attempts) {
		struct result_detail *detail = test_result_detail(test, side);
		struct attempt *attempt = ARRAY_PUSH(detail->attempts, detail->attempt_count);

		attempt->elapsed = (float)json_number(item, "elapsed");
		read_log(test->package->model, &attempt->log, json_text(item, "output"));
		if (!read_verdict(item, &attempt->verdict, err))
			return false;
	}
	return true;
}

static void read_attributes(struct test *test, enum side side, const cJSON *object)
{
	const cJSON *attributes = json_member(object, "attributes"), *item;

	cJSON_ArrayForEach (item, attributes) {
		struct result_detail *detail = test_result_detail(test, side);

		if (item->string && cJSON_IsString(item))
			*ARRAY_PUSH(detail->attributes, detail->attribute_count) =
				(struct attribute){.key = xstrdup(item->string),
			                           .value = xstrdup(item->valuestring)};
	}
}

static void read_weave(struct test *test, enum side side, const cJSON *object)
{
	struct weave_result *weave = &test_result_detail(test, side)->weave;
	double schedules = json_number(object, "schedules");

	weave->outcome = xstrdup(json_text(object, "outcome"));
	weave->schedules = schedules > 0 && schedules < 1e18 ? (uint64_t)schedules : 0;
	weave->sampled = json_bool(object, "sampled");
	weave->reason = xstrdup(json_string(object, "reason"));
	weave->seed = xstrdup(json_string(object, "seed"));
	if (cJSON_IsObject(json_member(object, "trace"))) {
		char *trace = cJSON_PrintUnformatted(json_member(object, "trace"));

		log_puts(test->package->model->logs, &weave->trace, trace);
		free(trace);
	}
}

static bool read_result(struct test *test, enum side side, const cJSON *object, struct error *err)
{
	struct result *result = &test->results[side];
	enum verdict verdict;

	if (!read_verdict(object, &verdict, err))
		return false;
	test_reset(test, side);
	test_set_verdict(test, side, verdict);
	result->elapsed = (float)json_number(object, "elapsed");
	result->flaky = json_bool(object, "flaky");
	read_log(test->package->model, &result->log, json_text(object, "output"));
	if (json_string(object, "reason"))
		test_set_reason(test, side, json_string(object, "reason"));
	if (json_string(object, "file")) {
		test_result_detail(test, side)->file = xstrdup(json_string(object, "file"));
		test_result_detail(test, side)->line = json_int(object, "line");
	}
	if (json_member(object, "failed_at"))
		json_strings(object, "failed_at", &test_result_detail(test, side)->failed_at);
	if (json_string(object, "stopped_by"))
		test_result_detail(test, side)->stopped_by =
			xstrdup(json_text(object, "stopped_by"));
	if (json_member(object, "weave"))
		read_weave(test, side, json_member(object, "weave"));
	read_attributes(test, side, object);
	return read_attempts(test, side, object, err);
}

bool results_read_test(struct package *package, const cJSON *object, struct error *err)
{
	const char *name = json_text(object, "name"), *above = json_text(object, "parent");
	const char *below = text_after(name, above);

	if (!*name)
		return error_set(err, "a test has no name");
	struct test *parent =
		below && *below == '/' ? test_find(package, above, strlen(above)) : NULL;
	struct test *test = parent ? test_get_under(package, parent, name, strlen(name))
	                           : test_get(package, name, strlen(name));

	if (json_string(object, "file") && !test->declared) {
		replace_string(&test_detail(test)->file, json_string(object, "file"));
		test->detail->line = json_int(object, "line");
	}
	for (enum side side = 0; side < SIDE_COUNT; side++) {
		const cJSON *result = json_member(object, side_name(side));

		if (result && !read_result(test, side, result, err))
			return error_wrap(err, "%s", name);
	}
	test_set_waived(test, json_bool(object, "waived"));
	return true;
}

static bool read_side(struct package *package, enum side side, const cJSON *object,
                      struct error *err)
{
	struct package_side *state = &package->sides[side];

	package_clear_diagnostics(package, side);
	state->verdict = VERDICT_NONE;
	state->elapsed = (float)json_number(object, "elapsed");
	state->filtered = json_bool(object, "filtered");
	state->cached = json_bool(object, "cached");
	strlist_free(&state->reads);
	json_strings(object, "reads", &state->reads);
	replace_string(&state->fault, json_string(object, "fault"));
	replace_string(&state->inputs, json_string(object, "inputs"));
	read_log(package->model, &state->log, json_text(object, "output"));
	return !object || read_verdict(object, &state->verdict, err);
}

/* What keeps the package from a good status, whatever the file calls it, or NULL. */
static const char *find_failure(const struct package *package)
{
	const struct tally *tally = &package->top.tally;

	if (tally->failing > 0 || tally->differing > 0)
		return tally->failing ? "it has tests that fail" : "it has tests that differ";
	for (enum side side = 0; side < SIDE_COUNT; side++) {
		const struct package_side *state = &package->sides[side];
		bool waived = side == SIDE_CS && state->verdict == VERDICT_FAIL && tally->waived;

		if (state->fault || (verdict_is_bad(state->verdict) && !waived))
			return "a side of it fails";
		if (tally->verdicts[side][VERDICT_NOT_RUN] > 0)
			return "it has tests that did not run";
	}
	return NULL;
}

static bool read_outcome(struct package *package, const cJSON *object, struct error *err)
{
	const cJSON *tests = json_member(object, "tests"), *item;
	const cJSON *diagnostics = json_member(object, "diagnostics");
	const char *status = json_text(object, "status");

	for (enum side side = 0; side < SIDE_COUNT; side++)
		if (!read_side(package, side, json_member(object, side_name(side)), err))
			return false;
	cJSON_ArrayForEach (item, tests)
		if (!results_read_test(package, item, err))
			return false;
	cJSON_ArrayForEach (item, diagnostics)
		package_read_diagnostic(package, item,
		                        text_equal(json_string(item, "side"), "go") ? SIDE_GO
		                                                                    : SIDE_CS);
	package_read_externals(package, json_member(object, "externals"));
	package->edited = json_bool(object, "edited");
	package->log_ops = backend_log_ops(json_bool(object, "bare_logs"));
	replace_string(&package->input_digest, json_string(object, "input_digest"));
	replace_string(&package->status_reason, json_string(object, "reason"));
	package_hold_back(package);
	package_touch(package);
	if (!measures_read(package, object, err))
		return false;
	if (!status_parse(status, &package->status))
		return error_set(err, "unknown status \"%s\"", status);
	if (!status_is_good(package->status) || !find_failure(package))
		return true;
	package->status = STATUS_FAILING;
	return error_set(err, "its status is %s, but %s", status, find_failure(package));
}

void results_forget_tests(struct package *package)
{
	for (size_t i = 0; i < package->test_count; i++)
		for (enum side side = 0; side < SIDE_COUNT; side++)
			test_reset(package->tests[i], side);
}

bool results_read_outcome(struct package *package, const cJSON *object, struct error *err)
{
	results_forget_tests(package);
	return read_outcome(package, object, err);
}

static void read_waiver(struct package *package, const cJSON *object)
{
	struct waiver *waiver = ARRAY_PUSH(package->waivers, package->waiver_count);

	waiver->test = xstrdup(json_text(object, "test"));
	waiver->class_name = xstrdup(json_text(object, "class"));
	json_strings(object, "signatures", &waiver->signatures);
	waiver->reason = xstrdup(json_text(object, "reason"));
	waiver->file = xstrdup(json_text(object, "file"));
	waiver->line = json_int(object, "line");
	for (enum waiver_use use = WAIVER_APPLIED; use <= WAIVER_MISMATCHED; use++)
		if (text_equal(json_string(object, "use"), waiver_use_name(use)))
			waiver->use = use;
}

bool results_read_package(struct model *model, const cJSON *object, struct error *err)
{
	const char *path = json_text(object, "package");
	const cJSON *waivers = json_member(object, "waivers"), *item;
	const cJSON *exclusions = json_member(object, "exclusions");

	if (!*path)
		return error_set(err, "a package has no name");
	struct package *package = model_get(model, path);

	replace_string(&package->dir, json_string(object, "dir"));
	replace_string(&package->converted_dir, json_string(object, "converted_dir"));
	replace_string(&package->revision, json_string(object, "revision"));
	package_clear_exclusions(package);
	cJSON_ArrayForEach (item, exclusions)
		package_read_exclusion(package, item)->expected = json_bool(item, "expected");
	package_clear_waivers(package);
	cJSON_ArrayForEach (item, waivers)
		read_waiver(package, item);
	return read_outcome(package, object, err) || error_wrap(err, "%s", path);
}

bool results_read_header(struct model *model, const cJSON *results, struct error *err)
{
	const cJSON *environment = json_member(results, "environment"), *item;
	const cJSON *packages = json_member(results, "packages");
	const cJSON *problems = json_member(results, "problems");
	int format = json_int(results, "format");

	if (format > RESULTS_FORMAT)
		return error_set(err, "format %d is from a later heddle; upgrade to read it",
		                 format);
	if (format < 1 || !cJSON_IsArray(packages))
		return error_set(
			err, "not a heddle results file: \"format\" or \"packages\" is missing");
	cJSON_ArrayForEach (item, environment)
		if (item->string && cJSON_IsString(item))
			model_set_environment(model, item->string, item->valuestring);
	cJSON_ArrayForEach (item, problems)
		if (cJSON_IsString(item) && !strlist_contains(&model->problems, item->valuestring))
			strlist_add(&model->problems, item->valuestring);
	return true;
}
