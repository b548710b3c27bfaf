#include "base/strlist.h"

#include "base/buffer.h"

#include <stdlib.h>
#include <string.h>

void strlist_add_owned(struct strlist *list, char *text)
{
	list->items = array_grow(list->items, list->count + 1, sizeof(char *));
	list->items[list->count++] = text;
}

void strlist_add(struct strlist *list, const char *text)
{
	strlist_add_owned(list, xstrdup(text));
}

void strlist_addf(struct strlist *list, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	strlist_add_owned(list, xvasprintf(format, arguments));
	va_end(arguments);
}

void strlist_add_all(struct strlist *list, ...)
{
	va_list arguments;

	va_start(arguments, list);
	for (const char *text; (text = va_arg(arguments, const char *));)
		strlist_add(list, text);
	va_end(arguments);
}

void strlist_extend(struct strlist *list, const struct strlist *more)
{
	for (size_t i = 0; i < more->count; i++)
		strlist_add(list, more->items[i]);
}

void strlist_split(struct strlist *list, const char *text, const char *separators)
{
	while (*(text += strspn(text, separators))) {
		size_t length = strcspn(text, separators);

		strlist_add_owned(list, xstrndup(text, length));
		text += length;
	}
}

bool strlist_contains(const struct strlist *list, const char *text)
{
	for (size_t i = 0; i < list->count; i++)
		if (strcmp(list->items[i], text) == 0)
			return true;
	return false;
}

static int compare_strings(const void *left, const void *right)
{
	return strcmp(*(char *const *)left, *(char *const *)right);
}

void strlist_sort_unique(struct strlist *list)
{
	size_t kept = 1;

	if (list->count == 0)
		return;
	qsort(list->items, list->count, sizeof(char *), compare_strings);
	for (size_t i = 1; i < list->count; i++) {
		if (strcmp(list->items[kept - 1], list->items[i]) == 0)
			free(list->items[i]);
		else
			list->items[kept++] = list->items[i];
	}
	list->count = kept;
	list->items[kept] = NULL;
}

char *strlist_join(const struct strlist *list, const char *separator)
{
	struct buffer joined = {0};

	for (size_t i = 0; i < list->count; i++) {
		if (i > 0)
			buffer_puts(&joined, separator);
		buffer_puts(&joined, list->items[i]);
	}
	return buffer_take(&joined);
}

void strlist_free(struct strlist *list)
{
	for (size_t i = 0; i < list->count; i++)
		free(list->items[i]);
	free(list->items);
	*list = (struct strlist){0};
}
