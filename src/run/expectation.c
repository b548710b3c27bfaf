#include "run/expectation.h"

#include "base/text.h"

#include <string.h>

static bool leaves_tests_out(const struct side_run *side)
{
	const struct settings *settings = side->run->shop->settings;

	for (size_t i = 0; i < settings->test_arguments.count; i++)
		if (strstr(settings->test_arguments.items[i], "-test."))
			return true;
	return !side->selection->whole || side_run_has_filter(side) || settings->short_mode;
}

static bool is_wanted(const struct filters *filters, const struct test *test)
{
	if (!test->declared || filter_covers(filters->skip, test->name))
		return false;
	if (test->kind == KIND_BENCHMARK)
		return filters->bench && filter_admits(filters->bench, test->name);
	return filter_admits(filters->run, test->name);
}

static void expect_subtests(struct tracker *tracker, const struct test *parent)
{
	for (size_t i = 0; parent->children && i < parent->children->count; i++) {
		struct test *test = parent->children->tests[i];

		/* They stay in the tree while the test runs again. */
		if (test->results[tracker->side].verdict != VERDICT_NONE)
			tracker_expect(tracker, test, false);
		expect_subtests(tracker, test);
	}
}

static void expect_tests(struct side_run *side, const struct filters *filters)
{
	const struct selection *selection = side->selection;
	const struct branch *top = &side->order.package->top;

	for (size_t i = 0; selection->whole && i < top->count; i++) {
		struct test *test = top->tests[i];

		if (is_wanted(filters, test))
			tracker_expect(&side->tracker, test, test->kind != KIND_BENCHMARK);
		else
			test_reset(test, side->order.side);
		expect_subtests(&side->tracker, test);
	}
	for (size_t i = 0; !selection->whole && i < selection->count; i++) {
		tracker_expect(&side->tracker, selection->tests[i], true);
		expect_subtests(&side->tracker, selection->tests[i]);
	}
}

void expectation_queue(struct side_run *side, const struct filters *filters)
{
	struct package *package = side->order.package;
	struct package_side *state = &package->sides[side->order.side];

	if (verdict_is_final(state->verdict))
		state->previous = state->verdict;
	state->verdict = VERDICT_QUEUED;
	state->elapsed = 0;
	state->run = side->run->number;
	state->filtered = leaves_tests_out(side);
	state->stale = state->cached = false;
	log_clear(package->model->logs, &state->log);
	replace_string(&state->fault, NULL);
	replace_string(&package->status_reason, NULL);
	package->status = STATUS_NONE;
	expect_tests(side, filters);
}

void expectation_abandon(struct side_run *side)
{
	struct package *package = side->order.package;
	struct package_side *state = &package->sides[side->order.side];

	for (size_t i = 0; i < package->test_count; i++) {
		if (!verdict_is_pending(package->tests[i]->results[side->order.side].verdict))
			continue;
		test_set_verdict(package->tests[i], side->order.side, VERDICT_SKIP);
		test_set_reason(package->tests[i], side->order.side,
		                "--failfast: another package failed first");
	}
	state->verdict = VERDICT_SKIP;
	state->filtered = true;
	replace_string(&state->inputs, NULL); /* so that --resume runs it */
}

/* Go ran these, from a file that the C# side leaves out. */
static void mark_excluded(struct package *package)
{
	for (size_t i = 0; package->exclusion_count > 0 && i < package->test_count; i++) {
		struct test *test = package->tests[i];

		for (size_t j = 0; test->results[SIDE_CS].verdict == VERDICT_NOT_RUN &&
		                   j < package->exclusion_count;
		     j++) {
			const struct exclusion *exclusion = &package->exclusions[j];

			/* Such a file was expected to be out of Go's build too. */
			if (text_equal(exclusion->state, "platform-excluded"))
				continue;
			if (test->parent
			            ? test->parent->results[SIDE_CS].verdict != VERDICT_EXCLUDED
			            : !test->detail ||
			                      !text_equal(test->detail->file, exclusion->file))
				continue;
			test_set_verdict(test, SIDE_CS, VERDICT_EXCLUDED);
			if (!test->parent)
				test_set_reason(test, SIDE_CS, exclusion->reason);
		}
	}
}

void expectation_settle(struct package *package, struct side_run *const sides[SIDE_COUNT])
{
	for (size_t i = 0; sides[SIDE_GO] && sides[SIDE_CS] && i < package->test_count; i++) {
		struct test *test = package->tests[i];

		for (enum side side = 0; side < SIDE_COUNT && test->kind != KIND_BENCHMARK; side++)
			if (test->results[side].verdict == VERDICT_NONE &&
			    tracker_saw(&sides[!side]->tracker, test))
				test_set_verdict(test, side, VERDICT_NOT_RUN);
	}
	mark_excluded(package);
}

bool expectation_is_met(const struct side_run *side, const struct filters *filters)
{
	const struct package *package = side->order.package;

	for (size_t i = 0; i < package->test_count; i++) {
		const struct test *test = package->tests[i];

		if (tracker_saw(&side->tracker, test) &&
		    (test->kind == KIND_BENCHMARK || !side->selection->whole ||
		     filter_is_met_by(filters->run, test->name)))
			return true;
	}
	return false;
}
