/* One line of a log or source file, as a terminal would show it. Zero is an empty line. */
#ifndef HEDDLE_UI_LINE_H
#define HEDDLE_UI_LINE_H

#include "base/buffer.h"
#include "base/pattern.h"
#include "ui/term/draw.h"

#include <vterm.h>

struct line {
	struct cell *cells; /* one for each column */
	size_t *offsets;    /* of each column in text */
	int columns, capacity;
	struct buffer text; /* what the cells spell */
};

/* `before` is earlier output, whose colours may still hold. */
void line_emulate(struct line *line, const char *before, size_t before_length, const char *bytes,
                  size_t length);
void line_free(struct line *line);

/* Gives a role to a range of the text. */
void line_mark(struct line *line, struct range range, enum role role);
void line_mark_matches(struct line *line, struct pattern *pattern, enum role role);
/* The column after the last that belongs on a wrapped row that begins at `start`. */
int line_wrap(const struct line *line, int start, int width);
void line_draw(const struct line *line, int start, int end, struct pen pen);

/* The nearest of xterm's 256 colours. */
int16_t colour_from_vterm(const VTermColor *colour);

#endif
