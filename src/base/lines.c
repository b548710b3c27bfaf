#include "base/lines.h"

#include <string.h>

static void deliver_pending(struct line_splitter *splitter)
{
	if (splitter->pending.length > 0)
		splitter->line(splitter->context, splitter->pending.data, splitter->pending.length);
	buffer_truncate(&splitter->pending, 0);
}

void lines_feed(struct line_splitter *splitter, const char *bytes, size_t length)
{
	while (length > 0) {
		const char *newline = memchr(bytes, '\n', length);
		size_t size = newline ? (size_t)(newline - bytes) + 1 : length;

		if (newline && splitter->pending.length == 0) {
			splitter->line(splitter->context, bytes, size);
		} else {
			buffer_append(&splitter->pending, bytes, size);
			if (newline || splitter->pending.length >= LINE_LIMIT)
				deliver_pending(splitter);
		}
		bytes += size;
		length -= size;
	}
}

void lines_finish(struct line_splitter *splitter)
{
	deliver_pending(splitter);
	buffer_free(&splitter->pending);
}
