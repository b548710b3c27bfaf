/* Where mounts are not allowed: work in a copy, and have Landlock guard the original. */
#include "base/files.h"
#include "base/text.h"
#include "process/sandbox/isolate.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/landlock.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Landlock's second and third versions, which older headers lack. */
#define ACCESS_REFER (1ULL << 13)
#define ACCESS_TRUNCATE (1ULL << 14)
#define ACCESS_TO_FILES (LANDLOCK_ACCESS_FS_WRITE_FILE | ACCESS_TRUNCATE)
#define ACCESS_TO_WRITE                                                                            \
	(ACCESS_TO_FILES | ACCESS_REFER | LANDLOCK_ACCESS_FS_REMOVE_DIR |                          \
	 LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_MAKE_CHAR |                           \
	 LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_MAKE_REG |                               \
	 LANDLOCK_ACCESS_FS_MAKE_SOCK | LANDLOCK_ACCESS_FS_MAKE_FIFO |                             \
	 LANDLOCK_ACCESS_FS_MAKE_BLOCK | LANDLOCK_ACCESS_FS_MAKE_SYM)

static bool copy_file(const char *from, const char *to, const struct stat *status)
{
	int source = open(from, O_RDONLY | O_CLOEXEC);
	ssize_t sent = 0;

	if (source < 0)
		return errno == EACCES; /* the test could not have read it either */
	int target = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, status->st_mode & 0777);
	while (target >= 0 && (sent = sendfile(target, source, NULL, INT_MAX)) > 0)
		;
	close(source);
	return target >= 0 && close(target) == 0 && sent == 0;
}

/* A link into the tree must lead into the copy, and any other to where it did. */
static bool copy_link(const char *from, const char *to, const char *root, const char *copy)
{
	char *real = realpath(from, NULL), text[PATH_MAX] = "";
	const char *inside = real ? path_within(real, root) : NULL;
	char *moved = inside ? path_join(copy, inside) : xstrdup(real);
	bool ok = readlink(from, text, sizeof(text) - 1) > 0 &&
	          symlink(!real || (inside && *text != '/') ? text : moved, to) == 0;

	free(moved);
	free(real);
	return ok;
}

static bool copy_tree(const char *from, const char *to, const char *root, const struct trees *trees,
                      const char *copy, struct error *err)
{
	struct strlist names = {0};
	struct stat status;
	bool ok = true;

	if (lstat(from, &status) != 0 || text_equal(from, trees->scratch) ||
	    text_equal(path_base(from), ".git"))
		return true;
	if (S_ISREG(status.st_mode))
		ok = copy_file(from, to, &status);
	else if (S_ISLNK(status.st_mode))
		ok = copy_link(from, to, root, copy);
	else if (S_ISDIR(status.st_mode) && (ok = folder_make(to, NULL)))
		folder_list(from, &names, NULL);
	if (!ok)
		return error_errno(err, "cannot copy %s for the tests", from);
	for (size_t i = 0; ok && i < names.count; i++) {
		char *source = path_join(from, names.items[i]),
		     *target = path_join(to, names.items[i]);

		ok = copy_tree(source, target, root, trees, copy, err);
		free(target);
		free(source);
	}
	strlist_free(&names);
	return ok;
}

static void allow(int rules, const char *path, uint64_t access)
{
	struct landlock_path_beneath_attr rule = {
		.parent_fd = open(path, O_PATH | O_NOFOLLOW | O_CLOEXEC)};
	struct stat status;

	if (rule.parent_fd < 0)
		return;
	if (fstat(rule.parent_fd, &status) == 0 && !S_ISLNK(status.st_mode)) {
		rule.allowed_access = S_ISDIR(status.st_mode) ? access : access & ACCESS_TO_FILES;
		syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
	}
	close(rule.parent_fd);
}

/* Landlock can only allow, so allow everything that lies beside the way to a guarded tree. */
static void allow_around(int rules, const char *path, const char *const guarded[2], uint64_t access)
{
	struct strlist names = {0};

	if (path_within(path, guarded[0]) || path_within(path, guarded[1]))
		return;
	if (!path_within(guarded[0], path) && !path_within(guarded[1], path)) {
		allow(rules, path, access);
		return;
	}
	folder_list(path, &names, NULL);
	for (size_t i = 0; i < names.count; i++) {
		char *inner = path_join(path, names.items[i]);

		allow_around(rules, inner, guarded, access);
		free(inner);
	}
	strlist_free(&names);
}

static bool guard(const struct trees *trees)
{
	long version =
		syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
	struct landlock_ruleset_attr handled = {
		.handled_access_fs =
			version >= 3 ? ACCESS_TO_WRITE : ACCESS_TO_WRITE & ~ACCESS_TRUNCATE};

	/* The first version would also forbid every rename between folders. */
	if (version < 2)
		return false;
	int rules = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof(handled), 0);
	if (rules < 0)
		return false;
	char *tree = enclosing_tree(trees->module);

	allow_around(rules, "/", (const char *[]){tree, trees->goroot}, handled.handled_access_fs);
	allow(rules, trees->scratch, handled.handled_access_fs);
	free(tree);
	bool ok = prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
	          syscall(SYS_landlock_restrict_self, rules, 0) == 0;
	close(rules);
	return ok;
}

bool isolate_by_copy(const struct trees *trees, bool *guarded, struct error *err)
{
	const char *inside = path_within(trees->package, trees->module);

	*guarded = guard(trees);
	/* GOROOT is too large to copy, and Go's own tests expect it to be read-only. */
	if (*guarded && path_within(trees->module, trees->goroot))
		return chdir(trees->package) == 0 ||
		       error_errno(err, "cannot enter %s", trees->package);
	char *copy = xasprintf("%s/tree/%s", trees->scratch, path_base(trees->module));
	char *folder = path_join(copy, inside ? inside : "");
	bool ok = copy_tree(trees->module, copy, trees->module, trees, copy, err) &&
	          (chdir(folder) == 0 || error_errno(err, "cannot enter %s", folder));

	free(folder);
	free(copy);
	return ok;
}
