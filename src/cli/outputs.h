/* What --batch, run and report share: the baseline, the report files and the exit status. */
#ifndef HEDDLE_CLI_OUTPUTS_H
#define HEDDLE_CLI_OUTPUTS_H

#include "cli/cli.h"
#include "report/console.h"

struct outputs {
	const struct invocation *invocation;
	struct report report; /* the caller sets its model */
	struct model *baseline;
	char github_token[33]; /* empty outside GitHub Actions */
};

/* The stream for the console report: standard error when a report file takes standard output. */
FILE *outputs_console(const struct invocation *invocation);
/* Nothing need be freed when this fails. */
bool outputs_open(struct outputs *outputs, const struct invocation *invocation, struct error *err);
/* Writes the report files of a run that goes on, marked as unfinished. Pipes wait for the end. */
bool outputs_checkpoint(const struct outputs *outputs, struct model *model, struct error *err);
/* Prints the summary, writes the files, and returns the exit status. */
int outputs_write(struct outputs *outputs, struct console *console);
void outputs_close(struct outputs *outputs);

/* Reads the file of an option such as --baseline into a model of its own, or gives NULL. */
struct model *read_earlier_results(const char *option, const char *path, struct error *err);

#endif
