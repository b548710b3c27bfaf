/* How to search. go test gives a test's wrapper no flags, so these travel in the environment. */
#ifndef HEDDLE_WEAVE_OPTIONS_H
#define HEDDLE_WEAVE_OPTIONS_H

#include "base/error.h"
#include "weave/rules.h"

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
	uint64_t work; /* in steps, with a price for each new process; 0 for no limit */
	bool schedules_given, seconds_given;
	uint32_t step_limit;
	unsigned jobs;
	enum strategy strategy;
	struct rules rules;
	bool all;           /* ordinary tests too */
	bool keep;          /* add failing seeds to the package's testdata */
	const char *replay; /* or NULL */
};

bool search_options_read(struct search_options *options, struct error *err);
/* For an ordinary test. Its process ends in seconds_left, unless that is 0. */
void search_options_ration(struct search_options *options, uint32_t seconds_left);

#endif
