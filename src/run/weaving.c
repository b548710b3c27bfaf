#include "run/weaving.h"

#include "base/places.h"
#include "base/text.h"
#include "model/searches.h"
#include "run/inquiry.h"
#include "run/session.h"
#include "run/side_run.h"
#include "weave/narrate.h"
#include "weave/seed.h"
#include "weave/seed_file.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool weaving_settle(struct settings *settings, struct error *err)
{
	struct seed seed;

	settings->weave |= settings->weave_all || settings->weave_schedules ||
	                   settings->weave_time > 0 || settings->weave_eager_timers ||
	                   settings->weave_keep || settings->replay;
	if (settings->weave && settings->race)
		return error_set(
			err,
			"--race cannot be used with --weave, which finds data races by itself");
	if (settings->weave && settings->exec)
		return error_set(
			err, "--exec cannot be used with --weave, which starts the tests itself");
	if (settings->weave && settings->go2cs && settings->sides & SIDE_BIT(SIDE_CS))
		return error_set(err, "--weave cannot run go2cs's output; add --side go");
	if (!settings->replay)
		return true;
	if (!seed_parse(&seed, settings->replay, err))
		return false;
	settings->weave_all = seed.rules.flags & RULE_ORDINARY;
	seed_free(&seed);
	return settings->run || error_set(err, "--replay needs --run, to name the seed's test");
}

static const struct settings *settings_of(const struct side_run *side)
{
	return side->run->shop->settings;
}

bool weaving_builds(const struct settings *settings, const struct planned_package *planned)
{
	return settings->weave || planned->has_models;
}

void weaving_add_go_test(const struct settings *settings, struct strlist *argv)
{
	strlist_add_owned(argv, place_of_self());
	strlist_add_all(argv, "go", "test", settings->weave ? "-weave" : "-weave=false",
	                settings->weave_all ? "-weave-all=true" : "-weave-all=false", NULL);
}

void weaving_add_wrapper(const struct settings *settings, struct strlist *argv)
{
	if (!settings->weave)
		return;
	strlist_add_owned(argv, place_of_self());
	strlist_add(argv, "search");
}

static void set_owned(struct strlist *environment, const char *name, char *value)
{
	environment_set(environment, name, value);
	free(value);
}

static char *name_run(const struct run *run)
{
	return xasprintf("%d-%" PRIu64, (int)getpid(), run->started_ms);
}

static char *reproduction(const struct side_run *side)
{
	const struct settings *settings = settings_of(side);
	struct target target = {side->order.package, NULL};
	struct settings plain = *settings;

	plain.run = plain.bench = plain.replay = NULL;
	char *command =
		session_command(&plain, &(struct request){.sides = SIDE_BIT(side->order.side),
	                                                  .targets = &target,
	                                                  .target_count = 1});
	char *result = xasprintf("heddle --batch --replay " WEAVE_SEED_MARK
	                         " --run " WEAVE_PATTERN_MARK "%s",
	                         text_after(command, "heddle --batch"));
	free(command);
	return result;
}

bool weaving_start(struct weaving *weaving, struct side_run *side, struct strlist *environment)
{
	const struct settings *settings = settings_of(side);

	if (!settings->weave)
		return false;
	*weaving = (struct weaving){.side = side, .outcomes = cJSON_CreateArray()};
	set_owned(environment, WEAVE_RUN_VARIABLE, name_run(side->run));
	set_owned(environment, WEAVE_REPRODUCE_VARIABLE, reproduction(side));
	environment_set(environment, WEAVE_ORIGIN_VARIABLE, NULL);
	environment_set(environment, WEAVE_PACKAGE_VARIABLE, side->order.package->dir);
	/* Only the Go side explores ordinary tests. */
	bool is_go = side->order.side == SIDE_GO;
	environment_set(environment, "WEAVE_ALL", is_go && settings->weave_all ? "1" : NULL);
	environment_set(environment, "WEAVE_REPLAY",
	                is_go || !settings->weave_all ? settings->replay : NULL);
	if (settings->weave_question)
		environment_set(environment, WEAVE_QUESTION_VARIABLE, settings->weave_question);
	set_owned(environment, "WEAVE_JOBS",
	          xasprintf("%u", settings->jobs ? (unsigned)settings->jobs
	                                         : uv_available_parallelism()));
	if (settings->weave_schedules)
		set_owned(environment, "WEAVE_MAX_SCHEDULES",
		          xasprintf("%d", settings->weave_schedules));
	if (settings->weave_time > 0)
		set_owned(environment, "WEAVE_TIMEOUT", xasprintf("%.9fs", settings->weave_time));
	if (settings->weave_eager_timers)
		environment_set(environment, "WEAVE_EAGER_TIMERS", "1");
	return true;
}

static const char *reason_in(const cJSON *event, enum side side, enum search_extent extent)
{
	if (json_string(event, "reason") || side == SIDE_GO || extent != SEARCH_EXHAUSTED)
		return json_string(event, "reason");
	return "only the Go side sees the memory and map order inside libraries";
}

/* Of a test's several models, or runs, the first that shows least is the one to keep. */
static struct test *apply(struct side_run *side, const cJSON *event)
{
	struct package *package = side->order.package;
	const char *name = json_text(event, "test"), *strategy = json_text(event, "strategy");
	struct test *test = test_find(package, name, strlen(name));

	if (!test)
		return NULL;
	struct weave_result *weave = &test_result_detail(test, side->order.side)->weave;
	const cJSON *trace = json_member(event, "trace");
	enum search_extent old = search_extent_of(weave);
	enum search_extent new = search_extent_of(
		&(struct weave_result){.outcome = (char *)json_string(event, "outcome"),
	                               .sampled = json_bool(event, "sampled")});
	if (old >= SEARCH_SAMPLED && old >= new)
		return test;
	weave->schedules = (uint64_t)json_number(event, "schedules");
	weave->rate = (float)json_number(event, "rate");
	weave->strategy = NULL;
	for (const char *const *known = (const char *[]){"dpor", "pct", "random", "shrink", NULL};
	     *known; known++)
		if (text_equal(strategy, *known))
			weave->strategy = *known;
	weave->sampled = json_bool(event, "sampled");
	replace_string(&weave->outcome, json_string(event, "outcome"));
	replace_string(&weave->reason, reason_in(event, side->order.side, new));
	replace_string(&weave->seed, json_string(event, "seed"));
	log_clear(package->model->logs, &weave->trace);
	if (trace) {
		char *text = cJSON_PrintUnformatted(trace);

		log_puts(package->model->logs, &weave->trace, text);
		free(text);
	}
	package_touch(package);
	return test;
}

/* A trace can be longer than the lines that base/lines.h keeps whole. */
void weaving_read(struct weaving *weaving, const char *bytes, size_t length)
{
	for (const char *end; (end = memchr(bytes, '\n', length)); bytes = end + 1) {
		buffer_append(&weaving->line, bytes, (size_t)(end - bytes));
		length -= (size_t)(end - bytes) + 1;
		cJSON *event =
			json_parse_object(buffer_text(&weaving->line), weaving->line.length, NULL);
		buffer_free(&weaving->line);
		apply(weaving->side, event);
		if (json_string(event, "outcome"))
			cJSON_AddItemToArray(weaving->outcomes, event);
		else
			cJSON_Delete(event);
	}
	buffer_append(&weaving->line, bytes, length);
}

static void remember_seed(struct side_run *side, const char *test, const char *seed)
{
	struct package *package = side->order.package;
	char *run = name_run(side->run);
	struct error err = {0};

	recorded_seeds_add(package->dir, test, run, seed);
	if (settings_of(side)->weave_keep && !kept_seeds_add(package->dir, test, seed, &err))
		package_complain(package, side->order.side, CATEGORY_INFRASTRUCTURE, "%s",
		                 err.message);
	error_clear(&err);
	free(run);
}

/* Whichever side ends second finds the other's trace. */
static void compare_sides(struct test *test)
{
	struct trace *traces[] = {trace_of_result(test, SIDE_GO, NULL),
	                          trace_of_result(test, SIDE_CS, NULL)};
	bool has_one_seed = traces[0] && traces[1] && text_equal(traces[0]->seed, traces[1]->seed);
	int step = has_one_seed ? trace_first_difference(traces[0], traces[1]) : TRACE_NONE;
	struct buffer note = {0};

	if (step != TRACE_NONE)
		buffer_printf(&note, "    weave: C# first differs at step %d:\n", step + 1);
	for (enum side side = 0; side < SIDE_COUNT; side++) {
		if (step != TRACE_NONE && step < (int)traces[side]->step_count) {
			buffer_printf(&note, "      %s ", side_label(side));
			narrate_step(traces[side], step, &note);
		}
		trace_free(traces[side]);
	}
	if (note.length)
		test_log(test, SIDE_CS, note.data, note.length);
	buffer_free(&note);
}

/* An outcome can overtake the event that starts its test, so each is applied again here. */
static void conclude(struct side_run *side, const cJSON *event)
{
	const char *name = json_text(event, "test"), *message = json_text(event, "message");
	enum outcome outcome;
	struct test *test = apply(side, event);

	if (!test || !outcome_parse(json_text(event, "outcome"), &outcome))
		return;
	if (outcome == OUTCOME_DIVERGED || outcome == OUTCOME_ERROR) {
		char *reason = xstrndup(message, strcspn(message, "\n"));

		tracker_apply(&side->tracker, &(struct event){.action = ACTION_INFRASTRUCTURE_ERROR,
		                                              .test = name,
		                                              .text = reason,
		                                              .length = strlen(reason)});
		free(reason);
	}
	if (json_member(event, "trace"))
		compare_sides(test);
	if (outcome == OUTCOME_EXHAUSTED && !settings_of(side)->replay &&
	    search_extent_of(test_search(test)) == SEARCH_EXHAUSTED)
		recorded_seeds_forget(test->package->dir, name);
	if (outcome_is_finding(outcome) && !settings_of(side)->replay)
		remember_seed(side, name, json_text(event, "seed"));
}

void weaving_finish(struct weaving *weaving)
{
	const cJSON *event;

	if (!weaving->side)
		return;
	cJSON_ArrayForEach (event, weaving->outcomes)
		conclude(weaving->side, event);
	const struct package *package = weaving->side->order.package;
	for (size_t i = 0; i < package->test_count; i++)
		if (test_peek_detail(package->tests[i], weaving->side->order.side)->weave.strategy)
			test_result_detail(package->tests[i], weaving->side->order.side)
				->weave.strategy = NULL;
	cJSON_Delete(weaving->outcomes);
	buffer_free(&weaving->line);
}
