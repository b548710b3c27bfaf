/* Which files a package's verdicts depend on, for watching them and for telling stale results. */
#include "base/files.h"
#include "base/json.h"
#include "base/places.h"
#include "base/text.h"
#include "run/run.h"

#include <stdlib.h>
#include <string.h>

bool session_is_fixed_source(const struct session *session, const char *path)
{
	return path_within(path, session->plan.goroot) ||
	       (*session->plan.modcache && path_within(path, session->plan.modcache));
}

static bool is_source_name(const char *name, bool with_tests)
{
	static const char *const suffixes[] = {".go",  ".s", ".c",    ".cc",
	                                       ".cpp", ".h", ".syso", "_impl.cs"};

	for (size_t i = 0; *name != '.' && *name != '_' && i < COUNT_OF(suffixes); i++)
		if (text_ends_with(name, suffixes[i]))
			return with_tests || !text_ends_with(name, "_test.go");
	return false;
}

bool run_finds_new_source(const struct run *run, const char *folder, bool with_tests)
{
	struct session *session = run->session;
	struct strlist names = {0};
	bool found = false;

	if (*folder && !session_is_fixed_source(session, folder) &&
	    !digest_holds(session->digests, folder))
		folder_list(folder, &names, NULL);
	for (size_t i = 0; !found && i < names.count; i++) {
		char *path = path_join(folder, names.items[i]);

		found = is_source_name(names.items[i], with_tests) &&
		        digest_changed_since(session->digests, path, &run->began);
		free(path);
	}
	strlist_free(&names);
	return found;
}

void package_fixtures(const struct package *package, struct strlist *names)
{
	char *folder = path_join(package->dir, "testdata");
	struct strlist inside = {0};

	tree_list(folder, &inside);
	for (size_t i = 0; i < inside.count; i++)
		strlist_addf(names, "testdata/%s", inside.items[i]);
	strlist_free(&inside);
	free(folder);
}

static void add_planned(struct session *session, const struct package *package, const char *list,
                        unsigned sides, struct strlist *out)
{
	const cJSON *paths = json_member(map_get(&session->plan.packages, package->path), list),
		    *item;

	cJSON_ArrayForEach (item, paths) {
		const char *path = cJSON_GetStringValue(item);

		if (!path ||
		    (session_is_fixed_source(session, path) && !path_within(path, package->dir)))
			continue;
		if ((sides & SIDE_BIT(SIDE_CS)) ||
		    (!session_is_library(session, path) && !text_ends_with(path, "_impl.cs")))
			strlist_add(out, path);
	}
}

bool session_is_library(const struct session *session, const char *path)
{
	const char *shipped = path_within(path, session->data_dir);

	return shipped &&
	       (path_within(shipped, "runtime-cs") || path_within(shipped, "src/go/library"));
}

void session_inputs(struct session *session, const struct package *package, unsigned sides,
                    struct strlist *files, struct strlist *folders)
{
	struct strlist fixtures = {0};

	if (!session->plan.root || !package->dir)
		return;
	add_planned(session, package, "go_inputs", sides, files);
	add_planned(session, package, "go_input_dirs", sides, folders);
	package_fixtures(package, &fixtures);
	for (size_t i = 0; i < fixtures.count; i++) {
		char *path = path_join(package->dir, fixtures.items[i]);

		strlist_add_owned(folders, path_parent(path));
		strlist_add_owned(files, path);
	}
	strlist_free(&fixtures);
	if (sides & session->settings->sides & SIDE_BIT(SIDE_CS)) {
		strlist_add(files, package->waiver_file);
		session->backend->inputs(session, package, files, folders);
	}
	strlist_sort_unique(files);
	strlist_sort_unique(folders);
}

struct digest session_digest_inputs(struct session *session, const struct package *package,
                                    unsigned sides)
{
	struct strlist files = {0}, folders = {0}, lines = {0};
	struct hasher hasher;

	session_inputs(session, package, sides, &files, &folders);
	/* Base names only, so that a checkout gives the same digest wherever it is. */
	for (size_t i = 0; i < files.count; i++) {
		const char *path = files.items[i];
		const char *digest = path_within(path, session->output_root)
		                             ? digest_now(session->digests, path)
		                             : digest_sighted(session->digests, path);

		if (!text_equal(digest, DIGEST_OF_NOTHING))
			strlist_addf(&lines, "%s %s", path_base(path), digest);
	}
	strlist_sort_unique(&lines);
	hasher_start(&hasher);
	hasher_add(&hasher, plan_go(&session->plan, "version"));
	hasher_add(&hasher, model_environment(session->model, "tags"));
	for (size_t i = 0; i < lines.count; i++)
		hasher_add(&hasher, lines.items[i]);
	strlist_free(&lines);
	strlist_free(&folders);
	strlist_free(&files);
	return hasher_finish(&hasher);
}

bool session_is_current(struct session *session, const struct package *package,
                        const struct package_side sides[SIDE_COUNT])
{
	for (enum side side = 0; side < SIDE_COUNT; side++)
		if ((session->settings->sides & SIDE_BIT(side)) &&
		    !session_inputs_are(session, package, side, sides[side].inputs))
			return false;
	return true;
}

struct digest session_digest_sources(struct session *session, const struct package *package)
{
	struct strlist names = {0};
	struct hasher hasher;

	hasher_start(&hasher);
	hasher_add(&hasher, session_digest_inputs(session, package, SIDE_BIT(SIDE_GO)).hex);
	folder_list(package->dir, &names, NULL);
	for (size_t i = 0; i < names.count; i++) {
		char *path = path_join(package->dir, names.items[i]);

		if (text_ends_with(path, "_impl.cs") || text_equal(path, package->waiver_file))
			hasher_add(&hasher, digest_sighted(session->digests, path));
		free(path);
	}
	strlist_free(&names);
	return hasher_finish(&hasher);
}

bool session_inputs_are(struct session *session, const struct package *package, enum side side,
                        const char *digest)
{
	return text_equal(digest, session_digest_inputs(session, package, SIDE_BIT(side)).hex);
}

void session_mark_stale(struct session *session)
{
	if (!session->run)
		digests_forget_sightings(session->digests);
	for (size_t i = 0; session->plan.root && i < session->model->package_count; i++) {
		struct package *package = session->model->packages[i];

		for (enum side side = 0; side < SIDE_COUNT; side++) {
			struct package_side *state = &package->sides[side];

			if (!verdict_is_final(state->verdict))
				continue;
			state->stale = !session_inputs_are(session, package, side, state->inputs);
			package_touch(package);
		}
	}
}
