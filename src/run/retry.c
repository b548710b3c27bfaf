#include "run/retry.h"

#include "base/lines.h"
#include "base/text.h"
#include "model/searches.h"
#include "model/status.h"

#include <stdlib.h>
#include <string.h>

/* One side of a package, as it stood before the request. */
struct retried {
	struct package *package;
	struct package_side before; /* owns its log, fault and inputs */
	bool leaves_failures;       /* some test that is not run again is bad */
	struct strlist change_folders, change_messages;
};

struct retrier {
	struct model *model;
	bool by_package; /* --run reaches into subtests, and only the user's own pattern says how */
	int limit;
	/* By package and side: how many tests were stranded when they were last given a run. */
	struct map stranded[SIDE_COUNT];

	enum side side;
	struct target *targets;
	size_t target_count;
	struct retried *retried;
	size_t retried_count;
	char *seed;
};

struct retrier *retrier_new(struct model *model, const struct settings *settings, int limit)
{
	struct retrier *retrier = xcalloc(1, sizeof(*retrier));

	retrier->model = model;
	retrier->by_package = settings->run && strchr(settings->run, '/');
	retrier->limit = limit;
	retrier->seed = xstrdup(model_environment(model, "seed"));
	return retrier;
}

void retrier_free(struct retrier *retrier)
{
	for (enum side side = 0; side < SIDE_COUNT; side++)
		map_free(&retrier->stranded[side], free);
	free(retrier->seed);
	free(retrier);
}

static bool is_failure(enum verdict verdict)
{
	return verdict == VERDICT_FAIL || verdict == VERDICT_TIMEOUT;
}

static int count_earlier_failures(const struct test *test, enum side side)
{
	const struct result_detail *detail = test_peek_detail(test, side);
	int count = 0;

	for (size_t i = 0; i < detail->attempt_count; i++)
		count += is_failure(detail->attempts[i].verdict);
	return count;
}

static bool deserves_retry(const struct retrier *retrier, const struct test *test, enum side side)
{
	return is_failure(test->results[side].verdict) && !(side == SIDE_CS && test->waived) &&
	       count_earlier_failures(test, side) < retrier->limit;
}

/* Another test's crash or timeout kept it from a verdict. */
static bool is_stranded(const struct test *test, enum side side)
{
	enum verdict verdict = test->results[side].verdict;

	return verdict == VERDICT_NOT_RUN || verdict == VERDICT_INTERRUPTED;
}

/* A schedule that fails, or a data race, is a defect however often the test passes after it. */
static bool is_proven_wrong(const struct test *test, enum side side)
{
	return is_failure(test->results[side].verdict) &&
	       (search_extent_of(&test_peek_detail(test, side)->weave) == SEARCH_FAILED ||
	        log_contains(test->package->model->logs, &test->results[side].log,
	                     "race detected during execution of test"));
}

/* A fault that no test bore, such as TestMain's exit status, might not show in a smaller run. */
static bool can_be_retried(const struct package *package, enum side side)
{
	const struct package_side *state = &package->sides[side];
	bool borne = !state->fault;

	if (!is_failure(state->verdict) || !package_has_ended(package))
		return false;
	for (size_t i = 0; i < package->diagnostic_count; i++)
		if (package->diagnostics[i].side == side &&
		    diagnostic_blocks(&package->diagnostics[i]))
			return false;
	for (size_t i = 0; i < package->test_count; i++) {
		const struct test *test = package->tests[i];

		if (is_proven_wrong(test, side))
			return false;
		borne |= test->results[side].verdict == VERDICT_TIMEOUT ||
		         text_equal(test_peek_detail(test, side)->reason, state->fault);
	}
	return borne;
}

static void queue_tree(struct test *test, enum side side)
{
	if (test->results[side].verdict != VERDICT_NONE)
		test_keep_attempt(test, side);
	for (size_t i = 0; test->children && i < test->children->count; i++)
		queue_tree(test->children->tests[i], side);
}

static size_t *stranded_before(struct retrier *retrier, const struct package *package)
{
	size_t *count = map_get(&retrier->stranded[retrier->side], package->path);

	if (!count) {
		count = xmalloc(sizeof(*count));
		*count = SIZE_MAX;
		map_put(&retrier->stranded[retrier->side], package->path, count);
	}
	return count;
}

static void set_aside(struct retrier *retrier, struct package *package, bool leaves_failures)
{
	struct package_side *state = &package->sides[retrier->side];
	struct retried *retried = ARRAY_PUSH(retrier->retried, retrier->retried_count);

	*retried = (struct retried){
		.package = package, .before = *state, .leaves_failures = leaves_failures};
	for (size_t i = 0; i < package->diagnostic_count; i++) {
		const struct diagnostic *noted = &package->diagnostics[i];

		if (noted->side == retrier->side && noted->category == CATEGORY_CHANGED_FILES) {
			strlist_add(&retried->change_folders, noted->file);
			strlist_add(&retried->change_messages, noted->message);
		}
	}
	state->log = (struct log){0};
	state->fault = state->inputs = NULL;
}

/* Stranded tests run first and without the failures, which would only take them down again. */
static void choose_in(struct retrier *retrier, struct package *package)
{
	const struct branch *top = &package->top;
	enum side side = retrier->side;
	size_t stranded = 0, failed = 0, *before = stranded_before(retrier, package);
	bool leaves_failures = false;

	for (size_t i = 0; i < top->count; i++) {
		stranded += is_stranded(top->tests[i], side);
		failed += deserves_retry(retrier, top->tests[i], side);
	}
	bool catches_up = stranded > 0 && stranded < *before && !retrier->by_package;

	if (!catches_up && failed == 0)
		return;
	*before = catches_up ? stranded : SIZE_MAX;
	for (size_t i = 0; i < top->count; i++) {
		struct test *test = top->tests[i];

		if (retrier->by_package) {
			queue_tree(test, side);
		} else if (catches_up ? is_stranded(test, side)
		                      : deserves_retry(retrier, test, side)) {
			queue_tree(test, side);
			*ARRAY_PUSH(retrier->targets, retrier->target_count) =
				(struct target){package, test};
		} else {
			leaves_failures |=
				verdict_is_bad(test->results[side].verdict) && !test->waived;
		}
	}
	if (retrier->by_package)
		*ARRAY_PUSH(retrier->targets, retrier->target_count) =
			(struct target){package, NULL};
	set_aside(retrier, package, leaves_failures);
}

bool retrier_next(struct retrier *retrier, struct request *request)
{
	for (retrier->side = 0; retrier->side < SIDE_COUNT; retrier->side++) {
		for (size_t i = 0; i < retrier->model->package_count; i++)
			if (can_be_retried(retrier->model->packages[i], retrier->side))
				choose_in(retrier, retrier->model->packages[i]);
		if (retrier->target_count > 0)
			break;
	}
	request->sides = SIDE_BIT(retrier->side);
	request->targets = retrier->targets;
	request->target_count = retrier->target_count;
	return retrier->target_count > 0;
}

/* Only a pass makes up for a failure: not a skip, and not a subtest's staying away. */
static void settle(struct test *test, enum side side)
{
	struct result *result = &test->results[side];
	bool failed = count_earlier_failures(test, side) > 0;
	bool other_has_it =
		verdict_is_final(test->results[!side].verdict) && test->kind != KIND_BENCHMARK;

	if (failed && result->verdict == VERDICT_SKIP) {
		test_set_verdict(test, side, VERDICT_FAIL);
		test_set_reason(test, side, "it failed, and skipped itself on a retry");
	} else if (verdict_is_pending(result->verdict) ||
	           (result->verdict == VERDICT_NONE && (failed || other_has_it))) {
		test_set_verdict(test, side, VERDICT_NOT_RUN);
	}
	result->flaky = failed && result->verdict == VERDICT_PASS;
	if (verdict_is_final(result->verdict) && !test->results[!side].verdict &&
	    test->package->sides[!side].verdict && test->kind != KIND_BENCHMARK)
		test_set_verdict(test, !side, VERDICT_NOT_RUN);
}

static void join_logs(struct log_store *logs, struct log *earlier, struct log *later)
{
	struct buffer text = {0};

	log_excerpt(logs, later, LINE_LIMIT, &text);
	log_append(logs, earlier, text.data, text.length);
	log_clear(logs, later);
	*later = *earlier;
	buffer_free(&text);
}

/* A test that passed does not run again, and what it changed must still be named. */
static void restore_changes(struct retried *retried, enum side side)
{
	for (size_t i = 0; i < retried->change_folders.count; i++)
		package_add_diagnostic(
			retried->package,
			&(struct diagnostic){.side = side,
		                             .category = CATEGORY_CHANGED_FILES,
		                             .message = retried->change_messages.items[i],
		                             .file = retried->change_folders.items[i]});
	strlist_free(&retried->change_folders);
	strlist_free(&retried->change_messages);
}

static void fold_package(struct retried *retried, enum side side)
{
	struct package *package = retried->package;
	struct package_side *state = &package->sides[side], *before = &retried->before;

	for (size_t i = 0; i < package->test_count; i++)
		settle(package->tests[i], side);
	if (state->inputs && !text_equal(state->inputs, before->inputs))
		package_complain(package, side, CATEGORY_STALE,
		                 "its files changed between two attempts; run again");
	if (retried->leaves_failures && !verdict_is_bad(state->verdict))
		state->verdict = before->verdict;
	if (retried->leaves_failures && !state->fault)
		replace_string(&state->fault, before->fault);
	join_logs(package->model->logs, &before->log, &state->log);
	state->elapsed += before->elapsed;
	state->run = before->run;
	state->filtered = before->filtered;
	state->previous = before->previous;
	restore_changes(retried, side);
	free(before->fault);
	free(before->inputs);
	package_judge(package);
}

void retrier_fold(struct retrier *retrier, void (*done)(void *context, struct package *package),
                  void *context)
{
	if (retrier->seed)
		model_set_environment(retrier->model, "seed", retrier->seed);
	for (size_t i = 0; i < retrier->retried_count; i++)
		fold_package(&retrier->retried[i], retrier->side);
	for (size_t i = 0; i < retrier->retried_count; i++)
		done(context, retrier->retried[i].package);
	free(retrier->retried);
	free(retrier->targets);
	retrier->retried = NULL;
	retrier->targets = NULL;
	retrier->retried_count = retrier->target_count = 0;
}
