/* Which tests the tree shows. Zero shows them all. */
#ifndef HEDDLE_UI_FILTER_H
#define HEDDLE_UI_FILTER_H

#include "base/pattern.h"
#include "ui/tree/item.h"

/* In the order of the show- actions. */
enum show {
	SHOW_ALL,
	SHOW_FAILING,
	SHOW_DIFFERING,
	SHOW_EXCLUDED,
	SHOW_WAIVED,
	SHOW_CHANGED
};

struct filter {
	enum show show;
	char *text; /* the pattern as typed, or NULL */
	struct pattern *pattern;
};

bool filter_is_active(const struct filter *filter);
const char *show_name(enum show show);
/* Sets FLAG_SHOWN in the changed packages below the node, and opens the way to each new hit. */
void filter_apply(const struct filter *filter, struct node *node);
/* Call before changing the filter: forgets the hits, and folds what it opened. */
void filter_withdraw(const struct filter *filter, struct node *node);

#endif
