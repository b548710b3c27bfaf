/* Log text lives in one unlinked file. A log is a chain of places in it. */
#ifndef HEDDLE_MODEL_LOG_H
#define HEDDLE_MODEL_LOG_H

#include "base/buffer.h"
#include "base/error.h"

#include <stdint.h>

/* Zero is an empty log. */
struct log {
	uint32_t first_span;
	uint32_t last_span;
};

struct log_store;

struct log_store *log_store_new(void);
void log_store_free(struct log_store *store);
/* Why text was lost, such as a full disk, or NULL. */
const char *log_store_failure(const struct log_store *store);

void log_append(struct log_store *store, struct log *log, const char *bytes, size_t length);
void log_puts(struct log_store *store, struct log *log, const char *text);
/* Empties the log and gives its room back. */
void log_clear(struct log_store *store, struct log *log);

uint64_t log_size(const struct log_store *store, const struct log *log);
/* Copies up to size bytes from offset in the log, and returns how many. */
size_t log_read(struct log_store *store, const struct log *log, uint64_t offset, char *out,
                size_t size);
/* Appends the log to out. One longer than limit loses its middle, and says so there. */
void log_excerpt(struct log_store *store, const struct log *log, size_t limit, struct buffer *out);
bool log_contains(struct log_store *store, const struct log *log, const char *text);

#endif
