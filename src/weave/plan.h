/* What the scheduler is told of one schedule. The numbers are those of its wire.go. */
#ifndef HEDDLE_WEAVE_PLAN_H
#define HEDDLE_WEAVE_PLAN_H

#include <stddef.h>
#include <stdint.h>

/* A list of words that keeps its memory when emptied. Zero is empty. */
struct words {
	uint32_t *items;
	size_t count;
	size_t capacity;
};

/* Adds count words with no particular values. The result is good until the list next grows. */
uint32_t *words_grow(struct words *list, size_t count);
void words_append(struct words *list, const void *items, size_t count);
/* Replaces the contents. */
void words_fill(struct words *list, size_t count, uint32_t value);
void words_free(struct words *list);

static inline void words_add(struct words *list, uint32_t word)
{
	if (list->count < list->capacity)
		list->items[list->count++] = word;
	else
		*words_grow(list, 1) = word;
}

enum plan_flag {
	PLAN_TRACE = 1 << 0,
	PLAN_LOG = 1 << 1,
	PLAN_KEYS = 1 << 2,
	PLAN_EAGER_TIMERS = 1 << 3,
	PLAN_PROBE = 1 << 4 /* if the deviation at free_from is impossible, the run is redundant */
};

enum plan_strategy {
	PLAN_USUAL, /* but for goroutines that are asleep */
	PLAN_RANDOM,
	PLAN_PRIORITIES,
	PLAN_GUIDED
};

/* A step that is not the scheduler's usual choice. A schedule is the list of these. */
struct deviation {
	uint32_t step;
	uint32_t goroutine;
	uint32_t variant;
};

/* Steps by the goroutine with this key, the first of them with the variant. */
struct segment {
	uint32_t key;
	uint32_t steps;
	uint32_t variant;
};

#define TRIPLE 3 /* words in each of those */

/* The usual choices but for the deviations, and from step free_from on, the strategy's. */
struct plan {
	uint32_t flags;
	enum plan_strategy strategy;
	uint32_t random_seed;
	uint32_t step_limit;
	uint32_t free_from;
	uint32_t mean_turn;
	struct words deviations;
	struct words sleepers;
	struct words change_points;
	struct words guide; /* of segments */
};

/* Starts the plan afresh, keeping its memory. */
void plan_reset(struct plan *plan, uint32_t flags, uint32_t step_limit);
void plan_deviate(struct plan *plan, struct deviation deviation);
/* Adds those of the deviations that come before step. */
void plan_follow(struct plan *plan, const struct words *deviations, uint32_t step);
void plan_encode(const struct plan *plan, struct words *out);
void plan_free(struct plan *plan);

uint64_t scramble(uint64_t value);

#endif
