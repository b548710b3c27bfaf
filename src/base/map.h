/* A hash table from strings to pointers. It copies keys and does not own values. Zero is empty. */
#ifndef HEDDLE_BASE_MAP_H
#define HEDDLE_BASE_MAP_H

#include <stddef.h>

struct map {
	struct map_entry {
		char *key; /* NULL in an unused entry */
		void *value;
	} * entries;
	size_t count;
	size_t capacity;
};

void *map_get(const struct map *map, const char *key);
void map_put(struct map *map, const char *key, void *value);
/* free_value may be NULL. */
void map_free(struct map *map, void (*free_value)(void *));

#endif
