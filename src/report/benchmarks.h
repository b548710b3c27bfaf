/* Benchmarks in the reports. Each prints nothing for results that have none. */
#ifndef HEDDLE_REPORT_BENCHMARKS_H
#define HEDDLE_REPORT_BENCHMARKS_H

#include "report/console.h"

/* Go's benchmark format, which benchstat finds among the rest, and then what differs. */
void console_benchmarks(struct console *console, const struct package *package);
void markdown_benchmarks(FILE *out, const struct model *model);

#endif
