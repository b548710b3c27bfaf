#include "weave/words.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

uint32_t *words_grow(struct words *list, size_t count)
{
	if (!list->items || list->count + count > list->capacity) {
		list->capacity = 2 * (list->count + count) + 4;
		list->items = xrealloc(list->items, list->capacity * sizeof(*list->items));
	}
	list->count += count;
	return list->items + list->count - count;
}

void words_append(struct words *list, const void *items, size_t count)
{
	if (count)
		memcpy(words_grow(list, count), items, count * sizeof(*list->items));
}

void words_fill(struct words *list, size_t count, uint32_t value)
{
	list->count = 0;
	uint32_t *items = words_grow(list, count);
	for (size_t i = 0; i < count; i++)
		items[i] = value;
}

void words_free(struct words *list)
{
	free(list->items);
	*list = (struct words){0};
}
