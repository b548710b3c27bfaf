/* Mounts a throwaway layer over each tree, at the tree's own path, for this process alone. */
#include "base/files.h"
#include "base/places.h"
#include "base/text.h"
#include "process/sandbox/isolate.h"

#include <fcntl.h>
#include <mntent.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <unistd.h>

char *enclosing_tree(const char *module)
{
	char *repository = path_find_above(module, ".git");

	/* A home folder under version control is not the project. */
	if (repository && !path_within(getenv_or("HOME", "/"), repository))
		return repository;
	free(repository);
	return xstrdup(module);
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

/* The layers are named through descriptors and the current folder, as paths may hold commas. */
static bool cover(const char *tree, int layers, int number, bool unprivileged)
{
	char *upper = xasprintf("upper%d", number), *work = xasprintf("work%d", number);
	int lower = open(tree, O_PATH | O_DIRECTORY | O_CLOEXEC);
	char *options = xasprintf("lowerdir=/proc/self/fd/%d,upperdir=%s,workdir=%s%s", lower,
	                          upper, work, unprivileged ? ",userxattr" : "");
	struct stat status;
	bool ok = lower >= 0 && fstat(lower, &status) == 0 && fchdir(layers) == 0 &&
	          mkdir(upper, 0700) == 0 && chmod(upper, (status.st_mode & 07777) | 0700) == 0 &&
	          mkdir(work, 0700) == 0 && mount("heddle", tree, "overlay", 0, options) == 0;

	if (lower >= 0)
		close(lower);
	free(options);
	free(work);
	free(upper);
	return ok;
}

/* An overlay would hide what is mounted inside the tree. */
static bool holds_a_mount(const char *tree)
{
	FILE *mounts = setmntent("/proc/self/mounts", "re");
	bool found = false;

	if (!mounts)
		return false;
	for (const struct mntent *mount; !found && (mount = getmntent(mounts));)
		found = path_within(mount->mnt_dir, tree) && !text_equal(mount->mnt_dir, tree);
	endmntent(mounts);
	return found;
}

bool isolate_by_overlay(const struct trees *trees, struct error *err)
{
	char *layers_path = path_join(trees->scratch, "layers"),
	     *tree = enclosing_tree(trees->module);
	bool unprivileged = unshare(CLONE_NEWNS) != 0;
	bool ok = (!unprivileged || enter_user_namespace()) && !holds_a_mount(tree) &&
	          mount(NULL, "/", NULL, MS_REC | MS_SLAVE, NULL) == 0 &&
	          mkdir(layers_path, 0700) == 0 &&
	          mount("heddle", layers_path, "tmpfs", 0, "mode=0700") == 0;
	int layers = ok ? open(layers_path, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;

	ok = layers >= 0 &&
	     (path_within(tree, trees->goroot) || cover(tree, layers, 0, unprivileged)) &&
	     ((path_within(trees->goroot, tree) && !text_equal(trees->goroot, tree)) ||
	      cover(trees->goroot, layers, 1, unprivileged)) &&
	     chdir(trees->package) == 0;
	if (!ok)
		error_errno(err, "cannot mount an overlay on %s", tree);
	free(tree);
	free(layers_path);
	return ok;
}
