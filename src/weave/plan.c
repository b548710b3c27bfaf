#include "weave/plan.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

uint32_t *words_grow(struct words *list, size_t count)
{
	if (!list->items || list->count + count > list->capacity) {
		list->capacity = 2 * (list->count + count) + 4;
		list->items = xrealloc(list->items, list->capacity * sizeof(*list->items));
	}
	list->count += count;
	return list->items + list->count - count;
}

void words_append(struct words *list, const void *items, size_t count)
{
	if (count)
		memcpy(words_grow(list, count), items, count * sizeof(*list->items));
}

void words_fill(struct words *list, size_t count, uint32_t value)
{
	list->count = 0;
	uint32_t *items = words_grow(list, count);
	for (size_t i = 0; i < count; i++)
		items[i] = value;
}

void words_free(struct words *list)
{
	free(list->items);
	*list = (struct words){0};
}

void plan_reset(struct plan *plan, uint32_t flags, uint32_t step_limit)
{
	plan->flags = flags;
	plan->step_limit = step_limit;
	plan->strategy = PLAN_USUAL;
	plan->random_seed = plan->free_from = plan->mean_turn = 0;
	plan->deviations.count = plan->sleepers.count = 0;
	plan->change_points.count = plan->guide.count = 0;
}

void plan_deviate(struct plan *plan, struct deviation deviation)
{
	words_append(&plan->deviations, &deviation, TRIPLE);
}

void plan_follow(struct plan *plan, const struct words *deviations, uint32_t step)
{
	size_t count = 0;

	while (count < deviations->count && deviations->items[count] < step)
		count += TRIPLE;
	words_append(&plan->deviations, deviations->items, count);
}

static void encode_list(const struct words *list, size_t words_each, struct words *out)
{
	words_add(out, (uint32_t)(list->count / words_each));
	words_append(out, list->items, list->count);
}

void plan_encode(const struct plan *plan, struct words *out)
{
	const uint32_t head[] = {plan->flags,      plan->strategy,  plan->random_seed,
	                         plan->step_limit, plan->free_from, plan->mean_turn};

	words_append(out, head, COUNT_OF(head));
	encode_list(&plan->deviations, TRIPLE, out);
	encode_list(&plan->sleepers, 1, out);
	encode_list(&plan->change_points, 1, out);
	encode_list(&plan->guide, TRIPLE, out);
}

void plan_free(struct plan *plan)
{
	words_free(&plan->deviations);
	words_free(&plan->sleepers);
	words_free(&plan->change_points);
	words_free(&plan->guide);
}

/* Seeds depend on this function. */
uint64_t scramble(uint64_t value)
{
	value = (value ^ value >> 32 ^ 0x9e3779b97f4a7c15U) * 0xd6e8feb86659fd93U;
	value = (value ^ value >> 32) * 0xd6e8feb86659fd93U;
	return value ^ value >> 32;
}
