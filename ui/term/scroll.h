/* A cursor in a list that is taller than its window. */
#ifndef HEDDLE_UI_SCROLL_H
#define HEDDLE_UI_SCROLL_H

#include "ui/term/draw.h"
#include "ui/term/keys.h"
#include "ui/term/terminal.h"

struct scroll {
	long cursor, top, count;
	bool jumped;
	struct rect area; /* where it was last drawn */
};

/* Call before drawing: brings the cursor into the window. */
void scroll_fit(struct scroll *scroll, struct rect area, long count);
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
