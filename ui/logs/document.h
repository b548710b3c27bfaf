/*
 * A log of any size, or a text in memory, read by lines. Lines are addressed by byte offset, so
 * nothing is indexed and memory does not grow with the log.
 */
#ifndef HEDDLE_UI_DOCUMENT_H
#define HEDDLE_UI_DOCUMENT_H

#include "model/log.h"
#include "ui/logs/line.h"

/* Zero is an empty document. */
struct document {
	char *text;
	struct log_store *store;
	const struct log *log; /* NULL for a text */
	uint64_t size;         /* when it was last set */
	char *window;
	uint64_t window_start;
	size_t window_length;
};

struct raw_line {
	const char *bytes; /* good until the document is next used */
	size_t length;
	uint64_t next;
};

void document_set_text(struct document *document, const char *text);
void document_set_log(struct document *document, struct log_store *store, const struct log *log);
void document_free(struct document *document);

/* The line that begins at offset. One of many kilobytes comes as several. */
struct raw_line document_line(struct document *document, uint64_t offset);
/* Where the line begins that ends at offset. */
uint64_t document_previous(struct document *document, uint64_t offset);
void document_render(struct document *document, uint64_t offset, struct line *line);
/* Replaces out with a line's text alone, and returns the offset of the next. */
uint64_t document_text(struct document *document, uint64_t offset, struct buffer *out);

#endif
