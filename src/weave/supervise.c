#include "weave/supervise.h"

#include "base/text.h"
#include "weave/account.h"
#include "weave/census.h"
#include "weave/seed_file.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SECONDS_BETWEEN_EVENTS 0.1

struct supervisor {
	struct search_options options;
	struct seed seed;
	bool has_used_seed;
	bool is_attached;
	bool is_unreachable; /* as a crew has found */
	struct map census;
	struct host host;
	char *run;
	FILE *events;
	double started, last_event;
};

static cJSON *new_event(const char *test, uint64_t schedules)
{
	cJSON *event = cJSON_CreateObject();

	cJSON_AddStringToObject(event, "test", test);
	cJSON_AddNumberToObject(event, "schedules", (double)schedules);
	return event;
}

static void send_event(struct supervisor *supervisor, cJSON *event)
{
	char *line = cJSON_PrintUnformatted(event);

	fprintf(supervisor->events, "%s\n", line);
	fflush(supervisor->events);
	free(line);
	cJSON_Delete(event);
}

static void tell_progress(void *context, uint64_t schedules, const char *strategy)
{
	struct supervisor *supervisor = context;
	double now = seconds_now();

	if (!supervisor->events || supervisor->host.party.count ||
	    now < supervisor->last_event + SECONDS_BETWEEN_EVENTS)
		return;
	supervisor->last_event = now;
	cJSON *event = new_event(supervisor->host.model.test, schedules);
	cJSON_AddStringToObject(event, "strategy", strategy);
	cJSON_AddNumberToObject(event, "rate", (double)schedules / (now - supervisor->started));
	send_event(supervisor, event);
}

/* A finding belongs to the subtest that it is in, if that is part of what was explored. */
static const char *test_at_issue(const struct examination *examination)
{
	const struct host *host = examination->crew.main;
	const char *blamed = json_text(examination->replay.trace, "test");
	const char *below = text_after(blamed, host->model.test);

	if (examination->options.replay)
		return host->subject;
	return outcome_is_finding(examination->outcome) &&
	                       (host->party.count ? *blamed : below && *below == '/')
	               ? blamed
	               : host->model.test;
}

/* The test that a seed is run with. A party's seed names its members itself. */
static const char *test_of_seed(const struct examination *examination)
{
	const struct host *host = examination->crew.main;

	return host->party.count ? test_at_issue(examination) : host->model.test;
}

static void tell_outcome(struct supervisor *supervisor, const struct examination *examination,
                         const char *test)
{
	const struct replay *replay = &examination->replay;
	cJSON *event = new_event(test, examination->schedules);

	cJSON_AddStringToObject(event, "outcome", outcome_name(examination->outcome));
	cJSON_AddBoolToObject(event, "sampled", examination->is_sampled);
	if (examination->reason)
		cJSON_AddStringToObject(event, "reason", examination->reason);
	cJSON_AddStringToObject(event, "message",
	                        examination->message ? examination->message
	                                             : json_text(replay->trace, "message"));
	if (replay->trace) {
		cJSON_AddStringToObject(event, "seed", replay->seed);
		cJSON_AddItemReferenceToObject(event, "trace", replay->trace);
	}
	send_event(supervisor, event);
}

static enum host_verdict verdict_of(const struct examination *examination)
{
	if (examination->outcome == OUTCOME_SKIP)
		return HOST_SKIP;
	if (examination->outcome == OUTCOME_UNEXPLORED)
		return HOST_UNEXPLORED;
	return examination->outcome == OUTCOME_PASS || examination->outcome == OUTCOME_EXHAUSTED ||
	                       examination->is_sampled
	               ? HOST_PASS
	               : HOST_FAIL;
}

static void remember(struct examination *examination)
{
	const char *test = test_of_seed(examination), *seed = examination->replay.seed;
	struct error err = {0};

	recorded_seeds_add(".", test, NULL, seed);
	if (examination->options.keep && !kept_seeds_add(".", test, seed, &err))
		strlist_addf(&examination->notes, "the seed could not be kept: %s", err.message);
	error_clear(&err);
}

/* An ordinary test has a verdict already, so what keeps it from being modelled is no failure. */
static void leave_unexplored(struct examination *examination)
{
	enum outcome outcome = examination->outcome;

	if (outcome != OUTCOME_ERROR && outcome != OUTCOME_DIVERGED &&
	    (outcome != OUTCOME_INCOMPLETE || examination->is_sampled))
		return;
	examination->outcome = OUTCOME_UNEXPLORED;
	examination->reason = xasprintf(
		"%s%.*s",
		examination->crew.main->party.count ? "beside the other parallel tests, " : "",
		(int)strcspn(examination->message, "\n"), examination->message);
	replay_free(&examination->replay);
}

static void count_outcome(struct supervisor *supervisor, const struct examination *examination,
                          const char *test)
{
	if (supervisor->events && !supervisor->host.has_ended)
		tell_outcome(supervisor, examination, test);
	census_add(&supervisor->census, test, examination);
}

static void give_verdict(struct supervisor *supervisor, struct examination *examination)
{
	struct host *host = &supervisor->host;
	bool keeps_record = !supervisor->run && !supervisor->options.replay;

	if (keeps_record && outcome_is_finding(examination->outcome))
		remember(examination);
	if (keeps_record && examination->outcome == OUTCOME_EXHAUSTED)
		recorded_seeds_forget(".", host->model.test);
	char *report = account_of(examination, test_of_seed(examination));
	if (!host->party.count || outcome_is_finding(examination->outcome))
		count_outcome(supervisor, examination, test_at_issue(examination));
	else
		for (size_t i = 0; i < host->party.count; i++)
			count_outcome(supervisor, examination, host->party.items[i]);
	if (host->has_ended)
		fprintf(stderr, "weave: the process ended in a schedule of %s\n", host->model.test);
	host_send_verdict(host, verdict_of(examination), report, test_at_issue(examination));
	free(report);
}

static bool has_ordinary_seed(const struct supervisor *supervisor)
{
	return supervisor->seed.rules.flags & RULE_ORDINARY;
}

static void serve_model(struct supervisor *supervisor, char *const *argv)
{
	struct host *host = &supervisor->host;
	const char *question = getenv(WEAVE_QUESTION_VARIABLE);
	const char *package = getenv(WEAVE_PACKAGE_VARIABLE);
	bool is_ordinary = host->flags & HELLO_HAS_RUN ||
	                   (supervisor->is_attached && has_ordinary_seed(supervisor));
	bool is_seeded = supervisor->options.replay &&
	                 supervisor->seed.ordinal == host->model.ordinal &&
	                 is_ordinary == has_ordinary_seed(supervisor);
	struct examination examination = {
		.options = supervisor->options,
		.crew = {.main = host,
	                 .argv = argv,
	                 .is_isolated = host->is_stuck,
	                 .is_ordinary = is_ordinary,
	                 .is_unreachable = is_ordinary && supervisor->is_unreachable},
		.has_passed_as_usual = is_ordinary && !(host->flags & HELLO_HAS_FAILED),
		.run = supervisor->run,
		.package_dir = supervisor->run && package ? package : ".",
		.progress = tell_progress,
		.context = supervisor};

	supervisor->started = supervisor->last_event = seconds_now();
	supervisor->has_used_seed |= is_seeded;
	if (supervisor->options.replay && !is_seeded && !*host->obstacle) {
		crew_pass_by(host);
		return;
	}
	if (is_ordinary)
		search_options_ration(&examination.options, host->seconds_left);
	if (*host->obstacle)
		examination_fail(&examination, OUTCOME_ERROR, xstrdup(host->obstacle));
	else if (is_seeded && question)
		examine_question(&examination, &supervisor->seed, question);
	else if (is_seeded)
		examine_seed(&examination, &supervisor->seed);
	else if (host->party.count)
		examine_party(&examination);
	else
		examine_model(&examination);
	if (is_ordinary && !is_seeded)
		leave_unexplored(&examination);
	supervisor->is_unreachable |= examination.crew.is_unreachable;
	give_verdict(supervisor, &examination);
	examination_free(&examination);
}

static volatile sig_atomic_t program_pid;

static void pass_signal_on(int number)
{
	kill(program_pid, number);
}

/* go test and heddle ask a program for its stacks with SIGQUIT. */
static void forward_signals(pid_t pid)
{
	const int numbers[] = {SIGQUIT, SIGINT, SIGTERM};

	program_pid = pid;
	for (size_t i = 0; i < COUNT_OF(numbers); i++)
		sigaction(numbers[i], &(struct sigaction){.sa_handler = pass_signal_on}, NULL);
}

static bool open_events(struct supervisor *supervisor, struct error *err)
{
	supervisor->run = xstrdup(getenv(WEAVE_RUN_VARIABLE));
	if (!supervisor->run)
		return true;
	unsetenv(WEAVE_RUN_VARIABLE); /* a test may run heddle */
	if (fcntl(WEAVE_EVENTS_FD, F_SETFD, FD_CLOEXEC) == 0)
		supervisor->events = fdopen(WEAVE_EVENTS_FD, "w");
	return supervisor->events || error_errno(err, "cannot report on the search");
}

static bool meet_program(struct supervisor *supervisor, char *const *argv, struct error *err)
{
	uint32_t depth = has_ordinary_seed(supervisor) ? supervisor->seed.ordinal + 1 : 0;
	char number[16];

	supervisor->is_attached = getenv(WEAVE_ATTACHED_VARIABLE);
	unsetenv(WEAVE_ATTACHED_VARIABLE);
	if (supervisor->is_attached) {
		host_attach(&supervisor->host, depth);
		return true;
	}
	if (supervisor->options.replay ? depth : supervisor->options.all) {
		snprintf(number, sizeof(number), "%u", depth);
		setenv(HOST_DEPTH_VARIABLE, number, 1);
		setenv(HOST_ALL_VARIABLE, "1", 1);
	}
	if (!host_start(&supervisor->host, argv, true, NULL, err))
		return false;
	forward_signals(supervisor->host.pid);
	return true;
}

static void tell_census(const struct supervisor *supervisor)
{
	const char *path = getenv(WEAVE_CENSUS_VARIABLE);
	char *letters = census_letters(&supervisor->census);
	FILE *file = path ? fopen(path, "a") : NULL;

	if (file) {
		fputs(letters, file);
		fclose(file);
	} else if (!supervisor->events && !supervisor->options.replay) {
		census_print(stderr, letters, supervisor->options.all);
	}
	free(letters);
}

bool supervise(char *const *argv, int *status, struct error *err)
{
	struct supervisor supervisor = {0};
	bool works = search_options_read(&supervisor.options, err) &&
	             (!supervisor.options.replay ||
	              seed_parse(&supervisor.seed, supervisor.options.replay, err)) &&
	             open_events(&supervisor, err) && meet_program(&supervisor, argv, err);

	if (works) {
		bool was_cut_short = false;

		while (host_await_model(&supervisor.host)) {
			serve_model(&supervisor, argv);
			was_cut_short = supervisor.host.has_ended;
		}
		*status = host_wait(&supervisor.host);
		tell_census(&supervisor);
		if (!*status && was_cut_short)
			works = error_set(err, "the search did not finish");
		else if (!*status && supervisor.options.replay && !supervisor.has_used_seed &&
		         !supervisor.is_attached)
			works = error_set(
				err, "nothing was replayed: no test that ran has the seed's model");
	}
	if (supervisor.events)
		fclose(supervisor.events);
	map_free(&supervisor.census, NULL);
	seed_free(&supervisor.seed);
	free(supervisor.run);
	return works;
}
