#include "model/log.h"

#include "base/files.h"
#include "base/places.h"
#include "platform/platform.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
	CHUNK_SIZE = 64 * 1024,
	SMALL_LOG = 2048,
	LARGEST_SPAN = 1 << 30,
};

struct span {
	uint64_t offset;
	uint32_t length;
	uint32_t room; /* reserved after length */
	uint32_t next;
};

struct log_store {
	int fd; /* -1 until the first flush, so that a quiet run makes no file */
	uint64_t end;
	struct span *spans; /* index 0 means none */
	size_t span_count;
	uint32_t free_spans;
	struct buffer unwritten;
	uint64_t unwritten_offset;
	struct error failure;
};

struct log_store *log_store_new(void)
{
	struct log_store *store = xcalloc(1, sizeof(*store));

	store->fd = -1;
	ARRAY_PUSH(store->spans, store->span_count)->next = 0;
	return store;
}

void log_store_free(struct log_store *store)
{
	if (store->fd >= 0)
		close(store->fd);
	buffer_free(&store->unwritten);
	error_clear(&store->failure);
	free(store->spans);
	free(store);
}

const char *log_store_failure(const struct log_store *store)
{
	return store->failure.message;
}

static bool open_file(struct log_store *store)
{
	char *folder = place_in_cache("tmp"), *path = path_join(folder, "logs-XXXXXX");

	if (folder_make(folder, &store->failure)) {
		store->fd = mkostemp(path, O_CLOEXEC);
		if (store->fd < 0)
			error_errno(&store->failure, "cannot keep logs in %s", folder);
		else
			unlink(path);
	}
	free(path);
	free(folder);
	return store->fd >= 0;
}

static void flush(struct log_store *store)
{
	size_t done = 0;

	while (done < store->unwritten.length && (store->fd >= 0 || open_file(store))) {
		ssize_t written = pwrite(store->fd, store->unwritten.data + done,
		                         store->unwritten.length - done,
		                         (off_t)(store->unwritten_offset + done));

		if (written <= 0) {
			error_errno(&store->failure, "cannot keep logs in the cache folder");
			break;
		}
		done += written;
	}
	buffer_truncate(&store->unwritten, 0);
}

static void write_at(struct log_store *store, uint64_t offset, const char *bytes, size_t length)
{
	if (offset != store->unwritten_offset + store->unwritten.length ||
	    store->unwritten.length >= CHUNK_SIZE) {
		flush(store);
		store->unwritten_offset = offset;
	}
	buffer_append(&store->unwritten, bytes, length);
}

static void read_at(struct log_store *store, uint64_t offset, char *out, size_t length)
{
	uint64_t start = store->unwritten_offset, end = start + store->unwritten.length;

	if (offset >= start && offset + length <= end) {
		memcpy(out, store->unwritten.data + (offset - start), length);
		return;
	}
	if (offset < end && offset + length > start)
		flush(store);
	if (pread(store->fd, out, length, (off_t)offset) != (ssize_t)length)
		memset(out, '?', length); /* log_store_failure says why */
}

/* A large log reserves as much again, so that interleaved logs need only a few spans each. */
static struct span *add_span(struct log_store *store, struct log *log, size_t wanted)
{
	uint64_t size = log_size(store, log);
	uint64_t room = size > SMALL_LOG && size > wanted ? size : wanted;
	uint32_t index = store->free_spans;

	if (index) {
		store->free_spans = store->spans[index].next;
	} else {
		index = store->span_count;
		ARRAY_PUSH(store->spans, store->span_count)->next = 0;
	}
	struct span *span = &store->spans[index];
	*span = (struct span){.offset = store->end,
	                      .room = room < LARGEST_SPAN ? room : LARGEST_SPAN};
	store->end += span->room;
	if (log->last_span)
		store->spans[log->last_span].next = index;
	else
		log->first_span = index;
	log->last_span = index;
	return span;
}

static struct span *span_with_room(struct log_store *store, struct log *log, size_t wanted)
{
	struct span *last = &store->spans[log->last_span];

	if (last->room > 0)
		return last;
	if (!log->last_span || last->offset + last->length != store->end ||
	    last->length + wanted > LARGEST_SPAN)
		return add_span(store, log, wanted);
	last->room = wanted;
	store->end += wanted;
	return last;
}

void log_append(struct log_store *store, struct log *log, const char *bytes, size_t length)
{
	while (length > 0) {
		struct span *span = span_with_room(store, log, length);
		size_t size = length < span->room ? length : span->room;

		write_at(store, span->offset + span->length, bytes, size);
		span->length += size;
		span->room -= size;
		bytes += size;
		length -= size;
	}
}

void log_puts(struct log_store *store, struct log *log, const char *text)
{
	log_append(store, log, text, strlen(text));
}

void log_clear(struct log_store *store, struct log *log)
{
	if (!log->first_span)
		return;
	for (uint32_t i = log->first_span; i; i = store->spans[i].next)
		if (store->spans[i].length >= CHUNK_SIZE)
			platform_discard(store->fd, store->spans[i].offset, store->spans[i].length);
	store->spans[log->last_span].next = store->free_spans;
	store->free_spans = log->first_span;
	*log = (struct log){0};
}

uint64_t log_size(const struct log_store *store, const struct log *log)
{
	uint64_t size = 0;

	for (uint32_t i = log->first_span; i; i = store->spans[i].next)
		size += store->spans[i].length;
	return size;
}

size_t log_read(struct log_store *store, const struct log *log, uint64_t offset, char *out,
                size_t size)
{
	size_t done = 0;

	for (uint32_t i = log->first_span; i && done < size; i = store->spans[i].next) {
		const struct span *span = &store->spans[i];

		if (offset >= span->length) {
			offset -= span->length;
			continue;
		}
		size_t length = span->length - offset;
		if (length > size - done)
			length = size - done;
		read_at(store, span->offset + offset, out + done, length);
		done += length;
		offset = 0;
	}
	return done;
}

static void append_range(struct log_store *store, const struct log *log, uint64_t offset,
                         uint64_t end, struct buffer *out)
{
	char chunk[CHUNK_SIZE];

	while (offset < end) {
		size_t length =
			log_read(store, log, offset, chunk,
		                 end - offset < sizeof(chunk) ? end - offset : sizeof(chunk));

		buffer_append(out, chunk, length);
		offset += length;
	}
}

void log_excerpt(struct log_store *store, const struct log *log, size_t limit, struct buffer *out)
{
	uint64_t size = log_size(store, log), half = limit / 2;

	if (size <= limit) {
		append_range(store, log, 0, size, out);
		return;
	}
	append_range(store, log, 0, half, out);
	buffer_printf(out, "\n[heddle: %" PRIu64 " bytes left out]\n", size - 2 * half);
	append_range(store, log, size - half, size, out);
}

bool log_contains(struct log_store *store, const struct log *log, const char *text)
{
	size_t length = strlen(text), window = CHUNK_SIZE + length, size;
	char *chunk = xmalloc(window);
	bool found = false;

	for (uint64_t offset = 0; !found && (size = log_read(store, log, offset, chunk, window));
	     offset += CHUNK_SIZE)
		found = memmem(chunk, size, text, length) != NULL;
	free(chunk);
	return found;
}
