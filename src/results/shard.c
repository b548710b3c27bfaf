#include "results/shard.h"

#include <stdlib.h>
#include <string.h>

#define MOST_SHARDS 10000
/* Results do not time the build, which every package has. */
#define BUILD_MS 1000

struct load {
	const char *path;
	int64_t ms; /* -1 when unknown */
};

bool shard_parse(const char *text, int *shard, int *count)
{
	char *end;
	long index = strtol(text, &end, 10);

	if (*end != '/')
		return false;
	long total = strtol(end + 1, &end, 10);
	if (*end || index < 1 || index > total || total > MOST_SHARDS)
		return false;
	*shard = (int)index;
	*count = (int)total;
	return true;
}

static int64_t earlier_ms(const struct model *timings, const char *path)
{
	const struct package *package = timings ? model_find(timings, path) : NULL;
	double seconds =
		package ? package->sides[SIDE_GO].elapsed + package->sides[SIDE_CS].elapsed : -1;

	return seconds >= 0 && seconds < 1e9 ? (int64_t)(seconds * 1000) : -1;
}

/* A package with no earlier time is taken to be an average one. */
static struct load *weigh(const struct model *discovered, const struct model *timings)
{
	struct load *loads = xcalloc(discovered->package_count, sizeof(*loads));
	int64_t sum = 0, known = 0;

	for (size_t i = 0; i < discovered->package_count; i++) {
		const char *path = discovered->packages[i]->path;

		loads[i] = (struct load){path, earlier_ms(timings, path)};
		sum += loads[i].ms >= 0 ? loads[i].ms : 0;
		known += loads[i].ms >= 0;
	}
	for (size_t i = 0; i < discovered->package_count; i++)
		loads[i].ms = BUILD_MS + (loads[i].ms >= 0 ? loads[i].ms : known ? sum / known : 0);
	return loads;
}

static int heaviest_first(const void *left, const void *right)
{
	const struct load *a = left, *b = right;

	return a->ms != b->ms ? (a->ms > b->ms ? -1 : 1) : strcmp(a->path, b->path);
}

struct digest shard_select(const struct model *discovered, const struct model *timings, int shard,
                           int count, struct strlist *paths)
{
	struct load *loads = weigh(discovered, timings);
	int64_t *totals = xcalloc(count, sizeof(*totals));
	struct hasher hasher;

	hasher_start(&hasher);
	qsort(loads, discovered->package_count, sizeof(*loads), heaviest_first);
	for (size_t i = 0; i < discovered->package_count; i++) {
		int lightest = 0;

		for (int other = 1; other < count; other++)
			if (totals[other] < totals[lightest])
				lightest = other;
		totals[lightest] += loads[i].ms;
		if (lightest + 1 == shard)
			strlist_add(paths, loads[i].path);
		char *entry = xasprintf("%d %s", lightest, loads[i].path);
		hasher_add(&hasher, entry);
		free(entry);
	}
	strlist_sort_unique(paths);
	free(totals);
	free(loads);
	return hasher_finish(&hasher);
}
