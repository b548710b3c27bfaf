#include "report/benchmarks.h"

#include "base/text.h"
#include "report/markdown.h"

enum {
	MOST_ROWS = 200 /* GitHub drops a summary of over 1 MiB */
};

static void print_setting(struct console *console, const char *key, const char *value)
{
	if (value)
		console_printf(console, "%s: %s\n", key, value);
}

static void print_lines(struct console *console, const struct package *package)
{
	console_printf(console, "\n");
	print_setting(console, "goos", model_environment(package->model, "goos"));
	print_setting(console, "goarch", model_environment(package->model, "goarch"));
	print_setting(console, "pkg", package->path);
	print_setting(console, "cpu", package->figures.cpu);
	for (enum side side = 0; side < SIDE_COUNT; side++) {
		const struct strlist *lines = &package->figures.lines[side];

		print_setting(console, "side", lines->count > 0 ? side_name(side) : NULL);
		for (size_t i = 0; i < lines->count; i++)
			console_printf(console, "%s\n", lines->items[i]);
	}
}

static bool has_changed(const struct figure_side *side)
{
	return *side->change && !text_equal(side->change, "~");
}

static void describe_side(const struct figure_side *side, struct buffer *out)
{
	estimate_describe(&side->now, out);
	if (has_changed(side))
		buffer_printf(out, " (%s on the previous run)", side->change);
}

/* Indented, since benchstat takes any line that begins with a benchmark's name for a result. */
static void print_comparison(struct console *console, const struct figure *figure)
{
	struct buffer text = {0};

	for (enum side side = 0; side < SIDE_COUNT; side++) {
		if (figure->sides[side].now.samples == 0)
			continue;
		buffer_printf(&text, "%s %s ", text.length ? "," : "", side_label(side));
		describe_side(&figure->sides[side], &text);
	}
	console_printf(console, "    %s %s:%s%s%s\n", figure->benchmark, figure->unit,
	               buffer_text(&text), *figure->ratio ? ", " : "", figure->ratio);
	buffer_free(&text);
}

void console_benchmarks(struct console *console, const struct package *package)
{
	const struct figures *figures = &package->figures;

	if (figures_exist(figures))
		print_lines(console, package);
	for (size_t i = 0; i < figures->row_count; i++) {
		const struct figure *figure = &figures->rows[i];

		if (*figure->ratio || has_changed(&figure->sides[SIDE_GO]) ||
		    has_changed(&figure->sides[SIDE_CS]))
			print_comparison(console, figure);
	}
}

static void print_cell(FILE *out, const char *text)
{
	markdown_code(out, text);
	fputs(" | ", out);
}

static void print_row(FILE *out, const struct package *package, const struct figure *figure)
{
	struct buffer text = {0};

	fputs("| ", out);
	print_cell(out, package->path);
	print_cell(out, figure->benchmark);
	print_cell(out, figure->unit);
	for (enum side side = 0; side < SIDE_COUNT; side++) {
		describe_side(&figure->sides[side], &text);
		print_cell(out, text.data);
		buffer_truncate(&text, 0);
	}
	markdown_code(out, figure->ratio);
	fputs(" |\n", out);
	buffer_free(&text);
}

void markdown_benchmarks(FILE *out, const struct model *model)
{
	size_t rows = 0;

	for (size_t i = 0; i < model->package_count; i++) {
		const struct figures *figures = &model->packages[i]->figures;

		for (size_t j = 0; j < figures->row_count; j++) {
			if (rows == 0)
				fputs("\n### Benchmarks\n\n| Package | Benchmark | Unit | Go | C# "
				      "| "
				      "C# to Go |\n|---|---|---|--:|--:|--:|\n",
				      out);
			if (rows++ < MOST_ROWS)
				print_row(out, model->packages[i], &figures->rows[j]);
		}
	}
	if (rows > MOST_ROWS)
		fprintf(out, "\nand %zu more\n", rows - MOST_ROWS);
}
