/* How to search. go test gives a test's wrapper no flags, so these travel in the environment. */
#ifndef HEDDLE_WEAVE_OPTIONS_H
#define HEDDLE_WEAVE_OPTIONS_H

#include "base/error.h"

#include <stdint.h>

enum strategy {
	STRATEGY_MIXED,
	STRATEGY_DPOR,
	STRATEGY_PCT,
	STRATEGY_RANDOM,
	STRATEGY_ALL /* every interleaving, equivalent or not */
};

struct search_options {
	uint64_t schedules;
	double seconds;
	bool schedules_given, seconds_given;
	uint32_t step_limit;
	unsigned jobs;
	enum strategy strategy;
	bool eager_timers;
	bool keep;          /* add failing seeds to the package's testdata */
	const char *replay; /* or NULL */
};

bool search_options_read(struct search_options *options, struct error *err);
uint32_t search_script_flags(const struct search_options *options);

#endif
