/* Which tests a side is to run, before it starts, and which of them never did, after it ends. */
#ifndef HEDDLE_RUN_EXPECTATION_H
#define HEDDLE_RUN_EXPECTATION_H

#include "run/side_run.h"

struct filters {
	struct filter *run, *skip, *bench;
};

/* Forgets the side's last results, and queues its tests. */
void expectation_queue(struct side_run *side, const struct filters *filters);
/* Skips all that was queued, in place of running it. */
void expectation_abandon(struct side_run *side);
/* Gives a verdict to what only one side started. A side that was not asked for is NULL. */
void expectation_settle(struct package *package, struct side_run *const sides[SIDE_COUNT]);
/* Whether the side ran a test that the filter was looking for. */
bool expectation_is_met(const struct side_run *side, const struct filters *filters);

#endif
