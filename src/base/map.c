#include "base/map.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static struct map_entry *find_entry(const struct map *map, const char *key)
{
	size_t mask = map->capacity - 1, i = text_hash(key, strlen(key)) & mask;

	while (map->entries[i].key && strcmp(map->entries[i].key, key) != 0)
		i = (i + 1) & mask;
	return &map->entries[i];
}

static void grow(struct map *map)
{
	struct map old = *map;

	map->capacity = old.capacity ? old.capacity * 2 : 16;
	map->entries = xcalloc(map->capacity, sizeof(*map->entries));
	for (size_t i = 0; i < old.capacity; i++)
		if (old.entries[i].key)
			*find_entry(map, old.entries[i].key) = old.entries[i];
	free(old.entries);
}

void *map_get(const struct map *map, const char *key)
{
	return map->capacity ? find_entry(map, key)->value : NULL;
}

void map_put(struct map *map, const char *key, void *value)
{
	if (map->count * 2 >= map->capacity)
		grow(map);
	struct map_entry *entry = find_entry(map, key);
	if (!entry->key) {
		entry->key = xstrdup(key);
		map->count++;
	}
	entry->value = value;
}

void map_free(struct map *map, void (*free_value)(void *))
{
	for (size_t i = 0; i < map->capacity; i++) {
		if (map->entries[i].value && free_value)
			free_value(map->entries[i].value);
		free(map->entries[i].key);
	}
	free(map->entries);
	*map = (struct map){0};
}
