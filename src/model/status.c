#include "model/status.h"

#include "base/text.h"
#include "model/held_back.h"
#include "model/searches.h"
#include "model/waiver.h"

#include <string.h>

/* Each rule below either decides the status and returns true, or leaves it to the next. */
PRINTF_LIKE(3)
static bool decide(struct package *package, enum status status, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	package->status = status;
	package->status_reason = xvasprintf(format, arguments);
	va_end(arguments);
	return true;
}

static bool was_asked(const struct package *package, enum side side)
{
	return package->sides[side].verdict != VERDICT_NONE;
}

bool diagnostic_blocks(const struct diagnostic *diagnostic)
{
	if (diagnostic->declaration && text_starts_with(diagnostic->declaration, "Benchmark") &&
	    diagnostic->file && text_ends_with(diagnostic->file, "_test.go"))
		return false;
	return category_status(diagnostic->category) != STATUS_NONE;
}

static bool blocked_by_diagnostic(struct package *package)
{
	const struct diagnostic *worst = NULL;

	for (size_t i = 0; i < package->diagnostic_count; i++) {
		const struct diagnostic *diagnostic = &package->diagnostics[i];

		if (diagnostic_blocks(diagnostic) && was_asked(package, diagnostic->side) &&
		    (!worst ||
		     category_status(diagnostic->category) < category_status(worst->category)))
			worst = diagnostic;
	}
	return worst && decide(package, category_status(worst->category), "%s: %s",
	                       category_name(worst->category), worst->message);
}

static bool go_does_not_build(struct package *package)
{
	return package->sides[SIDE_GO].verdict == VERDICT_BUILD_FAILED &&
	       decide(package,
	              was_asked(package, SIDE_CS) ? STATUS_CONVERSION_BLOCKED : STATUS_FAILING,
	              "the Go does not build");
}

static bool is_own_failure(const struct test *test, enum side side)
{
	enum verdict verdict = test->results[side].verdict;

	return (verdict == VERDICT_FAIL || verdict == VERDICT_TIMEOUT) &&
	       test_is_bad_itself(test, side) && !(side == SIDE_CS && test->waived);
}

static bool tests_fail(struct package *package)
{
	size_t counts[SIDES_BOTH + 1] = {0}; /* by the set of sides that a test fails on */
	static const char *const where[] = {NULL, "in Go", "in C#", "on both sides"};
	struct buffer reason = {0};

	for (size_t i = 0; i < package->test_count; i++)
		counts[is_own_failure(package->tests[i], SIDE_GO) << SIDE_GO |
		       is_own_failure(package->tests[i], SIDE_CS) << SIDE_CS]++;
	for (unsigned sides = 1; sides <= SIDES_BOTH; sides++)
		if (counts[sides])
			buffer_printf(&reason, "%s%zu failed %s", reason.length ? ", " : "",
			              counts[sides], where[sides]);
	bool failed = reason.length > 0 && decide(package, STATUS_FAILING, "%s", reason.data);
	buffer_free(&reason);
	return failed;
}

static bool tests_are_blocked(struct package *package)
{
	for (size_t i = 0; i < package->test_count; i++) {
		const struct test *test = package->tests[i];

		for (enum side side = 0; side < SIDE_COUNT; side++) {
			enum verdict verdict = test->results[side].verdict;

			if (verdict == VERDICT_INFRASTRUCTURE_ERROR ||
			    (verdict == VERDICT_UNSUPPORTED && !test->waived))
				return decide(package, STATUS_INFRASTRUCTURE_BLOCKED, "%s: %s",
				              test->name, verdict_name(verdict));
		}
	}
	return false;
}

static bool process_failed(struct package *package)
{
	for (enum side side = 0; side < SIDE_COUNT; side++) {
		const struct package_side *state = &package->sides[side];
		bool excused = side == SIDE_CS && state->verdict == VERDICT_FAIL &&
		               package->top.tally.waived > 0;

		if (state->verdict == VERDICT_BUILD_FAILED)
			return decide(package, STATUS_CONVERSION_BLOCKED, "the C# does not build");
		if (state->fault || (verdict_is_bad(state->verdict) && !excused))
			return decide(package, STATUS_FAILING, "%s: %s", side_label(side),
			              state->fault ? state->fault : verdict_name(state->verdict));
	}
	return false;
}

/* With no Go side, nothing shows which tests it then left out. */
static bool stopped_at_waived_failure(struct package *package)
{
	return package->sides[SIDE_CS].verdict == VERDICT_FAIL && !was_asked(package, SIDE_GO) &&
	       text_equal(model_environment(package->model, FAILFAST_KEY), "true") &&
	       decide(package, STATUS_FAILING, "-failfast stopped at a waived failure");
}

static bool tests_are_missing_or_differ(struct package *package)
{
	for (size_t i = 0; i < package->test_count; i++) {
		const struct test *test = package->tests[i];
		enum verdict go = test->results[SIDE_GO].verdict,
			     cs = test->results[SIDE_CS].verdict;

		if (verdict_is_final(go) && verdict_is_final(cs) &&
		    (test_differs(test) || test_is_failing(test)))
			return decide(package, STATUS_FAILING, "%s: %s in Go, %s in C#", test->name,
			              verdict_name(go), verdict_name(cs));
		if (test_is_failing(test) || test_is_held_back(test))
			return decide(package, STATUS_FAILING, "%s: %s", test->name,
			              verdict_name(verdict_is_bad(go) ? go : cs));
	}
	return false;
}

static bool tests_are_excluded(struct package *package)
{
	for (size_t i = 0; was_asked(package, SIDE_CS) && i < package->exclusion_count; i++) {
		const struct exclusion *exclusion = &package->exclusions[i];

		if (exclusion->expected)
			continue;
		if (!text_equal(exclusion->state, "platform-excluded"))
			return decide(package,
			              text_equal(exclusion->state, "failed-to-convert")
			                      ? STATUS_CONVERSION_BLOCKED
			                      : STATUS_INFRASTRUCTURE_BLOCKED,
			              "%s is %s", exclusion->file, exclusion->state);
		return decide(package, STATUS_INFRASTRUCTURE_BLOCKED, "unexpected exclusion of %s",
		              exclusion->file);
	}
	return false;
}

static bool has_no_tests(struct package *package)
{
	bool filtered = false;

	for (enum side side = 0; side < SIDE_COUNT; side++) {
		if (was_asked(package, side) && package->sides[side].verdict != VERDICT_SKIP)
			return false;
		if (package->top.tally.failing > 0)
			return false;
		filtered |= package->sides[side].filtered;
	}
	return tests_are_excluded(package) ||
	       decide(package, STATUS_NOT_APPLICABLE,
	              filtered && package->top.tally.tests ? "no test was selected" : "no tests");
}

static bool is_settled(const struct test *test, enum side side)
{
	enum verdict verdict = test->results[side].verdict;

	return verdict == VERDICT_PASS || verdict == VERDICT_SKIP ||
	       (side == SIDE_CS && test->waived);
}

static bool proves_less(struct package *package)
{
	const struct package_side *go = &package->sides[SIDE_GO], *cs = &package->sides[SIDE_CS];

	if (go->cached)
		return decide(package, STATUS_PASSING, "%s",
		              was_asked(package, SIDE_CS) ? "cached in Go" : "Go only, cached");
	if (!was_asked(package, SIDE_GO) || !was_asked(package, SIDE_CS))
		return decide(package, STATUS_PASSING, "%s only",
		              side_label(was_asked(package, SIDE_GO) ? SIDE_GO : SIDE_CS));
	if (cs->verdict == VERDICT_SKIP && package->top.tally.verdicts[SIDE_CS][VERDICT_EXCLUDED])
		return decide(package, STATUS_NOT_APPLICABLE, "no test that C# can run");
	if (go->filtered || cs->filtered)
		return decide(package, STATUS_PASSING, "filtered");
	if (go->run != cs->run)
		return decide(package, STATUS_PASSING, "the sides ran at different times");
	if (package->edited)
		return decide(package, STATUS_PASSING, "converted files were edited by hand");
	if (package_find_diagnostic(package, CATEGORY_UNVERIFIED))
		return decide(package, STATUS_PASSING, "the origin of the C# is unknown");
	for (size_t i = 0; i < package->test_count; i++) {
		const struct test *test = package->tests[i];

		if (test_is_absent(test) || !test_is_compared(test))
			continue;
		if (!is_settled(test, SIDE_GO) || !is_settled(test, SIDE_CS))
			return decide(package, STATUS_FAILING, "%s did not run on both sides",
			              test->name);
	}
	return false;
}

/* Names a flaky test if there is one: a crash that no test was blamed for makes none. */
static bool needed_retries(struct package *package)
{
	const struct test *retried = NULL;

	for (size_t i = 0; i < package->test_count; i++) {
		const struct test *test = package->tests[i];

		for (enum side side = 0; side < SIDE_COUNT; side++) {
			if (test->results[side].flaky)
				return decide(package, STATUS_PASSING, "%s is flaky", test->name);
			if (!retried && test_peek_detail(test, side)->attempt_count > 0)
				retried = test;
		}
	}
	return retried && decide(package, STATUS_PASSING, "%s needed a second run", retried->name);
}

/* It follows the rules that can make a package worse than passing, and adds to their reason. */
static void note_partial_searches(struct package *package)
{
	struct search_counts counts = {0};
	struct buffer reason = {0};

	if (package->status != STATUS_VALIDATED && package->status != STATUS_PASSING)
		return;
	package_count_searches(package, &counts);
	if (package->status_reason)
		buffer_puts(&reason, package->status_reason);
	for (enum search_extent extent = SEARCH_SAMPLED; extent <= SEARCH_NOT_EXPLORED; extent++) {
		if (!counts.tests[extent])
			continue;
		package->status = STATUS_PASSING;
		buffer_printf(&reason, "%s%zu %s", reason.length ? ", " : "", counts.tests[extent],
		              search_extent_name(extent));
	}
	replace_string(&package->status_reason, reason.data);
	buffer_free(&reason);
}

static bool is_proof(const struct package *package, const char *caller)
{
	const struct test *test = test_find(package, caller, strlen(caller));

	return test && test->kind != KIND_BENCHMARK &&
	       test->results[SIDE_GO].verdict == VERDICT_PASS &&
	       test->results[SIDE_CS].verdict == VERDICT_PASS;
}

static void prove_externals(struct package *package)
{
	for (size_t i = 0; i < package->external_count; i++) {
		struct external *external = &package->externals[i];

		if (external->state == EXTERNAL_MISSING)
			continue;
		external->state = EXTERNAL_IMPLEMENTED;
		for (size_t j = 0;
		     package->status == STATUS_VALIDATED && j < external->callers.count; j++)
			if (is_proof(package, external->callers.items[j]))
				external->state = EXTERNAL_PROVEN;
	}
}

static bool is_undecided(const struct package *package)
{
	return verdict_is_pending(package->sides[SIDE_GO].verdict) ||
	       verdict_is_pending(package->sides[SIDE_CS].verdict) ||
	       (!was_asked(package, SIDE_GO) && !was_asked(package, SIDE_CS));
}

bool package_has_ended(const struct package *package)
{
	for (enum side side = 0; side < SIDE_COUNT; side++)
		if (text_equal(package->sides[side].fault, FAULT_CANCELLED) ||
		    text_equal(package->sides[side].fault, FAULT_CUT_OFF))
			return false;
	return package->status != STATUS_NONE &&
	       !text_equal(package->status_reason, REASON_NOT_RUN);
}

void package_judge(struct package *package)
{
	static bool (*const rules[])(struct package *) = {
		go_does_not_build,
		tests_fail,
		has_no_tests,
		blocked_by_diagnostic,
		tests_are_blocked,
		process_failed,
		stopped_at_waived_failure,
		tests_are_excluded,
		tests_are_missing_or_differ,
		needed_retries,
		proves_less,
	};

	replace_string(&package->status_reason, NULL);
	package->status = STATUS_NONE;
	if (!is_undecided(package)) {
		waivers_apply(package);
		package_note_failfast(package);
		package_hold_back(package);
		package->status = STATUS_VALIDATED;
		for (size_t i = 0; i < COUNT_OF(rules) && !rules[i](package);)
			i++;
		note_partial_searches(package);
	}
	prove_externals(package);
	package_touch(package);
}
