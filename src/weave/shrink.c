#include "weave/shrink.h"

#include "weave/races.h"

#define MOST_RUNS 600
#define MOST_ISOLATED_RUNS 40
#define MOST_STEPS 1500000

/*
 * A schedule is edited as segments, which name goroutines by key. The scheduler follows as much
 * of them as it can, so any edit gives a real schedule.
 */
struct shrinker {
	struct crew *crew;
	const struct search_options *options;
	enum outcome finding;
	struct words *deviations;
	struct words segments;
	uint32_t steps;
	struct script script;
	struct cells cells;
	struct races races;
	struct words candidate;
	long runs_left, steps_left;
};

static size_t segment_count(const struct shrinker *shrinker)
{
	return shrinker->segments.count / TRIPLE;
}

static const struct segment *segment_at(const struct shrinker *shrinker, size_t index)
{
	return (const struct segment *)shrinker->segments.items + index;
}

static void list_segments(const struct execution *execution, struct words *out)
{
	out->count = 0;
	for (uint32_t i = 0; i < execution->step_count; i++) {
		const struct record *step = execution->steps[i];
		uint32_t goroutine = record_goroutine(step);

		if (i && goroutine == record_goroutine(execution->steps[i - 1]) && !step->variant)
			((struct segment *)(out->items + out->count))[-1].steps++;
		else
			words_append(
				out,
				&(struct segment){execution->keys[goroutine], 1, step->variant},
				TRIPLE);
	}
}

static bool has_finding(struct shrinker *shrinker, const struct execution *execution)
{
	if (shrinker->finding != OUTCOME_RACE)
		return execution->outcome == shrinker->finding;
	cells_find(&shrinker->cells, execution);
	return execution->outcome == OUTCOME_PASS &&
	       races_find(&shrinker->races, execution, &shrinker->cells);
}

static bool has_budget(const struct shrinker *shrinker)
{
	return shrinker->runs_left > 0 && shrinker->steps_left > 0;
}

static bool try_script(struct shrinker *shrinker)
{
	if (!has_budget(shrinker))
		return false;
	const struct execution *execution = crew_run_one(shrinker->crew, &shrinker->script, NULL);
	shrinker->runs_left = execution ? shrinker->runs_left - 1 : 0;
	if (!execution)
		return false;
	shrinker->steps_left -= execution->step_count;
	if (!has_finding(shrinker, execution))
		return false;
	struct words old = shrinker->segments, *new = &shrinker->candidate;
	list_segments(execution, new);
	if (old.count && (new->count > old.count ||
	                  (new->count == old.count && execution->step_count >= shrinker->steps)))
		return false;
	shrinker->segments = *new;
	*new = old;
	shrinker->steps = execution->step_count;
	execution_deviations(execution, shrinker->deviations);
	return true;
}

static void start_script(struct shrinker *shrinker, enum script_strategy strategy)
{
	script_reset(&shrinker->script, &shrinker->options->rules, SCRIPT_KEYS,
	             shrinker->options->step_limit);
	shrinker->script.strategy = strategy;
}

static void keep(struct shrinker *shrinker, size_t first, size_t end)
{
	words_append(&shrinker->script.guide, segment_at(shrinker, first), (end - first) * TRIPLE);
}

static bool try_without(struct shrinker *shrinker, size_t first, size_t width)
{
	size_t count = segment_count(shrinker);

	start_script(shrinker, SCRIPT_GUIDED);
	keep(shrinker, 0, first);
	keep(shrinker, first + width < count ? first + width : count, count);
	return try_script(shrinker);
}

/* Brings a segment and its goroutine's next together, at the place of either. */
static bool try_merging(struct shrinker *shrinker, size_t first, bool early)
{
	size_t count = segment_count(shrinker), next = first + 1;

	while (next < count && segment_at(shrinker, next)->key != segment_at(shrinker, first)->key)
		next++;
	if (next == count || next == first + 1)
		return false;
	start_script(shrinker, SCRIPT_GUIDED);
	keep(shrinker, 0, first);
	if (!early)
		keep(shrinker, first + 1, next);
	keep(shrinker, first, first + 1);
	keep(shrinker, next, next + 1);
	if (early)
		keep(shrinker, first + 1, next);
	keep(shrinker, next + 1, count);
	return try_script(shrinker);
}

static bool improve(struct shrinker *shrinker)
{
	bool improved = false;

	for (size_t width = segment_count(shrinker) / 2; width > 1; width /= 2)
		for (size_t i = 0; i < segment_count(shrinker) && has_budget(shrinker); i += width)
			improved |= try_without(shrinker, i, width);
	for (size_t i = 0; i < segment_count(shrinker) && has_budget(shrinker); i++)
		while (i < segment_count(shrinker) &&
		       (try_merging(shrinker, i, true) || try_merging(shrinker, i, false) ||
		        try_without(shrinker, i, 1)))
			improved = true;
	return improved;
}

void shrink(struct crew *crew, const struct search_options *options, enum outcome finding,
            struct words *deviations)
{
	struct shrinker shrinker = {.crew = crew,
	                            .options = options,
	                            .finding = finding,
	                            .deviations = deviations,
	                            .runs_left = crew->is_isolated ? MOST_ISOLATED_RUNS : MOST_RUNS,
	                            .steps_left = MOST_STEPS};

	start_script(&shrinker, SCRIPT_USUAL);
	script_follow(&shrinker.script, deviations, NEVER);
	if (deviations->count && !crew->main->is_stuck && try_script(&shrinker))
		while (improve(&shrinker))
			;
	script_free(&shrinker.script);
	cells_free(&shrinker.cells);
	races_free(&shrinker.races);
	words_free(&shrinker.segments);
	words_free(&shrinker.candidate);
}
