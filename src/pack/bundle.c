#include "pack/bundle.h"

#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define LONGEST_ID 100

static enum bundle_kind kind_of(const struct library *library)
{
	return !library->module                               ? BUNDLE_RUNTIME
	       : text_equal(library->module, STANDARD_MODULE) ? BUNDLE_STANDARD
	                                                      : BUNDLE_MODULE;
}

static bool is_word(char character)
{
	return isalnum((unsigned char)character) || character == '_';
}

/* NuGet takes words with one dot or hyphen between them. */
static char *id_of(enum bundle_kind kind, const char *origin)
{
	char *id = xasprintf("%s%s", kind == BUNDLE_STANDARD ? "Heddle.Std." : "", origin);

	for (char *c = id; *c; c++)
		if (!is_word(*c) && (c == id || !is_word(c[1]) || !strchr("./-", *c)))
			*c = '_';
		else if (*c == '/')
			*c = '.';
	return id;
}

static struct bundle *bundle_for(struct bundles *bundles, const struct library *library)
{
	enum bundle_kind kind = kind_of(library);
	const char *origin = kind == BUNDLE_RUNTIME                      ? library->assembly
	                     : kind == BUNDLE_MODULE && *library->module ? library->module
	                                                                 : library->path;

	for (size_t i = 0; i < bundles->count; i++)
		if (bundles->items[i]->kind == kind &&
		    text_equal(bundles->items[i]->origin, origin))
			return bundles->items[i];
	struct bundle *bundle = xmalloc(sizeof(*bundle));

	*bundle = (struct bundle){.kind = kind, .id = id_of(kind, origin), .origin = origin};
	return *ARRAY_PUSH(bundles->items, bundles->count) = bundle;
}

static void add_need(struct bundle *bundle, struct bundle *needed)
{
	for (size_t i = 0; i < bundle->need_count; i++)
		if (bundle->needs[i] == needed)
			return;
	if (needed != bundle)
		*ARRAY_PUSH(bundle->needs, bundle->need_count) = needed;
}

static struct bundle *take(struct bundles *bundles, const struct map *libraries, const char *path,
                           struct error *err)
{
	struct bundle *bundle = map_get(&bundles->by_library, path);
	const struct library *library = map_get(libraries, path);

	if (bundle)
		return bundle;
	if (!library) {
		error_set(err, "%s has no production assembly", *path ? path : "the runtime");
		return NULL;
	}
	bundle = bundle_for(bundles, library);
	*ARRAY_PUSH(bundle->libraries, bundle->library_count) = library;
	map_put(&bundles->by_library, path, bundle);
	for (size_t i = 0; i < library->imports.count; i++) {
		struct bundle *needed = take(bundles, libraries, library->imports.items[i], err);

		if (!needed)
			return NULL;
		add_need(bundle, needed);
	}
	return bundle;
}

static int compare_paths(const void *left, const void *right)
{
	return strcmp((*(const struct library *const *)left)->path,
	              (*(const struct library *const *)right)->path);
}

static int compare_ids(const void *left, const void *right)
{
	return strcasecmp((*(struct bundle *const *)left)->id,
	                  (*(struct bundle *const *)right)->id);
}

static void sort(void *pointers, size_t count, int (*compare)(const void *, const void *))
{
	if (count > 0)
		qsort(pointers, count, sizeof(void *), compare);
}

/* The bundles are sorted. */
static bool ids_are_usable(const struct bundles *bundles, struct error *err)
{
	for (size_t i = 0; i < bundles->count; i++) {
		const struct bundle *bundle = bundles->items[i];

		if (strlen(bundle->id) > LONGEST_ID)
			return error_set(err, "%s is too long for NuGet, which takes %d characters",
			                 bundle->origin, LONGEST_ID);
		if (i > 0 && compare_ids(&bundles->items[i - 1], &bundles->items[i]) == 0)
			return error_set(err, "%s and %s would both be the NuGet package %s",
			                 bundles->items[i - 1]->origin, bundle->origin, bundle->id);
	}
	return true;
}

static struct bundle *first_unplaced_need(const struct bundle *bundle, const struct map *placed)
{
	for (size_t i = 0; i < bundle->need_count; i++)
		if (!map_get(placed, bundle->needs[i]->id))
			return bundle->needs[i];
	return NULL;
}

static bool put_dependencies_first(struct bundles *bundles, struct error *err)
{
	struct map placed = {0};
	bool ok = true;

	for (size_t done = 0; ok && done < bundles->count; done++) {
		struct bundle *next = bundles->items[done], *need;

		/* A walk with more steps than there are bundles is going round. */
		for (size_t steps = 0;
		     (need = first_unplaced_need(next, &placed)) && steps < bundles->count; steps++)
			next = need;
		ok = !need || error_set(err,
		                        "the modules %s and %s depend on each other, which NuGet "
		                        "does not allow",
		                        next->origin, need->origin);
		for (size_t i = done; i < bundles->count; i++)
			if (bundles->items[i] == next)
				bundles->items[i] = bundles->items[done];
		bundles->items[done] = next;
		map_put(&placed, next->id, next);
	}
	map_free(&placed, NULL);
	return ok;
}

bool bundles_gather(struct bundles *bundles, const struct map *libraries,
                    const struct strlist *roots, struct error *err)
{
	for (size_t i = 0; i < roots->count; i++) {
		struct bundle *bundle = take(bundles, libraries, roots->items[i], err);

		if (!bundle)
			return false;
		bundle->asked = true;
	}
	sort((void *)bundles->items, bundles->count, compare_ids);
	for (size_t i = 0; i < bundles->count; i++) {
		struct bundle *bundle = bundles->items[i];

		sort((void *)bundle->libraries, bundle->library_count, compare_paths);
		sort((void *)bundle->needs, bundle->need_count, compare_ids);
	}
	return ids_are_usable(bundles, err) && put_dependencies_first(bundles, err);
}

void bundles_free(struct bundles *bundles)
{
	for (size_t i = 0; i < bundles->count; i++) {
		struct bundle *bundle = bundles->items[i];

		archive_free(&bundle->archive);
		free(bundle->version);
		free((void *)bundle->needs);
		free((void *)bundle->libraries);
		free(bundle->id);
		free(bundle);
	}
	free((void *)bundles->items);
	map_free(&bundles->by_library, NULL);
}
