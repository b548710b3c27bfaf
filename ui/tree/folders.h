/* The model's packages, arranged in folders by import path. */
#ifndef HEDDLE_UI_FOLDERS_H
#define HEDDLE_UI_FOLDERS_H

#include "ui/tree/item.h"

/* Zero is empty. */
struct folders {
	struct node root;
	struct map by_path;
	size_t package_count;
};

/* Takes in new packages, and sums every folder again. */
void folders_update(struct folders *folders, const struct model *model);
void folders_free(struct folders *folders);

/* A folder with one child has no row of its own: its name goes in front of the child's. */
struct node *node_shown_for(struct node *node);
/* The root for a row at the top. */
struct node *node_shown_parent(const struct node *node);
const char *node_label(const struct node *node);

#endif
