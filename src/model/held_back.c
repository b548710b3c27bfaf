#include "model/held_back.h"

#include "base/text.h"

#define REASON_FAILFAST "-failfast stopped at an earlier failure"

void package_note_failfast(struct package *package)
{
	if (!text_equal(model_environment(package->model, FAILFAST_KEY), "true"))
		return;
	for (enum side side = 0; side < SIDE_COUNT; side++) {
		if (package->sides[side].verdict != VERDICT_FAIL || package->sides[side].fault)
			continue;
		for (size_t i = 0; i < package->test_count; i++)
			if (package->tests[i]->results[side].verdict == VERDICT_NOT_RUN)
				test_set_reason(package->tests[i], side, REASON_FAILFAST);
	}
}

void package_hold_back(struct package *package)
{
	for (enum side side = 0; side < SIDE_COUNT; side++) {
		const struct package_side *state = &package->sides[side];
		bool never_started = state->verdict == VERDICT_BUILD_FAILED ||
		                     (state->verdict == VERDICT_NOT_RUN && !state->fault &&
		                      package->diagnostic_count > 0);

		if (!package->top.tally.verdicts[side][VERDICT_NOT_RUN])
			continue;
		for (size_t i = 0; i < package->test_count; i++) {
			struct test *test = package->tests[i];

			if (test->results[side].verdict == VERDICT_NOT_RUN &&
			    (never_started ||
			     text_equal(test_peek_detail(test, side)->reason, REASON_FAILFAST)))
				test_hold_back(test, side);
		}
	}
}

bool test_is_held_back(const struct test *test)
{
	return test->results[SIDE_GO].held_back || test->results[SIDE_CS].held_back;
}
