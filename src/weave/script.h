/* What the scheduler is told of one schedule. The numbers are those of its wire.go. */
#ifndef HEDDLE_WEAVE_SCRIPT_H
#define HEDDLE_WEAVE_SCRIPT_H

#include "weave/rules.h"
#include "weave/words.h"

enum script_flag {
	SCRIPT_TRACE = 1 << 0,
	SCRIPT_LOG = 1 << 1,
	SCRIPT_KEYS = 1 << 2,
	/* If the deviation at free_from is impossible, the run is redundant. */
	SCRIPT_PROBE = 1 << 4,
	SCRIPT_LEARN = 1 << 6 /* it may end early, to ask for another site */
};

enum script_strategy {
	SCRIPT_USUAL, /* but for goroutines that are asleep */
	SCRIPT_RANDOM,
	SCRIPT_PRIORITIES,
	SCRIPT_GUIDED,
	SCRIPT_OWN_PRIORITIES /* its change points count the execution's own_steps */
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
struct script {
	uint32_t flags;
	const struct rules *rules;
	enum script_strategy strategy;
	uint32_t random_seed;
	uint32_t step_limit;
	uint32_t free_from;
	uint32_t mean_turn;
	struct words deviations;
	struct words sleepers;
	struct words change_points;
	struct words guide; /* of segments */
};

/* Starts the script afresh, keeping its memory. */
void script_reset(struct script *script, const struct rules *rules, uint32_t flags,
                  uint32_t step_limit);
void script_deviate(struct script *script, struct deviation deviation);
/* Adds those of the deviations that come before step. */
void script_follow(struct script *script, const struct words *deviations, uint32_t step);
void script_encode(const struct script *script, struct words *out);
void script_free(struct script *script);

uint64_t scramble(uint64_t value);

#endif
