/* Draws the rows of the tree. */
#ifndef HEDDLE_UI_ROW_H
#define HEDDLE_UI_ROW_H

#include "ui/term/draw.h"
#include "ui/tree/item.h"

/* The columns that a row may have beside Go's. */
enum {
	COLUMN_CS = 1 << 0
};

/* Takes the sides' columns from the right of a pen. One that is not shown has no room. */
void row_split_columns(struct pen *pen, unsigned shown, struct pen columns[SIDE_COUNT]);
void row_draw(struct pen pen, struct item item, unsigned shown, bool has_cursor);
/* A side's verdict and time, or its stage. */
void row_draw_result(struct pen *pen, struct item item, enum side side);
/* The column of the row's fold sign. */
int row_fold_column(struct item item);

#endif
