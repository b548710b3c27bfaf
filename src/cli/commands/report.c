/* heddle report. */
#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/outputs.h"
#include "report/coverage.h"
#include "results/saved.h"

static const char *recorded(const struct model *model, const char *key)
{
	const char *value = model_environment(model, key);

	return value && *value ? value : NULL;
}

static int write_reports(struct outputs *outputs, struct model *model)
{
	struct settings settings = {.sides = SIDES_BOTH, .run = recorded(model, "run")};
	const char *options = recorded(model, "options"), *lost = log_store_failure(model->logs);
	struct console console;

	if (outputs->invocation->coverprofile && !model_has_coverage(model))
		return cli_fail("the files hold no coverage; run the tests with --cover");
	strlist_split(&settings.repeatable, options ? options : "", "\n");
	if (lost)
		strlist_add(&model->problems, lost);
	if (model->package_count == 0)
		strlist_add(&model->problems, "the files hold no package");
	outputs->report.model = model;
	outputs->report.settings = &settings;
	console_open(&console, outputs_console(outputs->invocation), outputs->invocation->verbose);
	for (size_t i = 0; i < model->package_count; i++)
		console_package(&console, model->packages[i]);
	int status = outputs_write(outputs, &console);

	strlist_free(&settings.repeatable);
	return status;
}

int command_report(struct invocation *invocation)
{
	struct outputs outputs;
	struct error err = {0};
	int status;

	if (invocation->settings.patterns.count == 0)
		return cli_fail(
			"report needs a file of results or of test events; - is standard input");
	if (outputs_open(&outputs, invocation, &err)) {
		struct model *model = model_new();

		status = saved_read_files(model, &invocation->settings.patterns, &err)
		                 ? write_reports(&outputs, model)
		                 : cli_fail("%s", err.message);
		model_free(model);
		outputs_close(&outputs);
	} else {
		status = cli_fail("%s", err.message);
	}
	error_clear(&err);
	return status;
}
