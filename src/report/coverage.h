/* Coverage in the reports. Each prints nothing for results that have none. */
#ifndef HEDDLE_REPORT_COVERAGE_H
#define HEDDLE_REPORT_COVERAGE_H

#include "report/console.h"

bool model_has_coverage(const struct model *model);
/* The end of a package's line. */
void console_coverage(struct console *console, const struct package *package);
/* The exported functions that no test reached. */
void console_unreached(struct console *console, const struct package *package);
void console_coverage_total(struct console *console, const struct model *model);
void markdown_coverage(FILE *out, const struct model *model);
/* One profile of all packages, as go test -coverprofile writes. It has at least its first line. */
void coverprofile_print(FILE *out, const struct report *report);

#endif
