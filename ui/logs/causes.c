#include "ui/logs/causes.h"

#include "logs/diff.h"
#include "logs/failure.h"

#include <stdlib.h>
#include <string.h>

#define VALUE "\"(?:[^\"\\\\]|\\\\.)*\"|\\b0x[0-9a-fA-F]+|(?<![A-Za-z\\d])-?\\d[\\d.]*"
#define TELLING_WORD "\\b(?!got|want|expected|actual|have|but|message|fail|with)[A-Za-z]\\w{2,}"

enum {
	FEWEST_TELLING_WORDS = 2
};

/* Appends the message without the values in it. */
static void append_shape(struct buffer *key, const char *message)
{
	static struct pattern *value;
	struct buffer masked = {0};

	diff_mask_incidentals(message, &masked);
	pattern_mask(pattern_builtin(&value, VALUE), buffer_text(&masked), key);
	buffer_free(&masked);
}

static bool is_telling(const struct buffer *shape)
{
	static struct pattern *word;
	struct range match = {0};
	int words = 0;

	while (pattern_next(pattern_builtin(&word, TELLING_WORD), shape->data, shape->length,
	                    &match))
		words++;
	return words >= FEWEST_TELLING_WORDS;
}

/* "got 1, want 2" says too little to join unrelated tests, so it joins only one test's subtests. */
static char *key_of(struct item item, const char *message)
{
	struct buffer key = {0};
	const char *name = item.test ? item.test->name : "";

	append_shape(&key, message);
	if (!is_telling(&key))
		buffer_printf(&key, "\n%s %.*s", item.node->path, (int)strcspn(name, "/"), name);
	buffer_printf(&key, "\n%d %d", item_side_at_fault(item), item_standing(item).symbol);
	return buffer_take(&key);
}

/* NULL when the failure has no line of its own here. */
static char *site_key_of(struct item item)
{
	struct location site;

	if (!failure_site(item_package(item), item.test, &site))
		return NULL;
	char *key = xasprintf("\n%s:%d\n%d %d", site.file, site.line, item_side_at_fault(item),
	                      item_standing(item).symbol);

	free(site.file);
	return key;
}

static void add_failure(struct causes *causes, struct map *by_key, struct item item)
{
	if (!item_is_culprit(item))
		return;
	char *message = failure_message(item_package(item), item.test),
	     *key = key_of(item, message), *site = site_key_of(item);
	struct cause *cause = site ? map_get(by_key, site) : NULL;

	if (!cause)
		cause = map_get(by_key, key);
	if (!cause) {
		cause = xcalloc(1, sizeof(*cause));
		*cause = (struct cause){.key = xstrdup(key), .message = xstrdup(message)};
		*ARRAY_PUSH(causes->items, causes->count) = cause;
	}
	if (!map_get(by_key, key))
		map_put(by_key, key, cause);
	if (site)
		map_put(by_key, site, cause);
	free(site);
	struct items *members = &cause->members;
	cause->packages += !members->count || members->items[members->count - 1].node != item.node;
	*ARRAY_PUSH(members->items, members->count) = item;
	free(message);
	free(key);
}

static int compare_causes(const void *left_pointer, const void *right_pointer)
{
	const struct cause *left = *(struct cause *const *)left_pointer;
	const struct cause *right = *(struct cause *const *)right_pointer;

	if (left->members.count != right->members.count)
		return left->members.count > right->members.count ? -1 : 1;
	return strcmp(left->key, right->key);
}

void causes_collect(struct causes *causes, const struct model *model)
{
	struct map by_key = {0};

	for (size_t i = 0; i < model->package_count; i++) {
		const struct package *package = model->packages[i];

		add_failure(causes, &by_key, item_of_package(package));
		for (size_t j = 0; j < package->test_count; j++)
			add_failure(causes, &by_key, item_of_test(package->tests[j]));
	}
	if (causes->count)
		qsort(causes->items, causes->count, sizeof(*causes->items), compare_causes);
	map_free(&by_key, NULL);
}

void causes_free(struct causes *causes)
{
	for (size_t i = 0; i < causes->count; i++) {
		free(causes->items[i]->members.items);
		free(causes->items[i]->message);
		free(causes->items[i]->key);
		free(causes->items[i]);
	}
	free(causes->items);
	*causes = (struct causes){0};
}
