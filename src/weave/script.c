#include "weave/script.h"

#include "base/memory.h"

void script_reset(struct script *script, const struct rules *rules, uint32_t flags,
                  uint32_t step_limit)
{
	script->rules = rules;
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
	const uint32_t head[] = {script->flags | script->rules->flags,
	                         script->strategy,
	                         script->random_seed,
	                         script->step_limit,
	                         script->free_from,
	                         script->mean_turn};

	words_append(out, head, COUNT_OF(head));
	encode_list(&script->deviations, TRIPLE, out);
	encode_list(&script->sleepers, 1, out);
	encode_list(&script->change_points, 1, out);
	encode_list(&script->guide, TRIPLE, out);
	words_add(out, script->rules->site_count);
	words_append(out, script->rules->sites, script->rules->site_count);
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
