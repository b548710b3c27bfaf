/*
 * Runs a test program, in place or in a private view of its sources, and outlives it to end
 * whatever it left running, also when heddle itself is killed. protocol.h describes the call.
 */
#include "base/files.h"
#include "base/text.h"
#include "process/sandbox/copying.h"
#include "process/sandbox/findings.h"
#include "process/sandbox/landlock.h"
#include "process/sandbox/mounts.h"
#include "process/sandbox/protocol.h"
#include "process/sandbox/supervision.h"
#include "process/sandbox/surroundings.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
	START_FAILED = -1,
	START_REFUSED = 0 /* another way may be tried */
};

struct sandbox {
	struct layout layout;
	struct mirror mirror; /* zero when nothing is private */
	sigset_t original_mask;
};

static const char *const way_names[] = {[WAY_OVERLAY] = "overlay",
                                        [WAY_MOUNTED_COPY] = "mounted-copy",
                                        [WAY_GUARDED_COPY] = "guarded-copy",
                                        [WAY_COPY] = "copy"};

static void point_into_mirror(const struct mirror *mirror, const char *variable, const char *path)
{
	char *copy = mirror_path(mirror, path);

	setenv(variable, copy, 1);
	free(copy);
}

static void set_private_environment(const struct mirror *mirror)
{
	const char *workspace = getenv("GOWORK");
	char *tmpdir = surroundings_tmpdir(mirror);

	setenv("TMPDIR", tmpdir, 1);
	free(tmpdir);
	setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
	if (way_mounts(mirror->way))
		return;
	if (mirror->home)
		point_into_mirror(mirror, "HOME", mirror->home);
	if (mirror->trees.count == 0)
		return;
	if (workspace && *workspace == '/')
		point_into_mirror(mirror, "GOWORK", workspace);
	point_into_mirror(mirror, "PWD", mirror->layout->package);
}

static void become_program(const struct sandbox *sandbox)
{
	const struct layout *layout = &sandbox->layout;

	setenv("PWD", layout->package_as_named, 1);
	if (!layout->in_place)
		set_private_environment(&sandbox->mirror);
	const char *folder = getenv("PWD");

	if (!folder || chdir(folder) != 0) {
		report("error cannot enter %s: %m", layout->package_as_named);
		return;
	}
	report("isolation %s", layout->in_place ? ISOLATION_NONE : way_names[sandbox->mirror.way]);
	if (!layout->in_place && !way_mounts(sandbox->mirror.way))
		report("mirror %s", sandbox->mirror.root);
	if (!layout->foreground)
		setpgid(0, 0);
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	sigprocmask(SIG_SETMASK, &sandbox->original_mask, NULL);
	execvp(layout->argv[0], layout->argv);
	report("error cannot run %s: %m", layout->argv[0]);
}

static bool enter(const struct mirror *mirror)
{
	if (!mirror->layout || mirror->way == WAY_COPY)
		return true;
	return way_mounts(mirror->way) ? mounts_enter(mirror) : landlock_guard(mirror);
}

/* The program's process id, or why there is none. */
static pid_t start_program(const struct sandbox *sandbox, struct error *err)
{
	int refusal[2];
	char byte = 0;
	pid_t pid = pipe2(refusal, O_CLOEXEC) == 0 ? fork() : -1;

	if (pid < 0) {
		error_errno(err, "cannot start a process");
		return START_FAILED;
	}
	if (pid == 0) {
		if (!enter(&sandbox->mirror))
			_exit(write(refusal[1], "x", 1) != 1);
		become_program(sandbox);
		_exit(127);
	}
	close(refusal[1]);
	if (read(refusal[0], &byte, 1) == 1) {
		waitpid(pid, NULL, 0);
		pid = START_REFUSED;
	}
	close(refusal[0]);
	return pid;
}

static void discard_mirror(struct sandbox *sandbox)
{
	struct strlist names = {0};

	mirror_free(&sandbox->mirror);
	folder_list(sandbox->layout.scratch, &names, NULL);
	for (size_t i = 0; i < names.count; i++) {
		char *path = path_join(sandbox->layout.scratch, names.items[i]);

		tree_remove(path);
		free(path);
	}
	strlist_free(&names);
}

static bool may_mount(void)
{
	return !text_equal(getenv("HEDDLE_ISOLATION"), "copy");
}

static pid_t start_in_place(struct sandbox *sandbox, struct error *err)
{
	if (may_mount() && fixed_trees_are_writable(&sandbox->layout)) {
		if (!layout_make_scratch(&sandbox->layout, err))
			return START_FAILED;
		mirror_start(&sandbox->mirror, &sandbox->layout, WAY_OVERLAY, false);
		pid_t program = start_program(sandbox, err);

		if (program != START_REFUSED)
			return program;
		discard_mirror(sandbox);
	}
	return start_program(sandbox, err);
}

static pid_t try_way(struct sandbox *sandbox, enum way way, bool in_user_namespace,
                     struct error *err)
{
	struct mirror *mirror = &sandbox->mirror;

	/* GOROOT is too large to copy, unless nothing else would protect it. */
	if (way == WAY_COPY && sandbox->layout.trees.count == 0)
		strlist_add(&sandbox->layout.trees, sandbox->layout.module);
	mirror_start(mirror, &sandbox->layout, way, in_user_namespace && way_mounts(way));
	if (!copy_trees(mirror, err) || !surroundings_build(mirror, err))
		return START_FAILED;
	mirror_seal(mirror);
	pid_t program = start_program(sandbox, err);

	if (program == START_REFUSED)
		discard_mirror(sandbox);
	return program;
}

static pid_t start_isolated(struct sandbox *sandbox, struct error *err)
{
	enum namespace_kind namespace = may_mount() ? namespace_available() : NAMESPACE_NONE;
	pid_t program = START_REFUSED;

	if (!layout_make_scratch(&sandbox->layout, err) ||
	    !layout_make_temporary(&sandbox->layout, namespace != NAMESPACE_NONE, err))
		return START_FAILED;
	for (enum way way = WAY_OVERLAY; way <= WAY_COPY && program == START_REFUSED; way++)
		if (way_mounts(way) ? namespace != NAMESPACE_NONE
		                    : way == WAY_COPY || landlock_available())
			program = try_way(sandbox, way, namespace == NAMESPACE_USER_AND_MOUNT, err);
	return program;
}

static bool report_changes(struct sandbox *sandbox, struct error *err)
{
	const struct layout *layout = &sandbox->layout;
	struct findings findings = {.layout = layout};
	struct strlist layered = {0};

	if (!sandbox->mirror.layout)
		return true;
	find_in_mirror(&findings, &sandbox->mirror);
	strlist_extend(&layered, &sandbox->mirror.trees);
	strlist_add_all(&layered, layout->goroot, NULL);
	strlist_add_all(&layered, layout->modcache, NULL);
	strlist_sort_unique(&layered);
	for (size_t i = 0; i < layered.count; i++)
		find_in_layer(&findings, layered.items[i]);
	char *folder = findings.changes.count > 0 ? findings_keep(&findings, err) : NULL;
	bool ok = folder || findings.changes.count == 0 ||
	          error_wrap(err, "the tests changed %s", findings.changes.items[0].path);

	if (folder)
		report("changed %s", path_base(folder));
	free(folder);
	strlist_free(&layered);
	findings_free(&findings);
	return ok;
}

static bool heddle_is_gone(void)
{
	struct pollfd pipe = {.fd = SANDBOX_REPORT_FD};

	return poll(&pipe, 1, 0) > 0;
}

static bool run(struct sandbox *sandbox)
{
	struct error err = {0};
	sigset_t all;

	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, &sandbox->original_mask);
	prctl(PR_SET_CHILD_SUBREAPER, 1);
	prctl(PR_SET_PDEATHSIG, SIGTERM);
	if (heddle_is_gone())
		return false;
	pid_t program = sandbox->layout.in_place ? start_in_place(sandbox, &err)
	                                         : start_isolated(sandbox, &err);

	if (program > 0)
		supervise_program(program);
	bool ok = program > 0 && report_changes(sandbox, &err);

	if (!ok)
		report("error %s", err.message);
	error_clear(&err);
	return ok;
}

int main(int argc, char **argv)
{
	struct sandbox sandbox = {0};
	int status = 2;

	if (argc > 1 && fcntl(SANDBOX_REPORT_FD, F_SETFD, FD_CLOEXEC) == 0 &&
	    layout_parse(&sandbox.layout, argv + 1))
		status = !run(&sandbox);
	else
		fputs("heddle-sandbox is run by heddle\n", stderr);
	mirror_free(&sandbox.mirror);
	layout_free(&sandbox.layout);
	return status;
}
