#include "process/sandbox/landlock.h"

#include "base/files.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/prctl.h>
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
static void allow_around(int rules, const char *path, const struct strlist *guarded,
                         uint64_t access)
{
	struct strlist names = {0};

	if (within_any(path, guarded))
		return;
	if (!holds_any(path, guarded)) {
		allow(rules, path, access);
		return;
	}
	list_with_ways(path, guarded, &names);
	for (size_t i = 0; i < names.count; i++) {
		char *inner = path_join(path, names.items[i]);

		allow_around(rules, inner, guarded, access);
		free(inner);
	}
	strlist_free(&names);
}

static long landlock_version(void)
{
	return syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
}

bool landlock_available(void)
{
	return landlock_version() >= 2; /* the first forbids every rename between folders */
}

static void allow_all_but_trees(int rules, const struct mirror *mirror, uint64_t access)
{
	const struct layout *layout = mirror->layout;
	struct strlist guarded = {0};

	strlist_extend(&guarded, &mirror->trees);
	if (layout->goroot)
		strlist_add(&guarded, layout->goroot);
	allow_around(rules, "/", &guarded, access);
	for (size_t i = 0; i < layout->shared.count; i++)
		if (!holds_any(layout->shared.items[i], &guarded))
			allow(rules, layout->shared.items[i], access);
	allow(rules, layout->scratch, access);
	allow(rules, layout->temporary, access);
	strlist_free(&guarded);
}

bool landlock_guard(const struct mirror *mirror)
{
	struct landlock_ruleset_attr handled = {
		.handled_access_fs = landlock_version() >= 3 ? ACCESS_TO_WRITE
	                                                     : ACCESS_TO_WRITE & ~ACCESS_TRUNCATE};
	int rules = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof(handled), 0);

	if (rules < 0)
		return false;
	allow_all_but_trees(rules, mirror, handled.handled_access_fs);
	bool ok = prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
	          syscall(SYS_landlock_restrict_self, rules, 0) == 0;

	close(rules);
	return ok;
}
