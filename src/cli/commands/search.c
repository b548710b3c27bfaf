#include "cli/commands/commands.h"
#include "weave/supervise.h"

#include <signal.h>
#include <sys/wait.h>

int command_search(struct invocation *invocation)
{
	const struct strlist *program = &invocation->settings.patterns;
	struct error err = {0};
	int status;

	if (!program->count || program->items[0][0] == '-')
		return cli_fail("search needs a test program; see heddle go test -weave");
	if (!supervise(program->items, &status, &err)) {
		status = cli_fail("%s", err.message);
		error_clear(&err);
		return status;
	}
	if (WIFSIGNALED(status)) {
		signal(WTERMSIG(status), SIG_DFL);
		raise(WTERMSIG(status));
	}
	return WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_NOT_GOOD;
}
