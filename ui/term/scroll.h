/* A cursor in a list that is taller than its window. */
#ifndef HEDDLE_UI_SCROLL_H
#define HEDDLE_UI_SCROLL_H

#include "ui/term/draw.h"
#include "ui/term/keys.h"
#include "ui/term/terminal.h"

struct scroll {
	long cursor, top, count;
	bool jumped;
	struct rect area; /* as last laid out */
};

/* Brings the cursor into the window. */
void scroll_fit(struct scroll *scroll, struct rect area, long count);
/* The row after the last in the window. */
long scroll_end(const struct scroll *scroll);
/* A pen on a row in the window. The cursor's row is filled, if the list has the focus. */
struct pen scroll_pen(const struct scroll *scroll, long row, bool focused);
/* Moves the cursor, and centres it unless it is already in the window. */
void scroll_jump(struct scroll *scroll, long row);
/* These are false for what is not theirs. */
bool scroll_handle(struct scroll *scroll, enum action action);
bool scroll_mouse(struct scroll *scroll, const struct input *input);

/* The rows that an action moves in a window of that height, or 0. */
long scroll_distance(enum action action, int height);

enum {
	ROWS_PER_NOTCH = 3
};

#endif
