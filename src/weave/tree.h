/*
 * The schedules still to try, by source-set DPOR with sleep sets: each class of equivalent
 * schedules runs to its end once. A branch's sleep set depends only on its older siblings, so many
 * branches can be out at a time. The deepest go first, which keeps the tree narrow.
 */
#ifndef HEDDLE_WEAVE_TREE_H
#define HEDDLE_WEAVE_TREE_H

#include "weave/conflicts.h"

struct tree;

/* Says which branch a script stands for. */
struct ticket {
	struct path *path;
	struct fork *fork;
	uint32_t step;
};

/*
 * Every schedule keeps to the deviations for its first `fixed` steps. Without `reduces`, every
 * interleaving is tried, which is only of use to test the reduction against.
 */
struct tree *tree_new(const struct words *deviations, uint32_t fixed, bool reduces);
void tree_free(struct tree *tree);

bool tree_is_empty(const struct tree *tree);
/* Completes a script that has just been reset. Each ticket has to be grown or dropped. */
struct ticket tree_take(struct tree *tree, struct script *script);
/* The first step that the execution did not repeat from the one that it branches from, or NEVER. */
uint32_t tree_divergence(struct ticket ticket, const struct execution *execution);
/* False if the tree is too large to take the execution's branches, some of which are then lost. */
bool tree_grow(struct tree *tree, struct ticket ticket, const struct script *script,
               const struct execution *execution, const struct cells *cells);
void tree_drop(struct ticket ticket);

#endif
