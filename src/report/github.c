/* GitHub Actions' workflow commands: an annotation at the line where each failure happened. */
#include "base/files.h"
#include "base/text.h"
#include "logs/failure.h"
#include "report/cases.h"
#include "report/summary.h"
#include "results/baseline.h"

#include <stdlib.h>
#include <string.h>

/* GitHub shows 10 of each level for a step, and keeps 50 for a job. */
#define MOST_ANNOTATIONS 50

struct annotator {
	FILE *out;
	const struct report *report;
	char *workspace;
	size_t errors, warnings;
};

static void print_escaped(FILE *out, const char *text, const char *specials)
{
	struct buffer printable = {0};

	text_append_printable(&printable, text, strlen(text));
	for (const char *c = buffer_text(&printable); *c; c++)
		fprintf(out, strchr(specials, *c) ? "%%%02X" : "%c", *c);
	buffer_free(&printable);
}

static void print_place(const struct annotator *annotator, const struct test_case *test_case)
{
	struct location location = {0};

	if (!test_case->package ||
	    !failure_location(test_case->package, test_case->test, &location))
		return;
	const char *file = path_within(location.file, annotator->workspace);
	if (file) {
		fputs("file=", annotator->out);
		print_escaped(annotator->out, file, "%\n:,");
		fprintf(annotator->out, ",line=%d,", location.line > 0 ? location.line : 1);
	}
	free(location.file);
}

static void print_annotation(const struct annotator *annotator, const struct test_case *test_case,
                             const char *level)
{
	char *title =
		xasprintf("%s %.200s", test_case->suite, test_case->package ? test_case->name : "");
	struct buffer message = {0};

	case_message(test_case, &message);
	if (test_case->result == CASE_PASSED)
		buffer_puts(&message, ", but only on a retry");
	if (test_case->package) {
		char *command =
			rerun_command(annotator->report, test_case->package, test_case->test);

		buffer_printf(&message, "\n%s", command);
		free(command);
	}
	fprintf(annotator->out, "::%s ", level);
	print_place(annotator, test_case);
	fputs("title=", annotator->out);
	print_escaped(annotator->out, text_trim(title), "%\n:,");
	fputs("::", annotator->out);
	print_escaped(annotator->out, message.data, "%\n");
	fputc('\n', annotator->out);
	buffer_free(&message);
	free(title);
}

static void annotate(void *context, const struct test_case *test_case)
{
	struct annotator *annotator = context;
	const struct model *baseline = annotator->report->baseline;
	const struct test *test = test_case->test;
	bool bad = test ? test_needs_showing(test) : test_case->result >= CASE_FAILED;

	if (!bad && !(test && test_is_flaky(test) && test_case->result == CASE_PASSED))
		return;
	bool known =
		test ? baseline_knows(baseline, test)
		     : test_case->package && baseline_lets_through(baseline, test_case->package);
	size_t *count = bad && !known ? &annotator->errors : &annotator->warnings;

	if ((*count)++ < MOST_ANNOTATIONS)
		print_annotation(annotator, test_case,
		                 count == &annotator->errors ? "error" : "warning");
}

void github_print(FILE *out, const struct report *report)
{
	const char *workspace = getenv("GITHUB_WORKSPACE");
	struct annotator annotator = {.out = out,
	                              .report = report,
	                              .workspace = path_absolute(workspace ? workspace : "")};

	cases_walk_causes_first(report->model, annotate, &annotator);
	free(annotator.workspace);
}
