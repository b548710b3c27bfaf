#include "cache/clean.h"

#include "base/files.h"
#include "base/json.h"
#include "base/places.h"
#include "base/text.h"
#include "cache/store.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define DEFAULT_LIMIT ((uint64_t)4 << 30)
#define HOUR (60 * 60)

struct candidate {
	char *path;
	uint64_t size;
	time_t used;
	bool converted; /* it may hold the user's files */
};

struct survey {
	struct candidate *candidates;
	size_t count;
	uint64_t total;
};

static uint64_t size_of(const char *path)
{
	struct strlist names = {0};
	struct stat status;

	if (lstat(path, &status) != 0)
		return 0;
	uint64_t size = (uint64_t)status.st_blocks * 512;
	if (S_ISDIR(status.st_mode))
		folder_list(path, &names, NULL);
	for (size_t i = 0; i < names.count; i++) {
		char *inner = path_join(path, names.items[i]);

		size += size_of(inner);
		free(inner);
	}
	strlist_free(&names);
	return size;
}

static void survey_folder(struct survey *survey, const char *name)
{
	char *folder = place_in_cache(name);
	struct strlist names = {0};

	folder_list(folder, &names, NULL);
	for (size_t i = 0; i < names.count; i++) {
		struct candidate *candidate = ARRAY_PUSH(survey->candidates, survey->count);
		struct stat status;

		candidate->path = path_join(folder, names.items[i]);
		candidate->size = size_of(candidate->path);
		candidate->used = lstat(candidate->path, &status) == 0 ? status.st_mtime : 0;
		candidate->converted = text_equal(name, "converted");
		survey->total += candidate->size;
	}
	strlist_free(&names);
	free(folder);
}

/* The record stays while an edited file does, so that the edit is still known as one. */
static void clean_package_folder(const char *state_path)
{
	cJSON *state = json_read_file(state_path, NULL);
	const cJSON *files = json_member(state, "files"), *file;
	char *folder = path_parent(state_path);
	bool edited = false;

	cJSON_ArrayForEach (file, files) {
		char *path = path_join(folder, file->string ? file->string : "");
		struct digest digest;

		if (!strstr(path, "/../") && digest_file(path, &digest, NULL)) {
			if (text_equal(digest.hex, cJSON_GetStringValue(file)))
				unlink(path);
			else
				edited = true;
		}
		free(path);
	}
	if (!edited)
		unlink(state_path);
	free(folder);
	cJSON_Delete(state);
}

static void remove_empty_folders(const char *path)
{
	struct strlist names = {0};
	struct stat status;

	if (lstat(path, &status) != 0 || !S_ISDIR(status.st_mode))
		return;
	folder_list(path, &names, NULL);
	for (size_t i = 0; i < names.count; i++) {
		char *inner = path_join(path, names.items[i]);

		remove_empty_folders(inner);
		free(inner);
	}
	strlist_free(&names);
	rmdir(path);
}

static void clean_converted(const char *root, struct cleaning *cleaning)
{
	struct strlist names = {0};

	tree_list(root, &names);
	for (size_t i = 0; i < names.count; i++) {
		const char *name = names.items[i];
		char *path = path_join(root, name);

		if (text_equal(path_base(name), FOLDER_STATE_NAME))
			clean_package_folder(path);
		else if (text_starts_with(name, "lib/") &&
		         (text_ends_with(name, ".dll") || text_ends_with(name, ".pdb")))
			unlink(path);
		free(path);
	}
	for (size_t i = 0; i < names.count; i++) {
		char *path = path_join(root, names.items[i]);

		if (file_exists(path) && *path_base(path) != '.' &&
		    !strstr(names.items[i], "/bin/") && !strstr(names.items[i], "/obj/"))
			strlist_add(&cleaning->kept, path);
		free(path);
	}
	remove_empty_folders(root);
	strlist_free(&names);
}

static int oldest_first(const void *left, const void *right)
{
	time_t a = ((const struct candidate *)left)->used,
	       b = ((const struct candidate *)right)->used;

	return (a > b) - (a < b);
}

void cache_trim(uint64_t limit, int spared_seconds, struct cleaning *cleaning)
{
	char *cache = place_in_cache("");
	struct strlist areas = {0};
	struct survey survey = {0};

	store_sweep_scratch();
	folder_list(cache, &areas, NULL);
	for (size_t i = 0; i < areas.count; i++)
		if (!text_equal(areas.items[i], "tmp"))
			survey_folder(&survey, areas.items[i]);
	if (survey.count > 0)
		qsort(survey.candidates, survey.count, sizeof(*survey.candidates), oldest_first);
	for (size_t i = 0; i < survey.count; i++) {
		const struct candidate *candidate = &survey.candidates[i];

		if ((survey.total > limit || limit == 0) &&
		    (!spared_seconds || candidate->used < time(NULL) - spared_seconds)) {
			if (candidate->converted)
				clean_converted(candidate->path, cleaning);
			else
				tree_remove(candidate->path);
			uint64_t left = size_of(candidate->path);
			uint64_t freed = left < candidate->size ? candidate->size - left : 0;

			survey.total -= freed;
			cleaning->removed += freed;
		}
		free(candidate->path);
	}
	free(survey.candidates);
	strlist_free(&areas);
	free(cache);
}

void cache_clean(struct cleaning *cleaning)
{
	cache_trim(0, 0, cleaning);
}

void cache_trim_when_due(void)
{
	char *stamp = place_in_cache("trimmed");
	struct cleaning cleaning = {0};
	struct stat status;
	bool stamped = stat(stamp, &status) == 0;

	if ((!stamped || time(NULL) - status.st_mtime > 24 * HOUR) &&
	    file_write(stamp, "", 0, NULL) && stamped)
		cache_trim(DEFAULT_LIMIT, HOUR, &cleaning);
	strlist_free(&cleaning.kept);
	free(stamp);
}
