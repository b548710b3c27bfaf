#include "weave/clocks.h"

#include <string.h>

#define MOST_WORDS (64U << 20)

void clocks_start(struct clocks *clocks, uint32_t goroutine_count, size_t step_count)
{
	clocks->width = goroutine_count;
	for (clocks->top_shift = 0; (uint64_t)CLOCK_FANOUT << clocks->top_shift < goroutine_count;)
		clocks->top_shift += CLOCK_BITS;
	clocks->is_full = false;
	words_fill(&clocks->store, CLOCK_FANOUT, 0);
	words_fill(&clocks->last, clocks->width, NEVER);
	clocks->moments.count = 0;
	words_grow(&clocks->moments, 2 * step_count);
}

void clocks_free(struct clocks *clocks)
{
	words_free(&clocks->store);
	words_free(&clocks->moments);
	words_free(&clocks->last);
}

/* An entry that is set while two clocks are merged. */
struct news {
	uint32_t goroutine, value;
};

static uint32_t merge(struct words *store, uint32_t a, uint32_t b, uint32_t shift,
                      const struct news *news)
{
	const uint32_t place = news ? news->goroutine >> shift & (CLOCK_FANOUT - 1) : NEVER;
	uint32_t node[CLOCK_FANOUT];

	if (!news && (a == b || !a || !b))
		return a ? a : b;
	if (shift) {
		for (uint32_t i = 0; i < CLOCK_FANOUT; i++)
			node[i] = merge(store, store->items[a + i], store->items[b + i],
			                shift - CLOCK_BITS, i == place ? news : NULL);
	} else {
		const uint32_t *left = store->items + a, *right = store->items + b;

		for (uint32_t i = 0; i < CLOCK_FANOUT; i++)
			node[i] = left[i] > right[i] ? left[i] : right[i];
		if (news)
			node[place] = news->value;
	}
	if (!news && !memcmp(node, store->items + a, sizeof(node)))
		return a;
	if (!news && !memcmp(node, store->items + b, sizeof(node)))
		return b;
	memcpy(words_grow(store, CLOCK_FANOUT), node, sizeof(node));
	return (uint32_t)store->count - CLOCK_FANOUT;
}

void clocks_learn(struct clocks *clocks, uint32_t step)
{
	struct moment other = clocks_moment(clocks, step);

	clocks->is_full |= clocks->store.count > MOST_WORDS;
	if (!clocks->is_full)
		clocks->now.clock =
			merge(&clocks->store, clocks->now.clock, other.clock, clocks->top_shift,
		              &(struct news){other.goroutine, step + 1});
}
