#include "measure/figures.h"

#include "base/json.h"
#include "base/map.h"
#include "base/pattern.h"

#include <stdlib.h>
#include <string.h>

void figures_find_lines(const char *log, struct strlist *lines)
{
	static struct pattern *result;
	size_t length = strlen(log);

	pattern_builtin(&result,
	                "(?m)^Benchmark[^ \\t\\n]* *\\t *\\d+(?:\\t *[^ \\t\\n]+ [^ \\t\\n]+)+$");
	for (struct range line = {0}; pattern_next(result, log, length, &line);)
		strlist_add_owned(lines, xstrndup(log + line.start, line.end - line.start));
}

static char *name_in(const char *line)
{
	return xstrndup(line, strcspn(line, " \t"));
}

static void copy_lines(struct strlist *to, const struct strlist *from, const struct map *names,
                       bool named)
{
	for (size_t i = 0; i < from->count; i++) {
		char *name = name_in(from->items[i]);

		if ((map_get(names, name) != NULL) == named)
			strlist_add(to, from->items[i]);
		free(name);
	}
}

void figures_replace_lines(struct strlist *lines, const struct strlist *names,
                           const struct strlist *source)
{
	struct strlist replaced = {0};
	struct map set = {0};

	for (size_t i = 0; i < names->count; i++) {
		char *name = name_in(names->items[i]);

		map_put(&set, name, names->items[i]);
		free(name);
	}
	copy_lines(&replaced, lines, &set, false);
	copy_lines(&replaced, source, &set, true);
	map_free(&set, NULL);
	strlist_free(lines);
	*lines = replaced;
}

static struct estimate read_estimate(const cJSON *object)
{
	return (struct estimate){json_int(object, "samples"), json_text(object, "text"),
	                         json_text(object, "spread")};
}

static struct figure_side read_side(const cJSON *object)
{
	return (struct figure_side){.now = read_estimate(object),
	                            .previous = read_estimate(json_member(object, "previous")),
	                            .change = json_text(object, "change"),
	                            .worse = json_bool(object, "worse")};
}

void figures_take_statistics(struct figures *figures, cJSON *statistics)
{
	const cJSON *item;

	cJSON_Delete(figures->statistics);
	free(figures->rows);
	figures->statistics = statistics;
	figures->rows = NULL;
	figures->row_count = 0;
	cJSON_ArrayForEach (item, statistics)
		*ARRAY_PUSH(figures->rows, figures->row_count) =
			(struct figure){.benchmark = json_text(item, "benchmark"),
		                        .unit = json_text(item, "unit"),
		                        .sides = {read_side(json_member(item, "go")),
		                                  read_side(json_member(item, "cs"))},
		                        .ratio = json_text(item, "ratio")};
}

bool figures_exist(const struct figures *figures)
{
	return figures->lines[0].count > 0 || figures->lines[1].count > 0;
}

void figures_free(struct figures *figures)
{
	figures_take_statistics(figures, NULL);
	for (size_t side = 0; side < FIGURE_SIDES; side++) {
		strlist_free(&figures->lines[side]);
		strlist_free(&figures->previous[side]);
	}
	free(figures->cpu);
	free(figures->inputs);
	*figures = (struct figures){0};
}

void estimate_describe(const struct estimate *estimate, struct buffer *out)
{
	buffer_printf(out, "%s%s%s", estimate->median, *estimate->spread ? " ±" : "",
	              estimate->spread);
}
