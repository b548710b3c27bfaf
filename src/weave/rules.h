/* What decides which steps a model has. A seed carries the rules that it was found under. */
#ifndef HEDDLE_WEAVE_RULES_H
#define HEDDLE_WEAVE_RULES_H

#include <stdbool.h>
#include <stdint.h>

/* They share a word with a script's flags, and with an execution's notes of what would matter. */
enum rule {
	RULE_EAGER_TIMERS = 1 << 3,
	RULE_ORDINARY = 1 << 8,    /* the model is a whole test */
	RULE_WARM = 1 << 9,        /* a run fills the library's caches first */
	RULE_BUSY_CLOCK = 1 << 10, /* steps take time */
	RULE_STALLS = 1 << 11,
	RULE_MAP_ORDER = 1 << 12,
	RULE_FILES = 1 << 13,
	RULE_POOLS = 1 << 14,
	RULE_LOCKS = 1 << 15,
	RULE_FRESH = 1 << 16,    /* each schedule has a new process */
	RULE_TABLES = 1 << 17,   /* so it has here, and the standard library's globals take steps */
	RULE_ARRIVALS = 1 << 18, /* starting to wait for a WaitGroup is a step */
	RULE_END = 1 << 19
};

#define MOST_LEARNT_SITES 32
#define MOST_MEMBERS 1000
#define MOST_SITES (MOST_LEARNT_SITES + MOST_MEMBERS)

struct rules {
	uint32_t flags;
	uint32_t site_count;
	uint32_t member_count; /* so many sites, at the start, are parallel tests to run together */
	/* The rest are functions whose locks are steps, or whose goroutines have to finish. */
	uint32_t sites[MOST_SITES];
};

static inline bool rules_have_site(const struct rules *rules, uint32_t site)
{
	for (uint32_t i = 0; i < rules->site_count; i++)
		if (rules->sites[i] == site)
			return true;
	return false;
}

static inline bool rules_can_learn(const struct rules *rules, uint32_t site)
{
	return site && rules->site_count - rules->member_count < MOST_LEARNT_SITES &&
	       !rules_have_site(rules, site);
}

#endif
