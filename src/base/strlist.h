/* A list that owns its strings. Zero is empty; once not NULL, items ends with NULL like argv. */
#ifndef HEDDLE_BASE_STRLIST_H
#define HEDDLE_BASE_STRLIST_H

#include "base/memory.h"

#include <stdbool.h>

struct strlist {
	char **items;
	size_t count;
};

void strlist_add(struct strlist *list, const char *text);
void strlist_add_owned(struct strlist *list, char *text);
PRINTF_LIKE(2) void strlist_addf(struct strlist *list, const char *format, ...);
/* Adds each argument up to a NULL. */
__attribute__((sentinel)) void strlist_add_all(struct strlist *list, ...);
void strlist_extend(struct strlist *list, const struct strlist *more);
/* Adds the non-empty pieces of text between any of the separator bytes. */
void strlist_split(struct strlist *list, const char *text, const char *separators);
bool strlist_contains(const struct strlist *list, const char *text);
void strlist_sort_unique(struct strlist *list);
/* The caller frees the result. */
char *strlist_join(const struct strlist *list, const char *separator);
void strlist_free(struct strlist *list);

#endif
