/* The tree's column of how much the tests reached. It is there once anything is measured. */
#ifndef HEDDLE_UI_COVERAGE_COLUMN_H
#define HEDDLE_UI_COVERAGE_COLUMN_H

#include "ui/term/draw.h"
#include "ui/tree/item.h"

bool coverage_column_is_shown(const struct model *model);
/* These draw at the pen's right end, and move its end before that. */
void coverage_column_title(struct pen *pen);
void coverage_column_draw(struct pen *pen, struct item item);

#endif
