/* Allocation that cannot fail, growing arrays, and arenas. */
#ifndef HEDDLE_BASE_MEMORY_H
#define HEDDLE_BASE_MEMORY_H

#include <stdarg.h>
#include <stddef.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define NEVER_NULL __attribute__((returns_nonnull))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define CONTAINER_OF(pointer, type, member) ((type *)((char *)(pointer)-offsetof(type, member)))

/* Running out of memory aborts, so a SIGABRT handler can restore the terminal. */
NEVER_NULL void *xmalloc(size_t size);
NEVER_NULL void *xcalloc(size_t count, size_t size);
NEVER_NULL void *xrealloc(void *memory, size_t size);
NEVER_NULL char *xstrndup(const char *text, size_t length);
NEVER_NULL PRINTF_LIKE(1) char *xasprintf(const char *format, ...);
NEVER_NULL char *xvasprintf(const char *format, va_list arguments);
/* NULL gives NULL. */
char *xstrdup(const char *text);
/* Frees *slot and stores a copy of text, which may be NULL. */
void replace_string(char **slot, const char *text);

/* Makes room for element `count` of an array that only this function has sized, and zeroes it. */
NEVER_NULL void *array_grow(void *items, size_t count, size_t item_size);
/* Appends a zeroed element and yields a pointer to it. */
#define ARRAY_PUSH(items, count)                                                                   \
	((items) = array_grow(items, count, sizeof(*(items))), &(items)[(count)++])

/* Memory that is freed all at once. Zero is an empty arena. */
struct arena {
	struct arena_block *blocks;
	char *next;
	size_t left;
};

NEVER_NULL void *arena_alloc(struct arena *arena, size_t size); /* zeroed, aligned to 8 */
NEVER_NULL char *arena_strndup(struct arena *arena, const char *text, size_t length);
void arena_free(struct arena *arena);

#endif
