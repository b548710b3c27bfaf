#include "run/benchmarking.h"

#include "base/digest.h"
#include "base/files.h"
#include "base/json.h"
#include "base/lines.h"
#include "base/places.h"
#include "base/text.h"
#include "run/go_helper.h"

#include <stdlib.h>
#include <string.h>

#define CPU_LINE "\ncpu: "

_Static_assert(FIGURE_SIDES == SIDE_COUNT, "figures are kept by side");

bool benchmarking_is_asked(const struct settings *settings, const struct selection *selection)
{
	for (size_t i = 0; !selection->whole && i < selection->count; i++)
		if (selection->tests[i]->kind == KIND_BENCHMARK)
			return true;
	return selection->whole && settings->bench;
}

struct job *benchmarking_await_quiet(struct job_graph *graph)
{
	size_t earlier = graph->count;
	struct job *quiet = job_new(graph, JOB_LIGHT, job_finish, NULL);

	for (size_t i = 0; i < earlier; i++)
		job_needs(quiet, graph->jobs[i]);
	return quiet;
}

/* Figures of another build, such as one with -race, are no measure of a change to the code. */
static char *history_path(const struct side_run *side)
{
	const struct workshop *shop = side->run->shop;
	struct strlist flags = {0};
	struct hasher hasher;

	hasher_start(&hasher);
	hasher_add(&hasher, side->order.package->path);
	hasher_add(&hasher, side->order.package->dir);
	hasher_add(&hasher, side_name(side->order.side));
	hasher_add(&hasher, side->order.side == SIDE_CS ? shop->settings->go2cs : NULL);
	hasher_add(&hasher, shop->tags);
	settings_build_flags(shop->settings, &flags);
	for (size_t i = 0; i < flags.count; i++)
		if (!text_ends_with(flags.items[i], "=false"))
			hasher_add(&hasher, flags.items[i]);
	strlist_free(&flags);

	char *name = xasprintf("benchmarks/%.32s.txt", hasher_finish(&hasher).hex);
	char *path = place_in_state(name);

	free(name);
	return path;
}

/* Puts the fresh lines in the history, and those that they replace there in `previous`. */
static void exchange_with_history(const struct side_run *side, const struct strlist *fresh,
                                  struct strlist *previous)
{
	char *path = history_path(side);
	struct strlist known = {0};
	struct buffer text = {0};

	file_read(path, &text, NULL);
	figures_find_lines(buffer_text(&text), &known);
	figures_replace_lines(previous, fresh, &known);
	figures_replace_lines(&known, fresh, fresh);
	buffer_truncate(&text, 0);
	for (size_t i = 0; i < known.count; i++)
		buffer_printf(&text, "%s\n", known.items[i]);
	file_write(path, text.data, text.length, NULL);
	buffer_free(&text);
	strlist_free(&known);
	free(path);
}

static void read_log(struct package *package, const struct log *log, struct strlist *lines)
{
	struct buffer text = {0};

	buffer_putc(&text, '\n');
	log_excerpt(package->model->logs, log, LINE_LIMIT, &text);
	for (char *nul = text.data; (nul = memchr(nul, '\0', text.data + text.length - nul));)
		*nul = ' ';
	figures_find_lines(text.data, lines);

	const char *line = strstr(text.data, CPU_LINE),
		   *cpu = line ? line + strlen(CPU_LINE) : NULL;

	if (cpu && !package->figures.cpu)
		package->figures.cpu = xstrndup(cpu, strcspn(cpu, "\n"));
	buffer_free(&text);
}

/* Go files the first result of a benchmark under it, and those of later counts under no test. */
static bool collect(const struct side_run *side)
{
	struct package *package = side->order.package;
	enum side which = side->order.side;
	struct strlist fresh = {0};

	for (size_t i = 0; i < package->test_count; i++) {
		const struct test *test = package->tests[i];

		if (test->kind == KIND_BENCHMARK && tracker_saw(&side->tracker, test))
			read_log(package, &test->results[which].log, &fresh);
	}
	read_log(package, &package->sides[which].log, &fresh);
	bool found = fresh.count > 0;

	if (found) {
		exchange_with_history(side, &fresh, &package->figures.previous[which]);
		figures_replace_lines(&package->figures.lines[which], &fresh, &fresh);
	}
	strlist_free(&fresh);
	return found;
}

static const struct side_run *either(struct side_run *const *sides)
{
	return sides[SIDE_GO] ? sides[SIDE_GO] : sides[SIDE_CS];
}

static void got_statistics(void *context, cJSON *reply, const char *complaint)
{
	struct job *job = context;
	const struct order *order = &either(job->data)->order;

	figures_take_statistics(&order->package->figures,
	                        cJSON_DetachItemFromObjectCaseSensitive(reply, "statistics"));
	if (complaint)
		package_complain(order->package, order->side, CATEGORY_MEASURE,
		                 "cannot sum up the benchmarks: %s", complaint);
	package_touch(order->package);
	job_finish(job);
}

static void ask_for_statistics(struct job *job, const struct run *run,
                               const struct figures *figures)
{
	cJSON *request = go_helper_request(run);

	for (enum side side = 0; side < SIDE_COUNT; side++) {
		cJSON *runs =
			cJSON_AddObjectToObject(request, side == SIDE_GO ? "go_runs" : "cs_runs");

		json_add_strings(runs, "lines", &figures->lines[side]);
		json_add_strings(runs, "previous", &figures->previous[side]);
	}
	go_helper_ask(run, "statistics", request, got_statistics, job);
}

static void record(struct job *job)
{
	struct side_run *const *sides = job->data;
	const struct run *run = either(sides)->run;
	struct package *package = either(sides)->order.package;
	bool found = false;

	if (!text_equal(package->figures.inputs, package->input_digest))
		figures_free(&package->figures);
	replace_string(&package->figures.inputs, package->input_digest);
	for (enum side side = 0; side < SIDE_COUNT; side++)
		found |= sides[side] && collect(sides[side]);
	if (found) /* after a cancel too: it is quick, and what was measured took long */
		ask_for_statistics(job, run, &package->figures);
	else
		job_finish(job);
}

struct job *benchmarking_follow(struct side_run **sides, struct job *const ended[SIDE_COUNT])
{
	struct job *recorded =
		job_new(work_graph(either(sides)->run->work), JOB_LIGHT, record, sides);

	for (enum side side = 0; side < SIDE_COUNT; side++)
		job_needs(recorded, ended[side]);
	return recorded;
}
