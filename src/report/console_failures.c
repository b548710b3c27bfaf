/* The end of the console report: each failure with its difference and command, then the totals. */
#include "base/text.h"
#include "logs/diff.h"
#include "model/held_back.h"
#include "model/searches.h"
#include "report/benchmarks.h"
#include "report/cases.h"
#include "report/console.h"
#include "report/coverage.h"
#include "report/summary.h"
#include "results/baseline.h"

#include <stdlib.h>
#include <string.h>

enum {
	LOG_LIMIT = 8192,
	MOST_LISTED = 20, /* for each package, unless verbose */
	CONTEXT_LINES = 3
};

struct failures {
	struct console *console;
	const struct report *report;
	size_t shown, not_run, known;
	bool consequences; /* the turn of the tests that another's failure kept from ending */
};

struct side_text {
	struct buffer text;
	struct sequence lines;
};

static const char *message_of(const struct package *package, const char *line)
{
	return package->log_ops->message_of ? package->log_ops->message_of(line) : line;
}

static struct side_text read_log(const struct package *package, const struct log *log)
{
	struct side_text side = {0};
	struct buffer raw = {0};

	append_log(package->model, log, LOG_LIMIT, &raw);
	text_append_printable(&side.text, raw.data, raw.length);
	for (size_t start = 0, end; start < side.text.length; start = end + 1) {
		end = start + strcspn(side.text.data + start, "\n");
		side.text.data[end] = '\0';
		diff_add_line(&side.lines, message_of(package, side.text.data + start), start, end);
	}
	buffer_free(&raw);
	return side;
}

static void print_line(struct console *console, const char *label, const struct side_text *side,
                       size_t index)
{
	console_printf(console, "      %s| %s\n", label,
	               side->text.data + side->lines.tokens[index].start);
}

static void print_shared(struct console *console, const struct side_text *side, size_t start,
                         size_t count)
{
	bool folds =
		count > 2 * CONTEXT_LINES + 1 && count < side->lines.count && !console->verbose;

	for (size_t i = 0; i < count; i++) {
		if (folds && i == CONTEXT_LINES) {
			console_printf(console, "        | (%zu more lines on both sides)\n",
			               count - 2 * CONTEXT_LINES);
			i = count - CONTEXT_LINES;
		}
		print_line(console, "  ", side, start + i);
	}
}

/* A line is marked with the side that alone has it. */
static void print_difference(struct console *console, const struct package *package,
                             const struct log *go, const struct log *cs)
{
	struct side_text sides[] = {read_log(package, go), read_log(package, cs)};
	struct sequence lines[] = {sides[SIDE_GO].lines, sides[SIDE_CS].lines};
	size_t at[SIDE_COUNT] = {0};

	diff_find_shared(lines);
	while (at[SIDE_GO] < lines[SIDE_GO].count || at[SIDE_CS] < lines[SIDE_CS].count) {
		size_t shared = 0;

		for (enum side side = 0; side < SIDE_COUNT; side++)
			while (diff_is_unshared(&lines[side], at[side]))
				print_line(console, side_label(side), &sides[side], at[side]++);
		while (at[SIDE_GO] + shared < lines[SIDE_GO].count &&
		       !diff_is_unshared(&lines[SIDE_GO], at[SIDE_GO] + shared) &&
		       !diff_is_unshared(&lines[SIDE_CS], at[SIDE_CS] + shared))
			shared++;
		print_shared(console, &sides[SIDE_GO], at[SIDE_GO], shared);
		at[SIDE_GO] += shared;
		at[SIDE_CS] += shared;
	}
	for (enum side side = 0; side < SIDE_COUNT; side++) {
		buffer_free(&sides[side].text);
		free(lines[side].tokens);
	}
}

static void print_rerun(const struct failures *failures, struct package *package, struct test *test)
{
	char *command = rerun_command(failures->report, package, test);

	console_printf(failures->console, "      rerun: %s\n", command);
	free(command);
}

static bool merely_did_not_run(const struct test *test)
{
	enum verdict go = test->results[SIDE_GO].verdict, cs = test->results[SIDE_CS].verdict;
	bool explained = false;

	for (enum side side = 0; side < SIDE_COUNT; side++)
		explained |= test->results[side].verdict == VERDICT_NOT_RUN &&
		             (test->package->sides[side].fault ||
		              test->package->sides[side].verdict == VERDICT_BUILD_FAILED ||
		              test->package->sides[side].verdict == VERDICT_NOT_RUN);
	return explained && go <= VERDICT_NOT_RUN && cs <= VERDICT_NOT_RUN;
}

static void print_failure(void *context, struct test *test)
{
	struct failures *failures = context;
	struct console *console = failures->console;
	struct buffer verdicts = {0};

	failures->not_run += failures->consequences && test_is_held_back(test);
	if (!test_needs_showing(test) || test_is_consequence(test) != failures->consequences)
		return;
	if (merely_did_not_run(test)) {
		failures->not_run += !test_is_held_back(test);
	} else if (baseline_knows(failures->report->baseline, test)) {
		failures->known++;
	} else if (++failures->shown <= MOST_LISTED || console->verbose) {
		describe_verdicts(test, &verdicts);
		console_printf(console, "    %s: %s\n", test->name, verdicts.data);
		for (enum side side = 0; side < SIDE_COUNT; side++)
			if (test_peek_detail(test, side)->reason)
				console_printf(console, "      %s: %s\n", side_label(side),
				               test_peek_detail(test, side)->reason);
		print_difference(console, test->package, &test->results[SIDE_GO].log,
		                 &test->results[SIDE_CS].log);
		print_rerun(failures, test->package, test);
	}
	buffer_free(&verdicts);
}

static void print_regressions(struct console *console, const struct model *baseline,
                              const struct package *package)
{
	struct strlist regressions = {0};

	baseline_regressions(baseline, package, &regressions);
	for (size_t i = 0; i < regressions.count && (i < MOST_LISTED || console->verbose); i++)
		console_printf(console, "    regression: %s\n", regressions.items[i]);
	if (regressions.count > MOST_LISTED && !console->verbose)
		console_printf(console, "    and %zu more regressions\n",
		               regressions.count - MOST_LISTED);
	strlist_free(&regressions);
}

static void print_faults(struct console *console, const struct package *package)
{
	static const struct log none;

	for (enum side side = 0; side < SIDE_COUNT; side++) {
		const struct package_side *state = &package->sides[side];

		if (!state->fault)
			continue;
		console_printf(console, "    %s: %s\n", side_label(side), state->fault);
		print_difference(console, package, side == SIDE_GO ? &state->log : &none,
		                 side == SIDE_CS ? &state->log : &none);
	}
}

static void print_seed(struct console *console, const struct package *package)
{
	char *seed = package_shuffle_seed(package);

	if (seed)
		console_printf(console, "    shuffled with seed %s\n", seed);
	free(seed);
}

static void print_package(struct console *console, const struct report *report,
                          struct package *package)
{
	struct failures failures = {.console = console, .report = report};

	console_printf(console, "\n");
	console_status(console, status_to_show(package), 0);
	console_printf(console, " %s\n", package->path);
	if (report->baseline)
		print_regressions(console, report->baseline, package);
	console_notes(console, package);
	print_seed(console, package);
	print_faults(console, package);
	package_walk(package, print_failure, &failures);
	failures.consequences = true;
	package_walk(package, print_failure, &failures);
	if (failures.shown > MOST_LISTED && !console->verbose)
		console_printf(console, "    and %zu more; --verbose shows all\n",
		               failures.shown - MOST_LISTED);
	if (failures.not_run)
		console_printf(console, "    %zu test%s did not run\n", failures.not_run,
		               text_plural(failures.not_run));
	if (failures.known)
		console_printf(console, "    %zu more as in the baseline\n", failures.known);
	if (failures.shown == 0)
		print_rerun(&failures, package, NULL);
}

static void print_known_failure(void *context, struct test *test)
{
	struct failures *failures = context;
	struct buffer verdicts = {0};

	if (!test_needs_showing(test) || merely_did_not_run(test) ||
	    (++failures->shown > MOST_LISTED && !failures->console->verbose))
		return;
	describe_verdicts(test, &verdicts);
	console_printf(failures->console, "      %s: %s\n", test->name, verdicts.data);
	buffer_free(&verdicts);
}

static void print_let_through(struct console *console, const struct report *report)
{
	console_printf(console, "\nlet through, as no worse than the baseline:\n");
	for (size_t i = 0; i < report->model->package_count; i++) {
		const struct package *package = report->model->packages[i];
		struct failures failures = {.console = console};

		if (!baseline_lets_through(report->baseline, package))
			continue;
		console_printf(console, "    %s is %s\n", package->path,
		               status_name(package->status));
		package_walk(package, print_known_failure, &failures);
		if (failures.shown > MOST_LISTED && !console->verbose)
			console_printf(console, "      and %zu more\n",
			               failures.shown - MOST_LISTED);
	}
}

static void print_flaky(void *context, struct test *test)
{
	for (enum side side = 0; side < SIDE_COUNT; side++)
		if (test->results[side].flaky)
			console_printf(context, "    %s %s passed in %s at attempt %zu\n",
			               test->package->path, test->name, side_label(side),
			               test_peek_detail(test, side)->attempt_count + 1);
}

static void print_searches(struct console *console, const struct report *report)
{
	char *searches = model_describe_searches(report->model);

	if (searches)
		console_printf(console, "weave: %s\n", searches);
	else if (report->settings->weave_all)
		console_printf(console, "weave: no test that ran started a goroutine\n");
	else if (report->settings->weave)
		console_printf(console, "weave: no test that ran has a model; --weave-all explores "
		                        "ordinary tests\n");
	free(searches);
}

static void print_totals(struct console *console, const struct report *report,
                         const struct summary *summary)
{
	const struct model *model = report->model;
	size_t tests = count_tests_asked(&model->tally);

	console_printf(console, "\n");
	for (size_t i = 0; i < model->problems.count; i++)
		console_printf(console, "incomplete: %s\n", model->problems.items[i]);
	print_searches(console, report);
	console_coverage_total(console, model);
	console_printf(console, "%zu package%s", model->package_count,
	               text_plural(model->package_count));
	for (enum status status = 0; status < STATUS_COUNT; status++)
		if (summary->statuses[status])
			console_printf(console, ", %zu %s", summary->statuses[status],
			               status_name(status));
	if (summary->let_through)
		console_printf(console, " (%zu let through)", summary->let_through);
	console_printf(console, "; %zu test%s", tests, text_plural(tests));
	if (model->tally.waived)
		console_printf(console, ", %u waived", model->tally.waived);
	if (summary->flaky)
		console_printf(console, ", %zu flaky", summary->flaky);
	console_printf(console, "\n");
}

void console_summary(struct console *console, const struct report *report)
{
	const struct model *model = report->model;
	struct summary summary = summary_of(report);

	for (size_t i = 0; i < model->package_count; i++)
		console_benchmarks(console, model->packages[i]);
	if (summary.let_through)
		print_let_through(console, report);
	if (summary.flaky)
		console_printf(console, "\nflaky:\n");
	for (size_t i = 0; summary.flaky && i < model->package_count; i++)
		package_walk(model->packages[i], print_flaky, console);
	for (size_t i = 0; i < model->package_count; i++) {
		struct package *package = model->packages[i];
		bool began = package->sides[SIDE_GO].verdict || package->sides[SIDE_CS].verdict;

		if (began && !status_is_good(package->status) &&
		    !baseline_lets_through(report->baseline, package))
			print_package(console, report, package);
	}
	print_totals(console, report, &summary);
}
