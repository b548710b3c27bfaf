#include "weave/tree.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* Of memory that waiting branches hold on to, as far as it is simple to count. */
#define MOST_WAITING (4U << 20)
#define MOST_CHAIN_BYTES ((size_t)512 << 20)

/* Another goroutine, or other variants of the same, in place of a step. */
struct fork {
	struct fork *younger;
	uint32_t goroutine;
	uint32_t next_variant;
	uint32_t variants; /* 1 until the first has run */
};

struct node {
	struct fork *forks;
	uint32_t goroutine;
	uint32_t sum; /* of the steps before it */
};

struct sleeper {
	uint32_t goroutine;
	uint32_t wake_step;
};

/* The steps of one execution that follow the fork by which it left its parent. */
struct path {
	struct path *parent;
	size_t chain_bytes; /* of it and its ancestors */
	uint32_t references;
	uint32_t start, end;
	uint32_t sleeper_count;
	struct sleeper *sleepers;
	struct words deviations; /* of the whole execution */
	struct node nodes[];
};

struct waiting {
	uint64_t rank;
	struct ticket ticket;
};

struct tree {
	struct waiting *heap;
	size_t count, capacity;
	uint64_t pushes;
	struct words deviations;
	uint32_t fixed;
	bool reduces;
	struct conflicts conflicts;
	struct words scratch;
};

static void push(struct tree *tree, struct ticket ticket)
{
	struct waiting new = {(uint64_t)ticket.step << 38 | tree->pushes++, ticket};
	size_t at = tree->count++;

	if (at == tree->capacity) {
		tree->capacity = 2 * at + 16;
		tree->heap = xrealloc(tree->heap, tree->capacity * sizeof(*tree->heap));
	}
	for (; at > 0 && tree->heap[(at - 1) / 2].rank < new.rank; at = (at - 1) / 2)
		tree->heap[at] = tree->heap[(at - 1) / 2];
	tree->heap[at] = new;
	if (ticket.path)
		ticket.path->references++;
}

static struct ticket pop(struct tree *tree)
{
	struct waiting *heap = tree->heap, top = heap[0], last = heap[--tree->count];
	size_t at = 0;

	for (size_t child = 1; child < tree->count; at = child, child = 2 * at + 1) {
		child += child + 1 < tree->count && heap[child + 1].rank > heap[child].rank;
		if (heap[child].rank < last.rank)
			break;
		heap[at] = heap[child];
	}
	heap[at] = last;
	return top.ticket;
}

static void release(struct path *path)
{
	while (path && !--path->references) {
		struct path *parent = path->parent;

		for (uint32_t i = 0; i < path->end - path->start; i++)
			for (struct fork *fork = path->nodes[i].forks, *next; fork; fork = next) {
				next = fork->younger;
				free(fork);
			}
		free(path);
		path = parent;
	}
}

struct tree *tree_new(const struct words *deviations, uint32_t fixed, bool reduces)
{
	struct tree *tree = xcalloc(1, sizeof(*tree));

	words_append(&tree->deviations, deviations->items, deviations->count);
	tree->fixed = fixed;
	tree->reduces = reduces;
	push(tree, (struct ticket){0});
	return tree;
}

void tree_free(struct tree *tree)
{
	while (tree->count)
		release(pop(tree).path);
	conflicts_free(&tree->conflicts);
	words_free(&tree->deviations);
	words_free(&tree->scratch);
	free(tree->heap);
	free(tree);
}

bool tree_is_empty(const struct tree *tree)
{
	return !tree->count;
}

void tree_drop(struct ticket ticket)
{
	release(ticket.path);
}

static struct node *node_at(struct path *path, uint32_t step)
{
	return &path->nodes[step - path->start];
}

/* Lists the goroutines that cover schedules from this step: those asleep, and the older forks. */
static void list_covering(struct path *path, uint32_t step, const struct fork *until,
                          struct words *out)
{
	const struct node *node = node_at(path, step);

	for (uint32_t i = 0; i < path->sleeper_count; i++)
		if (path->sleepers[i].wake_step >= step)
			words_add(out, path->sleepers[i].goroutine);
	if (!until || until->goroutine != node->goroutine)
		words_add(out, node->goroutine);
	for (const struct fork *fork = node->forks; fork != until; fork = fork->younger)
		if (fork->goroutine != node->goroutine)
			words_add(out, fork->goroutine);
}

struct ticket tree_take(struct tree *tree, struct script *script)
{
	struct ticket ticket = pop(tree);
	struct fork *fork = ticket.fork;

	if (!fork) {
		script_follow(script, &tree->deviations, tree->fixed);
		script->free_from = tree->fixed;
		return ticket;
	}
	script->flags |= SCRIPT_PROBE;
	script->free_from = ticket.step;
	script_follow(script, &ticket.path->deviations, ticket.step);
	script_deviate(script,
	               (struct deviation){ticket.step, fork->goroutine, fork->next_variant++});
	if (tree->reduces)
		list_covering(ticket.path, ticket.step, fork, &script->sleepers);
	if (fork->next_variant < fork->variants)
		push(tree, ticket);
	return ticket;
}

uint32_t tree_divergence(struct ticket ticket, const struct execution *execution)
{
	uint32_t first = NEVER, step = ticket.step;

	for (struct path *path = ticket.path; path; step--) {
		while (path && step < path->start)
			path = path->parent;
		if (!path || !step ||
		    (step <= execution->step_count &&
		     execution->sums[step] == node_at(path, step)->sum))
			break;
		first = step - 1;
	}
	return first;
}

static struct fork *add_fork(struct tree *tree, struct path *path, uint32_t step,
                             uint32_t goroutine)
{
	struct fork **end = &node_at(path, step)->forks;

	while (*end)
		end = &(*end)->younger;
	*end = xmalloc(sizeof(**end));
	**end = (struct fork){.goroutine = goroutine, .variants = 1};
	push(tree, (struct ticket){path, *end, step});
	return *end;
}

static void add_unless_covering(struct tree *tree, struct path *path, uint32_t step, uint32_t first,
                                uint32_t end)
{
	struct words *covering = &tree->scratch;

	covering->count = 0;
	list_covering(path, step, NULL, covering);
	for (uint32_t goroutine = first; goroutine < end && tree->count < MOST_WAITING;
	     goroutine++) {
		size_t i = 0;

		while (i < covering->count && covering->items[i] != goroutine)
			i++;
		if (i == covering->count)
			add_fork(tree, path, step, goroutine);
	}
}

static void reverse(struct tree *tree, struct path *path, const struct reversal *reversal)
{
	while (path && reversal->step < path->start)
		path = path->parent;
	if (!path)
		return;
	if (reversal->goroutine == NEVER) {
		add_unless_covering(tree, path, reversal->step, 0, tree->conflicts.clocks.width);
		return;
	}
	tree->scratch.count = 0;
	list_covering(path, reversal->step, NULL, &tree->scratch);
	for (size_t i = 0; i < tree->scratch.count; i++)
		if (reversal_can_start(&tree->conflicts, reversal, tree->scratch.items[i]))
			return;
	uint32_t starter = reversal_starter(&tree->conflicts, reversal);
	add_unless_covering(tree, path, reversal->step, starter, starter + 1);
}

/* One allocation holds the path, its nodes, its sleepers and its deviations. */
static struct path *new_path(struct tree *tree, uint32_t start, const struct script *script,
                             const struct execution *execution)
{
	uint32_t end = execution->step_count > start ? execution->step_count : start;
	size_t sleepers = script->sleepers.count;

	execution_deviations(execution, &tree->scratch);
	size_t bytes = sizeof(struct path) + (end - start) * sizeof(struct node) +
	               sleepers * sizeof(struct sleeper) + tree->scratch.count * 4;
	struct path *path = xmalloc(bytes);
	*path = (struct path){.chain_bytes = bytes, .references = 1, .start = start, .end = end};
	for (uint32_t i = start; i < end; i++)
		*node_at(path, i) = (struct node){NULL, record_goroutine(execution->steps[i]),
		                                  execution->sums[i]};
	path->sleepers = (struct sleeper *)node_at(path, end);
	for (size_t i = 0; i < sleepers && i < execution->sleeper_count; i++)
		path->sleepers[path->sleeper_count++] =
			(struct sleeper){script->sleepers.items[i], execution->wake_steps[i]};
	path->deviations = (struct words){(uint32_t *)(path->sleepers + sleepers), 0, NEVER};
	words_append(&path->deviations, tree->scratch.items, tree->scratch.count);
	return path;
}

static void add_own_forks(struct tree *tree, struct path *path, const struct execution *execution)
{
	for (uint32_t i = path->start; i < path->end; i++) {
		const struct record *step = execution->steps[i];

		if (step->variants > 1) {
			struct fork *fork = add_fork(tree, path, i, record_goroutine(step));

			fork->next_variant = 1;
			fork->variants = step->variants;
		}
		if (step->head & RECORD_COULD_TICK)
			add_unless_covering(tree, path, i, execution->clock, execution->clock + 1);
		/* Even then, nothing is gained by delaying a step that touches nothing. */
		if (!tree->reduces && step->access_count)
			add_unless_covering(tree, path, i, 0, execution->goroutine_count);
	}
}

bool tree_grow(struct tree *tree, struct ticket ticket, const struct script *script,
               const struct execution *execution, const struct cells *cells)
{
	struct fork *fork = ticket.fork;

	bool is_too_deep = ticket.path && ticket.path->chain_bytes > MOST_CHAIN_BYTES;
	if (is_too_deep || (fork && execution->step_count <= ticket.step)) {
		tree_drop(ticket);
		return !is_too_deep;
	}
	if (fork && fork->variants < execution->steps[ticket.step]->variants) {
		fork->variants = execution->steps[ticket.step]->variants;
		push(tree, ticket);
	}
	struct path *path = new_path(tree, fork ? ticket.step + 1 : tree->fixed, script, execution);
	path->parent = ticket.path; /* with the ticket's reference */
	path->chain_bytes += ticket.path ? ticket.path->chain_bytes : 0;
	add_own_forks(tree, path, execution);
	if (tree->reduces) {
		conflicts_find(&tree->conflicts, execution, cells, ticket.step);
		for (size_t i = 0;
		     !tree->conflicts.clocks.is_full && i < tree->conflicts.reversal_count; i++)
			reverse(tree, path, &tree->conflicts.reversals[i]);
	}
	release(path);
	return tree->count < MOST_WAITING && !tree->conflicts.clocks.is_full;
}
