#include "run/inputs.h"

#include "base/files.h"
#include "base/text.h"
#include "cache/sources.h"
#include "model/waiver.h"
#include "run/reads.h"

#include <stdlib.h>

static void add_paths(const struct plan *plan, const struct package *package,
                      const struct strlist *paths, struct strlist *out)
{
	for (size_t i = 0; i < paths->count; i++)
		if (!plan_is_fixed_source(plan, paths->items[i]) ||
		    path_within(paths->items[i], package->dir))
			strlist_add(out, paths->items[i]);
}

static void add_planned(const struct plan *plan, const struct package *package, enum side side,
                        struct strlist *files, struct strlist *folders)
{
	const struct planned_package *planned = plan_find(plan, package->path);

	for (size_t i = 0; planned && i < planned->inputs[side].count; i++) {
		add_paths(plan, package, &planned->inputs[side].sets[i]->files, files);
		add_paths(plan, package, &planned->inputs[side].sets[i]->folders, folders);
	}
	if (planned ==
	    plan->packages) /* one package stands for the places where another may appear */
		add_paths(plan, package, &plan->listing.folders, folders);
}

void inputs_list(struct backend *backend, const struct package *package, unsigned sides,
                 struct strlist *files, struct strlist *folders)
{
	const struct workshop *shop = backend->shop;
	struct strlist fixtures = {0};

	if (shop->plan->package_count == 0 || !package->dir)
		return;
	add_planned(shop->plan, package, SIDE_GO, files, folders);
	package_fixtures(package, &fixtures);
	for (size_t i = 0; i < fixtures.count; i++) {
		char *path = path_join(package->dir, fixtures.items[i]);

		strlist_add_owned(folders, path_parent(path));
		strlist_add_owned(files, path);
	}
	strlist_free(&fixtures);
	if (sides & shop->settings->sides & SIDE_BIT(SIDE_CS)) {
		add_planned(shop->plan, package, SIDE_CS, files, folders);
		strlist_add(files, package->waiver_file);
		strlist_add_owned(files, path_join(package->converted_dir, WAIVER_FILE_NAME));
		backend->ops->inputs(backend, package, files, folders);
	}
	strlist_sort_unique(files);
	strlist_sort_unique(folders);
}

struct digest inputs_digest(struct backend *backend, const struct package *package, enum side side)
{
	const struct workshop *shop = backend->shop;
	struct strlist files = {0}, folders = {0}, lines = {0};
	struct hasher hasher;

	inputs_list(backend, package, SIDE_BIT(side), &files, &folders);
	for (size_t i = 0; i < files.count; i++) {
		const char *path = files.items[i];
		const char *digest = path_within(path, shop->output_root)
		                             ? digest_now(shop->digests, path)
		                             : digest_sighted(shop->digests, path);

		if (!text_equal(digest, DIGEST_OF_NOTHING))
			strlist_addf(&lines, "%s %s", path_base(path), digest);
	}
	strlist_sort_unique(&lines);
	hasher_start(&hasher);
	hasher_add(&hasher, shop->plan->go_version);
	hasher_add(&hasher, shop->tags);
	for (size_t i = 0; i < lines.count; i++)
		hasher_add(&hasher, lines.items[i]);
	strlist_free(&lines);
	strlist_free(&folders);
	strlist_free(&files);
	return hasher_finish(&hasher);
}

struct digest inputs_digest_sources(struct backend *backend, const struct package *package)
{
	struct strlist names = {0};
	struct hasher hasher;

	hasher_start(&hasher);
	hasher_add(&hasher, inputs_digest(backend, package, SIDE_GO).hex);
	folder_list(package->dir, &names, NULL);
	for (size_t i = 0; i < names.count; i++) {
		char *path = path_join(package->dir, names.items[i]);

		if (text_ends_with(path, "_impl.cs") || text_equal(path, package->waiver_file))
			hasher_add(&hasher, digest_sighted(backend->shop->digests, path));
		free(path);
	}
	strlist_free(&names);
	return hasher_finish(&hasher);
}

void inputs_mark_stale(struct backend *backend)
{
	const struct model *model = backend->shop->model;

	for (size_t i = 0; backend->shop->plan->go_version && i < model->package_count; i++) {
		struct package *package = model->packages[i];

		for (enum side side = 0; side < SIDE_COUNT; side++) {
			struct package_side *state = &package->sides[side];

			if (!verdict_is_final(state->verdict))
				continue;
			state->stale = !reads_hold(backend->shop->digests, package, state) ||
			               !text_equal(state->inputs,
			                           inputs_digest(backend, package, side).hex);
			package_touch(package);
		}
	}
}
