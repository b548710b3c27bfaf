#include "weave/search.h"

#include "weave/races.h"
#include "weave/tree.h"

#include <stdlib.h>
#include <time.h>

/* A round is one message to each process, and grows as the search goes on. */
#define LARGEST_ROUND 256
#define STEPS_PER_ROUND 40000
#define SECONDS_BEFORE_HIRING 0.25

/* Sampling starts after this many steps of DPOR, and gets half of the work after the second. */
#define STEPS_BEFORE_SAMPLING 20000
#define STEPS_BEFORE_EVEN_SHARES 20000000
#define SAMPLING_SHARE 16

/* A race often leads to a failure that says more, so the search goes on for a while. */
#define STEPS_AFTER_RACE 4000000
#define MOST_ENDLESS_SCHEDULES 8

struct search {
	const struct search_request *request;
	const struct search_options *options;
	struct search_result *result;
	struct tree *tree;
	struct cells cells;
	struct races races;

	struct script scripts[LARGEST_ROUND];
	struct ticket tickets[LARGEST_ROUND];
	size_t round_size, returned;
	bool is_sampling;
	bool is_over;

	uint64_t runs, complete, sampled, skipped;
	uint64_t dpor_steps, sampled_steps;
	uint64_t race_step; /* how many steps had run when a race was found, plus one */
	uint32_t longest;
	unsigned endless;
	uint64_t random;
	double started;
};

double seconds_now(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static uint32_t draw(struct search *search, uint32_t bound)
{
	return (uint32_t)(scramble(++search->random) % bound);
}

static void conclude(struct search *search, enum outcome outcome, char *message)
{
	search->result->outcome = outcome;
	free(search->result->message);
	search->result->message = message;
	search->is_over = true;
}

static void conclude_diverged(struct search *search, uint32_t step)
{
	conclude(search, OUTCOME_DIVERGED,
	         xasprintf("the same schedule ran differently at step %u", step + 1));
}

static void plan_sample(struct search *search, struct script *script)
{
	enum strategy strategy = search->options->strategy;

	script_follow(script, &search->request->deviations, search->request->fixed);
	script->free_from = search->request->fixed;
	script->random_seed = draw(search, NEVER);
	if (strategy == STRATEGY_RANDOM || (strategy != STRATEGY_PCT && !draw(search, 3))) {
		script->strategy = SCRIPT_RANDOM;
		script->mean_turn = 1U << 2 * draw(search, 4);
		return;
	}
	script->strategy = SCRIPT_PRIORITIES;
	for (uint32_t points = draw(search, 5); points > 0; points--) {
		uint32_t point = draw(search, search->longest + 1);
		uint32_t *at = words_grow(&script->change_points, 1);

		for (; at > script->change_points.items && at[-1] > point; at--)
			at[0] = at[-1];
		*at = point;
	}
}

static bool only_samples(const struct search *search)
{
	return search->options->strategy == STRATEGY_PCT ||
	       search->options->strategy == STRATEGY_RANDOM;
}

static bool should_sample(const struct search *search)
{
	uint64_t steps = search->dpor_steps;
	uint64_t share = steps / SAMPLING_SHARE;

	if (only_samples(search) || tree_is_empty(search->tree))
		return true;
	if (steps > STEPS_BEFORE_EVEN_SHARES)
		share += steps - STEPS_BEFORE_EVEN_SHARES;
	/* DPOR gets nowhere in a model with long schedules. */
	if (search->longest > 1000)
		share = steps;
	return search->options->strategy == STRATEGY_MIXED && steps >= STEPS_BEFORE_SAMPLING &&
	       search->sampled_steps < share;
}

static uint64_t smaller(uint64_t a, uint64_t b)
{
	return a < b ? a : b;
}

static void plan_round(struct search *search)
{
	uint64_t size = smaller(search->runs / 16, STEPS_PER_ROUND / (search->longest + 1)) + 1;

	size = smaller(size, search->options->schedules - search->complete - search->sampled);
	search->is_sampling = should_sample(search);
	search->round_size = search->returned = 0;
	while (search->round_size < smaller(size, LARGEST_ROUND) &&
	       (search->is_sampling || !tree_is_empty(search->tree))) {
		struct script *script = &search->scripts[search->round_size];

		script_reset(script, search_script_flags(search->options),
		             search->options->step_limit);
		search->tickets[search->round_size] = (struct ticket){0};
		if (search->is_sampling)
			plan_sample(search, script);
		else
			search->tickets[search->round_size] = tree_take(search->tree, script);
		search->round_size++;
	}
}

static void stop_at(struct search *search, enum outcome outcome, const struct execution *execution)
{
	execution_deviations(execution, &search->result->deviations);
	search->result->has_schedule = true;
	conclude(search, outcome, xstrdup(execution->message));
}

static void judge(struct search *search, const struct execution *execution)
{
	const struct search_request *request = search->request;
	enum outcome outcome = execution->outcome;

	if (outcome == OUTCOME_ERROR || (outcome_is_finding(outcome) && !request->wants_pass)) {
		stop_at(search, outcome, execution);
	} else if (request->wants_pass) {
		if (outcome == OUTCOME_PASS && execution->redundant_at == NEVER &&
		    (request->allows_race ||
		     !races_find(&search->races, execution, &search->cells)))
			stop_at(search, outcome, execution);
	} else if (!search->race_step && races_find(&search->races, execution, &search->cells)) {
		execution_deviations(execution, &search->result->deviations);
		search->race_step = search->dpor_steps + search->sampled_steps + 1;
	}
}

static void count(struct search *search, const struct execution *execution)
{
	bool counts = execution->redundant_at == NEVER || outcome_is_finding(execution->outcome);

	search->runs++;
	search->result->notes |= execution->notes;
	search->skipped += counts && execution->outcome == OUTCOME_SKIP;
	*(search->is_sampling ? &search->sampled : &search->complete) += counts;
	*(search->is_sampling ? &search->sampled_steps : &search->dpor_steps) +=
		execution->step_count + 1;
	if (execution->step_count > search->longest)
		search->longest = execution->step_count;
}

static bool take_result(void *context, size_t index, const struct execution *execution)
{
	struct search *search = context;
	struct ticket ticket = search->tickets[index];
	uint32_t divergence = tree_divergence(ticket, execution);

	if (divergence != NEVER || execution->outcome == OUTCOME_DIVERGED ||
	    execution->notes & NOTE_CARRIED_OVER) {
		conclude_diverged(search, divergence != NEVER ? divergence : execution->step_count);
		return false;
	}
	count(search, execution);
	cells_find(&search->cells, execution);
	judge(search, execution);
	search->returned++;
	if (execution->outcome == OUTCOME_INCOMPLETE)
		search->endless++;
	if (search->is_sampling || search->is_over || execution->outcome == OUTCOME_INCOMPLETE)
		tree_drop(ticket);
	else
		tree_grow(search->tree, ticket, &search->scripts[index], execution, &search->cells);
	return !search->is_over;
}

static void run_round(struct search *search)
{
	struct error err = {0};

	plan_round(search);
	if (!crew_run(search->request->crew, search->scripts, search->round_size, take_result,
	              search, &err))
		conclude(search, OUTCOME_ERROR, err.message);
	while (search->returned < search->round_size)
		tree_drop(search->tickets[search->returned++]);
}

static uint32_t first_difference(const struct words *sums, const struct execution *execution)
{
	uint32_t step = 0;

	while (step + 1 < sums->count && step < execution->step_count &&
	       sums->items[step + 1] == execution->sums[step + 1])
		step++;
	return step + 1 == sums->count && step == execution->step_count ? NEVER : step;
}

/* Only a repeat shows that a model with a single schedule is not deterministic. */
static void rehearse(struct search *search)
{
	struct script *script = &search->scripts[0];
	struct words sums = {0};
	struct error err = {0};

	script_reset(script, search_script_flags(search->options) | SCRIPT_LOG,
	             search->options->step_limit);
	script_follow(script, &search->request->deviations, search->request->fixed);
	const struct execution *execution = crew_run_one(search->request->crew, script, &err);
	if (execution) {
		search->result->log = xstrdup(execution->log);
		words_append(&sums, execution->sums, (size_t)execution->step_count + 1);
		if (execution->outcome == OUTCOME_ERROR ||
		    (outcome_is_finding(execution->outcome) && !search->request->wants_pass)) {
			search->complete = 1;
			stop_at(search, execution->outcome, execution);
		} else {
			execution = crew_run_one(search->request->crew, script, &err);
		}
	}
	if (!execution)
		conclude(search, OUTCOME_ERROR, err.message);
	else if (first_difference(&sums, execution) != NEVER)
		conclude_diverged(search, first_difference(&sums, execution));
	words_free(&sums);
}

static bool is_exhausted(const struct search *search)
{
	return tree_is_empty(search->tree) && !search->endless;
}

static bool is_out_of_budget(const struct search *search, double elapsed)
{
	uint64_t steps = search->dpor_steps + search->sampled_steps;

	return search->complete + search->sampled >= search->options->schedules ||
	       elapsed >= search->options->seconds || search->endless >= MOST_ENDLESS_SCHEDULES ||
	       (search->race_step && steps >= search->race_step + STEPS_AFTER_RACE);
}

static void explore(struct search *search)
{
	const struct search_request *request = search->request;
	bool has_hired = false;

	while (!search->is_over && !is_exhausted(search)) {
		double elapsed = seconds_now() - search->started;

		if (search->runs && is_out_of_budget(search, elapsed))
			break;
		if (!has_hired && (has_hired = elapsed > SECONDS_BEFORE_HIRING))
			crew_hire(request->crew, search->options->jobs);
		run_round(search);
		if (request->progress)
			request->progress(request->context, search->complete + search->sampled,
			                  !search->is_sampling                           ? "dpor"
			                  : search->scripts[0].strategy == SCRIPT_RANDOM ? "random"
			                                                                 : "pct");
	}
}

static void summarise(struct search *search)
{
	struct search_result *result = search->result;

	result->schedules = search->complete + search->sampled;
	result->hit_step_limit = search->endless;
	if (search->is_over)
		return;
	if (search->race_step) {
		result->outcome = OUTCOME_RACE;
	} else if (is_exhausted(search)) {
		result->outcome =
			search->skipped == result->schedules ? OUTCOME_SKIP : OUTCOME_EXHAUSTED;
		result->schedules = search->complete;
	} else {
		result->outcome = OUTCOME_INCOMPLETE;
	}
}

void search_run(const struct search_request *request, struct search_result *result)
{
	struct search *search = xcalloc(1, sizeof(*search));

	*result = (struct search_result){0};
	search->request = request;
	search->options = request->options;
	search->result = result;
	search->started = seconds_now();
	search->tree = tree_new(&request->deviations, request->fixed,
	                        request->options->strategy != STRATEGY_ALL);
	rehearse(search);
	explore(search);
	summarise(search);

	crew_dismiss_helpers(request->crew);
	for (size_t i = 0; i < LARGEST_ROUND; i++)
		script_free(&search->scripts[i]);
	tree_free(search->tree);
	cells_free(&search->cells);
	races_free(&search->races);
	free(search);
}

void search_result_free(struct search_result *result)
{
	words_free(&result->deviations);
	free(result->message);
	free(result->log);
	*result = (struct search_result){0};
}
