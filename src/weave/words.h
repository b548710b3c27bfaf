/* A list of 32-bit words that keeps its memory when emptied. Zero is empty. */
#ifndef HEDDLE_WEAVE_WORDS_H
#define HEDDLE_WEAVE_WORDS_H

#include <stddef.h>
#include <stdint.h>

struct words {
	uint32_t *items;
	size_t count;
	size_t capacity;
};

/* Adds count words with no particular values. The result is good until the list next grows. */
uint32_t *words_grow(struct words *list, size_t count);
void words_append(struct words *list, const void *items, size_t count);
/* Replaces the contents. */
void words_fill(struct words *list, size_t count, uint32_t value);
void words_free(struct words *list);

static inline void words_add(struct words *list, uint32_t word)
{
	if (list->count < list->capacity)
		list->items[list->count++] = word;
	else
		*words_grow(list, 1) = word;
}

#endif
