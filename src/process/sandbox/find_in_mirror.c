#include "base/files.h"
#include "process/sandbox/findings.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

struct search {
	struct findings *findings;
	struct mirror *mirror;
};

static void examine(struct search *search, const char *path, bool outside);

static void examine_contents(struct search *search, const char *path, const char *copy,
                             bool outside)
{
	struct strlist names = {0};

	list_own_folder(copy, &names);
	for (size_t i = 0; i < names.count; i++) {
		char *inner = path_join(path, names.items[i]);

		examine(search, inner, outside);
		free(inner);
	}
	strlist_free(&names);
}

static bool is_untouched(const struct stat *before, const struct stat *now)
{
	return before->st_ino == now->st_ino && before->st_size == now->st_size &&
	       before->st_mode == now->st_mode && before->st_ctim.tv_sec == now->st_ctim.tv_sec &&
	       before->st_ctim.tv_nsec == now->st_ctim.tv_nsec &&
	       before->st_mtim.tv_sec == now->st_mtim.tv_sec &&
	       before->st_mtim.tv_nsec == now->st_mtim.tv_nsec;
}

/* Never over a file that has appeared there meanwhile. False leaves it in the mirror. */
static bool move_to_real_place(struct search *search, const char *path, const char *copy,
                               const struct stat *status)
{
	if (renameat2(AT_FDCWD, copy, AT_FDCWD, path, RENAME_NOREPLACE) == 0)
		return true;
	if (S_ISDIR(status->st_mode)) {
		bool made = mkdir(path, 0700) == 0;

		if (!made && !folder_exists(path))
			return false;
		examine_contents(search, path, copy, true);
		return !made || chmod(path, status->st_mode & 07777) == 0;
	}
	char *text = link_text(copy);
	bool moved =
		text ? symlink(text, path) == 0
		     : S_ISREG(status->st_mode) && copy_bytes(copy, path, status->st_mode & 0777);

	free(text);
	return moved || same_content(copy, path);
}

static void examine_new(struct search *search, const char *path, const char *copy,
                        const struct stat *status, bool outside)
{
	if (outside && !layout_is_fixed(search->mirror->layout, path) &&
	    move_to_real_place(search, path, copy, status))
		return;
	findings_add(search->findings, CHANGE_ADDED, path, status->st_mode, NULL, copy);
	if (S_ISDIR(status->st_mode))
		examine_contents(search, path, copy, false);
}

static void examine_known(struct search *search, const struct mirrored *entry, const char *copy,
                          const struct stat *status)
{
	bool same_mode = status->st_mode == entry->sealed.st_mode;

	if (!same_mode || (!S_ISDIR(status->st_mode) && !same_content(copy, entry->path)))
		findings_add(search->findings, CHANGE_MODIFIED, entry->path,
		             same_mode ? status->st_mode & S_IFMT : status->st_mode,
		             &entry->original, copy);
	if (S_ISDIR(status->st_mode))
		examine_contents(search, entry->path, copy, entry->role == ROLE_ABOVE);
}

/* The mirror has nothing of its own under a mount point, and lost one only if the original went. */
static bool stands_for_mount(const struct mirror *mirror, const struct mirrored *entry)
{
	return entry->role >= ROLE_LAYERED && way_mounts(mirror->way);
}

static void examine(struct search *search, const char *path, bool outside)
{
	struct mirrored *entry = map_get(&search->mirror->by_path, path);
	char *copy = mirror_path(search->mirror, path);
	struct stat status;

	if (lstat(copy, &status) != 0) {
		free(copy);
		return;
	}
	bool untouched = entry && is_untouched(&entry->sealed, &status);

	if (!entry || S_ISDIR(entry->sealed.st_mode) != S_ISDIR(status.st_mode) ||
	    (stands_for_mount(search->mirror, entry) && !untouched)) {
		examine_new(search, path, copy, &status, outside);
	} else {
		entry->survives = true;
		if (entry->role != ROLE_TEMPORARY &&
		    (!untouched || (S_ISDIR(status.st_mode) && entry->role <= ROLE_ABOVE)))
			examine_known(search, entry, copy, &status);
	}
	free(copy);
}

/* A folder that was renamed took its mount points along, and those are empty here. */
static void bar_all(struct changed_files *changes)
{
	for (size_t i = 0; i < changes->count; i++)
		changed_file_bar(&changes->items[i], STAMP_NOT_KEPT);
}

static void find_removed(struct search *search)
{
	const struct mirror *mirror = search->mirror;
	bool lost_uncopied = false;

	for (size_t i = 0; i < mirror->entry_count; i++) {
		const struct mirrored *entry = mirror->entries[i];

		if (entry->survives || entry->role == ROLE_ABOVE || entry->role == ROLE_TEMPORARY ||
		    (entry->role == ROLE_BESIDE && way_mounts(mirror->way)))
			continue;
		findings_add(search->findings, CHANGE_REMOVED, entry->path,
		             entry->original.st_mode & S_IFMT, &entry->original, NULL);
		lost_uncopied |= entry->role != ROLE_COPY;
	}
	if (lost_uncopied)
		bar_all(&search->findings->changes);
}

void find_in_mirror(struct findings *findings, struct mirror *mirror)
{
	struct search search = {findings, mirror};

	if (mirror->top)
		examine(&search, mirror->top, true);
	for (size_t i = 0; i < mirror->trees.count; i++) {
		const struct mirrored *tree = map_get(&mirror->by_path, mirror->trees.items[i]);

		if (tree && !tree->survives)
			examine(&search, tree->path, false);
	}
	find_removed(&search);
}
