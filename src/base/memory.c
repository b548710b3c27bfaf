#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
	ARENA_BLOCK_SIZE = 64 * 1024
};

struct arena_block {
	struct arena_block *previous;
	char bytes[];
};

static void *checked(void *memory)
{
	if (!memory) {
		fputs("heddle: out of memory\n", stderr);
		abort();
	}
	return memory;
}

void *xmalloc(size_t size)
{
	return checked(malloc(size ? size : 1));
}

void *xcalloc(size_t count, size_t size)
{
	return checked(calloc(count ? count : 1, size ? size : 1));
}

void *xrealloc(void *memory, size_t size)
{
	return checked(realloc(memory, size ? size : 1));
}

char *xstrdup(const char *text)
{
	return text ? checked(strdup(text)) : NULL;
}

char *xstrndup(const char *text, size_t length)
{
	return checked(strndup(text, length));
}

char *xvasprintf(const char *format, va_list arguments)
{
	char *text;

	return checked(vasprintf(&text, format, arguments) < 0 ? NULL : text);
}

char *xasprintf(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	char *text = xvasprintf(format, arguments);
	va_end(arguments);
	return text;
}

void replace_string(char **slot, const char *text)
{
	char *copy = xstrdup(text);

	free(*slot);
	*slot = copy;
}

void *array_grow(void *items, size_t count, size_t item_size)
{
	/* The capacity is the next power of two, so it needs no field of its own. */
	if ((count & (count - 1)) == 0)
		items = xrealloc(items, (count ? count * 2 : 1) * item_size);
	memset((char *)items + count * item_size, 0, item_size);
	return items;
}

void *arena_alloc(struct arena *arena, size_t size)
{
	size = (size + 7) & ~(size_t)7;
	if (size > arena->left || !arena->next) {
		size_t room = size > ARENA_BLOCK_SIZE ? size : ARENA_BLOCK_SIZE;
		struct arena_block *block = xcalloc(1, sizeof(*block) + room);

		block->previous = arena->blocks;
		*arena = (struct arena){.blocks = block, .next = block->bytes, .left = room};
	}
	void *memory = arena->next;
	arena->next += size;
	arena->left -= size;
	return memory;
}

char *arena_strndup(struct arena *arena, const char *text, size_t length)
{
	return memcpy(arena_alloc(arena, length + 1), text, length);
}

void arena_free(struct arena *arena)
{
	while (arena->blocks) {
		struct arena_block *previous = arena->blocks->previous;

		free(arena->blocks);
		arena->blocks = previous;
	}
	*arena = (struct arena){0};
}
