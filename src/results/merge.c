#include "results/merge.h"

#include "base/json.h"
#include "base/text.h"
#include "model/selection.h"
#include "model/status.h"
#include "results/results.h"
#include "results/shard.h"

#include <stdlib.h>
#include <string.h>

const char *merge_source(const struct merge *merge, const struct package *package)
{
	return map_get(&merge->sources, package->path);
}

/* Of two results for one package the worse is shown, so that the order of files hides nothing. */
static bool merge_package(struct merge *merge, char *name, const cJSON *object, struct error *err)
{
	const char *path = json_text(object, "package");
	const char *source = map_get(&merge->sources, path);
	struct package *known = model_find(merge->model, path);

	if (source)
		strlist_addf(&merge->model->problems, "%s is both in %s and in %s", path, source,
		             name);
	else
		map_put(&merge->sources, path, name);
	if (known && (source || known->status != STATUS_NONE)) {
		if (!status_is_good(known->status))
			return true;
		results_forget_tests(known);
	}
	return results_read_package(merge->model, object, err);
}

bool merge_results(struct merge *merge, const char *name, const cJSON *results, struct error *err)
{
	const cJSON *packages = json_member(results, "packages"), *package;

	if (!results_read_header(merge->model, results, err))
		return false;
	struct merged_file *file = ARRAY_PUSH(merge->files, merge->file_count);
	file->name = xstrdup(name);
	file->environment = cJSON_Duplicate(json_member(results, "environment"), true);

	const char *shard = json_string(file->environment, SHARD_KEY);
	if (shard && !shard_parse(shard, &file->shard, &file->shard_count))
		return error_set(err, "\"%s\" is not a shard such as 1/3", shard);
	cJSON_ArrayForEach (package, packages)
		if (!merge_package(merge, file->name, package, err))
			return false;
	return true;
}

static bool agree(const struct merged_file *a, const struct merged_file *b, const char *key)
{
	return text_equal(json_string(a->environment, key), json_string(b->environment, key));
}

static void compare_shards(struct merge *merge, const struct merged_file *a,
                           const struct merged_file *b)
{
	static const char *const platform[] = {"go_version", "goos", "goarch"};
	struct strlist *problems = &merge->model->problems;

	for (size_t i = 0; i < COUNT_OF(platform); i++) {
		if (agree(a, b, platform[i]))
			continue;
		strlist_addf(problems, "%s has %s %s, but %s has %s", a->name, platform[i],
		             json_text(a->environment, platform[i]), b->name,
		             json_text(b->environment, platform[i]));
		return;
	}
	if (a->shard_count != b->shard_count)
		strlist_addf(problems, "%s is one of %d shards, but %s is one of %d", a->name,
		             a->shard_count, b->name, b->shard_count);
	else if (!agree(a, b, SHARD_INPUTS_KEY))
		strlist_addf(problems, "%s and %s come from different sources or options", a->name,
		             b->name);
	else if (!agree(a, b, SHARD_PLAN_KEY))
		strlist_addf(problems,
		             "%s and %s split the packages differently: their --timings differ",
		             a->name, b->name);
}

/* A shard that converted nothing names no converter. */
static void check_converters(struct merge *merge)
{
	const struct merged_file *first = NULL;

	for (size_t i = 0; i < merge->file_count; i++) {
		const struct merged_file *file = &merge->files[i];

		if (!file->shard || !json_string(file->environment, "converter"))
			continue;
		if (!first)
			first = file;
		if (!agree(first, file, "converter"))
			strlist_addf(&merge->model->problems,
			             "%s and %s come from different converters", first->name,
			             file->name);
	}
}

static void check_shards(struct merge *merge, const struct merged_file *first)
{
	const char **names = xcalloc(first->shard_count + 1, sizeof(*names));
	struct strlist *problems = &merge->model->problems;

	for (const struct merged_file *file = first; file < merge->files + merge->file_count;
	     file++) {
		if (file->shard)
			compare_shards(merge, first, file);
		if (file->shard_count != first->shard_count)
			continue;
		if (names[file->shard])
			strlist_addf(problems, "%s and %s are both shard %d/%d", names[file->shard],
			             file->name, file->shard, file->shard_count);
		names[file->shard] = file->name;
	}
	for (int shard = 1; shard <= first->shard_count; shard++)
		if (!names[shard])
			strlist_addf(problems, "shard %d/%d is missing", shard, first->shard_count);
	free(names);
}

static bool has_match(const struct package *package, const struct filter *filter)
{
	for (size_t i = 0; i < package->test_count; i++) {
		const struct test *test = package->tests[i];
		bool ran = test->results[SIDE_GO].verdict || test->results[SIDE_CS].verdict;

		if (ran && (test->kind == KIND_BENCHMARK || filter_is_met_by(filter, test->name)))
			return true;
	}
	/* A package that broke may have held the match. */
	return !status_is_good(package->status);
}

void check_filter_matched(struct model *model)
{
	const char *run = model_environment(model, "run"), *skip = model_environment(model, "skip");
	struct filter *filter = filter_new(run && *run ? run : NULL);
	bool matched = !filter && !(skip && *skip);

	for (size_t i = 0; i < model->package_count && !matched; i++)
		matched = has_match(model->packages[i], filter);
	if (!matched && model->problems.count == 0)
		strlist_add(&model->problems, FAULT_NO_MATCH);
	filter_free(filter);
}

static void forget_environment(struct model *model, const char *prefix)
{
	size_t kept = 0;

	for (size_t i = 0; i < model->environment_count; i++) {
		struct attribute entry = model->environment[i];

		if (text_starts_with(entry.key, prefix)) {
			free(entry.key);
			free(entry.value);
		} else {
			model->environment[kept++] = entry;
		}
	}
	model->environment_count = kept;
}

static int compare_paths(const void *left, const void *right)
{
	return strcmp((*(struct package *const *)left)->path,
	              (*(struct package *const *)right)->path);
}

void merge_finish(struct merge *merge)
{
	struct model *model = merge->model;
	size_t first = 0;

	while (first < merge->file_count && !merge->files[first].shard)
		first++;
	if (first < merge->file_count) {
		check_shards(merge, &merge->files[first]);
		check_converters(merge);
		check_filter_matched(model);
		forget_environment(model,
		                   SHARD_KEY); /* the merged results are no shard themselves */
	}
	/* --resume would take every package to have run under the last file's options. */
	for (size_t i = 1; i < merge->file_count; i++)
		if (!agree(&merge->files[0], &merge->files[i], OPTIONS_DIGEST_KEY))
			forget_environment(model, OPTIONS_DIGEST_KEY);
	if (merge->file_count > 1 && model->package_count > 0) {
		qsort(model->packages, model->package_count, sizeof(*model->packages),
		      compare_paths);
		model->shape_changes++;
	}
	for (size_t i = 0; i < merge->file_count; i++) {
		free(merge->files[i].name);
		cJSON_Delete(merge->files[i].environment);
	}
	free(merge->files);
	map_free(&merge->sources, NULL);
}
