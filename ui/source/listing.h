/* A source file on the screen, with line numbers and a little colour. */
#ifndef HEDDLE_UI_LISTING_H
#define HEDDLE_UI_LISTING_H

#include "base/buffer.h"
#include "ui/term/scroll.h"

#include <time.h>

enum {
	LINE_REACHED = 1 << 0,
	LINE_MISSED = 1 << 1
};

struct listing_row {
	size_t offset, length;
	int line;
	unsigned reach; /* both, if only some of its statements ran */
};

/* Zero is no file. */
struct listing {
	char *path;
	struct timespec modified;
	struct buffer text;
	struct listing_row *rows;
	size_t row_count;
	struct rect bar;
	struct scroll scroll;
	int shift;       /* columns scrolled off to the left */
	int marked_line; /* or 0 */
	bool shows_reach;
};

/* Reads the file, unless it is the one on show and unchanged. NULL is no file. */
void listing_load(struct listing *listing, const char *path);
void listing_free(struct listing *listing);
/* Puts the cursor on the line, in the middle of the next window drawn. */
void listing_go_to(struct listing *listing, int line);
int listing_line(const struct listing *listing);
/* Its cursor is kept level with that of `beside`, which is already laid out, or NULL. */
void listing_lay_out(struct listing *listing, struct rect area, const struct listing *beside);
/* A bar with the title and the file's name, then the lines. */
void listing_draw(const struct listing *listing, const char *title, bool focused);

#endif
