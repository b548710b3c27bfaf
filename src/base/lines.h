/* Cuts a byte stream into lines, in bounded memory. */
#ifndef HEDDLE_BASE_LINES_H
#define HEDDLE_BASE_LINES_H

#include "base/buffer.h"

#define LINE_LIMIT ((size_t)16 * 1024 * 1024)

struct line_splitter {
	/*
	 * A line comes with its newline and is not NUL-terminated. The newline is missing from the
	 * stream's last line, and from each piece of a line that is longer than LINE_LIMIT.
	 */
	void (*line)(void *context, const char *text, size_t length);
	void *context;
	struct buffer pending;
};

void lines_feed(struct line_splitter *splitter, const char *bytes, size_t length);
/* Delivers an unfinished last line, and frees the splitter's memory. */
void lines_finish(struct line_splitter *splitter);

#endif
