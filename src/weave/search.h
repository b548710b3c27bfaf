/*
 * Explores one model. DPOR proves a small one, and takes turns with PCT and random sampling,
 * which find deep bugs in a large one. Only a time budget makes the result depend on anything
 * but the model and the options: not on the number of processes, nor on the side.
 */
#ifndef HEDDLE_WEAVE_SEARCH_H
#define HEDDLE_WEAVE_SEARCH_H

#include "weave/crew.h"
#include "weave/options.h"

struct search_request {
	const struct search_options *options;
	struct crew *crew;
	/* Every schedule keeps to these deviations for this many steps. */
	struct words deviations;
	uint32_t fixed;
	bool wants_pass; /* stop at a schedule that passes, not at one that fails */
	bool allows_race;
	void (*progress)(void *context, uint64_t schedules, const char *strategy);
	void *context;
};

struct search_result {
	enum outcome outcome; /* OUTCOME_PASS only if a pass was wanted */
	uint64_t schedules;
	uint64_t passes;
	uint64_t work;
	uint32_t notes;
	/* The search ended early, and has to start again with one of these among the rules. */
	uint32_t wanted_site, wanted_rules;
	char *limit;      /* that some schedule met */
	char *background; /* the goroutines that the first left idle */
	bool has_schedule;
	struct words deviations; /* of the schedule that it stopped at */
	char *message;           /* of an error or a divergence */
	char *log;               /* of the first schedule */
};

void search_run(const struct search_request *request, struct search_result *result);
void search_result_free(struct search_result *result);
double seconds_now(void);

#endif
