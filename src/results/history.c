#include "results/history.h"

#include "base/digest.h"
#include "base/files.h"
#include "base/json.h"
#include "base/places.h"
#include "model/status.h"
#include "model/waiver.h"
#include "results/results.h"

#include <stdlib.h>
#include <sys/stat.h>

static char *history_path(const struct package *package)
{
	struct hasher hasher;

	hasher_start(&hasher);
	hasher_add(&hasher, package->path);
	hasher_add(&hasher, package->dir);
	if (package->log_ops->is_foreign) /* one converter's results say nothing about another */
		hasher_add(&hasher, package->converted_dir);
	char *name = xasprintf("history/%.32s.json", hasher_finish(&hasher).hex);
	char *path = place_in_state(name);

	free(name);
	return path;
}

void history_save(const struct package *package)
{
	char *path = history_path(package), *folder = path_parent(path);

	/* Logs may hold secrets. */
	if (folder_make(folder, NULL) && chmod(folder, 0700) == 0)
		results_write_package(package, path, NULL);
	free(folder);
	free(path);
}

/* True when the side had a result. */
static bool drop_side(cJSON *saved, enum side side)
{
	cJSON *tests = json_member(saved, "tests"), *test;
	bool had = json_member(saved, side_name(side)) != NULL;

	cJSON_DeleteItemFromObjectCaseSensitive(saved, side_name(side));
	cJSON_ArrayForEach (test, tests)
		cJSON_DeleteItemFromObjectCaseSensitive(test, side_name(side));
	return had;
}

bool history_restore(struct package *package, unsigned sides)
{
	char *path = history_path(package);
	cJSON *results = json_read_file(path, NULL);
	cJSON *saved = cJSON_GetArrayItem(json_member(results, "packages"), 0);
	enum side unwanted = sides == SIDE_BIT(SIDE_GO) ? SIDE_CS : SIDE_GO;
	bool halved = sides != SIDES_BOTH && drop_side(saved, unwanted);
	bool restored = (json_member(saved, "go") || json_member(saved, "cs")) &&
	                json_int(results, "format") == RESULTS_FORMAT &&
	                results_read_outcome(package, saved, NULL);

	if (restored && halved) {
		package_clear_diagnostics(package, unwanted);
		package_judge(package);
	} else if (restored) {
		waivers_apply(package);
	}
	cJSON_Delete(results);
	free(path);
	return restored;
}
