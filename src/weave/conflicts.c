#include "weave/conflicts.h"

#include "base/memory.h"

struct history {
	uint32_t write;
	uint32_t free_write; /* the last before which the lock was free */
	uint32_t reads;      /* since the write, with their modes */
};

/*
 * A counter's history is its Adds (with how much of each no Done has used), its Dones (with the
 * Add that each used) and the steps that see whether it is zero, in the places of write, free_write
 * and reads.
 */
struct counter {
	uint32_t adds;
	uint32_t dones;
	uint32_t waits;
};

static void *history_of(const struct conflicts *conflicts, uint32_t cell)
{
	return (struct history *)conflicts->histories.items + cell;
}

static uint32_t later_of(uint32_t a, uint32_t b)
{
	return a > b ? a : b;
}

static bool is_ordered(const struct conflicts *conflicts, uint32_t step)
{
	return step < conflicts->floor || clocks_knows(&conflicts->clocks, step);
}

/* The rivals stay sorted, latest first. */
static void add_rival(struct conflicts *conflicts, uint32_t step)
{
	if (is_ordered(conflicts, step))
		return;
	words_add(&conflicts->rivals, step);
	uint32_t *rivals = conflicts->rivals.items;
	size_t at = conflicts->rivals.count - 1;
	for (; at > 0 && rivals[at - 1] < step; at--)
		rivals[at] = rivals[at - 1];
	rivals[at] = step;
}

static void add_enabler(struct conflicts *conflicts, uint32_t step)
{
	if (!is_ordered(conflicts, step))
		words_add(&conflicts->enablers, step);
}

static void add_reversal(struct conflicts *conflicts, struct reversal reversal)
{
	words_append(&conflicts->found, &reversal, sizeof(reversal) / 4);
}

static void try_all_at(struct conflicts *conflicts, uint32_t step)
{
	add_reversal(conflicts, (struct reversal){.step = step, .goroutine = NEVER});
}

/* A step that needs the lock free can be reversed with its taking, but not with its release. */
static void meet_cell(struct conflicts *conflicts, const struct history *history, uint32_t mode)
{
	bool blocks = mode & ACCESS_BLOCKS;

	if (mode & ACCESS_WRITES)
		FOR_EACH_LINK (read, &conflicts->links, history->reads)
			if (!blocks || !(read->detail & ACCESS_HELD))
				add_rival(conflicts, read->step);
	add_rival(conflicts, blocks ? history->free_write : history->write);
	if (blocks)
		add_enabler(conflicts, history->write);
}

static bool precedes(const struct conflicts *conflicts, uint32_t step, uint32_t other)
{
	return step <= other && (step < conflicts->floor ||
	                         clocks_precedes(&conflicts->clocks, step,
	                                         clocks_moment(&conflicts->clocks, other)));
}

/* Whether the Wait being added surely finds the counter above zero until the Add has happened. */
static bool is_covered(const struct conflicts *conflicts, const struct counter *counter,
                       uint32_t add)
{
	FOR_EACH_LINK (done, &conflicts->links, counter->dones)
		if (done->detail != NEVER && done->detail != add &&
		    precedes(conflicts, add, done->step) &&
		    (is_ordered(conflicts, done->detail) || precedes(conflicts, done->detail, add)))
			return true;
	FOR_EACH_LINK (other, &conflicts->links, counter->adds)
		if (other->detail && other->step != add &&
		    (is_ordered(conflicts, other->step) || precedes(conflicts, other->step, add)))
			return true;
	return false;
}

static void meet_wait(struct conflicts *conflicts, const struct counter *counter, bool is_new)
{
	FOR_EACH_LINK (add, &conflicts->links, counter->adds) {
		if (is_new && !is_ordered(conflicts, add->step) &&
		    !is_covered(conflicts, counter, add->step))
			try_all_at(conflicts, add->step);
		add_enabler(conflicts, add->step);
	}
	FOR_EACH_LINK (done, &conflicts->links, counter->dones)
		add_enabler(conflicts, done->step);
}

/* Returns the Add that gave the last of it, or NEVER if those that qualify have too little left. */
static uint32_t use_adds(struct conflicts *conflicts, const struct counter *counter,
                         uint32_t *amount, bool only_ordered)
{
	FOR_EACH_LINK (add, &conflicts->links, counter->adds) {
		uint32_t part = add->detail < *amount ? add->detail : *amount;

		if (!part || (only_ordered && !is_ordered(conflicts, add->step)))
			continue;
		add->detail -= part;
		if (!(*amount -= part))
			return add->step;
	}
	return NEVER;
}

/* A Done with an Add of its own before it cannot be the one too many. Any other can. */
static void meet_done(struct conflicts *conflicts, struct counter *counter, uint32_t step,
                      uint32_t amount)
{
	uint32_t used = use_adds(conflicts, counter, &amount, true);

	FOR_EACH_LINK (done, &conflicts->links, counter->dones)
		if (used == NEVER || done->detail == NEVER)
			add_rival(conflicts, done->step);
	if (used == NEVER) {
		FOR_EACH_LINK (add, &conflicts->links, counter->adds)
			add_rival(conflicts, add->step);
		use_adds(conflicts, counter, &amount, false);
		link_push(&conflicts->links, &counter->waits, step, 0);
	}
	link_push(&conflicts->links, &counter->dones, step, used);
}

/* It panics and changes nothing, so no Wait has to follow it. */
static void meet_failed_done(struct conflicts *conflicts, struct counter *counter, uint32_t step)
{
	FOR_EACH_LINK (done, &conflicts->links, counter->dones)
		add_rival(conflicts, done->step);
	link_push(&conflicts->links, &counter->waits, step, 0);
}

static void meet_counter(struct conflicts *conflicts, struct counter *counter,
                         const struct access *access, uint32_t step, bool is_new)
{
	if (access->mode & ACCESS_BLOCKS) {
		meet_wait(conflicts, counter, is_new);
	} else if (access->mode & ACCESS_HELD) {
		meet_failed_done(conflicts, counter, step);
	} else if ((int32_t)access->size < 0) {
		meet_done(conflicts, counter, step, -access->size);
	} else {
		FOR_EACH_LINK (wait, &conflicts->links, counter->waits)
			add_rival(conflicts, wait->step);
		link_push(&conflicts->links, &counter->adds, step, access->size);
	}
}

static void note_access(struct conflicts *conflicts, uint32_t mode, struct span span, uint32_t step)
{
	if (mode & ACCESS_COUNTS && !(mode & ACCESS_BLOCKS))
		return;
	for (uint32_t cell = span.first; cell < span.end; cell++) {
		struct history *history = history_of(conflicts, cell);

		if (!(mode & ACCESS_WRITES)) {
			link_push(&conflicts->links, &history->reads, step, mode);
			continue;
		}
		history->write = step;
		history->reads = NEVER;
		if (!(mode & ACCESS_HELD))
			history->free_write = step;
	}
}

/* Returns the step's support. A rival that precedes a later rival is not in reach. */
static uint32_t order_step(struct conflicts *conflicts, uint32_t step, uint32_t support,
                           bool is_new)
{
	struct clocks *clocks = &conflicts->clocks;

	for (size_t i = 0; i < conflicts->rivals.count; i++) {
		uint32_t rival = conflicts->rivals.items[i];

		if (clocks_knows(clocks, rival))
			continue;
		if (is_new)
			add_reversal(conflicts, (struct reversal){rival, step,
			                                          clocks->now.goroutine, support});
		clocks_learn(clocks, rival);
		support = later_of(support, rival + 1);
	}
	for (size_t i = 0; i < conflicts->enablers.count; i++) {
		clocks_follow(clocks, conflicts->enablers.items[i]);
		support = later_of(support, conflicts->enablers.items[i] + 1);
	}
	return support;
}

static void add_record(struct conflicts *conflicts, const struct record *record,
                       const struct span *spans, uint32_t step, bool is_new)
{
	struct clocks *clocks = &conflicts->clocks;
	uint32_t goroutine = record_goroutine(record);

	if (record->head & RECORD_BARRIER)
		conflicts->floor = step;
	uint32_t support = later_of(conflicts->floor, clocks->last.items[goroutine] + 1);
	clocks_begin(clocks, goroutine);
	for (uint32_t i = 0; i < record->edge_count; i++) {
		clocks_follow(clocks, record_edges(record)[i] / 2);
		support = later_of(support, record_edges(record)[i] / 2 + 1);
	}
	conflicts->rivals.count = conflicts->enablers.count = 0;
	for (uint32_t i = 0; i < record->access_count; i++) {
		const struct access *access = &record->accesses[i];

		for (uint32_t cell = spans[i].first; cell < spans[i].end; cell++)
			if (access->mode & ACCESS_COUNTS)
				meet_counter(conflicts, history_of(conflicts, cell), access, step,
				             is_new);
			else
				meet_cell(conflicts, history_of(conflicts, cell), access->mode);
	}
	support = order_step(conflicts, step, support, is_new);
	if (record->head & RECORD_NEVER_TAKEN)
		return;
	clocks_end(clocks, step);
	conflicts->supports.items[step] = support;
	for (uint32_t i = 0; i < record->access_count; i++)
		note_access(conflicts, record->accesses[i].mode, spans[i], step);
	if (record->head & RECORD_BARRIER)
		conflicts->floor = step + 1;
	/* The flag can be set late, by what a goroutine does after this step. */
	if (record->head & RECORD_TRIES_ALL)
		try_all_at(conflicts, step);
}

/* Afterwards, the steps of goroutine g are by_goroutine[starts[g]] up to starts[g + 1]. */
static void index_by_goroutine(struct conflicts *conflicts, const struct execution *execution)
{
	words_fill(&conflicts->starts, (size_t)execution->goroutine_count + 2, 0);
	conflicts->by_goroutine.count = 0;
	uint32_t *starts = conflicts->starts.items;
	uint32_t *steps = words_grow(&conflicts->by_goroutine, execution->step_count);
	for (uint32_t i = 0; i < execution->step_count; i++)
		starts[clocks_moment(&conflicts->clocks, i).goroutine + 2]++;
	for (uint32_t g = 0; g < execution->goroutine_count; g++)
		starts[g + 2] += starts[g + 1];
	for (uint32_t i = 0; i < execution->step_count; i++)
		steps[starts[clocks_moment(&conflicts->clocks, i).goroutine + 1]++] = i;
}

void conflicts_find(struct conflicts *conflicts, const struct execution *execution,
                    const struct cells *cells, uint32_t from)
{
	const struct span *spans = cells->spans;
	uint32_t step = 0;

	clocks_start(&conflicts->clocks, execution->goroutine_count, execution->step_count);
	words_fill(&conflicts->histories, cells->count * sizeof(struct history) / 4, NEVER);
	conflicts->found.count = conflicts->links.count = conflicts->supports.count = 0;
	conflicts->floor = 0;
	words_grow(&conflicts->supports, execution->step_count);
	for (size_t i = 0; i < execution->record_count; i++) {
		const struct record *record = execution->records[i];

		add_record(conflicts, record, spans, step, step >= from);
		step += !(record->head & RECORD_NEVER_TAKEN);
		spans += record->access_count;
	}
	conflicts->reversals = (const struct reversal *)conflicts->found.items;
	conflicts->reversal_count = conflicts->found.count * 4 / sizeof(struct reversal);
	if (conflicts->reversal_count)
		index_by_goroutine(conflicts, execution);
}

static uint32_t first_after(const struct conflicts *conflicts, uint32_t goroutine, uint32_t step)
{
	const uint32_t *steps = conflicts->by_goroutine.items;
	uint32_t low = conflicts->starts.items[goroutine];
	uint32_t end = conflicts->starts.items[goroutine + 1], high = end;

	while (low < high) {
		uint32_t middle = low + (high - low) / 2;

		if (steps[middle] <= step)
			low = middle + 1;
		else
			high = middle;
	}
	return low < end ? steps[low] : NEVER;
}

bool reversal_can_start(const struct conflicts *conflicts, const struct reversal *reversal,
                        uint32_t goroutine)
{
	if (goroutine >= conflicts->clocks.width)
		return false;
	uint32_t first = first_after(conflicts, goroutine, reversal->step);
	if (first < reversal->later)
		return conflicts->supports.items[first] <= reversal->step;
	return goroutine == reversal->goroutine && reversal->support <= reversal->step;
}

uint32_t reversal_starter(const struct conflicts *conflicts, const struct reversal *reversal)
{
	uint32_t goroutine = reversal->goroutine;

	for (uint32_t support = reversal->support; support > reversal->step + 1;) {
		goroutine = clocks_moment(&conflicts->clocks, support - 1).goroutine;
		support = conflicts->supports
		                  .items[first_after(conflicts, goroutine, reversal->step)];
	}
	return goroutine;
}

void conflicts_free(struct conflicts *conflicts)
{
	struct words *lists[] = {&conflicts->found,  &conflicts->histories,   &conflicts->links,
	                         &conflicts->rivals, &conflicts->enablers,    &conflicts->supports,
	                         &conflicts->starts, &conflicts->by_goroutine};

	clocks_free(&conflicts->clocks);
	for (size_t i = 0; i < COUNT_OF(lists); i++)
		words_free(lists[i]);
}
