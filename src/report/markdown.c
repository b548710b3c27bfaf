/* A status page, for a roadmap or a CI job's summary. */
#include "report/markdown.h"

#include "base/text.h"
#include "model/reach.h"
#include "model/searches.h"
#include "model/status.h"
#include "report/benchmarks.h"
#include "report/cases.h"
#include "report/coverage.h"
#include "report/summary.h"
#include "results/baseline.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
	LONGEST_TEXT = 200,
	MOST_BLOCKERS = 10,
	MOST_LISTED = 50 /* GitHub drops a summary of over 1 MiB */
};

struct blocker {
	char *text;
	size_t packages;
	const struct package *first, *last;
};

struct blockers {
	struct blocker **items;
	size_t count;
	struct map by_text;
};

void markdown_code(FILE *out, const char *text)
{
	struct buffer line = {0};
	size_t whole = strcspn(text, "\n"), length = whole < LONGEST_TEXT ? whole : LONGEST_TEXT;

	while (length > 0 && (text[length] & 0xC0) == 0x80)
		length--;
	text_append_printable(&line, text, length);
	buffer_puts(&line, length < whole ? "…" : "");
	if (strpbrk(line.data, "`|<")) {
		fputs("<code>", out);
		for (const char *c = line.data; *c; c++)
			fprintf(out, ispunct((unsigned char)*c) && !(*c & 0x80) ? "&#%d;" : "%c",
			        *c);
		fputs("</code>", out);
	} else if (line.length > 0) {
		fprintf(out, "`%s`", line.data);
	}
	buffer_free(&line);
}

static void print_item(FILE *out, size_t *listed, const char *subject, const char *text)
{
	if ((*listed)++ >= MOST_LISTED)
		return;
	fputs("- ", out);
	if (subject) {
		markdown_code(out, subject);
		fputs(": ", out);
	}
	markdown_code(out, text);
	fputc('\n', out);
}

static void end_list(FILE *out, size_t listed)
{
	if (listed > MOST_LISTED)
		fprintf(out, "- and %zu more\n", listed - MOST_LISTED);
}

static void print_problems(FILE *out, const struct model *model)
{
	size_t listed = 0;

	if (model->problems.count > 0)
		fputs("\n**These results are incomplete:**\n\n", out);
	for (size_t i = 0; i < model->problems.count; i++)
		print_item(out, &listed, NULL, model->problems.items[i]);
	end_list(out, listed);
}

static void print_headline(FILE *out, const struct model *model, const struct summary *summary)
{
	size_t eligible = model->package_count - summary->statuses[STATUS_NOT_APPLICABLE];
	char *searches = model_describe_searches(model);
	enum status goal = summary->compared ? STATUS_VALIDATED : STATUS_PASSING;

	/* Rounded down, so that 100% means all. */
	fprintf(out, "## %zu of %zu package%s %s (%zu%%), %u test%s waived\n",
	        summary->statuses[goal], eligible, text_plural(eligible), status_name(goal),
	        eligible ? 100 * summary->statuses[goal] / eligible : 0, model->tally.waived,
	        text_plural(model->tally.waived));
	print_problems(out, model);
	if (searches)
		fprintf(out, "\nweave: %s\n", searches);
	free(searches);
	fputs("\n| Status | Packages |\n|---|--:|\n", out);
	for (enum status status = 1; status <= STATUS_COUNT; status++)
		if (summary->statuses[status % STATUS_COUNT])
			fprintf(out, "| %s | %zu |\n", status_name(status % STATUS_COUNT),
			        summary->statuses[status % STATUS_COUNT]);
}

static void print_row(FILE *out, const struct report *report, const struct package *package)
{
	const struct tally *tally = &package->top.tally;

	fputs("| ", out);
	markdown_code(out, package->path);
	fprintf(out, " | %s%s | %u | %u | %zu | %u | %zu | %zu | ",
	        status_name(status_to_show(package)),
	        baseline_lets_through(report->baseline, package) ? " (let through)" : "",
	        tally->passing, tally->failing_alike + tally->differing,
	        package_count_unsupported(package), tally->waived, package_count_flaky(package),
	        package_count_excluded(package));
	markdown_code(out, package->status_reason ? package->status_reason : "");
	fputs(" |\n", out);
}

static void add_blocker(struct blockers *blockers, const struct package *package, const char *kind,
                        const char *detail)
{
	char *text = xasprintf("%s: %.*s", kind, (int)strcspn(detail, "\n"), detail);
	struct blocker *blocker = map_get(&blockers->by_text, text);

	if (!blocker) {
		blocker = xcalloc(1, sizeof(*blocker));
		*blocker = (struct blocker){.text = xstrdup(text), .first = package};
		*ARRAY_PUSH(blockers->items, blockers->count) = blocker;
		map_put(&blockers->by_text, text, blocker);
	}
	blocker->packages += blocker->last != package;
	blocker->last = package;
	free(text);
}

static void add_blockers(struct blockers *blockers, const struct package *package)
{
	for (size_t i = 0; i < package->diagnostic_count; i++)
		if (diagnostic_blocks(&package->diagnostics[i]))
			add_blocker(blockers, package,
			            category_name(package->diagnostics[i].category),
			            package->diagnostics[i].message);
	for (size_t i = 0; package->sides[SIDE_CS].verdict && i < package->exclusion_count; i++)
		if (!package->exclusions[i].expected)
			add_blocker(blockers, package, package->exclusions[i].state,
			            package->exclusions[i].reason);
	for (size_t i = 0; i < package->test_count; i++) {
		const struct test *test = package->tests[i];
		enum verdict verdict = test->results[SIDE_CS].verdict;
		const char *reason = test_peek_detail(test, SIDE_CS)->reason;

		if (verdict >= VERDICT_UNSUPPORTED && !test->waived && reason)
			add_blocker(blockers, package, verdict_name(verdict), reason);
	}
}

static int compare_blockers(const void *left, const void *right)
{
	const struct blocker *a = *(struct blocker *const *)left,
			     *b = *(struct blocker *const *)right;

	if (a->packages != b->packages)
		return a->packages > b->packages ? -1 : 1;
	return strcmp(a->text, b->text);
}

static void print_blockers(FILE *out, const struct model *model)
{
	struct blockers blockers = {0};

	for (size_t i = 0; i < model->package_count; i++)
		if (!status_is_good(model->packages[i]->status))
			add_blockers(&blockers, model->packages[i]);
	if (blockers.count > 0) {
		qsort(blockers.items, blockers.count, sizeof(*blockers.items), compare_blockers);
		fputs("\n### Commonest blockers\n\n| Packages | Blocker | For example "
		      "|\n|--:|---|---|\n",
		      out);
	}
	for (size_t i = 0; i < blockers.count; i++) {
		if (i < MOST_BLOCKERS) {
			fprintf(out, "| %zu | ", blockers.items[i]->packages);
			markdown_code(out, blockers.items[i]->text);
			fputs(" | ", out);
			markdown_code(out, blockers.items[i]->first->path);
			fputs(" |\n", out);
		}
		free(blockers.items[i]->text);
	}
	map_free(&blockers.by_text, free);
	free(blockers.items);
}

static void print_regressions(FILE *out, const struct report *report)
{
	size_t listed = 0;

	for (size_t i = 0; i < report->model->package_count; i++) {
		struct strlist regressions = {0};

		baseline_regressions(report->baseline, report->model->packages[i], &regressions);
		if (listed == 0 && regressions.count > 0)
			fputs("\n### Regressions\n\n", out);
		for (size_t j = 0; j < regressions.count; j++)
			print_item(out, &listed, report->model->packages[i]->path,
			           regressions.items[j]);
		strlist_free(&regressions);
	}
	end_list(out, listed);
}

struct listing {
	FILE *out;
	size_t listed;
};

static void print_failure(void *context, const struct test_case *test_case)
{
	struct listing *listing = context;
	struct buffer subject = {0}, message = {0};

	if (!test_case->test || !test_needs_showing(test_case->test))
		return;
	buffer_printf(&subject, "%s %s", test_case->suite, test_case->name);
	if (listing->listed == 0)
		fputs("\n### Failures\n\n", listing->out);
	if (listing->listed < MOST_LISTED) {
		char *seed = package_shuffle_seed(test_case->package);

		if (seed)
			buffer_printf(&subject, " (--shuffle %s)", seed);
		case_message(test_case, &message);
		free(seed);
	}
	print_item(listing->out, &listing->listed, subject.data, buffer_text(&message));
	buffer_free(&message);
	buffer_free(&subject);
}

static void print_reached_lack(FILE *out, size_t *listed, const struct package *package,
                               const struct diagnostic *diagnostic)
{
	const char *path = strstr(diagnostic->message, REACHED_BY);

	if (!path)
		return;
	if (*listed == 0)
		fputs("\n### What dependencies lack\n\n", out);
	print_item(out, listed, package->path, diagnostic->message);
	if (*listed > MOST_LISTED)
		return;
	fputs("  reached by ", out);
	markdown_code(out, path + strlen(REACHED_BY));
	fputc('\n', out);
}

/* Those that block come first. */
static void print_reached_lacks(FILE *out, const struct model *model)
{
	size_t listed = 0;

	for (int blocks = 1; blocks >= 0; blocks--)
		for (size_t i = 0; i < model->package_count; i++) {
			const struct package *package = model->packages[i];

			for (size_t j = 0; j < package->diagnostic_count; j++)
				if (diagnostic_blocks(&package->diagnostics[j]) == blocks)
					print_reached_lack(out, &listed, package,
					                   &package->diagnostics[j]);
		}
	end_list(out, listed);
}

static void print_notes(FILE *out, const struct model *model, enum category category,
                        const char *title)
{
	size_t listed = 0;

	for (size_t i = 0; i < model->package_count; i++) {
		const struct package *package = model->packages[i];

		for (size_t j = 0; j < package->diagnostic_count; j++) {
			if (package->diagnostics[j].category != category)
				continue;
			if (listed == 0)
				fprintf(out, "\n### %s\n\n", title);
			print_item(out, &listed, package->path, package->diagnostics[j].message);
		}
	}
	end_list(out, listed);
}

/* Piece by piece, since one span of code would be cut short. */
static void print_file_names(FILE *out, const struct package *package, const char *message)
{
	char *lines = text_replace(message, ", ", "\n");

	fputs("- ", out);
	markdown_code(out, package->path);
	for (char *rest = lines, *piece; (piece = strsep(&rest, "\n"));) {
		fputs(piece == lines ? ": " : ", ", out);
		markdown_code(out, piece);
	}
	fputc('\n', out);
	free(lines);
}

static void print_changed_files(FILE *out, const struct model *model)
{
	size_t listed = 0;

	for (size_t i = 0; i < model->package_count; i++)
		for (size_t j = 0; j < model->packages[i]->diagnostic_count; j++) {
			const struct diagnostic *changed = &model->packages[i]->diagnostics[j];

			if (changed->category != CATEGORY_CHANGED_FILES)
				continue;
			if (listed == 0)
				fputs("\n### Files that tests changed\n\n", out);
			if (listed++ < MOST_LISTED)
				print_file_names(out, model->packages[i], changed->message);
		}
	end_list(out, listed);
}

void markdown_print(FILE *out, const struct report *report)
{
	const struct model *model = report->model;
	struct summary summary = summary_of(report);
	struct listing failures = {.out = out};

	if (report->earlier_summary.length > 0) {
		fwrite(report->earlier_summary.data, 1, report->earlier_summary.length, out);
		fputs("\n\n", out);
	}
	print_headline(out, model, &summary);
	if (report->baseline)
		print_regressions(out, report);
	print_blockers(out, model);
	fputs("\n### Packages\n\n"
	      "| Package | Status | Passed | Not passed | Unsupported | Waived | Flaky | Excluded "
	      "| Why |\n"
	      "|---|---|--:|--:|--:|--:|--:|--:|---|\n",
	      out);
	for (size_t i = 0; i < model->package_count; i++)
		print_row(out, report, model->packages[i]);
	cases_walk_causes_first(model, print_failure, &failures);
	end_list(out, failures.listed);
	print_changed_files(out, model);
	print_reached_lacks(out, model);
	print_notes(out, model, CATEGORY_SECOND_OPINION, "Where go2cs would rule otherwise");
	print_notes(out, model, CATEGORY_FUZZ, "Fuzzing");
	markdown_coverage(out, model);
	markdown_benchmarks(out, model);
}
