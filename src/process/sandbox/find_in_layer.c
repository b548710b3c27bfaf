#include "base/files.h"
#include "base/text.h"
#include "process/sandbox/findings.h"
#include "process/sandbox/mounts.h"

#include <stdlib.h>
#include <string.h>
#include <sys/xattr.h>

/* An overlay does not say what the original was when it was read, so any later write counts. */
static void add(struct findings *findings, enum change_kind kind, const char *path, mode_t mode,
                const struct stat *original, const char *content)
{
	const struct timespec *started = &findings->layout->started;
	struct changed_file *change = findings_add(findings, kind, path, mode, original, content);

	if (original && !S_ISDIR(original->st_mode) &&
	    !text_equal(change->stamp, STAMP_PROTECTED) &&
	    (original->st_ctim.tv_sec > started->tv_sec ||
	     (original->st_ctim.tv_sec == started->tv_sec &&
	      original->st_ctim.tv_nsec >= started->tv_nsec)))
		changed_file_bar(change, STAMP_UNKNOWN);
}

static void add_removed(struct findings *findings, const char *path)
{
	struct strlist names = {0};
	struct stat original;

	if (lstat(path, &original) != 0)
		return;
	add(findings, CHANGE_REMOVED, path, original.st_mode & S_IFMT, &original, NULL);
	if (S_ISDIR(original.st_mode))
		folder_list(path, &names, NULL);
	for (size_t i = 0; i < names.count; i++) {
		char *inner = path_join(path, names.items[i]);

		add_removed(findings, inner);
		free(inner);
	}
	strlist_free(&names);
}

static void examine(struct findings *findings, const char *path, const char *upper, bool hides);

/* A folder that was removed and made again hides all of the original's, and so do those in it. */
static void examine_contents(struct findings *findings, const char *path, const char *upper,
                             bool hides, bool has_original)
{
	struct strlist names = {0};
	char mark = 0;

	list_own_folder(upper, &names);
	hides = hides || (lgetxattr(upper, "user.overlay.opaque", &mark, 1) == 1 && mark == 'y');
	if (hides && has_original)
		folder_list(path, &names, NULL);
	for (size_t i = 0; i < names.count; i++) {
		char *inner = path_join(path, names.items[i]),
		     *inner_upper = path_join(upper, names.items[i]);

		examine(findings, inner, inner_upper, hides);
		free(inner_upper);
		free(inner);
	}
	strlist_free(&names);
}

/* Go unpacks a module again from its download, and git refreshes its index on seeing copies. */
static bool is_derived(const struct layout *layout, const char *path, const struct stat *status,
                       bool has_original)
{
	const char *cached = layout->modcache ? path_within(path, layout->modcache) : NULL;
	const char *version = cached ? strchr(cached, '@') : NULL;

	if (cached && !has_original && S_ISDIR(status->st_mode))
		return !version || !strchr(version, '/');
	return text_ends_with(path, "/.git/index");
}

static void examine(struct findings *findings, const char *path, const char *upper, bool hides)
{
	struct stat status, original;
	bool exists = lstat(upper, &status) == 0 && !(S_ISCHR(status.st_mode) && !status.st_rdev);
	bool has_original = lstat(path, &original) == 0;

	if (has_original && (!exists || S_ISDIR(status.st_mode) != S_ISDIR(original.st_mode))) {
		add_removed(findings, path);
		has_original = false;
	}
	if (!exists || is_derived(findings->layout, path, &status, has_original))
		return;
	bool same_mode = has_original && status.st_mode == original.st_mode;

	if (!same_mode || (!S_ISDIR(status.st_mode) && !same_content(upper, path)))
		add(findings, has_original ? CHANGE_MODIFIED : CHANGE_ADDED, path,
		    same_mode ? status.st_mode & S_IFMT : status.st_mode,
		    has_original ? &original : NULL, upper);
	if (S_ISDIR(status.st_mode))
		examine_contents(findings, path, upper, hides, has_original);
}

void find_in_layer(struct findings *findings, const char *tree)
{
	char *upper = upper_layer(findings->layout, tree);

	if (folder_exists(upper))
		examine_contents(findings, tree, upper, false, true);
	free(upper);
}
