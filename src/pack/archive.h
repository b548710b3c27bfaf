/* The files of a zip archive, in memory. Zero is empty. */
#ifndef HEDDLE_PACK_ARCHIVE_H
#define HEDDLE_PACK_ARCHIVE_H

#include "base/buffer.h"
#include "base/error.h"

struct archive {
	struct archived {
		char *name;
		struct buffer bytes;
	} * files;
	size_t count;
};

/* NULL when there is no such file. */
const struct buffer *archive_find(const struct archive *archive, const char *name);
/* The file's bytes, emptied, for the caller to fill before the next call. */
struct buffer *archive_put(struct archive *archive, const char *name);
bool archive_read(struct archive *archive, const char *path, struct error *err);
/* Replaces path atomically. The same files in the same order give the same bytes. */
bool archive_write(const struct archive *archive, const char *path, struct error *err);
void archive_free(struct archive *archive);

#endif
