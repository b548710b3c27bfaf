#include "ui/logs/document.h"

#include "logs/escapes.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/*
 * A long line is cut at each multiple of PIECE that has no newline in the PIECE - SLACK bytes
 * before it or the SLACK after. The rule gives the same cuts read forwards or backwards. SLACK lets
 * a cut move to the end of a character.
 */
enum {
	PIECE = 4096,
	SLACK = 4,
	WINDOW_SIZE = 16 * PIECE,
	COLOUR_MEMORY = 2048,
};

/* The indent of t.Log says nothing here, and half a screen is narrow. */
#define LOGGED_LINE "^ {4}\\S+\\.go:\\d+: "

void document_set_text(struct document *document, const char *text)
{
	replace_string(&document->text, text);
	document->log = NULL;
	document->size = strlen(text);
}

void document_set_log(struct document *document, struct log_store *store, const struct log *log)
{
	document->store = store;
	document->log = log;
	document->size = log_size(store, log);
	document->window_length = 0;
}

void document_free(struct document *document)
{
	free(document->text);
	free(document->window);
	*document = (struct document){0};
}

static void fill_window(struct document *document, uint64_t start)
{
	size_t length = MIN((uint64_t)WINDOW_SIZE, document->size - start);

	if (!document->window)
		document->window = xmalloc(WINDOW_SIZE);
	size_t done = log_read(document->store, document->log, start, document->window, length);
	memset(document->window + done, '\n', length - done); /* a rerun has emptied the log */
	document->window_start = start;
	document->window_length = length;
}

/* The bytes from start to end, which lie within the document and a few pieces of each other. */
static const char *bytes_at(struct document *document, uint64_t start, uint64_t end)
{
	if (!document->log)
		return (document->text ? document->text : "") + start;
	if (!document->window || start < document->window_start ||
	    end > document->window_start + document->window_length)
		fill_window(document, start > WINDOW_SIZE / 2 ? start - WINDOW_SIZE / 2 : 0);
	return document->window + (start - document->window_start);
}

struct raw_line document_line(struct document *document, uint64_t offset)
{
	offset = MIN(offset, document->size);
	uint64_t cut = roundup(offset + PIECE - SLACK, PIECE);
	size_t length = MIN(cut + SLACK, document->size) - offset;
	const char *bytes = bytes_at(document, offset, offset + length);
	const char *newline = memchr(bytes, '\n', length);

	if (newline) {
		length = newline + 1 - bytes;
	} else if (cut + SLACK <= document->size) {
		length = cut - offset;
		for (int i = 1; i < SLACK && (bytes[length] & 0xc0) == 0x80; i++)
			length++;
	}
	return (struct raw_line){.bytes = bytes, .length = length, .next = offset + length};
}

uint64_t document_previous(struct document *document, uint64_t offset)
{
	offset = MIN(offset, document->size);
	if (offset == 0)
		return 0;
	uint64_t start = offset > 4 * PIECE ? offset - 4 * PIECE : 0;
	const char *bytes = bytes_at(document, start, offset);
	const char *newline = memrchr(bytes, '\n', offset - 1 - start);

	if (newline)
		start += newline + 1 - bytes;
	/* Begun inside a long line, the first step still ends on a true cut. */
	for (uint64_t next; (next = document_line(document, start).next) < offset;)
		start = next;
	return start;
}

void document_render(struct document *document, uint64_t offset, struct line *line)
{
	static struct pattern *logged;
	struct raw_line raw = document_line(document, offset);
	uint64_t start = raw.next - raw.length;
	size_t before = MIN(start, (uint64_t)COLOUR_MEMORY);
	const char *bytes = bytes_at(document, start - before, raw.next);

	size_t indent =
		pattern_matches(pattern_builtin(&logged, LOGGED_LINE), bytes + before, raw.length)
			? 4
			: 0;

	line_emulate(line, bytes, before, bytes + before + indent, raw.length - indent);
}

uint64_t document_text(struct document *document, uint64_t offset, struct buffer *out)
{
	struct raw_line raw = document_line(document, offset);
	size_t length = raw.length - (raw.length && raw.bytes[raw.length - 1] == '\n');

	buffer_truncate(out, 0);
	escapes_strip(raw.bytes, length, out);
	return raw.next;
}
