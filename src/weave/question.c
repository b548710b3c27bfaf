/* The stepper's questions about a schedule. */
#include "base/text.h"
#include "weave/survey.h"

#include <stdlib.h>
#include <string.h>

#define SCHEDULES_AT_EACH_DEPTH 400
#define SINGLE_STEPS_BACK 64 /* beyond these, the distance doubles */

static void show(struct examination *examination, const struct words *deviations)
{
	struct error err = {0};

	examination->crew.is_isolated = true;
	if (replay_schedule(&examination->replay, &examination->crew, &examination->options,
	                    deviations, &err))
		examination->outcome = examination->replay.outcome;
	else
		examination_fail(examination, OUTCOME_ERROR, err.message);
}

static void branch(struct examination *examination, const struct seed *seed, struct deviation to)
{
	struct script script = {0};

	script_follow(&script, &seed->deviations, to.step);
	script_deviate(&script, to);
	show(examination, &script.deviations);
	script_free(&script);
}

static bool passes_from(struct examination *examination, struct search_request *request)
{
	struct search_result result;

	search_run(request, &result);
	if (result.outcome == OUTCOME_DIVERGED && !request->crew->is_isolated) {
		request->crew->is_isolated = true;
		search_result_free(&result);
		search_run(request, &result);
	}
	bool passes = result.outcome == OUTCOME_PASS;
	examination->schedules += result.schedules;
	if (passes)
		show(examination, &result.deviations);
	search_result_free(&result);
	return passes;
}

/* Frees more and more of the end of the schedule, until some other ending passes. */
static void find_nearest(struct examination *examination, const struct seed *seed, bool allows_race)
{
	struct search_options options = examination->options;
	struct search_request request = {.options = &options,
	                                 .crew = &examination->crew,
	                                 .deviations = seed->deviations,
	                                 .fixed = seed->step_count,
	                                 .wants_pass = true,
	                                 .allows_race = allows_race};
	double deadline = seconds_now() + options.seconds;

	do {
		uint32_t freed = seed->step_count - request.fixed;
		uint32_t back = freed < SINGLE_STEPS_BACK ? 1 : freed;

		request.fixed -= back < request.fixed ? back : request.fixed;
		options.schedules =
			request.fixed ? SCHEDULES_AT_EACH_DEPTH : examination->options.schedules;
		options.seconds = deadline - seconds_now();
		if (passes_from(examination, &request))
			return;
	} while (request.fixed && seconds_now() < deadline);
	examination_fail(examination, OUTCOME_INCOMPLETE,
	                 xstrdup("no schedule that was tried passes"));
}

static uint32_t take_number(const char **text)
{
	char *end;
	uint32_t number = (uint32_t)strtoul(*text, &end, 10);

	*text = end;
	return number;
}

void examine_question(struct examination *examination, const struct seed *seed,
                      const char *question)
{
	const char *numbers = question + strcspn(question, " ");
	uint32_t step = take_number(&numbers), goroutine = take_number(&numbers);

	/* The part of an outdated seed that still fits can be built on. */
	examine_seed(examination, seed);
	enum outcome outcome = examination->outcome;
	if (outcome == OUTCOME_ERROR ||
	    (outcome == OUTCOME_DIVERGED &&
	     (text_equal(question, "nearest") ||
	      (int)step > json_int(examination->replay.trace, "failure"))))
		return;
	replay_free(&examination->replay);
	examination->options.rules = seed->rules;
	if (text_starts_with(question, "branch")) {
		branch(examination, seed,
		       (struct deviation){step, goroutine, take_number(&numbers)});
	} else if (text_starts_with(question, "search")) {
		examination->is_replay = false;
		survey(examination, &seed->deviations, step + 1);
	} else {
		find_nearest(examination, seed, outcome != OUTCOME_RACE);
	}
}
