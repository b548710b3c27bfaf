/* Cuts the memory that a schedule touched into cells, so that any two accesses share whole ones. */
#ifndef HEDDLE_WEAVE_CELLS_H
#define HEDDLE_WEAVE_CELLS_H

#include "weave/execution.h"

struct span {
	uint32_t first, end;
};

/* Zero is ready for cells_find, which reuses the memory. */
struct cells {
	uint32_t count;
	struct span *spans; /* of every access of every record, in order */
	bool may_race;      /* something is written, and something is plain memory */

	size_t capacity;
	struct range *ranges;
	uint64_t *bounds;
	struct words slots;
};

void cells_find(struct cells *cells, const struct execution *execution);
void cells_free(struct cells *cells);

#endif
