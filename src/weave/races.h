/* Finds data races: conflicting accesses that Go's memory model leaves unordered. */
#ifndef HEDDLE_WEAVE_RACES_H
#define HEDDLE_WEAVE_RACES_H

#include "weave/cells.h"
#include "weave/clocks.h"

/* Zero is ready for races_find, which reuses the memory. */
struct races {
	uint32_t steps[2]; /* of the race that was found, in order */
	struct clocks clocks;
	struct words histories;
	struct words links;
};

bool races_find(struct races *races, const struct execution *execution, const struct cells *cells);
void races_free(struct races *races);

#endif
