/* The plain-text report of a run, with live progress on standard error. */
#ifndef HEDDLE_REPORT_CONSOLE_H
#define HEDDLE_REPORT_CONSOLE_H

#include "report/report.h"

#include <stdio.h>

struct console {
	FILE *out;
	bool colour;
	bool verbose;
	bool redraws; /* standard error is a terminal, so progress keeps to one line */
	bool line_shown;
	double last_progress; /* when it was shown, in the run's seconds */
};

void console_open(struct console *console, FILE *out, bool verbose);
void console_progress(struct console *console, const struct progress *progress);
void console_clear_progress(struct console *console);

/* Prints text that may hold anything, with its control characters spelled out. */
PRINTF_LIKE(2) void console_printf(struct console *console, const char *format, ...);
void console_status(struct console *console, enum status status, int width);
/* One line, for a package that has its status. */
void console_package(struct console *console, const struct package *package);
/* Its diagnostics, exclusions, and the waivers that need attention. */
void console_notes(struct console *console, const struct package *package);
/* The failures, then the totals. */
void console_summary(struct console *console, const struct report *report);

#endif
