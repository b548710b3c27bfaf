#include "weave/script.h"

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

void script_reset(struct script *script, uint32_t flags, uint32_t step_limit)
{
	script->flags = flags;
	script->step_limit = step_limit;
	script->strategy = SCRIPT_USUAL;
	script->random_seed = script->free_from = script->mean_turn = 0;
	script->deviations.count = script->sleepers.count = 0;
	script->change_points.count = script->guide.count = 0;
}

void script_deviate(struct script *script, struct deviation deviation)
{
	words_append(&script->deviations, &deviation, TRIPLE);
}

void script_follow(struct script *script, const struct words *deviations, uint32_t step)
{
	size_t count = 0;

	while (count < deviations->count && deviations->items[count] < step)
		count += TRIPLE;
	words_append(&script->deviations, deviations->items, count);
}

static void encode_list(const struct words *list, size_t words_each, struct words *out)
{
	words_add(out, (uint32_t)(list->count / words_each));
	words_append(out, list->items, list->count);
}

void script_encode(const struct script *script, struct words *out)
{
	const uint32_t head[] = {script->flags,      script->strategy,  script->random_seed,
	                         script->step_limit, script->free_from, script->mean_turn};

	words_append(out, head, COUNT_OF(head));
	encode_list(&script->deviations, TRIPLE, out);
	encode_list(&script->sleepers, 1, out);
	encode_list(&script->change_points, 1, out);
	encode_list(&script->guide, TRIPLE, out);
}

void script_free(struct script *script)
{
	words_free(&script->deviations);
	words_free(&script->sleepers);
	words_free(&script->change_points);
	words_free(&script->guide);
}

/* Seeds depend on this function. */
uint64_t scramble(uint64_t value)
{
	value = (value ^ value >> 32 ^ 0x9e3779b97f4a7c15U) * 0xd6e8feb86659fd93U;
	value = (value ^ value >> 32) * 0xd6e8feb86659fd93U;
	return value ^ value >> 32;
}
