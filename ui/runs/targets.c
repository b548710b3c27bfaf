#include "ui/runs/targets.h"

#include "model/held_back.h"

#include <sys/param.h>

void targets_add_item(struct targets *targets, struct item item)
{
	if (item_package(item))
		*ARRAY_PUSH(targets->items, targets->count) =
			(struct target){item.node->package, item.test};
	for (size_t i = 0; i < item.node->child_count; i++)
		targets_add_item(targets, (struct item){.node = item.node->children[i]});
}

/* A test that a crash kept from running has not passed either, so it is run again too. */
static bool is_deepest_failure(const struct test *test)
{
	return (test_is_failing(test) || test_differs(test)) && !test_has_trouble_below(test);
}

void targets_add_failures(struct targets *targets, const struct model *model)
{
	for (size_t i = 0; i < model->package_count; i++) {
		struct package *package = model->packages[i];

		if (item_is_culprit(item_of_package(package))) {
			targets_add_item(targets, item_of_package(package));
			continue;
		}
		for (size_t j = 0; j < package->test_count; j++)
			if (is_deepest_failure(package->tests[j]))
				targets_add_item(targets, item_of_test(package->tests[j]));
	}
}

static void summarize_branch(const struct branch *branch, struct summary *summary);

static void summarize_test(struct test *test, struct summary *summary)
{
	bool culprit = item_is_culprit(item_of_test(test));
	size_t fixed_before = summary->newly_fixed;

	summary->tests += (test->results[SIDE_GO].verdict || test->results[SIDE_CS].verdict) &&
	                  !test_is_held_back(test);
	summary->failures += culprit;
	summary->newly_failing += culprit && test_change(test) == CHANGE_NEWLY_FAILING;
	summarize_branch(test->children, summary);
	if (summary->newly_fixed == fixed_before)
		summary->newly_fixed += test_change(test) == CHANGE_NEWLY_FIXED;
}

static void summarize_branch(const struct branch *branch, struct summary *summary)
{
	for (size_t i = 0; branch && i < branch->count; i++)
		summarize_test(branch->tests[i], summary);
}

/* Whether the latest run went wrong in a way that a failing test need not explain. */
static bool broke_down(const struct package *package)
{
	uint64_t latest = MAX(package->sides[SIDE_GO].run, package->sides[SIDE_CS].run);

	for (enum side side = 0; side < SIDE_COUNT; side++) {
		const struct package_side *state = &package->sides[side];

		if (state->run == latest && verdict_is_bad(state->verdict) &&
		    (state->verdict != VERDICT_FAIL || state->fault))
			return true;
	}
	return false;
}

/* A test may be cut short, or pass inside a parent that fails. */
static bool went_wrong_around(struct target target)
{
	if (!package_is_bad(target.package))
		return false;
	if (broke_down(target.package))
		return true;
	for (struct test *test = target.test; test; test = test->parent)
		if (item_is_culprit(item_of_test(test)))
			return true;
	return target.test && test_is_failing(target.test);
}

/* A package may be bad from earlier runs of other tests, which is not this one's failure. */
static void summarize_target(struct target target, struct summary *summary)
{
	if (target.test) {
		summarize_test(target.test, summary);
		return;
	}
	summary->failures += item_is_culprit(item_of_package(target.package));
	summarize_branch(&target.package->top, summary);
}

struct summary targets_summarize(const struct targets *targets, const struct model *model)
{
	struct summary summary = {0};

	for (size_t i = 0; i < targets->count; i++)
		summarize_target(targets->items[i], &summary);
	for (size_t i = 0; !targets->count && i < model->package_count; i++)
		summarize_target((struct target){.package = model->packages[i]}, &summary);
	for (size_t i = 0; i < targets->count && !summary.failures; i++)
		summary.failures = went_wrong_around(targets->items[i]);
	return summary;
}

static bool fails_in_go(struct target target)
{
	return broke_down(target.package) ||
	       verdict_is_bad(target.test ? target.test->results[SIDE_GO].verdict
	                                  : target.package->sides[SIDE_GO].verdict);
}

size_t targets_failing_in_go(const struct targets *targets, const struct model *model)
{
	size_t failing = 0;

	for (size_t i = 0; i < targets->count; i++)
		failing += fails_in_go(targets->items[i]);
	for (size_t i = 0; !targets->count && i < model->package_count; i++)
		failing += fails_in_go((struct target){.package = model->packages[i]});
	return failing;
}
