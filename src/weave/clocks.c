#include "weave/clocks.h"

void clocks_start(struct clocks *clocks, const struct execution *execution)
{
	clocks->width = execution->goroutine_count;
	words_fill(&clocks->store, clocks->width, 0);
	words_fill(&clocks->last, clocks->width, NEVER);
	clocks->moments.count = 0;
	words_grow(&clocks->moments, 2 * (size_t)execution->step_count);
}

void clocks_free(struct clocks *clocks)
{
	words_free(&clocks->store);
	words_free(&clocks->moments);
	words_free(&clocks->last);
}

void clocks_learn(struct clocks *clocks, uint32_t step)
{
	const uint32_t width = clocks->width, old = clocks->now.clock;
	struct moment other = clocks_moment(clocks, step);

	if (!clocks->owns_clock) {
		clocks->now.clock = (uint32_t)clocks->store.count;
		clocks->owns_clock = true;
		words_grow(&clocks->store, width);
	}
	uint32_t *mine = clocks->store.items + clocks->now.clock;
	const uint32_t *before = clocks->store.items + old;
	const uint32_t *theirs = clocks->store.items + other.clock;
	for (uint32_t i = 0; i < width; i++)
		mine[i] = before[i] > theirs[i] ? before[i] : theirs[i];
	mine[other.goroutine] = step + 1;
}
