/* How often a repeated test fails. The model counts only the runs of one round. */
#include "ui/runs/state.h"

#include <stdlib.h>

struct rate {
	uint32_t runs, failures;
};

static bool is_targeted(const struct targets *targets, const struct test *test)
{
	bool found = targets->count == 0;

	for (size_t i = 0; !found && i < targets->count; i++)
		found = targets->items[i].test ? test_is_within(test, targets->items[i].test)
		                               : targets->items[i].package == test->package;
	return found;
}

static void add_result(struct map *rates, struct test *test, enum side side)
{
	enum verdict verdict = test->results[side].verdict;
	bool failed = verdict == VERDICT_FAIL || verdict == VERDICT_TIMEOUT;
	const char *inputs = test->package->sides[side].inputs;

	if (!inputs || (!failed && verdict != VERDICT_PASS))
		return;
	/* The count starts again when the inputs change. */
	char *key = xasprintf("%s %d %s %s", inputs, side, test->package->path, test->name);
	struct rate *rate = map_get(rates, key);
	struct result_detail *detail = test_result_detail(test, side);

	if (!rate)
		map_put(rates, key, rate = xcalloc(1, sizeof(*rate)));
	detail->failures = rate->failures += detail->runs ? detail->failures : failed;
	detail->runs = rate->runs += detail->runs ? detail->runs : 1;
	free(key);
}

void rates_add_round(struct map *rates, const struct targets *targets, unsigned sides,
                     struct package *package)
{
	for (size_t i = 0; i < package->test_count; i++)
		for (enum side side = 0; side < SIDE_COUNT; side++)
			if (sides & SIDE_BIT(side) && is_targeted(targets, package->tests[i]))
				add_result(rates, package->tests[i], side);
}

void rates_describe(const struct targets *targets, const struct model *model, struct buffer *out)
{
	for (size_t i = 0; i < model->package_count; i++) {
		const struct package *package = model->packages[i];

		for (size_t j = 0;
		     tally_has_trouble(&package->top.tally) && j < package->test_count; j++) {
			struct item item = item_of_test(package->tests[j]);

			if (!item_is_culprit(item) || !is_targeted(targets, item.test))
				continue;
			const struct result_detail *detail =
				test_peek_detail(item.test, item_side_at_fault(item));

			if (detail->runs > 1 && detail->failures) {
				buffer_printf(out, ". %s failed %u of %u runs", item.test->name,
				              detail->failures, detail->runs);
				return;
			}
		}
	}
}
