#include "process/sandbox/copying.h"

#include "base/files.h"
#include "base/places.h"
#include "base/text.h"
#include "process/sandbox/mounts.h"

#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

struct budget {
	int64_t entries, bytes;
};

static const struct budget small_budget = {256, 4 << 20}, large_budget = {20000, 256 << 20};

struct folder {
	char *path;
	struct stat status;
	bool near;     /* the package's own, or testdata that it holds or links to */
	bool layered;  /* an overlay can stand for what is in it */
	bool required; /* it is in the mirror already */
};

struct copying {
	struct mirror *mirror;
	struct error *err;
	struct budget small, large, unlimited;
	struct strlist mount_points;
	struct folder *queue; /* nearest to the package first */
	size_t queued, done;
	struct strlist link_targets, near_link_targets;
};

/* An overlay in a user namespace cannot copy up a file of any other user or group. */
static bool can_be_layered(const struct copying *copying, const char *path,
                           const struct stat *status)
{
	return !copying->mirror->in_user_namespace ||
	       (status->st_uid == geteuid() && status->st_gid == getegid()) ||
	       access(path, W_OK) != 0;
}

static struct budget *budget_for(struct copying *copying, const struct folder *folder)
{
	if (folder->layered)
		return folder->near ? &copying->large : &copying->small;
	if (copying->mirror->way == WAY_COPY ||
	    path_within(folder->path, copying->mirror->layout->module))
		return &copying->unlimited;
	return &copying->large;
}

static bool leave_uncopied(struct copying *copying, const char *path, const struct stat *status,
                           bool layered)
{
	if (copying->mirror->way == WAY_COPY) /* nothing would guard the original */
		return true;
	return mirror_add(copying->mirror, path, status, layered ? ROLE_LAYERED : ROLE_READ_ONLY,
	                  copying->err);
}

static void note_link(struct copying *copying, const char *path, bool near)
{
	char *target = realpath(path, NULL);

	if (target && near)
		strlist_add(&copying->near_link_targets, target);
	if (target)
		strlist_add_owned(&copying->link_targets, target);
}

static bool copy_file(struct copying *copying, const struct folder *parent, const char *path,
                      const struct stat *status)
{
	struct budget *budget = budget_for(copying, parent);
	bool layered = parent->layered && can_be_layered(copying, path, status);

	if (parent->layered && !layered)
		budget = &copying->large;
	if (budget->entries <= 0 || status->st_size > budget->bytes || access(path, R_OK) != 0)
		return leave_uncopied(copying, path, status, layered);
	budget->entries--;
	budget->bytes -= status->st_size;
	return mirror_add(copying->mirror, path, status, ROLE_COPY, copying->err);
}

static bool is_near(const struct copying *copying, const struct folder *parent, const char *path)
{
	return parent->near && (!text_equal(parent->path, copying->mirror->layout->package) ||
	                        text_equal(path_base(path), "testdata"));
}

static bool visit(struct copying *copying, const struct folder *parent, const char *path)
{
	struct mirror *mirror = copying->mirror;
	struct stat status;

	if (map_get(&mirror->by_path, path) || lstat(path, &status) != 0)
		return true;
	if (S_ISREG(status.st_mode))
		return copy_file(copying, parent, path, &status);
	if (S_ISLNK(status.st_mode)) {
		note_link(copying, path, parent->near);
		return mirror_add(mirror, path, &status, ROLE_COPY, copying->err);
	}
	if (!S_ISDIR(status.st_mode) || strlist_contains(&mirror->layout->shared, path))
		return mirror_add(mirror, path, &status, ROLE_SHARED, copying->err);
	bool layered = parent->layered && can_be_layered(copying, path, &status);

	if (text_equal(path_base(path), ".git"))
		return leave_uncopied(copying, path, &status, layered);
	*ARRAY_PUSH(copying->queue, copying->queued) = (struct folder){
		xstrdup(path), status, is_near(copying, parent, path), layered, false};
	return true;
}

static bool holds_a_mount(const struct copying *copying, const char *folder)
{
	for (size_t i = 0; i < copying->mount_points.count; i++) {
		const char *inside = path_within(copying->mount_points.items[i], folder);

		if (inside && *inside)
			return true;
	}
	return false;
}

/* A folder is copied whole or not at all, since a file that is a mount point cannot be renamed. */
static bool fits(const struct budget *budget, const char *folder, const struct strlist *names)
{
	bool few = (int64_t)names->count < budget->entries;
	int64_t bytes = 0;

	for (size_t i = 0; few && i < names->count; i++) {
		char *path = path_join(folder, names->items[i]);
		struct stat status;

		if (lstat(path, &status) == 0 && S_ISREG(status.st_mode))
			bytes += status.st_size;
		free(path);
	}
	return few && bytes <= budget->bytes;
}

static bool copy_folder(struct copying *copying, const struct folder *folder)
{
	struct budget *budget = budget_for(copying, folder);
	struct strlist names = {0};
	bool listed = folder_list(folder->path, &names, NULL);
	bool copies =
		folder->required || holds_a_mount(copying, folder->path) ||
		(listed && (budget == &copying->unlimited || fits(budget, folder->path, &names)));
	bool ok =
		!copies ? leave_uncopied(copying, folder->path, &folder->status, folder->layered)
			: folder->required || mirror_add(copying->mirror, folder->path,
	                                                 &folder->status, ROLE_COPY, copying->err);

	for (size_t i = 0; ok && copies && i < names.count; i++) {
		char *path = path_join(folder->path, names.items[i]);
		size_t queued = copying->queued;

		ok = visit(copying, folder, path);
		budget->entries -= (int64_t)(copying->queued - queued);
		free(path);
	}
	strlist_free(&names);
	return ok;
}

/* Makes the folders from the tree down to path, and queues them from path up. */
static bool require(struct copying *copying, const char *tree, const char *path, bool near,
                    bool *layered)
{
	size_t slot = copying->queued;
	char *parent = path_parent(path);
	struct stat status;

	*ARRAY_PUSH(copying->queue, copying->queued) =
		(struct folder){.path = xstrdup(path), .near = near, .required = true};
	bool ok =
		(text_equal(path, tree) || require(copying, tree, parent, false, layered)) &&
		(lstat(path, &status) == 0 || error_errno(copying->err, "cannot enter %s", path)) &&
		mirror_add(copying->mirror, path, &status, ROLE_COPY, copying->err);

	copying->queue[slot].layered = *layered =
		ok && *layered && can_be_layered(copying, path, &status);
	free(parent);
	return ok;
}

static bool add_tree(struct copying *copying, const char *tree, bool near)
{
	struct mirror *mirror = copying->mirror;
	const char *package = mirror->layout->package;
	char *parent = path_parent(tree), *above = mirror_path(mirror, parent);
	bool layered = mirror->way == WAY_OVERLAY && !holds_a_mount(copying, tree);
	bool ok = folder_make(above, copying->err);

	strlist_add(&mirror->trees, tree);
	if (ok && !folder_exists(tree))
		ok = visit(copying, &(struct folder){.path = parent}, tree);
	else if (ok && path_within(package, tree))
		ok = require(copying, tree, package, true, &layered);
	else if (ok)
		ok = require(copying, tree, tree, near, &layered);
	free(above);
	free(parent);
	return ok;
}

static bool needs_protection(const struct mirror *mirror, const char *target)
{
	static const char *const system[] = {"/dev", "/proc", "/sys", "/run"};
	const struct layout *layout = mirror->layout;
	struct stat status;

	for (size_t i = 0; i < COUNT_OF(system); i++)
		if (path_within(target, system[i]))
			return false;
	return !within_any(target, &mirror->trees) && !holds_any(target, &mirror->trees) &&
	       !within_any(target, &layout->shared) && !path_within(layout->temporary, target) &&
	       !path_within(getenv_or("HOME", "/"), target) && stat(target, &status) == 0 &&
	       (S_ISREG(status.st_mode) || S_ISDIR(status.st_mode)) &&
	       (status.st_uid == geteuid() || access(target, W_OK) == 0);
}

static bool add_link_targets(struct copying *copying)
{
	struct mirror *mirror = copying->mirror;
	struct strlist targets = copying->link_targets;
	bool ok = true;

	copying->link_targets = (struct strlist){0};
	strlist_sort_unique(&targets);
	for (size_t i = 0; ok && i < targets.count; i++) {
		const char *target = targets.items[i];

		if (!needs_protection(mirror, target))
			continue;
		bool near = holds_any(target, &copying->near_link_targets);

		if (near && folder_exists(target))
			strlist_add(&mirror->joined, target);
		ok = add_tree(copying, target, near);
	}
	strlist_free(&targets);
	return ok;
}

bool copy_trees(struct mirror *mirror, struct error *err)
{
	const struct strlist *trees = &mirror->layout->trees;
	struct copying copying = {.mirror = mirror,
	                          .err = err,
	                          .small = small_budget,
	                          .large = large_budget,
	                          .unlimited = {INT64_MAX, INT64_MAX}};
	bool ok = true;

	list_mount_points(&copying.mount_points);
	strlist_extend(&mirror->joined, trees);
	for (size_t i = 0; ok && i < trees->count; i++)
		ok = add_tree(&copying, trees->items[i], false);
	while (ok && copying.done < copying.queued) {
		struct folder folder = copying.queue[copying.done++]; /* the queue may move */

		ok = copy_folder(&copying, &folder) &&
		     (copying.done < copying.queued || add_link_targets(&copying));
	}
	for (size_t i = 0; i < copying.queued; i++)
		free(copying.queue[i].path);
	free(copying.queue);
	strlist_free(&copying.mount_points);
	strlist_free(&copying.link_targets);
	strlist_free(&copying.near_link_targets);
	return ok;
}
