/*
 * heddle-sandbox foreground|background GOROOT MODULE PACKAGE PROGRAM [ARGS]
 *
 * Runs a test program in a private view of its sources, and outlives it to end whatever it left
 * running, also when heddle itself is killed. It reports in lines on SANDBOX_REPORT_FD.
 * SIGTERM ends the program's whole process tree, and SIGUSR1 asks the program for its stacks.
 */
#include "base/files.h"
#include "base/places.h"
#include "base/text.h"
#include "process/sandbox/isolate.h"
#include "process/sandbox/protocol.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

struct sandbox {
	struct trees trees;
	char **argv;
	bool foreground;
	sigset_t original_mask;
};

PRINTF_LIKE(1) static void report(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	char *line = xvasprintf(format, arguments);
	va_end(arguments);
	for (char *c = line; (c = strchr(c, '\n'));)
		*c = ' ';
	dprintf(SANDBOX_REPORT_FD, "%s\n", line);
	free(line);
}

static void become_program(const struct sandbox *sandbox)
{
	char *temporary = path_join(sandbox->trees.scratch, "tmp"), *folder = getcwd(NULL, 0);

	folder_make(temporary, NULL);
	setenv("TMPDIR", temporary, 1);
	setenv("PWD", folder ? folder : sandbox->trees.package, 1);
	if (!sandbox->foreground)
		setpgid(0, 0);
	setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	sigprocmask(SIG_SETMASK, &sandbox->original_mask, NULL);
	execvp(sandbox->argv[0], sandbox->argv);
	report("error cannot run %s: %m", sandbox->argv[0]);
}

/* Returns only if the program did not start: true when another way may be tried. */
static bool isolate_and_become_program(const struct sandbox *sandbox, bool by_overlay)
{
	struct error err = {0};
	bool guarded = false;

	if (by_overlay && !isolate_by_overlay(&sandbox->trees, &err))
		return true;
	if (by_overlay || isolate_by_copy(&sandbox->trees, &guarded, &err)) {
		report("isolation %s", by_overlay ? "overlay" : guarded ? "guarded-copy" : "copy");
		become_program(sandbox);
	} else {
		report("error %s", err.message);
	}
	return false;
}

/* The program's process id; 0 when this way of isolating is not available; -1 on failure. */
static pid_t start_program(const struct sandbox *sandbox, bool by_overlay)
{
	int refusal[2];
	char byte = 0;
	pid_t pid = pipe2(refusal, O_CLOEXEC) == 0 ? fork() : -1;

	if (pid < 0) {
		report("error cannot start a process: %m");
		return -1;
	}
	if (pid == 0)
		_exit(isolate_and_become_program(sandbox, by_overlay) && write(refusal[1], "x", 1)
		              ? 0
		              : 127);
	close(refusal[1]);
	if (read(refusal[0], &byte, 1) == 1) {
		waitpid(pid, NULL, 0);
		pid = 0;
	}
	close(refusal[0]);
	return pid;
}

/* Whether the program ended by itself. */
static bool wait_for_program(pid_t program)
{
	sigset_t awaited;
	int status;

	sigemptyset(&awaited);
	sigaddset(&awaited, SIGCHLD);
	sigaddset(&awaited, SIGTERM);
	sigaddset(&awaited, SIGUSR1);
	for (int signal = 0; signal != SIGTERM; signal = sigwaitinfo(&awaited, NULL)) {
		if (signal == SIGUSR1)
			kill(program, SIGQUIT);
		for (pid_t pid; (pid = waitpid(-1, &status, WNOHANG)) > 0;) {
			if (pid != program)
				continue;
			if (WIFSIGNALED(status))
				report("signal %d", WTERMSIG(status));
			else
				report("exit %d", WEXITSTATUS(status));
			return true;
		}
	}
	return false;
}

static void report_leak(pid_t pid)
{
	char *path = xasprintf("/proc/%d/cmdline", (int)pid);
	struct buffer command = {0};

	/* Its name alone, as arguments may hold secrets. A process that has ended has none. */
	if (file_read(path, &command, NULL) && command.length > 0)
		report("leak %.200s (process %d)", path_base(command.data), (int)pid);
	buffer_free(&command);
	free(path);
}

static bool is_our_child(const char *process)
{
	char *path = xasprintf("/proc/%s/stat", process);
	struct buffer status = {0};
	const char *end = file_read(path, &status, NULL) ? strrchr(status.data, ')') : NULL;
	bool ours = end && strlen(end) > 4 && strtol(end + 4, NULL, 10) == getpid();

	buffer_free(&status);
	free(path);
	return ours;
}

/* Orphans become our children, so ending children until none is left ends the whole tree. */
static void end_descendants(bool name_them)
{
	while (waitpid(-1, NULL, WNOHANG) >= 0) {
		struct strlist processes = {0};

		folder_list("/proc", &processes, NULL);
		for (size_t i = 0; i < processes.count; i++) {
			pid_t pid = (pid_t)strtol(processes.items[i], NULL, 10);

			if (pid <= 0 || !is_our_child(processes.items[i]))
				continue;
			if (name_them)
				report_leak(pid);
			if (kill(pid, SIGKILL) != 0) { /* it now belongs to another user */
				strlist_free(&processes);
				return;
			}
			waitpid(pid, NULL, 0);
		}
		bool blind = processes.count == 0;
		strlist_free(&processes);
		if (blind)
			return;
	}
}

static bool heddle_is_gone(void)
{
	struct pollfd pipe = {.fd = SANDBOX_REPORT_FD};

	return poll(&pipe, 1, 0) > 0;
}

static void supervise(struct sandbox *sandbox)
{
	pid_t program =
		text_equal(getenv("HEDDLE_ISOLATION"), "copy") ? 0 : start_program(sandbox, true);

	if (program == 0)
		program = start_program(sandbox, false);
	if (program > 0)
		end_descendants(wait_for_program(program));
}

static char *resolved(const char *path)
{
	char *real = realpath(path, NULL);

	return real ? real : xstrdup(path);
}

int main(int argc, char **argv)
{
	const char *parent = getenv_or("TMPDIR", "/tmp");
	struct sandbox sandbox = {0};
	struct error err = {0};
	sigset_t all;

	if (argc < 6 || fcntl(SANDBOX_REPORT_FD, F_SETFD, FD_CLOEXEC) != 0) {
		fputs("heddle-sandbox is run by heddle\n", stderr);
		return 2;
	}
	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, &sandbox.original_mask);
	prctl(PR_SET_CHILD_SUBREAPER, 1);
	prctl(PR_SET_PDEATHSIG, SIGTERM);
	if (heddle_is_gone())
		return 1;
	char *scratch = folder_make_private(parent, "heddle-", &err);
	if (!scratch) {
		report("error %s; set TMPDIR to a folder that you can write", err.message);
		error_clear(&err);
		return 1;
	}
	char *paths[] = {resolved(argv[2]), resolved(argv[3]), resolved(argv[4]),
	                 resolved(scratch)};

	sandbox.trees = (struct trees){paths[0], paths[1], paths[2], paths[3]};
	sandbox.argv = argv + 5;
	sandbox.foreground = text_equal(argv[1], "foreground");
	supervise(&sandbox);
	tree_remove(scratch);
	for (size_t i = 0; i < COUNT_OF(paths); i++)
		free(paths[i]);
	free(scratch);
	return 0;
}
