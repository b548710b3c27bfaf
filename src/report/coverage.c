#include "report/coverage.h"

#include "base/text.h"
#include "report/markdown.h"

#include <stdlib.h>

enum {
	MOST_NAMED = 5
};

static const struct coverage *coverage_of(const struct package *package)
{
	return coverages_find(&package->coverages, NULL);
}

bool model_has_coverage(const struct model *model)
{
	for (size_t i = 0; i < model->package_count; i++)
		if (coverage_of(model->packages[i]))
			return true;
	return false;
}

/* Returns how many packages lost some of their counts. */
static size_t add_profiles(const struct model *model, struct profile *sum)
{
	size_t incomplete = 0;

	for (size_t i = 0; i < model->package_count; i++) {
		const struct coverage *coverage = coverage_of(model->packages[i]);

		if (coverage)
			profile_add(sum, &coverage->profile);
		incomplete += !coverage || coverage->incomplete;
	}
	return incomplete;
}

/* The caller frees it. */
static char *describe_total(const struct model *model)
{
	struct profile sum = {0};
	size_t incomplete = add_profiles(model, &sum);
	struct share share = profile_share(&sum);
	struct buffer text = {0};

	buffer_printf(&text, "%.1f%% of statements (%zu of %zu)", share_percent(share),
	              share.reached, share.total);
	if (incomplete)
		buffer_printf(&text, ", with counts missing from %zu package%s", incomplete,
		              text_plural(incomplete));
	profile_free(&sum);
	return buffer_take(&text);
}

static void name_unreached(const struct coverage *coverage, size_t most, struct buffer *out)
{
	size_t count = 0;

	for (size_t i = 0; i < coverage->function_count; i++)
		if (!coverage->functions[i].reached && count++ < most)
			buffer_printf(out, "%s%s", count > 1 ? ", " : "",
			              coverage->functions[i].name);
	if (count > most)
		buffer_printf(out, " and %zu more", count - most);
}

void console_coverage(struct console *console, const struct package *package)
{
	struct buffer text = {0};

	if (!coverage_of(package))
		return;
	coverage_describe(coverage_of(package), &text);
	console_printf(console, "  coverage: %s", text.data);
	buffer_free(&text);
}

/* `validated` says nothing of them. */
void console_unreached(struct console *console, const struct package *package)
{
	struct buffer names = {0};

	if (coverage_of(package) && (package->status == STATUS_VALIDATED || console->verbose))
		name_unreached(coverage_of(package), console->verbose ? SIZE_MAX : MOST_NAMED,
		               &names);
	if (names.length > 0)
		console_printf(console, "    no test reached %s\n", names.data);
	buffer_free(&names);
}

void console_coverage_total(struct console *console, const struct model *model)
{
	if (!model_has_coverage(model))
		return;
	char *total = describe_total(model);

	console_printf(console, "total coverage: %s\n", total);
	free(total);
}

static void print_row(FILE *out, const struct package *package, const struct coverage *coverage)
{
	struct buffer text = {0};

	fputs("| ", out);
	markdown_code(out, package->path);
	coverage_describe(coverage, &text);
	fprintf(out, " | %s | ", text.data);
	buffer_truncate(&text, 0);
	name_unreached(coverage, MOST_NAMED, &text);
	markdown_code(out, text.data);
	fputs(" |\n", out);
	buffer_free(&text);
}

void markdown_coverage(FILE *out, const struct model *model)
{
	if (!model_has_coverage(model))
		return;
	char *total = describe_total(model);

	fprintf(out,
	        "\n### Coverage\n\nIn Go, the tests reached %s.\n\n"
	        "| Package | Reached | Not reached |\n|---|---|---|\n",
	        total);
	for (size_t i = 0; i < model->package_count; i++)
		if (coverage_of(model->packages[i]))
			print_row(out, model->packages[i], coverage_of(model->packages[i]));
	free(total);
}

void coverprofile_print(FILE *out, const struct report *report)
{
	struct profile sum = {0};

	add_profiles(report->model, &sum);
	profile_print(out, &sum);
	profile_free(&sum);
}
