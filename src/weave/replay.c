#include "weave/replay.h"

#include "base/text.h"
#include "weave/narrate.h"
#include "weave/races.h"

#include <stdlib.h>
#include <string.h>

static void set_member(cJSON *object, const char *name, cJSON *value)
{
	cJSON_DeleteItemFromObjectCaseSensitive(object, name);
	cJSON_AddItemToObject(object, name, value);
}

static void set_outcome(struct replay *replay, enum outcome outcome, uint32_t failure,
                        char *message)
{
	replay->outcome = outcome;
	set_member(replay->trace, "outcome", cJSON_CreateString(outcome_name(outcome)));
	set_member(replay->trace, "failure", cJSON_CreateNumber(failure));
	set_member(replay->trace, "message", cJSON_CreateString(message));
	free(message);
}

static void describe_racer(const struct trace *trace, const cJSON *asides, struct racer racer,
                           struct buffer *out)
{
	const char *text = cJSON_GetStringValue(cJSON_GetArrayItem(asides, (int)racer.aside));

	if (racer.aside == NEVER) {
		buffer_puts(out, "\n  step ");
		narrate_step(trace, (int)racer.step, out);
		buffer_truncate(out, out->length - 1);
	} else {
		buffer_printf(out, "\n  after step %u: g%u %s", racer.step, racer.goroutine,
		              text ? text : "");
	}
}

/* An aside is not in the schedule, so only a message can show it. */
static char *describe_race(const struct replay *replay, const struct racer *racers)
{
	struct trace *trace = trace_from_json(replay->trace, NULL);
	struct buffer out = {0};

	buffer_puts(&out, "nothing orders these two accesses");
	for (int i = 0; trace && i < 2; i++)
		describe_racer(trace, json_member(replay->trace, "asides"), racers[i], &out);
	trace_free(trace);
	return buffer_take(&out);
}

static void take_race(struct replay *replay, const struct racer *racers)
{
	const int steps[] = {(int)racers[0].step, (int)racers[1].step};
	bool are_steps = racers[0].aside == NEVER && racers[1].aside == NEVER;
	char *message =
		are_steps ? xasprintf("nothing orders steps %d and %d", steps[0] + 1, steps[1] + 1)
			  : describe_race(replay, racers);
	const cJSON *goroutine = cJSON_GetArrayItem(json_member(replay->trace, "goroutines"),
	                                            (int)racers[1].goroutine);

	if (are_steps)
		set_member(replay->trace, "race", cJSON_CreateIntArray(steps, 2));
	if (replay->outcome == OUTCOME_PASS || replay->outcome == OUTCOME_SKIP) {
		if (json_string(goroutine, "test"))
			set_member(replay->trace, "test",
			           cJSON_CreateString(json_string(goroutine, "test")));
		set_outcome(replay, OUTCOME_RACE,
		            racers[1].step - (racers[1].aside != NEVER && steps[1]), message);
		return;
	}
	if (!are_steps) {
		char *both =
			xasprintf("%s\nrace: %s", json_text(replay->trace, "message"), message);

		set_member(replay->trace, "message", cJSON_CreateString(both));
		free(both);
	}
	free(message);
}

static void add_race(struct replay *replay, const struct execution *execution)
{
	struct cells cells = {0};
	struct races races = {0};

	cells_find(&cells, execution);
	if (races_find(&races, execution, &cells))
		take_race(replay, races.racers);
	cJSON_DeleteItemFromObjectCaseSensitive(replay->trace, "asides");
	cells_free(&cells);
	races_free(&races);
}

static const struct execution *run_traced(struct replay *replay, struct crew *crew,
                                          const struct search_options *options,
                                          const struct words *deviations, struct error *err)
{
	struct script script = {.flags = SCRIPT_TRACE,
	                        .rules = &options->rules,
	                        .step_limit = options->step_limit,
	                        .deviations = *deviations};
	const struct execution *execution = crew_run_one(crew, &script, err);

	*replay = (struct replay){0};
	if (execution)
		replay->trace = json_parse_object(execution->trace, strlen(execution->trace), err);
	if (!execution || !replay->trace)
		return NULL;
	struct seed seed;
	seed_of_execution(&seed, execution, crew->main->model.ordinal, &options->rules);
	replay->seed = seed_format(&seed);
	seed_free(&seed);
	replay->outcome = execution->outcome;
	set_member(replay->trace, "seed", cJSON_CreateString(replay->seed));
	add_race(replay, execution);
	return execution;
}

bool replay_schedule(struct replay *replay, struct crew *crew, const struct search_options *options,
                     const struct words *deviations, struct error *err)
{
	return run_traced(replay, crew, options, deviations, err);
}

static char *explain_misfit(const struct seed *seed, const struct execution *execution,
                            struct misfit misfit)
{
	const char *why = "the test does something else there";

	if (misfit.first == seed->step_count)
		why = "the seed ends there, and the test goes on";
	else if (misfit.last == execution->step_count)
		why = execution->outcome == OUTCOME_DIVERGED ? execution->message
		                                             : "the test ends before it";
	if (misfit.first == misfit.last)
		return xasprintf("the seed no longer fits the code at step %u: %s",
		                 misfit.first + 1, why);
	return xasprintf("the seed no longer fits the code at step %u, or one of the next %u: %s",
	                 misfit.first + 1, misfit.last - misfit.first, why);
}

/* A seed has only a check of the step that it expected. Takes the message. */
static char *add_new_step(char *message, const struct replay *replay, struct misfit misfit)
{
	struct trace *trace = trace_from_json(replay->trace, NULL);
	struct buffer out = {0};

	buffer_puts(&out, message);
	if (trace && misfit.first == misfit.last && misfit.first < trace->step_count) {
		buffer_puts(&out, "\n  it is now ");
		narrate_step(trace, (int)misfit.first, &out);
		buffer_truncate(&out, out.length - 1);
	}
	trace_free(trace);
	free(message);
	return buffer_take(&out);
}

bool replay_seed(struct replay *replay, struct crew *crew, const struct search_options *options,
                 const struct seed *seed, struct error *err)
{
	struct search_options seeded = *options;
	struct misfit misfit;

	seeded.rules = seed->rules;
	if (seed->step_count > seeded.step_limit)
		seeded.step_limit = seed->step_count;
	const struct execution *execution =
		run_traced(replay, crew, &seeded, &seed->deviations, err);
	if (!execution || execution->outcome == OUTCOME_ERROR ||
	    seed_fits(seed, execution, &misfit))
		return execution;

	char *message = add_new_step(explain_misfit(seed, execution, misfit), replay, misfit);
	bool was_isolated = crew->is_isolated;
	replay_free(replay);
	seeded.step_limit = misfit.first;
	crew->is_isolated = true;
	execution = run_traced(replay, crew, &seeded, &seed->deviations, err);
	crew->is_isolated = was_isolated;
	if (!execution) {
		free(message);
		return false;
	}
	set_outcome(replay, OUTCOME_DIVERGED, execution->step_count, message);
	free(replay->seed);
	replay->seed = seed_format(seed);
	set_member(replay->trace, "seed", cJSON_CreateString(replay->seed));
	return true;
}

void replay_free(struct replay *replay)
{
	free(replay->seed);
	cJSON_Delete(replay->trace);
	*replay = (struct replay){0};
}
