#include "base/files.h"
#include "base/pattern.h"
#include "base/text.h"
#include "report/report.h"
#include "results/results.h"

#include <stdlib.h>

/* Enough for results whose keys a tool has sorted. */
#define HEAD_SIZE ((size_t)64 * 1024)

bool report_path_is_standard_output(const char *path)
{
	return text_equal(path, "-") || text_equal(path, "/dev/stdout");
}

bool report_file_begins_with(const char *path, const char *source)
{
	FILE *file = fopen(path, "rbe");
	struct pattern *pattern = NULL;

	if (!file)
		return false;
	char *head = xmalloc(HEAD_SIZE);
	char *anchored = xasprintf("(?s)\\A(?:\\xEF\\xBB\\xBF)?\\s*+(?:%s)", source);
	bool matches = pattern_matches(pattern_builtin(&pattern, anchored), head,
	                               fread(head, 1, HEAD_SIZE, file));

	fclose(file);
	pattern_free(pattern);
	free(anchored);
	free(head);
	return matches;
}

bool report_write(report_printer *print, const struct report *report, const char *path,
                  struct error *err)
{
	struct atomic_file file;

	if (report_path_is_standard_output(path)) {
		print(stdout, report);
		return (fflush(stdout) == 0 && !ferror(stdout)) ||
		       error_errno(err, "cannot write to standard output");
	}
	if (!atomic_file_open(&file, path, err))
		return false;
	print(file.stream, report);
	return atomic_file_commit(&file, err);
}

void results_print(FILE *out, const struct report *report)
{
	results_print_model(out, report->model);
}
