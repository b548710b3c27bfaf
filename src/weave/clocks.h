/*
 * Vector clocks over the steps of one schedule, which are added in order. A step shares the clock
 * of its goroutine's last step unless it learns something new. A clock is a tree that shares with
 * older ones every branch that did not change, so many goroutines stay small too.
 */
#ifndef HEDDLE_WEAVE_CLOCKS_H
#define HEDDLE_WEAVE_CLOCKS_H

#include "weave/execution.h"

#define CLOCK_BITS 4
#define CLOCK_FANOUT (1U << CLOCK_BITS)

/* The goroutine's own entry in the clock means nothing. */
struct moment {
	uint32_t goroutine;
	uint32_t clock; /* where its root is in the store, which starts with a node of zeros */
};

/* Zero is ready for clocks_start, which reuses the memory. */
struct clocks {
	uint32_t width;
	uint32_t top_shift;
	/* Leaves have, for each goroutine, one more than the last of its steps that is known. */
	struct words store;
	struct words moments; /* of each step */
	struct words last;    /* each goroutine's last step */
	struct moment now;    /* of the step being added */
	bool is_full;         /* it has stopped learning, and its answers mean nothing */
};

void clocks_start(struct clocks *clocks, uint32_t goroutine_count, size_t step_count);
void clocks_free(struct clocks *clocks);
/* Orders the step being added after one that is not yet known to precede it. */
void clocks_learn(struct clocks *clocks, uint32_t step);

static inline struct moment clocks_moment(const struct clocks *clocks, uint32_t step)
{
	return ((const struct moment *)clocks->moments.items)[step];
}

/* Whether step happens before, or is, the step at moment, given that it is not the later. */
static inline bool clocks_precedes(const struct clocks *clocks, uint32_t step, struct moment moment)
{
	uint32_t goroutine = clocks_moment(clocks, step).goroutine;

	if (goroutine == moment.goroutine)
		return true;
	uint32_t entry = moment.clock;
	for (int shift = (int)clocks->top_shift; shift >= 0; shift -= CLOCK_BITS)
		entry = clocks->store.items[entry + (goroutine >> shift & (CLOCK_FANOUT - 1))];
	return entry > step;
}

static inline void clocks_begin(struct clocks *clocks, uint32_t goroutine)
{
	uint32_t last = clocks->last.items[goroutine];

	clocks->now =
		(struct moment){goroutine, last == NEVER ? 0 : clocks_moment(clocks, last).clock};
}

/* step may be NEVER. */
static inline bool clocks_knows(const struct clocks *clocks, uint32_t step)
{
	return step == NEVER || clocks_precedes(clocks, step, clocks->now);
}

static inline void clocks_follow(struct clocks *clocks, uint32_t step)
{
	if (!clocks_knows(clocks, step))
		clocks_learn(clocks, step);
}

static inline void clocks_end(struct clocks *clocks, uint32_t step)
{
	((struct moment *)clocks->moments.items)[step] = clocks->now;
	clocks->last.items[clocks->now.goroutine] = step;
}

/* Lists of steps that share one store, newest first. A list is its head, and NEVER is empty. */
struct link {
	uint32_t step;
	uint32_t detail;
	uint32_t next;
};

static inline struct link *link_at(const struct words *store, uint32_t head)
{
	return head == NEVER ? NULL : (struct link *)(store->items + head);
}

static inline void link_push(struct words *store, uint32_t *head, uint32_t step, uint32_t detail)
{
	words_add(store, step);
	words_add(store, detail);
	words_add(store, *head);
	*head = (uint32_t)store->count - 3;
}

#define FOR_EACH_LINK(each, store, head)                                                           \
	for (struct link * (each) = link_at(store, head); (each);                                  \
	     (each) = link_at(store, (each)->next))

#endif
