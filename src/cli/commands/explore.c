/* heddle with no command, and heddle open. */
#include "cli/commands/commands.h"
#include "model/status.h"
#include "report/coverage.h"
#include "report/report.h"
#include "ui/explorer.h"

#include <unistd.h>

/* The screen says `stale` beside a status. A file has only the status, which must not stay good. */
static bool save_results(struct model *model, const char *path, struct error *err)
{
	for (size_t i = 0; i < model->package_count; i++) {
		struct package *package = model->packages[i];

		for (enum side side = 0; side < SIDE_COUNT; side++) {
			if (!package->sides[side].stale || !status_is_good(package->status))
				continue;
			package_complain(package, side, CATEGORY_STALE,
			                 "the sources or options have changed since the tests ran");
			package_judge(package);
		}
	}
	return report_write(results_print, &(struct report){.model = model}, path, err);
}

static int explore(const struct invocation *invocation, const struct explorer_options *options)
{
	struct model *model = model_new();
	struct error err = {0};
	int status = EXIT_GOOD;

	if (!explorer_run(options, model, &err) ||
	    (invocation->json && !save_results(model, invocation->json, &err)) ||
	    (invocation->coverprofile && model_has_coverage(model) &&
	     !report_write(coverprofile_print, &(struct report){.model = model},
	                   invocation->coverprofile, &err)))
		status = cli_fail("%s", err.message);
	error_clear(&err);
	model_free(model);
	return status;
}

int command_explore(struct invocation *invocation)
{
	return explore(invocation,
	               &(struct explorer_options){.settings = &invocation->settings,
	                                          .side_given = invocation->side_given,
	                                          .start = invocation->start || invocation->watch ||
	                                                   invocation->settings.replay,
	                                          .watch = invocation->watch,
	                                          .keeps_results = invocation->json != NULL});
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
