/* Drawing on the screen. Text is UTF-8; control characters and bad bytes are shown, never sent. */
#ifndef HEDDLE_UI_DRAW_H
#define HEDDLE_UI_DRAW_H

#include "base/memory.h"
#include "ui/term/theme.h"

#include <wchar.h>

struct rect {
	int x, y, width, height;
};

/* Each of these cuts a strip off *area and returns it. */
struct rect rect_cut_top(struct rect *area, int height);
struct rect rect_cut_bottom(struct rect *area, int height);
struct rect rect_cut_left(struct rect *area, int width);
bool rect_contains(struct rect area, int x, int y);

enum {
	CELL_CHARACTERS = 4
};

struct cell {
	wchar_t characters[CELL_CHARACTERS]; /* a base and its combining marks; none for a blank */
	struct style style;
	uint8_t width; /* 0 for the second half of a wide character */
};

/* Writes along one row, and drops what passes `end`. */
struct pen {
	int x, y, end;
	enum role ground; /* unless ROLE_TEXT, its colours replace those of all that is written */
};

struct pen pen_at(struct rect area, int row);
/* A pen on a row that has been filled with the ground. */
struct pen pen_on(struct rect area, int row, enum role ground);
/* Takes the last `width` columns from a pen, as a pen of their own. */
struct pen pen_split(struct pen *pen, int width);
void pen_cell(struct pen *pen, const struct cell *cell);
void pen_text(struct pen *pen, enum role role, const char *text);
PRINTF_LIKE(3) void pen_printf(struct pen *pen, enum role role, const char *format, ...);
/* Text that does not fit loses its end, or with `_tail` its beginning, to an ellipsis. */
void pen_fit(struct pen *pen, enum role role, const char *text);
void pen_fit_tail(struct pen *pen, enum role role, const char *text);
/* Writes at the right end, and moves the pen's end before it. */
void pen_right(struct pen *pen, enum role role, const char *text);

/* Wraps text at spaces and newlines, and returns the rows that it needs. */
int draw_paragraph(struct rect area, enum role role, const char *text);
void draw_rule(struct rect column);

int text_columns(const char *text);
/* Such as 12ms, 3.4s or 2m05s, in a buffer that the next call reuses. */
const char *format_seconds(double seconds);

/* The whole screen. */
struct rect frame_area(void);
/* Clears the frame. */
void frame_begin(void);
/* The terminal's own cursor is hidden unless this is called. */
void frame_show_cursor(int x, int y);
void frame_end(void);
/* Makes the next frame assume nothing about what the terminal shows. */
void frame_invalidate(void);

#endif
