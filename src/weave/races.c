#include "weave/races.h"

#include "base/memory.h"

#include <stdlib.h>

/* Steps and asides are both events, and the clocks here count those. */

struct history {
	uint32_t write;
	uint32_t write_mode;
	uint32_t reads; /* since the write, with their modes; of a counter, what lowered it */
	uint32_t release;
};

static struct history *history_of(const struct races *races, uint32_t cell)
{
	return (struct history *)races->histories.items + cell;
}

static void synchronise(struct races *races, const struct record *record, const struct span *spans)
{
	struct clocks *clocks = &races->clocks;

	for (uint32_t i = 0; i < record->edge_count; i++)
		if (record_edges(record)[i] & 1)
			clocks_follow(clocks, races->events.items[record_edges(record)[i] / 2]);
	for (uint32_t i = 0; record->head & RECORD_JOINS && i < clocks->width; i++)
		clocks_follow(clocks, clocks->last.items[i]);
	for (uint32_t i = 0; i < record->access_count; i++) {
		const struct history *history = history_of(races, spans[i].first);
		uint32_t mode = record->accesses[i].mode;

		if (mode & ACCESS_ACQUIRES)
			clocks_follow(clocks, history->release);
		if (mode & ACCESS_COUNTS && mode & ACCESS_BLOCKS)
			FOR_EACH_LINK (done, &races->links, history->reads)
				clocks_follow(clocks, done->step);
	}
}

static bool is_race(struct races *races, uint32_t earlier, uint32_t modes)
{
	races->earlier = earlier;
	return modes & ACCESS_PLAIN && !clocks_knows(&races->clocks, earlier);
}

static bool touch_memory(struct races *races, struct history *history, uint32_t step, uint32_t mode)
{
	if (is_race(races, history->write, history->write_mode | mode))
		return true;
	if (!(mode & ACCESS_WRITES)) {
		link_push(&races->links, &history->reads, step, mode);
		return false;
	}
	FOR_EACH_LINK (read, &races->links, history->reads)
		if (is_race(races, read->step, read->detail | mode))
			return true;
	history->write = step;
	history->write_mode = mode;
	history->reads = NEVER;
	return false;
}

static bool touch(struct races *races, const struct access *access, struct span span, uint32_t step)
{
	struct history *history = history_of(races, span.first);

	if (access->mode & ACCESS_RELEASES)
		history->release = step;
	if (access->mode & ACCESS_COUNTS && (int32_t)access->size < 0)
		link_push(&races->links, &history->reads, step, 0);
	if (access->mode & (ACCESS_PLAIN | ACCESS_ATOMIC))
		for (; history < history_of(races, span.end); history++)
			if (touch_memory(races, history, step, access->mode))
				return true;
	return false;
}

/* A record, and how many of each kind came before it. */
struct cursor {
	const struct record *record;
	const struct span *spans;
	uint32_t event, step, aside;
};

static void advance(struct cursor *at)
{
	at->spans += at->record->access_count;
	if (at->record->head & RECORD_NEVER_TAKEN)
		return;
	at->event++;
	if (at->record->head & RECORD_ASIDE)
		at->aside += at->record->access_count;
	else
		at->step++;
}

static struct racer racer_at(const struct cursor *at, uint32_t access)
{
	return (struct racer){record_goroutine(at->record), at->step,
	                      at->record->head & RECORD_ASIDE ? at->aside + access : NEVER};
}

static void name_racers(struct races *races, const struct execution *execution,
                        const struct cells *cells, const struct cursor *later, uint32_t access)
{
	struct span span = later->spans[access];
	uint32_t mode = later->record->accesses[access].mode, i = 0;
	struct cursor at = {execution->records[0], cells->spans, 0, 0, 0};

	for (size_t next = 1; at.event < races->earlier || at.record->head & RECORD_NEVER_TAKEN;
	     at.record = execution->records[next++])
		advance(&at);
	while (i + 1 < at.record->access_count &&
	       (at.spans[i].end <= span.first || span.end <= at.spans[i].first ||
	        !((at.record->accesses[i].mode | mode) & ACCESS_WRITES)))
		i++;
	races->racers[0] = racer_at(&at, i);
	races->racers[1] = racer_at(later, access);
}

static bool find_among(struct races *races, const struct execution *execution,
                       const struct cells *cells)
{
	struct cursor at = {.spans = cells->spans};

	if (!cells->may_race)
		return false;
	clocks_start(&races->clocks, execution->goroutine_count, execution->record_count);
	words_fill(&races->histories, cells->count * sizeof(struct history) / 4, NEVER);
	races->links.count = races->events.count = 0;
	for (size_t i = 0; i < execution->record_count; i++, advance(&at)) {
		at.record = execution->records[i];
		if (at.record->head & RECORD_NEVER_TAKEN)
			continue;
		clocks_begin(&races->clocks, record_goroutine(at.record));
		synchronise(races, at.record, at.spans);
		clocks_end(&races->clocks, at.event);
		if (!(at.record->head & RECORD_ASIDE))
			words_add(&races->events, at.event);
		if (races->clocks.is_full)
			return false;
		for (uint32_t j = 0; j < at.record->access_count; j++) {
			if (touch(races, &at.record->accesses[j], at.spans[j], at.event)) {
				name_racers(races, execution, cells, &at, j);
				return true;
			}
		}
	}
	return false;
}

/* The result has the steps and the asides, in order, as its records. */
static struct execution merge_asides(struct races *races, const struct execution *execution)
{
	size_t count = execution->step_count + execution->aside_count, aside = 0;

	if (count > races->merged_capacity) {
		races->merged_capacity = 2 * count;
		races->merged = xrealloc(races->merged, 2 * count * sizeof(const struct record *));
	}
	for (size_t i = 0; i < count; i++) {
		size_t step = i - aside;
		bool is_next =
			aside < execution->aside_count && execution->asides[aside]->check <= step;

		races->merged[i] = is_next ? execution->asides[aside++] : execution->steps[step];
	}
	return (struct execution){.goroutine_count = execution->goroutine_count,
	                          .records = races->merged,
	                          .record_count = count};
}

/* Steps come first and alone: they say more, and the library's caches do not order them. */
bool races_find(struct races *races, const struct execution *execution, const struct cells *cells)
{
	if (find_among(races, execution, cells))
		return true;
	if (!execution->aside_count)
		return false;
	struct execution merged = merge_asides(races, execution);
	cells_find(&races->merged_cells, &merged);
	return find_among(races, &merged, &races->merged_cells);
}

void races_free(struct races *races)
{
	clocks_free(&races->clocks);
	words_free(&races->histories);
	words_free(&races->links);
	words_free(&races->events);
	cells_free(&races->merged_cells);
	free(races->merged);
}
