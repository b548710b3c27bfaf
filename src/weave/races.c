#include "weave/races.h"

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
			clocks_follow(clocks, record_edges(record)[i] / 2);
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
	races->steps[0] = earlier;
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

bool races_find(struct races *races, const struct execution *execution, const struct cells *cells)
{
	const struct span *spans = cells->spans;
	uint32_t step = 0;

	if (!cells->may_race)
		return false;
	clocks_start(&races->clocks, execution);
	words_fill(&races->histories, cells->count * sizeof(struct history) / 4, NEVER);
	races->links.count = 0;
	for (size_t i = 0; i < execution->record_count; i++) {
		const struct record *record = execution->records[i];

		if (!(record->head & RECORD_NEVER_TAKEN)) {
			clocks_begin(&races->clocks, record_goroutine(record));
			synchronise(races, record, spans);
			clocks_end(&races->clocks, step);
			races->steps[1] = step;
			for (uint32_t j = 0; j < record->access_count; j++)
				if (touch(races, &record->accesses[j], spans[j], step))
					return true;
			step++;
		}
		spans += record->access_count;
	}
	return false;
}

void races_free(struct races *races)
{
	clocks_free(&races->clocks);
	words_free(&races->histories);
	words_free(&races->links);
}
