#include "results/baseline.h"

#include "base/text.h"
#include "model/reach.h"
#include "model/status.h"

#include <string.h>

bool package_ran_soundly(const struct package *package)
{
	for (enum side side = 0; side < SIDE_COUNT; side++)
		if (text_equal(package->sides[side].fault, FAULT_NO_MATCH))
			return false;
	return package_has_ended(package) &&
	       !package_find_diagnostic(package, CATEGORY_INFRASTRUCTURE) &&
	       !package_find_diagnostic(package, CATEGORY_STALE);
}

static const struct package *earlier_package(const struct model *baseline,
                                             const struct package *package)
{
	const struct package *before = baseline ? model_find(baseline, package->path) : NULL;

	return before && package_ran_soundly(before) ? before : NULL;
}

static bool got_to_run(const struct package_side *side)
{
	return side->verdict != VERDICT_BUILD_FAILED && side->verdict != VERDICT_NOT_RUN;
}

static const struct test *earlier_self(const struct package *before, const struct test *test)
{
	const struct test *old = test_find(before, test->name, strlen(test->name));

	return old && !test_is_absent(old) ? old : NULL;
}

static bool is_good_on(const struct test *test, enum side side)
{
	enum verdict verdict = test->results[side].verdict;

	if (side == SIDE_CS && test->waived)
		return true;
	/* A skip in C# alone is C#'s shortcoming; a skip in Go alone counts against it too. */
	return verdict_is_final(verdict) && !verdict_is_bad(verdict) &&
	       (side == SIDE_GO || verdict_is_bad(test->results[SIDE_GO].verdict) ||
	        !test_differs(test));
}

/* A test that is new to the results is excused only if the baseline had no chance to meet it. */
static bool was_out_of_reach(const struct package *before, const struct test *test, enum side side)
{
	const struct test *old = NULL;

	while (!old && (test = test->parent))
		old = earlier_self(before, test);
	if (!old)
		return false;
	enum verdict verdict = old->results[side].verdict;
	return verdict_is_bad(verdict) && verdict != VERDICT_FAIL;
}

static bool regressed_on(const struct package *before, const struct test *test, enum side side)
{
	const struct test *old = earlier_self(before, test);

	if (!test->results[side].verdict || is_good_on(test, side))
		return false;
	if (old && old->results[side].verdict)
		return is_good_on(old, side);
	/* A side that never got to run its tests has nothing to lose. */
	return got_to_run(&before->sides[side]) && !was_out_of_reach(before, test, side);
}

static bool regressed(const struct package *before, const struct test *test)
{
	return regressed_on(before, test, SIDE_GO) || regressed_on(before, test, SIDE_CS);
}

bool baseline_knows(const struct model *baseline, const struct test *test)
{
	const struct package *before = earlier_package(baseline, test->package);

	return before && !regressed(before, test);
}

static void add_worse_tests(const struct package *before, const struct package *package,
                            struct strlist *regressions)
{
	for (size_t i = 0; i < package->test_count; i++) {
		const struct test *test = package->tests[i], *old = earlier_self(before, test);
		struct buffer text = {0};

		if (!regressed(before, test))
			continue;
		buffer_printf(&text, "%s: ", test->name);
		describe_verdicts(test, &text);
		buffer_puts(&text, old ? "; it was " : "; it is new");
		if (old)
			describe_verdicts(old, &text);
		strlist_add_owned(regressions, buffer_take(&text));
	}
}

/* A failing parent may now stop before subtests that used to pass. */
static void add_lost_tests(const struct package *before, const struct package *package,
                           struct strlist *regressions)
{
	for (size_t i = 0; i < before->test_count; i++) {
		const struct test *old = before->tests[i], *now = earlier_self(package, old);
		const struct test *parent = old->parent ? earlier_self(package, old->parent) : NULL;

		for (enum side side = 0; side < SIDE_COUNT; side++) {
			bool stopped =
				old->parent
					? parent && verdict_is_bad(parent->results[side].verdict)
					: package->sides[side].fault ||
						  package->sides[side].verdict ==
							  VERDICT_BUILD_FAILED;

			if (old->results[side].verdict == VERDICT_PASS && stopped &&
			    !(now && now->results[side].verdict))
				strlist_addf(regressions, "%s no longer runs in %s", old->name,
				             side_label(side));
		}
	}
}

static void add_worse_sides(const struct package *before, const struct package *package,
                            struct strlist *regressions)
{
	for (enum side side = 0; side < SIDE_COUNT; side++) {
		const struct package_side *now = &package->sides[side], *old = &before->sides[side];

		if (text_equal(now->fault, FAULT_NO_MATCH) ||
		    (now->fault && !old->fault && got_to_run(old)))
			strlist_addf(regressions, "%s: %s", side_label(side), now->fault);
		else if (now->verdict && !got_to_run(now) && got_to_run(old))
			strlist_addf(regressions, "%s: %s", side_label(side),
			             verdict_name(now->verdict));
	}
}

/* These say that the run itself is unsound, whatever the state of the port. */
static bool is_never_excused(const struct diagnostic *diagnostic)
{
	return diagnostic->category == CATEGORY_STALE || diagnostic->category == CATEGORY_WAIVER ||
	       diagnostic->category == CATEGORY_INFRASTRUCTURE;
}

/* A blocker is the same whatever call path leads to it. */
static size_t length_without_path(const char *message)
{
	const char *path = strstr(message, REACHED_BY);

	return path ? (size_t)(path - message) : strlen(message);
}

static bool had_diagnostic(const struct package *before, const struct diagnostic *diagnostic)
{
	size_t length = length_without_path(diagnostic->message);

	for (size_t i = 0; i < before->diagnostic_count; i++)
		if (length_without_path(before->diagnostics[i].message) == length &&
		    strncmp(before->diagnostics[i].message, diagnostic->message, length) == 0)
			return true;
	return false;
}

static bool had_exclusion(const struct package *before, const struct exclusion *exclusion)
{
	for (size_t i = 0; i < before->exclusion_count; i++)
		if (text_equal(before->exclusions[i].file, exclusion->file))
			return !before->exclusions[i].expected || exclusion->expected;
	return false;
}

static void add_new_blockers(const struct package *before, const struct package *package,
                             struct strlist *regressions)
{
	for (size_t i = 0; i < package->diagnostic_count; i++) {
		const struct diagnostic *diagnostic = &package->diagnostics[i];
		/* Mending one compile error often uncovers the next. */
		bool known = had_diagnostic(before, diagnostic) ||
		             !got_to_run(&before->sides[diagnostic->side]);

		if (diagnostic_blocks(diagnostic) && (is_never_excused(diagnostic) || !known))
			strlist_addf(regressions, "%s: %s", category_name(diagnostic->category),
			             diagnostic->message);
	}
	for (size_t i = 0; package->sides[SIDE_CS].verdict && i < package->exclusion_count; i++) {
		const struct exclusion *exclusion = &package->exclusions[i];

		if (!exclusion->expected && !had_exclusion(before, exclusion))
			strlist_addf(regressions, "%s is now %s", exclusion->file,
			             exclusion->state);
	}
}

void baseline_regressions(const struct model *baseline, const struct package *package,
                          struct strlist *regressions)
{
	const struct package *before = earlier_package(baseline, package);
	size_t known = regressions->count;

	if (status_is_good(package->status))
		return;
	if (!package_has_ended(package)) {
		strlist_add(regressions, "it did not run to its end");
	} else if (!before) {
		strlist_add(regressions, "the baseline has no result for it");
	} else {
		add_worse_sides(before, package, regressions);
		add_new_blockers(before, package, regressions);
		add_worse_tests(before, package, regressions);
		add_lost_tests(before, package, regressions);
		if (regressions->count == known && status_is_good(before->status))
			strlist_addf(regressions, "it was %s", status_name(before->status));
	}
}

bool baseline_lets_through(const struct model *baseline, const struct package *package)
{
	struct strlist regressions = {0};

	if (!baseline || status_is_good(package->status))
		return false;
	baseline_regressions(baseline, package, &regressions);
	bool none = regressions.count == 0;
	strlist_free(&regressions);
	return none;
}

bool model_passes(const struct model *model, const struct model *baseline)
{
	for (size_t i = 0; i < model->package_count; i++)
		if (!status_is_good(model->packages[i]->status) &&
		    !baseline_lets_through(baseline, model->packages[i]))
			return false;
	return model->problems.count == 0;
}
