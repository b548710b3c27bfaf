/* heddle with no command, and heddle open. */
#include "cli/commands.h"
#include "report/results.h"
#include "ui/explorer.h"

#include <unistd.h>

static int explore(const struct invocation *invocation, const struct explorer_options *options)
{
	struct model *model = model_new();
	struct error err = {0};
	int status = EXIT_GOOD;

	if (!explorer_run(options, model, &err) ||
	    (invocation->json && !results_write(model, invocation->json, &err)))
		status = cli_fail("%s", err.message);
	error_clear(&err);
	model_free(model);
	return status;
}

int command_explore(struct invocation *invocation)
{
	return explore(invocation,
	               &(struct explorer_options){.settings = &invocation->settings,
	                                          .start = invocation->start || invocation->watch ||
	                                                   invocation->settings.replay,
	                                          .watch = invocation->watch});
}

int command_open(struct invocation *invocation)
{
	struct strlist *files = &invocation->settings.patterns;

	if (files->count == 0 && isatty(STDIN_FILENO))
		return cli_fail("open needs a results file, a saved go test -json stream, or - for "
		                "standard input");
	if (files->count == 0)
		strlist_add(files, "-");
	return explore(invocation, &(struct explorer_options){.settings = &invocation->settings,
	                                                      .saved = true});
}
