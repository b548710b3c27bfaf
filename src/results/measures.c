#include "results/measures.h"

#include "base/json.h"

#include <stdlib.h>

static void put_file(struct json_writer *writer, const struct profile_file *file)
{
	struct buffer blocks = {0};

	profile_spell_blocks(file, &blocks);
	put_open(writer, NULL, '{');
	put_string(writer, "name", file->name);
	put_string(writer, "blocks", buffer_text(&blocks));
	put_close(writer, '}');
	buffer_free(&blocks);
}

static void put_function(struct json_writer *writer, const struct exported_function *function)
{
	put_open(writer, NULL, '{');
	put_string(writer, "name", function->name);
	put_string(writer, "file", function->file);
	put_number(writer, "line", function->line);
	put_bool(writer, "reached", function->reached);
	put_close(writer, '}');
}

static void put_coverage(struct json_writer *writer, const struct coverage *coverage)
{
	put_open(writer, "coverage", '{');
	put_string(writer, "mode", coverage->profile.mode);
	put_number(writer, "statements", (double)coverage->all.total);
	put_number(writer, "reached", (double)coverage->all.reached);
	if (coverage->incomplete)
		put_bool(writer, "incomplete", true);
	put_open(writer, "functions", '[');
	for (size_t i = 0; i < coverage->function_count; i++)
		put_function(writer, &coverage->functions[i]);
	put_close(writer, ']');
	put_open(writer, "files", '[');
	for (size_t i = 0; i < coverage->profile.count; i++)
		put_file(writer, coverage->profile.files[i]);
	put_close(writer, ']');
	put_close(writer, '}');
}

static void put_figures(struct json_writer *writer, const struct figures *figures)
{
	char *statistics = cJSON_PrintUnformatted(figures->statistics);

	put_open(writer, "benchmarks", '{');
	put_string(writer, "cpu", figures->cpu);
	for (enum side side = 0; side < SIDE_COUNT; side++) {
		if (figures->lines[side].count == 0)
			continue;
		put_open(writer, side_name(side), '{');
		put_strings(writer, "lines", &figures->lines[side]);
		put_strings(writer, "previous", &figures->previous[side]);
		put_close(writer, '}');
	}
	put_json(writer, "statistics", statistics);
	put_close(writer, '}');
	free(statistics);
}

void measures_put(struct json_writer *writer, const struct package *package)
{
	const struct coverage *coverage = coverages_find(&package->coverages, NULL);

	if (coverage)
		put_coverage(writer, coverage);
	if (figures_exist(&package->figures))
		put_figures(writer, &package->figures);
}

static bool read_coverage(struct package *package, const cJSON *object, struct error *err)
{
	const cJSON *files = json_member(object, "files"), *file;
	struct coverage *coverage = coverages_add(&package->coverages);

	coverage->inputs = xstrdup(package->input_digest);
	coverage->incomplete = json_bool(object, "incomplete");
	coverage->profile.mode = xstrdup(json_string(object, "mode"));
	coverage_read_functions(coverage, json_member(object, "functions"));
	cJSON_ArrayForEach (file, files)
		if (!profile_read_blocks(&coverage->profile, json_text(file, "name"),
		                         json_text(file, "blocks"), err))
			return false;
	coverage_count(coverage, package->path);
	return true;
}

static void read_figures(struct package *package, const cJSON *object)
{
	struct figures *figures = &package->figures;

	figures->inputs = xstrdup(package->input_digest);
	figures->cpu = xstrdup(json_string(object, "cpu"));
	for (enum side side = 0; side < SIDE_COUNT; side++) {
		const cJSON *runs = json_member(object, side_name(side));

		json_strings(runs, "lines", &figures->lines[side]);
		json_strings(runs, "previous", &figures->previous[side]);
	}
	figures_take_statistics(figures, cJSON_Duplicate(json_member(object, "statistics"), true));
}

bool measures_read(struct package *package, const cJSON *object, struct error *err)
{
	const cJSON *coverage = json_member(object, "coverage"),
		    *figures = json_member(object, "benchmarks");

	coverages_free(&package->coverages);
	figures_free(&package->figures);
	if (figures)
		read_figures(package, figures);
	return !coverage || read_coverage(package, coverage, err);
}
