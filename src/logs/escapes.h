/*
 * The filter in front of libvterm, which test output can crash, hang, or make lose text. Only
 * whole characters and short, harmless sequences come out. Zero is a filter at rest.
 */
#ifndef HEDDLE_LOGS_ESCAPES_H
#define HEDDLE_LOGS_ESCAPES_H

#include "base/buffer.h"

#include <vterm.h>

enum escape_policy {
	KEEP_TEXT,    /* characters, tabs and newlines */
	KEEP_COLOURS, /* nothing but colours and attributes */
	KEEP_LINE,    /* text, colours, and movement within a line */
	KEEP_SCREEN   /* and movement over a screen */
};

enum {
	LONGEST_SEQUENCE = 64
};

struct escape_filter {
	enum escape_policy policy;
	int state;
	char held[LONGEST_SEQUENCE]; /* an unfinished sequence or character */
	size_t held_length;
};

/* The input may be cut anywhere. */
void escapes_filter(struct escape_filter *filter, const char *bytes, size_t length,
                    struct buffer *out);
/* Appends the text alone. */
void escapes_strip(const char *bytes, size_t length, struct buffer *out);
/* Filters bytes into an emulator. */
void escapes_feed(struct escape_filter *filter, const char *bytes, size_t length, VTerm *emulator);
/* Use this in place of vterm_set_size. */
void emulator_resize(VTerm *emulator, int rows, int columns);

#endif
