#include "weave/examine.h"

#include "weave/seed_file.h"
#include "weave/shrink.h"

#include <stdlib.h>

void examination_fail(struct examination *examination, enum outcome outcome, char *message)
{
	examination->outcome = outcome;
	free(examination->message);
	examination->message = message;
}

/* What fails only after other schedules have run is not the test's failure. */
static bool confirm(struct examination *examination, enum outcome outcome,
                    const struct words *deviations)
{
	struct crew *crew = &examination->crew;
	bool was_isolated = crew->is_isolated, needed_others = crew->needs_other_tests;
	bool is_confirmed = false;

	crew->is_isolated = true;
	for (int attempt = needed_others; attempt < 2 && !is_confirmed; attempt++) {
		crew->needs_other_tests = attempt;
		replay_free(&examination->replay);
		is_confirmed = replay_schedule(&examination->replay, crew, examination->options,
		                               deviations, NULL) &&
		               examination->replay.outcome == outcome;
	}
	crew->is_isolated = was_isolated;
	if (!is_confirmed) {
		replay_free(&examination->replay);
		crew->needs_other_tests = needed_others;
	} else if (crew->needs_other_tests) {
		strlist_add(&examination->notes,
		            "this happens only after the tests before it have run");
	}
	return is_confirmed;
}

static void take_finding(struct examination *examination, struct search_result *result,
                         bool may_shrink)
{
	struct words found = {0};

	words_append(&found, result->deviations.items, result->deviations.count);
	if (may_shrink) {
		examination->progress(examination->context, result->schedules, "shrink");
		shrink(&examination->crew, examination->options, result->outcome,
		       &result->deviations);
	}
	if (!confirm(examination, result->outcome, &result->deviations) &&
	    !(may_shrink && confirm(examination, result->outcome, &found)))
		examination_fail(examination, OUTCOME_DIVERGED,
		                 xasprintf("a schedule ended in %s, and did not when it ran again",
		                           outcome_name(result->outcome)));
	words_free(&found);
}

static void take_incomplete(struct examination *examination, const struct search_result *result)
{
	const struct search_options *options = examination->options;

	if (result->hit_step_limit)
		examination->message = xasprintf(
			"a schedule was still running after %u steps, so the model may never "
			"end; WEAVE_MAX_STEPS raises the limit",
			options->step_limit);
	else if (options->schedules_given || options->seconds_given)
		examination->is_sampled = true;
	else
		examination->message = xstrdup("none failed, but there are more; make the model "
		                               "smaller, or accept a sample "
		                               "with --weave-schedules or --weave-time "
		                               "(WEAVE_MAX_SCHEDULES, WEAVE_TIMEOUT)");
}

static void search_once(struct examination *examination, const struct words *deviations,
                        uint32_t fixed)
{
	struct search_request request = {.options = examination->options,
	                                 .crew = &examination->crew,
	                                 .deviations = *deviations,
	                                 .fixed = fixed,
	                                 .progress = examination->progress,
	                                 .context = examination->context};
	struct search_result result;

	search_run(&request, &result);
	examination_fail(examination, result.outcome, NULL);
	examination->schedules = result.schedules;
	replace_string(&examination->log, result.log);
	if (outcome_is_finding(result.outcome))
		take_finding(examination, &result, !fixed);
	else if (result.outcome == OUTCOME_INCOMPLETE)
		take_incomplete(examination, &result);
	else
		examination->message = xstrdup(result.message);
	if (result.outcome == OUTCOME_ERROR && result.has_schedule)
		confirm(examination, OUTCOME_ERROR, &result.deviations);
	if (result.outcome == OUTCOME_EXHAUSTED && result.notes & NOTE_FAIRNESS) {
		examination->is_sampled = true;
		strlist_add(&examination->notes, "schedules that starve a goroutine while another "
		                                 "spins were left out");
	}
	search_result_free(&result);
}

void examination_search(struct examination *examination, const struct words *deviations,
                        uint32_t fixed)
{
	search_once(examination, deviations, fixed);
	if (examination->outcome == OUTCOME_DIVERGED && !examination->crew.is_isolated) {
		examination->crew.is_isolated = true;
		search_once(examination, deviations, fixed);
		if (examination->outcome != OUTCOME_DIVERGED)
			strlist_add(
				&examination->notes,
				"the model leaves state that weave cannot reset, so each schedule "
				"had a process of its own, which is slow");
	}
	if (examination->outcome == OUTCOME_DIVERGED)
		examination_fail(
			examination, OUTCOME_DIVERGED,
			xasprintf("the model is not deterministic: %s. It may use the real "
		                  "time, crypto/rand, addresses, files or outside goroutines",
		                  examination->message));
}

void examine_seed(struct examination *examination, const struct seed *seed)
{
	struct error err = {0};

	examination->is_replay = true;
	examination->schedules = 1;
	if (replay_seed(&examination->replay, &examination->crew, examination->options, seed, &err))
		examination->outcome = examination->replay.outcome;
	else
		examination_fail(examination, OUTCOME_ERROR, err.message);
}

/* An old seed is only ever a short cut to a failure: the search decides that a test passes. */
static bool fails_again(struct examination *examination, const char *text, bool is_kept)
{
	struct crew *crew = &examination->crew;
	bool was_isolated = crew->is_isolated;
	struct replay *replay = &examination->replay;
	struct seed seed;

	if (!seed_parse(&seed, text, NULL))
		return false;
	crew->is_isolated = true;
	bool fails = seed.ordinal == crew->main->model.ordinal &&
	             (is_kept || seed.eager_timers == examination->options->eager_timers) &&
	             replay_seed(replay, crew, examination->options, &seed, NULL) &&
	             outcome_is_finding(replay->outcome);
	crew->is_isolated = was_isolated;
	seed_free(&seed);
	if (fails) {
		examination->outcome = replay->outcome;
		examination->schedules = 1;
		strlist_add(&examination->notes, is_kept ? "the seed is from " KEPT_SEEDS
		                                         : "the seed is from an earlier run");
		return true;
	}
	if (is_kept && replay->outcome == OUTCOME_DIVERGED)
		strlist_addf(&examination->notes, KEPT_SEEDS " has %s, but %s", text,
		             json_text(replay->trace, "message"));
	replay_free(replay);
	return false;
}

void examine_model(struct examination *examination)
{
	const char *test = examination->crew.main->model.test;
	struct strlist seeds = {0};
	struct error err = {0};

	if (!kept_seeds_read(examination->package_dir, test, &seeds, &err)) {
		examination_fail(examination, OUTCOME_ERROR, err.message);
		strlist_free(&seeds);
		return;
	}
	size_t kept = seeds.count, tried = 0;
	recorded_seeds_read(examination->package_dir, test, examination->run, &seeds);
	while (tried < seeds.count && !fails_again(examination, seeds.items[tried], tried < kept))
		tried++;
	if (tried == seeds.count)
		examination_search(examination, &(struct words){0}, 0);
	strlist_free(&seeds);
}

void examination_free(struct examination *examination)
{
	crew_free(&examination->crew);
	replay_free(&examination->replay);
	free(examination->message);
	free(examination->log);
	strlist_free(&examination->notes);
}
