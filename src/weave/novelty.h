/* Tells whether schedules still show anything that earlier ones did not. */
#ifndef HEDDLE_WEAVE_NOVELTY_H
#define HEDDLE_WEAVE_NOVELTY_H

#include "weave/cells.h"

/* Zero is ready. */
struct novelty {
	uint64_t seen[1 << 12]; /* a bit for each hash of a pair of operations */
	struct words latest;    /* the last operation of each goroutine, and on each cell */
	struct words sites;     /* as in an execution */
};

/* Whether some operation follows another for the first time, in one goroutine or on one cell. */
bool novelty_add(struct novelty *novelty, const struct execution *execution,
                 const struct cells *cells);
/* A site whose goroutines all finish in one schedule and not in another, or 0. */
uint32_t novelty_find_fickle_site(struct novelty *novelty, const struct execution *execution,
                                  const struct rules *known);
void novelty_free(struct novelty *novelty);

#endif
