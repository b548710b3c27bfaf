#include "process/sandbox/supervision.h"

#include "base/files.h"
#include "process/sandbox/protocol.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

void report(const char *format, ...)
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

/* Whether the program ended by itself. */
static bool wait_for_program(pid_t program)
{
	sigset_t awaited;
	int status;

	sigemptyset(&awaited);
	sigaddset(&awaited, SIGCHLD);
	sigaddset(&awaited, SIGTERM);
	sigaddset(&awaited, SIGUSR1);
	sigaddset(&awaited, SIGUSR2);
	for (int signal = 0; signal != SIGTERM; signal = sigwaitinfo(&awaited, NULL)) {
		if (signal == SIGUSR1)
			kill(program, SIGQUIT);
		if (signal == SIGUSR2)
			kill(program, SIGINT);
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

void supervise_program(pid_t program)
{
	end_descendants(wait_for_program(program));
}
