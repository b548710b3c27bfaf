#include "weave/survey.h"

#include "base/text.h"
#include "weave/divergence.h"
#include "weave/shrink.h"

#include <stdlib.h>

/* The work that a variation gets, unless the user has set a budget. */
#define LEAST_VARIATION_WORK 1000000
#define VARIATION_SHARE 4 /* times the first search's */
#define ORDER_SHARE 8     /* a map's orders are many, and cheap to sample */
#define SCHEDULES_FOR_A_PASS 40

static const struct variation {
	enum rule rule;
	const char *subject;
} variations[] = {
	{RULE_STALLS, "timers that overtake goroutines"},
	{RULE_LOCKS, "who first takes a lock inside the standard library"},
	{RULE_FILES, "the order of operations on files and the environment"},
	{RULE_POOLS, "what a sync.Pool gives back"},
	{RULE_MAP_ORDER, "the order of a map"},
	{RULE_ARRIVALS, "who is waiting when a WaitGroup is used again"},
	{RULE_FRESH, "a library's lasting state, which takes a new process for each schedule"},
	{RULE_TABLES, "the order of changes to the standard library's tables"},
};

#define ALL_VARIATIONS                                                                             \
	(RULE_STALLS | RULE_LOCKS | RULE_FILES | RULE_POOLS | RULE_MAP_ORDER | RULE_FRESH |        \
	 RULE_TABLES | RULE_ARRIVALS)

/* What makes a pass a sample, however the search ended. */
static const struct gap {
	enum execution_note note;
	const char *reason;
} gaps[] = {
	{NOTE_FAIRNESS, "schedules that starve a goroutine while another spins were left out"},
	{NOTE_UNWATCHED, "there were too many accesses to check them all for races"},
	{NOTE_FEW_ORDERS, "only some orders of a large map were tried"},
	{NOTE_COUNTED,
         "the moment at which a goroutine ends, which NumGoroutine shows, was not varied"},
};

static bool replays_alone(struct examination *examination, enum outcome outcome,
                          const struct words *deviations)
{
	replay_free(&examination->replay);
	return replay_schedule(&examination->replay, &examination->crew, &examination->options,
	                       deviations, NULL) &&
	       examination->replay.outcome == outcome;
}

/* Filling one of the library's caches orders goroutines, and can hide a race in a first run. */
static bool replays_warm(struct examination *examination, const struct words *deviations)
{
	examination->options.rules.flags |= RULE_WARM;
	if (replays_alone(examination, OUTCOME_RACE, deviations))
		return true;
	examination->options.rules.flags &= ~(uint32_t)RULE_WARM;
	return false;
}

/* What fails only after other schedules have run is not the test's failure. */
static bool confirm(struct examination *examination, enum outcome outcome,
                    const struct words *deviations)
{
	struct crew *crew = &examination->crew;
	bool was_isolated = crew->is_isolated, needed_others = crew->needs_other_tests;
	bool is_confirmed = false;

	crew->is_isolated = true;
	for (int attempt = needed_others; attempt < 2 - crew->is_ordinary && !is_confirmed;
	     attempt++) {
		crew->needs_other_tests = attempt;
		is_confirmed = replays_alone(examination, outcome, deviations) ||
		               (outcome == OUTCOME_RACE && !was_isolated &&
		                replays_warm(examination, deviations));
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
	struct words shrunk = {0};

	words_append(&shrunk, result->deviations.items, result->deviations.count);
	if (may_shrink) {
		examination->progress(examination->context, result->schedules, "shrink");
		shrink(&examination->crew, &examination->options, result->outcome, &shrunk);
	}
	if (!confirm(examination, result->outcome, &shrunk) &&
	    !(may_shrink && confirm(examination, result->outcome, &result->deviations))) {
		free(result->message);
		result->message = xasprintf("a schedule ended in %s, and did not when it ran again",
		                            outcome_name(result->outcome));
		result->outcome = OUTCOME_DIVERGED;
	}
	words_free(&shrunk);
}

static void search_and_learn(struct examination *examination, const struct search_request *request,
                             struct search_result *result)
{
	struct rules *rules = &examination->options.rules;

	for (search_run(request, result); result->wanted_site || result->wanted_rules;
	     search_run(request, result)) {
		if (result->wanted_site)
			rules->sites[rules->site_count++] = result->wanted_site;
		rules->flags |= result->wanted_rules;
		search_result_free(result);
	}
	if (outcome_is_finding(result->outcome))
		take_finding(examination, result, !request->fixed);
}

static void search_exactly(struct examination *examination, const struct search_request *request,
                           struct search_result *result)
{
	search_and_learn(examination, request, result);
	if (result->outcome != OUTCOME_DIVERGED || examination->crew.is_isolated)
		return;
	examination->crew.is_isolated = true;
	search_result_free(result);
	search_and_learn(examination, request, result);
	if (result->outcome != OUTCOME_DIVERGED)
		strlist_add(&examination->notes,
		            "the model leaves state that weave cannot reset, so each schedule "
		            "had a process of its own, which is slow");
}

static void leave_out(struct examination *examination, const char *what, const char *subject)
{
	char *reason = xasprintf("%s%s", what, subject);

	examination->is_sampled = true;
	strlist_add(&examination->notes, reason);
	if (!examination->reason)
		examination->reason = xstrdup(reason);
	free(reason);
}

static void take_incomplete(struct examination *examination, const struct search_result *result)
{
	const struct search_options *options = &examination->options;
	bool is_ordinary = examination->crew.is_ordinary;

	if (result->limit && is_ordinary && result->passes)
		leave_out(examination, result->limit, "");
	else if (result->limit && is_ordinary)
		examination->message = xstrdup(result->limit);
	else if (result->limit)
		examination->message = xasprintf("%s, so the model may never end%s", result->limit,
		                                 text_ends_with(result->limit, " steps")
		                                         ? "; WEAVE_MAX_STEPS raises the limit"
		                                         : "");
	else if (options->schedules_given || options->seconds_given || is_ordinary)
		examination->is_sampled = true;
	else
		examination->message = xstrdup("none failed, but there are more; make the model "
		                               "smaller, or accept a sample "
		                               "with --weave-schedules or --weave-time "
		                               "(WEAVE_MAX_SCHEDULES, WEAVE_TIMEOUT)");
}

static void take_divergence(struct examination *examination, const struct search_result *result)
{
	struct buffer message = {0};

	buffer_printf(&message,
	              "the model is not deterministic: %s. It may use the real time, "
	              "crypto/rand, addresses, files or outside goroutines",
	              result->message);
	divergence_show(&examination->crew, &examination->options, &result->deviations, &message);
	examination->message = buffer_take(&message);
}

/* Returns whether the variation was exhausted. It can end in a finding, and in nothing else bad. */
static bool vary(struct examination *examination, const struct search_request *request,
                 struct variation variation, uint32_t *notes)
{
	struct search_options *options = &examination->options, before = *options;
	struct search_result result;

	options->rules.flags |= variation.rule;
	examination->crew.is_isolated |= examination->crew.main->is_stuck;
	bool isolates =
		variation.rule & (RULE_FRESH | RULE_TABLES) && !examination->crew.is_isolated;
	examination->crew.is_isolated |= isolates;
	if (variation.rule == RULE_MAP_ORDER)
		options->work /= ORDER_SHARE;
	search_exactly(examination, request, &result);
	examination->crew.is_isolated &= !isolates;
	*notes |= result.notes;
	bool is_exhausted = result.outcome == OUTCOME_EXHAUSTED || result.outcome == OUTCOME_SKIP;
	if (is_exhausted && examination->outcome == OUTCOME_EXHAUSTED && !examination->is_sampled) {
		if (result.schedules > examination->schedules)
			examination->schedules = result.schedules;
	} else {
		examination->schedules += result.schedules;
	}
	if (outcome_is_finding(result.outcome)) {
		examination_fail(examination, result.outcome, NULL);
		strlist_addf(&examination->notes, "found by varying %s", variation.subject);
	} else {
		*options = before;
		if (!is_exhausted)
			leave_out(examination, "schedules were left out in varying ",
			          variation.subject);
	}
	search_result_free(&result);
	return is_exhausted;
}

/* Each is varied alone, and then all together if that stands a chance. */
static void vary_all(struct examination *examination, const struct search_request *request,
                     uint64_t first_work, uint32_t *notes)
{
	struct search_options *options = &examination->options;
	bool are_exhausted = true;
	uint32_t varied = 0;

	if (options->work)
		options->work /= VARIATION_SHARE;
	else if (!options->schedules_given && !options->seconds_given)
		options->work = LEAST_VARIATION_WORK + VARIATION_SHARE * first_work;
	for (size_t i = 0; i < COUNT_OF(variations); i++) {
		if (!(*notes & variations[i].rule) || outcome_is_finding(examination->outcome))
			continue;
		varied |= variations[i].rule;
		are_exhausted &= vary(examination, request, variations[i], notes);
	}
	while (are_exhausted && varied &&
	       ((*notes & ALL_VARIATIONS) != varied || varied & (varied - 1))) {
		varied = *notes & ALL_VARIATIONS;
		are_exhausted = vary(examination, request,
		                     (struct variation){varied, "several things at once"}, notes) &&
		                (*notes & ALL_VARIATIONS) != varied;
	}
	if (varied && !outcome_is_finding(examination->outcome))
		crew_leave_usual_state(&examination->crew, &options->rules, options->step_limit);
}

/* A test that has just passed, and passes in no schedule, does something that the model lacks. */
static bool is_misjudged(struct examination *examination, struct search_request request,
                         const struct search_result *found)
{
	struct search_options options = examination->options;
	struct search_result result;

	if (!examination->has_passed_as_usual || found->passes || found->outcome == OUTCOME_RACE ||
	    found->outcome == OUTCOME_LEAK)
		return false;
	options.schedules = SCHEDULES_FOR_A_PASS;
	options.strategy = STRATEGY_RANDOM;
	request.options = &options;
	request.wants_pass = request.allows_race = examination->crew.is_isolated = true;
	search_run(&request, &result);
	bool passes = result.outcome == OUTCOME_PASS;
	search_result_free(&result);
	return !passes;
}

static void take_first_result(struct examination *examination, const struct search_request *request,
                              const struct search_result *result)
{
	examination_fail(examination, result->outcome, NULL);
	examination->schedules = result->schedules;
	if (!examination->crew.is_ordinary)
		replace_string(&examination->log, result->log);
	if (result->outcome == OUTCOME_INCOMPLETE) {
		take_incomplete(examination, result);
	} else if (result->outcome == OUTCOME_DIVERGED) {
		take_divergence(examination, result);
	} else if (result->outcome == OUTCOME_ERROR) {
		examination->message = xstrdup(result->message);
		if (result->has_schedule)
			confirm(examination, OUTCOME_ERROR, &result->deviations);
	} else if (outcome_is_finding(result->outcome) &&
	           is_misjudged(examination, *request, result)) {
		examination_fail(
			examination, OUTCOME_ERROR,
			xasprintf("it passes as usual and in no schedule of the model (%s: %s)",
		                  outcome_name(result->outcome),
		                  json_text(examination->replay.trace, "message")));
	}
}

static bool has_passed(const struct examination *examination)
{
	return examination->outcome == OUTCOME_EXHAUSTED ||
	       (examination->outcome == OUTCOME_INCOMPLETE && examination->is_sampled);
}

void survey(struct examination *examination, const struct words *deviations, uint32_t fixed)
{
	struct search_request request = {.options = &examination->options,
	                                 .crew = &examination->crew,
	                                 .deviations = *deviations,
	                                 .fixed = fixed,
	                                 .progress = examination->progress,
	                                 .context = examination->context};
	struct search_result result;

	search_exactly(examination, &request, &result);
	take_first_result(examination, &request, &result);
	if (examination->crew.is_isolated)
		result.notes &= ~(uint32_t)RULE_FRESH;
	/* Each member of a party has had its variations alone. */
	if (has_passed(examination) && examination->options.rules.member_count) {
		if (examination->is_sampled || result.notes & ALL_VARIATIONS)
			leave_out(examination, "schedules were left out in running ",
			          "the parallel tests together");
	} else if (has_passed(examination) && !fixed) {
		vary_all(examination, &request, result.work, &result.notes);
	}
	for (size_t i = 0; i < COUNT_OF(gaps); i++)
		if (has_passed(examination) && result.notes & gaps[i].note)
			leave_out(examination, gaps[i].reason, "");
	if (has_passed(examination) && result.background)
		strlist_addf(&examination->notes, "background: %s", result.background);
	if (!has_passed(examination)) {
		examination->is_sampled = false;
		replace_string(&examination->reason, NULL);
	}
	search_result_free(&result);
}
