/* A schedule as one shell word. doc/weave-internals.md has the format. */
#ifndef HEDDLE_WEAVE_SEED_H
#define HEDDLE_WEAVE_SEED_H

#include "base/error.h"
#include "weave/execution.h"

#define SEED_MOST_MARKS 48

struct seed {
	struct rules rules;
	uint32_t ordinal; /* of the model in its test; for an ordinary test, its depth */
	uint32_t step_count;
	uint32_t sum; /* of all its steps */
	struct words deviations;
	char marks[SEED_MOST_MARKS + 1]; /* a few bits of the sum after each block of steps */
};

/* The steps from first to last, one of which is the first that differs. */
struct misfit {
	uint32_t first, last;
};

void seed_of_execution(struct seed *seed, const struct execution *execution, uint32_t ordinal,
                       const struct rules *rules);
char *seed_format(const struct seed *seed);
/* Space around the seed and its case do not matter. On failure there is nothing to free. */
bool seed_parse(struct seed *seed, const char *text, struct error *err);
bool seed_fits(const struct seed *seed, const struct execution *execution, struct misfit *misfit);
void seed_free(struct seed *seed);

#endif
