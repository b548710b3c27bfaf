#include "ui/tree/item.h"

#include "logs/failure.h"

#include <sys/param.h>

struct item item_of_test(struct test *test)
{
	return (struct item){.node = test->package->view_data, .test = test};
}

struct item item_of_package(const struct package *package)
{
	return (struct item){.node = package->view_data};
}

bool item_equal(struct item left, struct item right)
{
	return left.node == right.node && left.test == right.test && left.seed == right.seed;
}

struct package *item_package(struct item item)
{
	return item.node ? item.node->package : NULL;
}

uint8_t *item_flags(struct item item)
{
	return item.test ? &item.test->view_flags : &item.node->flags;
}

const struct tally *item_tally(struct item item)
{
	if (item.test)
		return item.test->children && !item.seed ? &item.test->children->tally : NULL;
	return item.node->package ? &item.node->package->top.tally : &item.node->tally;
}

float item_elapsed(struct item item)
{
	const struct package *package = item_package(item);

	if (item.test)
		return MAX(item.test->results[SIDE_GO].elapsed,
		           item.test->results[SIDE_CS].elapsed);
	if (package)
		return MAX(package->sides[SIDE_GO].elapsed, package->sides[SIDE_CS].elapsed);
	return item.node->elapsed;
}

enum verdict item_verdict(struct item item, enum side side)
{
	if (item.test)
		return item.test->results[side].verdict;
	return item_package(item) ? item.node->package->sides[side].verdict : VERDICT_NONE;
}

const struct log *item_log(struct item item, enum side side)
{
	static const struct log empty;

	if (item.test)
		return item.seed ? &empty : &item.test->results[side].log;
	return item_package(item) ? &item.node->package->sides[side].log : &empty;
}

static bool is_own_fault(enum verdict verdict)
{
	return verdict_is_bad(verdict) && verdict != VERDICT_NOT_RUN &&
	       verdict != VERDICT_INTERRUPTED;
}

enum side item_side_at_fault(struct item item)
{
	return item_package(item) ? failure_side(item_package(item), item.test) : SIDE_GO;
}

enum side item_traced_side(struct item item)
{
	enum side side = item.test ? item_side_at_fault(item) : SIDE_GO;

	for (int tries = 0; item.test && tries < SIDE_COUNT; tries++, side = !side)
		if (test_peek_detail(item.test, side)->weave.trace.first_span)
			return side;
	return SIDE_COUNT;
}

static bool went_wrong(const struct test *test)
{
	enum verdict go = test->results[SIDE_GO].verdict, cs = test->results[SIDE_CS].verdict;

	return is_own_fault(go) || (is_own_fault(cs) && !test->waived) ||
	       (test_differs(test) && !test_is_failing(test));
}

bool tally_has_trouble(const struct tally *tally)
{
	return tally && tally->failing + tally->differing > 0;
}

/* A subtest that only one side skips leaves its parents passing, so this looks all the way down. */
static bool any_went_wrong(const struct branch *branch)
{
	if (!branch || !tally_has_trouble(&branch->tally))
		return false;
	for (size_t i = 0; i < branch->count; i++)
		if (went_wrong(branch->tests[i]) || any_went_wrong(branch->tests[i]->children))
			return true;
	return false;
}

bool test_has_trouble_below(const struct test *test)
{
	return test->children && tally_has_trouble(&test->children->tally);
}

bool package_is_bad(const struct package *package)
{
	return package->status != STATUS_NONE && !status_is_good(package->status);
}

bool item_is_culprit(struct item item)
{
	const struct package *package = item_package(item);

	if (item.test)
		return !item.seed && went_wrong(item.test) && !any_went_wrong(item.test->children);
	return package && package_is_bad(package) && !any_went_wrong(&package->top);
}

bool package_is_busy(const struct package *package)
{
	for (enum side side = 0; side < SIDE_COUNT; side++)
		if (package->sides[side].stage != STAGE_IDLE ||
		    verdict_is_pending(package->sides[side].verdict))
			return true;
	return false;
}

bool package_is_stale(const struct package *package)
{
	return package->sides[SIDE_GO].stale || package->sides[SIDE_CS].stale;
}

bool test_calls(const struct test *test, const struct external *external)
{
	while (test && !strlist_contains(&external->callers, test->name))
		test = test->parent;
	return test != NULL;
}

enum change test_change(const struct test *test)
{
	enum change change = CHANGE_NONE;

	for (enum side side = 0; side < SIDE_COUNT; side++) {
		const struct result *result = &test->results[side];

		if (is_own_fault(result->verdict) && verdict_is_final(result->previous) &&
		    !verdict_is_bad(result->previous))
			return CHANGE_NEWLY_FAILING;
		if (result->verdict == VERDICT_PASS && is_own_fault(result->previous))
			change = CHANGE_NEWLY_FIXED;
	}
	return test_has_trouble_below(test) ? CHANGE_NONE : change;
}

struct standing verdict_standing(enum verdict verdict)
{
	switch (verdict) {
	case VERDICT_NONE:
	case VERDICT_QUEUED:
	case VERDICT_PAUSED:
		return (struct standing){SYMBOL_QUEUED, ROLE_FAINT};
	case VERDICT_RUNNING:
		return (struct standing){SYMBOL_RUNNING, ROLE_ACCENT};
	case VERDICT_PASS:
		return (struct standing){SYMBOL_PASS, ROLE_PASS};
	case VERDICT_SKIP:
		return (struct standing){SYMBOL_SKIP, ROLE_FAINT};
	case VERDICT_EXCLUDED:
		return (struct standing){SYMBOL_EXCLUDED, ROLE_FAINT};
	case VERDICT_FAIL:
	case VERDICT_TIMEOUT:
	case VERDICT_BUILD_FAILED:
		return (struct standing){SYMBOL_FAIL, ROLE_FAIL};
	default:
		return (struct standing){SYMBOL_TROUBLE, ROLE_WARNING};
	}
}

static const struct standing differing = {SYMBOL_DIFFER, ROLE_DIFFER};

static struct standing failure_standing(const struct tally *tally)
{
	return tally->differing ? differing : verdict_standing(VERDICT_FAIL);
}

static struct standing test_standing(const struct test *test)
{
	enum verdict go = test->results[SIDE_GO].verdict, cs = test->results[SIDE_CS].verdict;

	if (went_wrong(test))
		return test_differs(test) ? differing : verdict_standing(VERDICT_FAIL);
	if (go == VERDICT_RUNNING || cs == VERDICT_RUNNING)
		return verdict_standing(VERDICT_RUNNING);
	if (verdict_is_pending(go) || verdict_is_pending(cs))
		return verdict_standing(VERDICT_QUEUED);
	if (test->waived)
		return (struct standing){SYMBOL_WAIVED, ROLE_WARNING};
	/* A run of one subtest passes the parent, though another still has its failure. */
	if (MAX(go, cs) == VERDICT_PASS && test_has_trouble_below(test))
		return failure_standing(&test->children->tally);
	return verdict_standing(MAX(go, cs));
}

static struct standing package_standing(const struct package *package)
{
	if (package_is_busy(package))
		return verdict_standing(VERDICT_RUNNING);
	if (package->status == STATUS_FAILING)
		return failure_standing(&package->top.tally);
	if (package_is_bad(package))
		return verdict_standing(VERDICT_INFRASTRUCTURE_ERROR);
	if (package->status == STATUS_NOT_APPLICABLE)
		return verdict_standing(VERDICT_SKIP);
	return verdict_standing(package->status == STATUS_NONE ? VERDICT_NONE : VERDICT_PASS);
}

static struct standing folder_standing(const struct node *folder)
{
	const size_t *statuses = folder->statuses;

	if (folder->busy_packages)
		return verdict_standing(VERDICT_RUNNING);
	if (statuses[STATUS_FAILING])
		return failure_standing(&folder->tally);
	if (statuses[STATUS_CONVERSION_BLOCKED] || statuses[STATUS_INFRASTRUCTURE_BLOCKED])
		return verdict_standing(VERDICT_INFRASTRUCTURE_ERROR);
	return verdict_standing(statuses[STATUS_NONE] ? VERDICT_NONE : VERDICT_PASS);
}

struct standing item_standing(struct item item)
{
	if (item.test)
		return item.seed ? verdict_standing(VERDICT_NONE) : test_standing(item.test);
	return item.node->package ? package_standing(item.node->package)
	                          : folder_standing(item.node);
}
