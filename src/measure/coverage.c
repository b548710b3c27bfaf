#include "measure/coverage.h"

#include "base/json.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

struct coverage *coverages_find(const struct coverages *coverages, const char *test)
{
	for (size_t i = coverages->count; i-- > 0;) {
		struct coverage *coverage = coverages->items[i];

		if (test ? strlist_contains(&coverage->tests, test) : coverage->tests.count == 0)
			return coverage;
	}
	return NULL;
}

static void forget_functions(struct coverage *coverage)
{
	for (size_t i = 0; i < coverage->function_count; i++) {
		free(coverage->functions[i].name);
		free(coverage->functions[i].file);
	}
	free(coverage->functions);
	coverage->functions = NULL;
	coverage->function_count = 0;
}

static void coverage_free(struct coverage *coverage)
{
	forget_functions(coverage);
	profile_free(&coverage->profile);
	strlist_free(&coverage->tests);
	free(coverage->inputs);
	free(coverage);
}

static bool same_tests(const struct strlist *left, const struct strlist *right)
{
	for (size_t i = 0; left->count == right->count && i < left->count; i++)
		if (!text_equal(left->items[i], right->items[i]))
			return false;
	return left->count == right->count;
}

void coverages_outdate(struct coverages *coverages, const char *inputs, const struct strlist *tests)
{
	size_t kept = 0;

	for (size_t i = 0; i < coverages->count; i++) {
		struct coverage *coverage = coverages->items[i];

		if (text_equal(coverage->inputs, inputs) && !same_tests(&coverage->tests, tests))
			coverages->items[kept++] = coverage;
		else
			coverage_free(coverage);
	}
	coverages->count = kept;
}

struct coverage *coverages_add(struct coverages *coverages)
{
	return *ARRAY_PUSH(coverages->items, coverages->count) =
	               xcalloc(1, sizeof(struct coverage));
}

void coverages_free(struct coverages *coverages)
{
	for (size_t i = 0; i < coverages->count; i++)
		coverage_free(coverages->items[i]);
	free(coverages->items);
	*coverages = (struct coverages){0};
}

bool coverage_file_is_in(const char *name, const char *package)
{
	const char *rest = text_after(name, package);

	/* Go gives whole paths for a package that has no import path. */
	return *name == '/' || (rest && *rest == '/' && !strchr(rest + 1, '/'));
}

void coverage_count(struct coverage *coverage, const char *package)
{
	const struct profile *profile = &coverage->profile;

	coverage->all = profile_share(profile);
	coverage->own = (struct share){0};
	for (size_t i = 0; i < profile->count; i++)
		if (coverage_file_is_in(profile->files[i]->name, package))
			share_add(&coverage->own, profile_file_share(profile->files[i]));
}

void coverage_read_functions(struct coverage *coverage, const cJSON *functions)
{
	const cJSON *item;

	forget_functions(coverage);
	cJSON_ArrayForEach (item, functions)
		*ARRAY_PUSH(coverage->functions, coverage->function_count) =
			(struct exported_function){.name = xstrdup(json_text(item, "name")),
		                                   .file = xstrdup(json_text(item, "file")),
		                                   .line = json_int(item, "line"),
		                                   .reached = json_bool(item, "reached")};
}

struct share coverage_of_functions(const struct coverage *coverage)
{
	struct share share = {.total = coverage->function_count};

	for (size_t i = 0; i < coverage->function_count; i++)
		share.reached += coverage->functions[i].reached;
	return share;
}

void coverage_describe(const struct coverage *coverage, struct buffer *out)
{
	struct share functions = coverage_of_functions(coverage);

	if (coverage->all.total == 0) {
		buffer_puts(out, coverage->incomplete ? "not measured" : "no statements");
		return;
	}
	buffer_printf(out, "%s%.1f%% of statements", coverage->incomplete ? "at least " : "",
	              share_percent(coverage->all));
	if (coverage->own.total != coverage->all.total)
		buffer_puts(out, " in -coverpkg");
	if (coverage->own.total != coverage->all.total && coverage->own.total > 0)
		buffer_printf(out, ", %.1f%% of its own", share_percent(coverage->own));
	if (functions.total > 0)
		buffer_printf(out, ", %zu of %zu exported function%s", functions.reached,
		              functions.total, text_plural(functions.total));
}
