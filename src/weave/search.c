#include "weave/search.h"

#include "weave/novelty.h"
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

/* Under a limit on work. An ordinary test also ends once half of its runs have shown nothing new.
 */
#define WORK_FOR_A_PROCESS 5000
#define WORK_BEFORE_SAMPLING 2000
#define FEWEST_STALE_RUNS 300

struct search {
	const struct search_request *request;
	const struct search_options *options;
	struct search_result *result;
	struct tree *tree;
	struct cells cells;
	struct races races;
	struct novelty novelty;

	struct script scripts[LARGEST_ROUND];
	struct ticket tickets[LARGEST_ROUND];
	size_t round_size, returned;
	bool is_sampling;
	bool is_over;

	uint64_t runs, complete, sampled, skipped;
	uint64_t dpor_steps, sampled_steps;
	uint64_t race_step; /* how many steps had run when a race was found, plus one */
	uint64_t dpor_work, sampled_work;
	uint64_t novel_run; /* the last that showed something new */
	uint32_t longest, most_own_steps;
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

static void conclude_diverged(struct search *search, const struct script *script, uint32_t step)
{
	search->result->deviations.count = 0;
	words_append(&search->result->deviations, script->deviations.items,
	             script->deviations.count);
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
	/* Among many steps of libraries, the few of the code under test are where to switch. */
	bool counts_own = search->most_own_steps && search->most_own_steps < search->longest / 4 &&
	                  draw(search, 4);
	script->strategy = counts_own ? SCRIPT_OWN_PRIORITIES : SCRIPT_PRIORITIES;
	for (uint32_t points = counts_own ? 1 + draw(search, 3) : draw(search, 5); points > 0;
	     points--) {
		uint32_t point =
			draw(search, (counts_own ? search->most_own_steps : search->longest) + 1);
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
	if (search->options->work)
		return search->options->strategy == STRATEGY_MIXED &&
		       search->dpor_work >= WORK_BEFORE_SAMPLING &&
		       search->sampled_work < search->dpor_work;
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

		script_reset(script, &search->options->rules, SCRIPT_LEARN,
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
	} else if (!search->race_step && outcome != OUTCOME_INCOMPLETE &&
	           races_find(&search->races, execution, &search->cells)) {
		execution_deviations(execution, &search->result->deviations);
		search->race_step = search->dpor_steps + search->sampled_steps + 1;
	}
	if (search->races.clocks.is_full)
		search->result->notes |= NOTE_UNWATCHED;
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
	*(search->is_sampling ? &search->sampled_work : &search->dpor_work) +=
		execution->step_count + 1 + WORK_FOR_A_PROCESS * search->request->crew->is_isolated;
	search->result->passes += execution->outcome == OUTCOME_PASS;
	if (execution->step_count > search->longest)
		search->longest = execution->step_count;
	if (execution->own_steps > search->most_own_steps)
		search->most_own_steps = execution->own_steps;
}

static bool is_ordinary(const struct search *search)
{
	return search->options->rules.flags & RULE_ORDINARY;
}

/* Ends the search if the execution shows that it needs other rules. */
static bool learn(struct search *search, const struct execution *execution)
{
	const struct rules *rules = &search->options->rules;
	struct search_result *result = search->result;

	if (search->request->fixed || search->request->wants_pass || search->race_step)
		return false;
	result->wanted_rules = execution->notes & RULE_BUSY_CLOCK & ~rules->flags;
	result->wanted_site =
		rules_can_learn(rules, execution->wanted_site)
			? execution->wanted_site
			: novelty_find_fickle_site(&search->novelty, execution, rules);
	if (result->wanted_rules || result->wanted_site)
		conclude(search, OUTCOME_INCOMPLETE, NULL);
	return search->is_over;
}

static void meet_limit(struct search *search, const char *limit)
{
	search->endless++;
	replace_string(&search->result->limit, limit);
}

static bool take_result(void *context, size_t index, const struct execution *execution)
{
	struct search *search = context;
	struct ticket ticket = search->tickets[index];
	uint32_t divergence = tree_divergence(ticket, execution);

	if (divergence != NEVER || execution->outcome == OUTCOME_DIVERGED ||
	    execution->notes & NOTE_CARRIED_OVER) {
		conclude_diverged(search, &search->scripts[index],
		                  divergence != NEVER ? divergence : execution->step_count);
		return false;
	}
	if (learn(search, execution))
		return false;
	count(search, execution);
	cells_find(&search->cells, execution);
	if (is_ordinary(search) && novelty_add(&search->novelty, execution, &search->cells))
		search->novel_run = search->runs;
	judge(search, execution);
	search->returned++;
	if (execution->outcome == OUTCOME_INCOMPLETE)
		meet_limit(search, execution->message);
	if (search->is_sampling || search->is_over || execution->outcome == OUTCOME_INCOMPLETE)
		tree_drop(ticket);
	else if (!tree_grow(search->tree, ticket, &search->scripts[index], execution,
	                    &search->cells))
		meet_limit(search, "the schedules still to try take too much memory");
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

/* Returns whether it is worth repeating. Some races are only in a process's first run. */
static bool take_first(struct search *search, const struct execution *execution)
{
	struct search_result *result = search->result;

	if (learn(search, execution))
		return false;
	result->log = xstrdup(execution->log);
	if (execution->outcome == OUTCOME_PASS && *execution->message)
		result->background = xstrdup(execution->message);
	if (execution->outcome == OUTCOME_INCOMPLETE && is_ordinary(search)) {
		meet_limit(search, execution->message);
		conclude(search, OUTCOME_INCOMPLETE, NULL);
	} else if (execution->outcome == OUTCOME_ERROR || !search->request->wants_pass) {
		cells_find(&search->cells, execution);
		judge(search, execution);
		search->complete = search->is_over;
	}
	return !search->is_over;
}

/* Only a repeat shows that a model with a single schedule is not deterministic. */
static void rehearse(struct search *search)
{
	struct script *script = &search->scripts[0];
	struct words sums = {0};
	struct error err = {0};

	script_reset(script, &search->options->rules, SCRIPT_LEARN | SCRIPT_LOG,
	             search->options->step_limit);
	script_follow(script, &search->request->deviations, search->request->fixed);
	const struct execution *execution = crew_run_one(search->request->crew, script, &err);
	if (execution) {
		words_append(&sums, execution->sums, (size_t)execution->step_count + 1);
		if (take_first(search, execution))
			execution = crew_run_one(search->request->crew, script, &err);
	}
	if (!execution)
		conclude(search, OUTCOME_ERROR, err.message);
	else if (first_difference(&sums, execution) != NEVER)
		conclude_diverged(search, script, first_difference(&sums, execution));
	words_free(&sums);
}

static bool is_exhausted(const struct search *search)
{
	return tree_is_empty(search->tree) && !search->endless;
}

static bool is_out_of_budget(const struct search *search, double elapsed)
{
	uint64_t steps = search->dpor_steps + search->sampled_steps;
	uint64_t work = search->options->work;

	if (work &&
	    (search->dpor_work + search->sampled_work >= work ||
	     (is_ordinary(search) && search->runs >= 2 * search->novel_run + FEWEST_STALE_RUNS)))
		return true;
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
	result->work = search->dpor_work + search->sampled_work;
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
	novelty_free(&search->novelty);
	free(search);
}

void search_result_free(struct search_result *result)
{
	words_free(&result->deviations);
	free(result->message);
	free(result->log);
	free(result->limit);
	free(result->background);
	*result = (struct search_result){0};
}
