/* What go2cs's own, more lenient comparison would make of a run. It never changes heddle's status.
 */
#include "backend/go2cs/go2cs.h"
#include "base/pattern.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

struct ruling {
	struct package *package;
	bool *disclosed; /* by test index */
	bool mismatch;
	bool excuses_exit; /* of the host */
	bool agreed_failure;
	struct strlist leniencies;
};

/* go2cs knows three verdicts, and takes all else as none. */
static enum verdict plain(const struct test *test, enum side side)
{
	enum verdict verdict = test->results[side].verdict;
	bool known = verdict == VERDICT_PASS || verdict == VERDICT_SKIP ||
	             verdict == VERDICT_FAIL || verdict == VERDICT_INFRASTRUCTURE_ERROR;

	/* heddle blames a crash on a test that never got a verdict of its own. */
	if (side == SIDE_GO && test->package->sides[side].fault &&
	    text_equal(test_peek_detail(test, side)->reason, test->package->sides[side].fault))
		return VERDICT_NONE;
	return known ? verdict : VERDICT_NONE;
}

static const struct test *top_of(const struct test *test)
{
	while (test->parent)
		test = test->parent;
	return test;
}

static bool has_disclosure(const struct test *test)
{
	const struct package *package = test->package;

	for (size_t i = 0; i < package->waiver_count; i++) {
		const struct waiver *waiver = &package->waivers[i];

		if (text_ends_with(waiver->file, GO2CS_DISCLOSURES) &&
		    text_equal(waiver->test, test->name))
			return log_contains(package->model->logs, &test->results[SIDE_CS].log,
			                    waiver->signatures.items[0]);
	}
	return false;
}

static bool is_disclosed(const struct ruling *ruling, const struct test *test)
{
	bool below = false;

	for (size_t i = 0; test->children && i < test->children->count; i++)
		below |= ruling->disclosed[test->children->tests[i]->index];
	return plain(test, SIDE_GO) == VERDICT_PASS && plain(test, SIDE_CS) == VERDICT_FAIL &&
	       (has_disclosure(test) || (below && !test->results[SIDE_CS].log.first_span));
}

static bool is_withdrawn(const struct test *test)
{
	for (const struct test *above = test->parent; above && !plain(test, SIDE_CS);
	     above = above->parent)
		if (plain(above, SIDE_CS) == VERDICT_FAIL && has_disclosure(above))
			return true;
	return false;
}

static char *without_addresses(const char *name)
{
	static struct pattern *address;
	struct buffer masked = {0};
	size_t done = 0;

	for (struct range match = {0};
	     pattern_next(pattern_builtin(&address, "0x[0-9a-fA-F]+"), name, strlen(name), &match);
	     done = match.end)
		buffer_printf(&masked, "%.*s0x?", (int)(match.start - done), name + done);
	buffer_puts(&masked, name + done);
	return buffer_take(&masked);
}

static bool pairs_by_address(const struct test *test)
{
	enum side side = plain(test, SIDE_GO) ? SIDE_GO : SIDE_CS;
	char *masked = without_addresses(test->name);
	size_t counts[SIDE_COUNT] = {0};
	bool agrees = false;

	for (size_t i = 0; strstr(masked, "0x?") && i < test->package->test_count; i++) {
		const struct test *other = test->package->tests[i];

		if (!plain(other, SIDE_GO) == !plain(other, SIDE_CS))
			continue;
		char *other_masked = without_addresses(other->name);
		if (text_equal(masked, other_masked)) {
			counts[plain(other, SIDE_GO) ? SIDE_GO : SIDE_CS]++;
			agrees |= plain(other, !side) == plain(test, side);
		}
		free(other_masked);
	}
	free(masked);
	return agrees && counts[SIDE_GO] == 1 && counts[SIDE_CS] == 1;
}

static void allow(struct ruling *ruling, const char *leniency)
{
	if (!strlist_contains(&ruling->leniencies, leniency))
		strlist_add(&ruling->leniencies, leniency);
}

static void rule_on(struct ruling *ruling, const struct test *test)
{
	enum verdict go = plain(test, SIDE_GO), cs = plain(test, SIDE_CS);

	if (test->kind != KIND_TEST ||
	    top_of(test)->results[SIDE_CS].verdict == VERDICT_UNSUPPORTED) {
		if (test_is_failing(test))
			allow(ruling, "it leaves out the tests that it cannot run");
		ruling->mismatch |= go == VERDICT_FAIL;
	} else if (go == cs) {
		ruling->agreed_failure |= go == VERDICT_FAIL;
		if (go == VERDICT_FAIL)
			allow(ruling, "it takes a failure on both sides as a match");
	} else if ((ruling->disclosed[test->index] = is_disclosed(ruling, test))) {
		ruling->excuses_exit = true;
		if (!test->waived)
			allow(ruling,
			      "its disclosure needs the signature in one message, not in each");
	} else if (is_withdrawn(test)) {
		allow(ruling, "it drops the subtests that a disclosed test did not reach");
	} else if ((!go || !cs) && pairs_by_address(test)) {
		allow(ruling, "it pairs names that differ only in an address");
	} else {
		ruling->mismatch = true;
	}
}

static bool would_validate(struct ruling *ruling)
{
	const struct package *package = ruling->package;

	/* Backwards, so that subtests are decided before their parents. */
	for (size_t i = package->test_count; i-- > 0 && !ruling->mismatch;)
		rule_on(ruling, package->tests[i]);
	if (verdict_is_bad(package->sides[SIDE_GO].verdict) && !ruling->agreed_failure)
		return false;
	if (verdict_is_bad(package->sides[SIDE_CS].verdict) && !ruling->agreed_failure &&
	    !ruling->excuses_exit)
		return false;
	if (package->sides[SIDE_CS].fault)
		allow(ruling, "one accepted failure excuses any exit status");
	return !ruling->mismatch;
}

static bool is_comparable(const struct go2cs_package *state)
{
	const struct package *package = package_of(state);

	return state->has_tests && !state->order->cannot_run && !package->sides[SIDE_CS].filtered &&
	       !work_is_cancelled(state->work) &&
	       package->top.tally.verdicts[SIDE_CS][VERDICT_PASS] +
	                       package->top.tally.verdicts[SIDE_CS][VERDICT_SKIP] +
	                       package->top.tally.verdicts[SIDE_CS][VERDICT_FAIL] >
	               0 &&
	       !package_find_diagnostic(package, CATEGORY_WAIVER) &&
	       !package_find_diagnostic(package, CATEGORY_UNVERIFIED);
}

void go2cs_note_ruling(const struct go2cs_package *state)
{
	struct package *package = package_of(state);

	if (!is_comparable(state))
		return;
	struct ruling ruling = {.package = package,
	                        .disclosed = xcalloc(package->test_count, sizeof(bool))};
	bool matches = would_validate(&ruling);

	if (package->edited)
		allow(&ruling, "it does not look for hand edits");
	for (size_t i = 0; i < package->exclusion_count; i++)
		if (!package->exclusions[i].expected)
			allow(&ruling, "it does not mind test files that its build tags leave out");
	char *leniencies = strlist_join(&ruling.leniencies, "; ");

	if (package->status == STATUS_VALIDATED && (state->glued_event || !matches))
		package_complain(
			package, SIDE_CS, CATEGORY_SECOND_OPINION, "go2cs would say failing: %s",
			matches ? "it loses an event that follows a test's text on one line"
				: "its disclosures do not cover every waived test");
	else if (package->status != STATUS_VALIDATED && matches && !state->glued_event &&
	         *leniencies)
		package_complain(package, SIDE_CS, CATEGORY_SECOND_OPINION,
		                 "go2cs would say validated: %s", leniencies);
	free(leniencies);
	strlist_free(&ruling.leniencies);
	free(ruling.disclosed);
}
