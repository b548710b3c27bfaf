/* The reports on a run. Each prints to a stream, whose error flag shows a failure to write. */
#ifndef HEDDLE_REPORT_REPORT_H
#define HEDDLE_REPORT_REPORT_H

#include "run/session.h"

#include <stdio.h>

struct report {
	const struct model *model;
	const struct model *baseline; /* or NULL */
	/* For the commands that rerun a failure: */
	const struct settings *settings;
	enum goal goal;
	struct buffer earlier_summary; /* other programs' part of the Markdown file */
};

typedef void report_printer(FILE *out, const struct report *report);

void results_print(FILE *out, const struct report *report);
void junit_print(FILE *out, const struct report *report);
void trx_print(FILE *out, const struct report *report);
void markdown_print(FILE *out, const struct report *report);
/* Workflow commands, which GitHub Actions shows at the lines that they name. */
void github_print(FILE *out, const struct report *report);

bool report_path_is_standard_output(const char *path);
/* Whether a pattern matches at the start of the file, after any white space. */
bool report_file_begins_with(const char *path, const char *pattern);
/* Replaces a file atomically. */
bool report_write(report_printer *print, const struct report *report, const char *path,
                  struct error *err);

#endif
