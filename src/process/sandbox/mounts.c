#include "process/sandbox/mounts.h"

#include "base/files.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <mntent.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* The process works in the scratch folder, whose own path a mount may come to hide. */
#define STAGE "stage"

void list_mount_points(struct strlist *paths)
{
	FILE *mounts = setmntent("/proc/self/mounts", "re");

	if (!mounts)
		return;
	for (const struct mntent *mount; (mount = getmntent(mounts));)
		strlist_add(paths, mount->mnt_dir);
	endmntent(mounts);
}

static bool write_setting(const char *path, char *text)
{
	int fd = open(path, O_WRONLY | O_CLOEXEC);
	bool ok = fd >= 0 && write(fd, text, strlen(text)) >= 0;

	if (fd >= 0)
		close(fd);
	free(text);
	return ok;
}

/* The process keeps its own user and group, and loses the namespace's powers when it execs. */
static bool enter_user_namespace(void)
{
	unsigned user = geteuid(), group = getegid();

	return unshare(CLONE_NEWUSER | CLONE_NEWNS) == 0 &&
	       write_setting("/proc/self/setgroups", xstrdup("deny")) &&
	       write_setting("/proc/self/uid_map", xasprintf("%u %u 1", user, user)) &&
	       write_setting("/proc/self/gid_map", xasprintf("%u %u 1", group, group));
}

/* No mount may spread to the namespace in which the scratch folder is removed. */
static enum namespace_kind enter_namespace(void)
{
	enum namespace_kind kind = unshare(CLONE_NEWNS) == 0 ? NAMESPACE_MOUNT
	                           : enter_user_namespace()  ? NAMESPACE_USER_AND_MOUNT
	                                                     : NAMESPACE_NONE;

	return kind && mount(NULL, "/", NULL, MS_REC | MS_SLAVE, NULL) == 0 ? kind : NAMESPACE_NONE;
}

enum namespace_kind namespace_available(void)
{
	pid_t child = fork();
	int status;

	if (child == 0)
		_exit(enter_namespace());
	return child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status)
	               ? (enum namespace_kind)WEXITSTATUS(status)
	               : NAMESPACE_NONE;
}

static bool bind_tree(const char *source, const char *target)
{
	return mount(source, target, NULL, MS_BIND | MS_REC, NULL) == 0;
}

static bool bind_read_only(const char *source, const char *target)
{
	struct statvfs status;

	if (!bind_tree(source, target) || statvfs(target, &status) != 0)
		return false;
	unsigned long kept = status.f_flag & (ST_NOSUID | ST_NODEV | ST_NOEXEC);

	return mount(NULL, target, NULL, MS_REMOUNT | MS_BIND | MS_RDONLY | kept, NULL) == 0;
}

static char *layer_name(const char *part, const char *tree)
{
	return xasprintf("%s-%016" PRIx64, part, text_hash(tree, strlen(tree)));
}

char *upper_layer(const struct layout *layout, const char *tree)
{
	char *name = layer_name("upper", tree), *path = path_join(layout->scratch, name);

	free(name);
	return path;
}

/*
 * The tree is named by a descriptor, as a path may hold commas. Without "volatile", unmounting
 * would wait for the whole disk. "userxattr" keeps the upper layer plain enough to read.
 */
static bool mount_overlay(const char *tree, int lower, const char *target)
{
	char *upper = layer_name("upper", tree), *work = layer_name("work", tree);
	char *options =
		xasprintf("lowerdir=/proc/self/fd/%d,upperdir=%s,workdir=%s,userxattr,volatile",
	                  lower, upper, work);
	struct stat status;
	bool ok = fstat(lower, &status) == 0 && mkdir(upper, 0700) == 0 &&
	          chmod(upper, (status.st_mode & 07777) | 0700) == 0 && mkdir(work, 0700) == 0 &&
	          mount("heddle", target, "overlay", 0, options) == 0;

	free(options);
	free(work);
	free(upper);
	return ok;
}

/* Shows the original again at a path in a tree that has been covered since `original` was opened.
 */
static bool uncover(int original, const char *tree, const char *path, bool read_only)
{
	const char *inside = path_within(path, tree);
	char *source = xasprintf("/proc/self/fd/%d%s%s", original, *inside ? "/" : "", inside);
	bool ok = (read_only ? bind_read_only(source, path) : bind_tree(source, path)) ||
	          errno == ENOENT;

	free(source);
	return ok;
}

static bool uncover_shared(const struct layout *layout, int original, const char *tree)
{
	for (size_t i = 0; i < layout->shared.count; i++) {
		const char *path = layout->shared.items[i], *inside = path_within(path, tree);

		if (inside && *inside && !uncover(original, tree, path, false))
			return false;
	}
	return true;
}

static bool can_write(const char *folder)
{
	return folder && access(folder, W_OK) == 0;
}

bool fixed_trees_are_writable(const struct layout *layout)
{
	/* The go command makes each module read-only, which stops all but root. */
	return can_write(layout->goroot) || (geteuid() == 0 && can_write(layout->modcache));
}

/* An overlay would hide what is mounted inside the tree. */
static bool holds_a_mount(const char *tree)
{
	struct strlist points = {0};
	bool found = false;

	list_mount_points(&points);
	for (size_t i = 0; i < points.count; i++)
		found |= path_within(points.items[i], tree) && !text_equal(points.items[i], tree);
	strlist_free(&points);
	return found;
}

/* With no overlay, GOROOT is read-only, as it is for most; the module cache has to take downloads.
 */
static bool protect(const struct layout *layout, const char *tree)
{
	int original = open(tree, O_PATH | O_DIRECTORY | O_CLOEXEC);
	bool ok = !holds_a_mount(tree) && mount_overlay(tree, original, tree)
	                  ? uncover_shared(layout, original, tree)
	                  : tree == layout->modcache || bind_read_only(tree, tree);

	close(original);
	return ok;
}

static bool protect_fixed_trees(const struct layout *layout)
{
	char *downloads = layout->modcache ? path_join(layout->modcache, "cache") : NULL;
	bool ok = (!can_write(downloads) || protect(layout, layout->modcache)) &&
	          (!can_write(layout->goroot) || protect(layout, layout->goroot));

	free(downloads);
	return ok;
}

static bool is_layered(const struct mirror *mirror, const char *tree)
{
	for (size_t i = 0; i < mirror->entry_count; i++)
		if (mirror->entries[i]->role == ROLE_LAYERED &&
		    path_within(mirror->entries[i]->path, tree))
			return true;
	return false;
}

static bool mount_view(const struct mirror *mirror, const char *tree)
{
	if (!is_layered(mirror, tree))
		return true;
	int original = open(tree, O_PATH | O_DIRECTORY | O_CLOEXEC);
	char *view = layer_name("view", tree);
	bool ok = mkdir(view, 0700) == 0 && mount_overlay(tree, original, view);

	free(view);
	close(original);
	return ok;
}

static bool mount_entry(const struct mirrored *entry, const char *tree, int original)
{
	if (entry->role == ROLE_READ_ONLY || entry->role == ROLE_SHARED)
		return uncover(original, tree, entry->path, entry->role == ROLE_READ_ONLY);
	if (entry->role != ROLE_LAYERED)
		return true;
	char *view = layer_name("view", tree);
	char *source = path_join(view, path_within(entry->path, tree));
	bool ok = bind_tree(source, entry->path) || errno == ENOENT;

	free(source);
	free(view);
	return ok;
}

static bool mount_tree(const struct mirror *mirror, const char *tree)
{
	int original = open(tree, O_PATH | O_CLOEXEC);
	char *copy = xasprintf("%s%s", path_base(mirror->root), tree);
	bool ok = original >= 0 && !text_equal(tree, "/") && bind_tree(copy, tree);

	for (size_t i = 0; ok && i < mirror->entry_count; i++)
		ok = !path_within(mirror->entries[i]->path, tree) ||
		     mount_entry(mirror->entries[i], tree, original);
	ok = ok && uncover_shared(mirror->layout, original, tree);
	free(copy);
	close(original);
	return ok;
}

/* Each mount point takes what its path shows by now. */
static bool stage_entry(const struct mirror *mirror, const struct mirrored *entry)
{
	if (entry->role < ROLE_LAYERED || !path_within(entry->path, mirror->top))
		return true;
	char *target = path_join(STAGE, path_within(entry->path, mirror->top));
	bool ok = bind_tree(entry->path, target);

	if (!ok && errno == ENOENT) { /* it has just been removed */
		remove(target);
		ok = true;
	}
	free(target);
	return ok;
}

static bool become_root(void)
{
	return chdir(STAGE) == 0 && syscall(SYS_pivot_root, ".", ".") == 0 &&
	       umount2(".", MNT_DETACH) == 0;
}

/* The trees are private already, so if this cannot be done only renames between them are lost. */
static bool join_trees(const struct mirror *mirror)
{
	char *top = xasprintf("%s%s", path_base(mirror->root), mirror->top);
	int scratch = open(".", O_PATH | O_CLOEXEC);
	bool staged = mkdir(STAGE, 0700) == 0 && bind_tree(top, STAGE);
	/* The folder that holds the cache is bound too, and must not bring the stage along. */
	bool ok = staged && mount(NULL, STAGE, NULL, MS_UNBINDABLE, NULL) == 0;

	for (size_t i = 0; ok && i < mirror->entry_count; i++)
		ok = stage_entry(mirror, mirror->entries[i]);
	ok = ok && mount(NULL, STAGE, NULL, MS_PRIVATE, NULL) == 0 &&
	     (text_equal(mirror->top, "/") ? become_root()
	                                   : mount(STAGE, mirror->top, NULL, MS_MOVE, NULL) == 0);
	ok = ok || !staged || (fchdir(scratch) == 0 && umount2(STAGE, MNT_DETACH) == 0);
	close(scratch);
	free(top);
	return ok;
}

bool mounts_enter(const struct mirror *mirror)
{
	const struct strlist *trees = &mirror->trees;
	bool ok = enter_namespace() && chdir(mirror->layout->scratch) == 0;

	for (size_t i = 0; ok && i < trees->count; i++)
		ok = mount_view(mirror, trees->items[i]);
	ok = ok && protect_fixed_trees(mirror->layout);
	for (size_t i = 0; ok && i < trees->count; i++)
		ok = mount_tree(mirror, trees->items[i]);
	return ok && (!mirror->top || join_trees(mirror));
}
