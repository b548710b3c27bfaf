#include "weave/cells.h"

#include "base/memory.h"

#include <stdlib.h>

#define OBJECT_BIT 0x80000000U
#define IS_RANGE NEVER /* as a span's end: its first is the index of a range, for now */

struct range {
	uint64_t start, end;
	struct span span;
};

static void reserve(struct cells *cells, const struct execution *execution)
{
	size_t accesses = 0, slots = 16;

	for (size_t i = 0; i < execution->record_count; i++)
		accesses += execution->records[i]->access_count;
	if (accesses >= cells->capacity) {
		cells->capacity = 2 * accesses + 1;
		cells->spans = xrealloc(cells->spans, cells->capacity * sizeof(*cells->spans));
		cells->ranges = xrealloc(cells->ranges, cells->capacity * sizeof(*cells->ranges));
		cells->bounds = xrealloc(cells->bounds, 2 * cells->capacity * sizeof(uint64_t));
	}
	while (slots < accesses + accesses / 4 + 1)
		slots *= 2;
	words_fill(&cells->slots, slots, NEVER);
}

static uint32_t intern(struct cells *cells, uint32_t *range_count, const struct access *access)
{
	uint64_t start = (uint64_t)access->high << 32 | access->low, end = start + access->size;
	size_t mask = cells->slots.count - 1;

	for (size_t at = (start + 31 * end) * 0x9e3779b97f4a7c15U >> 36;; at++) {
		uint32_t *slot = &cells->slots.items[at & mask];

		if (*slot == NEVER) {
			*slot = (*range_count)++;
			cells->ranges[*slot] = (struct range){.start = start, .end = end};
		}
		if (cells->ranges[*slot].start == start && cells->ranges[*slot].end == end)
			return *slot;
	}
}

static int compare_bounds(const void *left, const void *right)
{
	uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;

	return (a > b) - (a < b);
}

/* Most schedules touch few places, for which qsort would cost more than all the rest. */
static void sort_bounds(uint64_t *bounds, size_t count)
{
	if (count > 64) {
		qsort(bounds, count, sizeof(*bounds), compare_bounds);
		return;
	}
	for (size_t i = 1; i < count; i++) {
		uint64_t bound = bounds[i];
		size_t at = i;

		for (; at > 0 && bounds[at - 1] > bound; at--)
			bounds[at] = bounds[at - 1];
		bounds[at] = bound;
	}
}

static uint32_t rank(const uint64_t *bounds, uint32_t count, uint64_t bound)
{
	uint32_t low = 0;

	while (count > 1) {
		low += bounds[low + count / 2] <= bound ? count / 2 : 0;
		count -= count / 2;
	}
	return low;
}

/* A cell lies between each bound and the next. They are numbered after the objects' cells. */
static void cut(struct cells *cells, uint32_t range_count)
{
	uint64_t *bounds = cells->bounds;
	uint32_t count = 0;

	for (size_t i = 0; i < range_count; i++) {
		bounds[2 * i] = cells->ranges[i].start;
		bounds[2 * i + 1] = cells->ranges[i].end;
	}
	sort_bounds(bounds, 2 * (size_t)range_count);
	for (uint32_t i = 0; i < 2 * range_count; i++)
		if (!count || bounds[count - 1] != bounds[i])
			bounds[count++] = bounds[i];
	for (struct range *range = cells->ranges; range < cells->ranges + range_count; range++)
		range->span = (struct span){cells->count + rank(bounds, count, range->start),
		                            cells->count + rank(bounds, count, range->end)};
	cells->count += count;
}

void cells_find(struct cells *cells, const struct execution *execution)
{
	const uint32_t racy = ACCESS_PLAIN | ACCESS_WRITES;
	uint32_t range_count = 0, modes = 0;

	reserve(cells, execution);
	cells->count = 0;
	struct span *span = cells->spans;
	for (size_t i = 0; i < execution->record_count; i++) {
		const struct record *record = execution->records[i];

		for (uint32_t j = 0; j < record->access_count; j++, span++) {
			const struct access *access = &record->accesses[j];

			if (access->high & OBJECT_BIT) {
				*span = (struct span){access->low, access->low + 1};
				cells->count = span->end > cells->count ? span->end : cells->count;
			} else {
				*span = (struct span){intern(cells, &range_count, access),
				                      IS_RANGE};
				modes |= access->mode;
			}
		}
	}
	cells->may_race = (modes & racy) == racy;
	cut(cells, range_count);
	while (span-- > cells->spans)
		if (span->end == IS_RANGE)
			*span = cells->ranges[span->first].span;
}

void cells_free(struct cells *cells)
{
	free(cells->spans);
	free(cells->ranges);
	free(cells->bounds);
	words_free(&cells->slots);
	*cells = (struct cells){0};
}
