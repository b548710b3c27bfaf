/* A growing byte string. Zero is an empty buffer; data is NUL-terminated once it is not NULL. */
#ifndef HEDDLE_BASE_BUFFER_H
#define HEDDLE_BASE_BUFFER_H

#include "base/memory.h"

struct buffer {
	char *data;
	size_t length;
	size_t capacity;
};

void buffer_append(struct buffer *buffer, const void *bytes, size_t length);
void buffer_puts(struct buffer *buffer, const char *text);
void buffer_putc(struct buffer *buffer, char byte);
PRINTF_LIKE(2) void buffer_printf(struct buffer *buffer, const char *format, ...);
void buffer_truncate(struct buffer *buffer, size_t length);
NEVER_NULL const char *buffer_text(const struct buffer *buffer);
/* Hands the text to the caller, who frees it, and leaves the buffer empty. */
NEVER_NULL char *buffer_take(struct buffer *buffer);
void buffer_free(struct buffer *buffer);

#endif
