#include "base/files.h"
#include "base/text.h"
#include "report/report.h"

bool report_path_is_standard_output(const char *path)
{
	return text_equal(path, "-") || text_equal(path, "/dev/stdout");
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
