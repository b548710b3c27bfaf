/* Turns rows of the tree into a session's targets, and says how those came out. */
#ifndef HEDDLE_UI_TARGETS_H
#define HEDDLE_UI_TARGETS_H

#include "run/session.h"
#include "ui/tree/item.h"

/* None means every package. The holder frees the items. */
struct targets {
	struct target *items;
	size_t count;
};

struct summary {
	size_t failures; /* tests and packages that went wrong by themselves */
	size_t newly_failing, newly_fixed;
	size_t tests;
};

void targets_add_item(struct targets *targets, struct item item);
void targets_add_failures(struct targets *targets, const struct model *model);
struct summary targets_summarize(const struct targets *targets, const struct model *model);
/* How many of them did not pass in Go, whatever C# last did. */
size_t targets_failing_in_go(const struct targets *targets, const struct model *model);

#endif
