/*
 * The rows of the tree, as folded, filtered and sorted. They are listed again only when one of
 * those or the model's shape changes, so that moving and drawing do not depend on the tree's size.
 */
#ifndef HEDDLE_UI_OUTLINE_H
#define HEDDLE_UI_OUTLINE_H

#include "ui/term/scroll.h"
#include "ui/tree/filter.h"
#include "ui/tree/folders.h"

struct outline {
	struct model *model;
	struct folders folders;
	struct filter filter;
	bool slowest_first;
	struct items rows;
	struct scroll scroll;
	struct items marks;
	struct map seeds; /* by package and test: a strlist that only grows */

	uint64_t changes, shape_changes; /* the model's, as last seen */
	bool outdated;
};

void outline_free(struct outline *outline);
/* Catches up with the model, keeping the cursor on its item. */
void outline_update(struct outline *outline);
struct item outline_cursor(const struct outline *outline);
/* Unfolds the way to an item and puts the cursor on it, dropping a filter that hides it. */
void outline_go_to(struct outline *outline, struct item item);

/* No item for a row at the top. */
struct item outline_parent(struct item item);
bool outline_has_children(struct item item);
void outline_set_open(struct outline *outline, struct item item, bool open);
void outline_unfold_below(struct outline *outline, struct item item);
void outline_fold_packages(struct outline *outline);

/* An empty pattern is none. A bad one changes nothing. */
bool outline_filter(struct outline *outline, enum show show, const char *pattern,
                    struct error *err);
void outline_sort(struct outline *outline, bool slowest_first);

void outline_toggle_mark(struct outline *outline, struct item item);
void outline_clear_marks(struct outline *outline);

/* Reads a test's recorded seeds, unless that has been done, so that they can be listed. */
void outline_seek_seeds(struct outline *outline, struct test *test);

/* A run may have recorded more. */
void outline_doubt_seeds(const struct package *package);

/* The culprit after or before an item in the order shown, going round; or no item. */
struct item outline_find_culprit(struct outline *outline, struct item from, int direction);

#endif
