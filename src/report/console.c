#include "report/console.h"

#include "base/files.h"
#include "base/text.h"
#include "model/searches.h"
#include "model/waiver.h"
#include "report/coverage.h"
#include "report/summary.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

void console_open(struct console *console, FILE *out, bool verbose)
{
	bool capable = getenv("TERM") && !text_equal(getenv("TERM"), "dumb");
	const char *no_colour = getenv("NO_COLOR");

	*console = (struct console){.out = out,
	                            .verbose = verbose,
	                            .colour = capable && isatty(fileno(out)) &&
	                                      !(no_colour && *no_colour),
	                            .redraws = capable && isatty(STDERR_FILENO)};
}

void console_clear_progress(struct console *console)
{
	if (console->line_shown)
		fputs("\r\033[K", stderr);
	console->line_shown = false;
}

static void describe_progress(struct buffer *line, const struct progress *progress)
{
	buffer_printf(line, "[%.0fs]", progress->seconds);
	if (!progress->discovering)
		buffer_printf(line, " %zu/%zu packages,", progress->packages_done,
		              progress->packages_total);
	if (progress->converted < progress->to_convert)
		buffer_printf(line, " converted %zu/%zu,", progress->converted,
		              progress->to_convert);
	if (progress->compiled < progress->to_compile)
		buffer_printf(line, " compiled %zu/%zu,", progress->compiled, progress->to_compile);
	if (progress->fuzzing)
		buffer_printf(line, " %s", progress->fuzzing);
	else if (progress->slowest && progress->slowest_seconds >= 1)
		buffer_printf(line, " %s has run for %.0fs in %s", progress->slowest->name,
		              progress->slowest_seconds, side_label(progress->slowest_side));
	else
		buffer_printf(line, " %s", progress->activity ? progress->activity : "start");
}

void console_progress(struct console *console, const struct progress *progress)
{
	/* In a log, a line every few seconds at first, and fewer as the run goes on. */
	double pause = console->redraws ? 0.1 : 2 + console->last_progress / 4;
	struct buffer line = {0}, safe = {0};
	struct winsize size = {0};

	if (!progress->busy ||
	    progress->seconds - console->last_progress < (pause < 60 ? pause : 60))
		return;
	console->last_progress = progress->seconds;
	describe_progress(&line, progress);
	if (console->redraws && ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 1)
		buffer_truncate(&line, size.ws_col - 1);
	text_append_printable(&safe, line.data, line.length);
	fflush(console->out);
	fprintf(stderr, console->redraws ? "\r%s\033[K" : "%s\n", buffer_text(&safe));
	console->line_shown = console->redraws;
	buffer_free(&safe);
	buffer_free(&line);
}

static void print_bytes(struct console *console, const char *text, size_t length)
{
	struct buffer safe = {0};

	console_clear_progress(console);
	text_append_printable(&safe, text, length);
	fputs(buffer_text(&safe), console->out);
	buffer_free(&safe);
}

void console_printf(struct console *console, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	char *text = xvasprintf(format, arguments);
	va_end(arguments);
	print_bytes(console, text, strlen(text));
	free(text);
}

void console_status(struct console *console, enum status status, int width)
{
	int colour = status == STATUS_NOT_APPLICABLE ? 2
	             : status_is_good(status)        ? 32
	             : status == STATUS_FAILING      ? 31
	                                             : 33;

	console_clear_progress(console);
	if (console->colour)
		fprintf(console->out, "\033[%dm%-*s\033[m", colour, width, status_name(status));
	else
		fprintf(console->out, "%-*s", width, status_name(status));
}

static void print_test(void *context, struct test *test)
{
	if (!test->results[SIDE_GO].verdict && !test->results[SIDE_CS].verdict)
		return;
	console_printf(context, "   ");
	for (enum side side = 0; side < SIDE_COUNT; side++)
		if (test->package->sides[side].verdict != VERDICT_NONE)
			console_printf(context, " %s %-12s", side_label(side),
			               verdict_name(test->results[side].verdict));
	console_printf(context, " %s%s", test->name, test->waived ? " (waived)" : "");
	enum search_extent extent = search_extent_of(test_search(test));
	if (extent != SEARCH_NONE && extent != SEARCH_FAILED)
		console_printf(context, " (%s)", search_extent_name(extent));
	console_printf(context, "\n");
}

static void print_unexplored(void *context, struct test *test)
{
	const struct weave_result *weave = test_search(test);

	if (search_extent_of(weave) == SEARCH_NOT_EXPLORED)
		console_printf(context, "    not explored: %s: %s\n", test->name,
		               weave->reason ? weave->reason : "");
}

void console_package(struct console *console, const struct package *package)
{
	size_t tests = count_tests_asked(&package->top.tally);

	console_status(console, status_to_show(package), 15);
	console_printf(console, " %s  %zu test%s", package->path, tests, text_plural(tests));
	if (package_count_unsupported(package))
		console_printf(console, ", %zu unsupported", package_count_unsupported(package));
	if (package->top.tally.waived)
		console_printf(console, ", %u waived", package->top.tally.waived);
	if (package_count_flaky(package))
		console_printf(console, ", %zu flaky", package_count_flaky(package));
	if (package->top.tally.verdicts[SIDE_CS][VERDICT_EXCLUDED])
		console_printf(console, ", %u not run in C#",
		               package->top.tally.verdicts[SIDE_CS][VERDICT_EXCLUDED]);
	if (package->status_reason)
		console_printf(console, "  (%.*s)", (int)strcspn(package->status_reason, "\n"),
		               package->status_reason);
	console_coverage(console, package);
	console_printf(console, "\n");
	console_unreached(console, package);
	if (console->verbose)
		package_walk(package, print_test, console);
	package_walk(package, print_unexplored, console);
	if (status_is_good(package->status))
		console_notes(console, package);
	fflush(console->out);
}

static void print_diagnostic(struct console *console, const struct package *package,
                             const struct diagnostic *diagnostic)
{
	const char *inside = diagnostic->file && package->dir
	                             ? path_within(diagnostic->file, package->dir)
	                             : NULL;

	console_printf(console, "    %s: ", category_name(diagnostic->category));
	if (diagnostic->file)
		console_printf(console, diagnostic->line ? "%s:%d: " : "%s: ",
		               inside ? inside : diagnostic->file, diagnostic->line);
	console_printf(console, "%s\n", diagnostic->message);
}

static void print_waiver(struct console *console, const struct package *package,
                         const struct waiver *waiver)
{
	if (waiver->use != WAIVER_UNNEEDED && waiver->use != WAIVER_MISMATCHED)
		return;
	char *why = waiver->use == WAIVER_UNNEEDED ? xasprintf("%s passes", waiver->test)
	                                           : waiver_mismatch(package, waiver);

	console_printf(console, "    %s waiver: %s:%d: %s\n", waiver_use_name(waiver->use),
	               waiver->file, waiver->line, why);
	free(why);
}

void console_notes(struct console *console, const struct package *package)
{
	bool go_said_it = package_find_diagnostic(package, CATEGORY_GO_BUILD) != NULL;

	for (size_t i = 0; i < package->diagnostic_count; i++)
		if (!go_said_it || package->diagnostics[i].category != CATEGORY_GO_ERROR)
			print_diagnostic(console, package, &package->diagnostics[i]);
	for (size_t i = 0; i < package->exclusion_count; i++) {
		const struct exclusion *exclusion = &package->exclusions[i];

		console_printf(console, "    %s%s: %s (%zu test%s): %s\n",
		               exclusion->expected ? "" : "unexpectedly ", exclusion->state,
		               exclusion->file, exclusion->tests.count,
		               text_plural(exclusion->tests.count), exclusion->reason);
	}
	for (size_t i = 0; i < package->waiver_count; i++)
		print_waiver(console, package, &package->waivers[i]);
}
