/*
 * Finds the pairs of steps in a schedule that do not commute and could have gone the other way
 * round. Each is a reason to try another goroutine in place of the earlier step.
 */
#ifndef HEDDLE_WEAVE_CONFLICTS_H
#define HEDDLE_WEAVE_CONFLICTS_H

#include "weave/cells.h"
#include "weave/clocks.h"

struct reversal {
	uint32_t step;      /* the earlier of the pair */
	uint32_t later;     /* the later, or the number of steps before it if it was never taken */
	uint32_t goroutine; /* of the later; NEVER if every goroutine has to be tried */
	uint32_t support;   /* one more than the last of its other predecessors */
};

/* Zero is ready for conflicts_find, which reuses the memory. */
struct conflicts {
	const struct reversal *reversals;
	size_t reversal_count;

	struct clocks clocks;
	struct words found;
	struct words histories;
	struct words links;
	struct words rivals;   /* of the step being added */
	struct words enablers; /* its predecessors that it could not have overtaken */
	struct words supports; /* for each step, one more than its last predecessor */
	struct words by_goroutine, starts;
	uint32_t floor; /* one more than the last barrier */
};

/* Pairs that end before step `from` are left out. */
void conflicts_find(struct conflicts *conflicts, const struct execution *execution,
                    const struct cells *cells, uint32_t from);
/* Whether a schedule that reverses the pair can have this goroutine in place of its first step. */
bool reversal_can_start(const struct conflicts *conflicts, const struct reversal *reversal,
                        uint32_t goroutine);
/* One such goroutine, whose step the later of the pair needs. */
uint32_t reversal_starter(const struct conflicts *conflicts, const struct reversal *reversal);
void conflicts_free(struct conflicts *conflicts);

#endif
