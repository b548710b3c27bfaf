/* Finds data races: conflicting accesses that Go's memory model leaves unordered. */
#ifndef HEDDLE_WEAVE_RACES_H
#define HEDDLE_WEAVE_RACES_H

#include "weave/cells.h"
#include "weave/clocks.h"

struct racer {
	uint32_t goroutine;
	uint32_t step;  /* for an aside, the number of steps before it */
	uint32_t aside; /* its place among the accesses of all asides, or NEVER for a step */
};

/* Zero is ready for races_find, which reuses the memory. */
struct races {
	struct racer racers[2]; /* of the race that was found, in order */

	struct clocks clocks;
	struct words histories;
	struct words links;
	struct words events; /* for each step, its place among steps and asides */
	uint32_t earlier;    /* the event that the latest races with */
	const struct record **merged;
	size_t merged_capacity;
	struct cells merged_cells;
};

bool races_find(struct races *races, const struct execution *execution, const struct cells *cells);
void races_free(struct races *races);

#endif
