/* Groups failures by the line that failed or by what they say, across packages. */
#ifndef HEDDLE_UI_CAUSES_H
#define HEDDLE_UI_CAUSES_H

#include "ui/tree/item.h"

struct cause {
	char *key;
	char *message; /* the first member's */
	struct items members;
	size_t packages;
};

/* Zero is empty. */
struct causes {
	struct cause **items; /* the commonest first */
	size_t count;
};

/* Every package of the model must have its node. */
void causes_collect(struct causes *causes, const struct model *model);
void causes_free(struct causes *causes);

#endif
