#include "weave/supervise.h"

#include "weave/account.h"
#include "weave/seed_file.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#define SECONDS_BETWEEN_EVENTS 0.1

struct supervisor {
	struct search_options options;
	struct seed seed;
	bool has_used_seed;
	struct host host;
	char *run;
	FILE *events;
	double started, last_event;
};

static cJSON *new_event(const struct supervisor *supervisor, uint64_t schedules)
{
	cJSON *event = cJSON_CreateObject();

	cJSON_AddStringToObject(event, "test", supervisor->host.model.test);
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

	if (!supervisor->events || now < supervisor->last_event + SECONDS_BETWEEN_EVENTS)
		return;
	supervisor->last_event = now;
	cJSON *event = new_event(supervisor, schedules);
	cJSON_AddStringToObject(event, "strategy", strategy);
	cJSON_AddNumberToObject(event, "rate", (double)schedules / (now - supervisor->started));
	send_event(supervisor, event);
}

static void tell_outcome(struct supervisor *supervisor, const struct examination *examination)
{
	const struct replay *replay = &examination->replay;
	cJSON *event = new_event(supervisor, examination->schedules);

	cJSON_AddStringToObject(event, "outcome", outcome_name(examination->outcome));
	cJSON_AddBoolToObject(event, "sampled", examination->is_sampled);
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
	return examination->outcome == OUTCOME_PASS || examination->outcome == OUTCOME_EXHAUSTED ||
	                       examination->is_sampled
	               ? HOST_PASS
	               : HOST_FAIL;
}

static void remember(struct examination *examination)
{
	const char *test = examination->crew.main->model.test, *seed = examination->replay.seed;
	struct error err = {0};

	recorded_seeds_add(".", test, NULL, seed);
	if (examination->options->keep && !kept_seeds_add(".", test, seed, &err))
		strlist_addf(&examination->notes, "the seed could not be kept: %s", err.message);
	error_clear(&err);
}

static void serve_model(struct supervisor *supervisor, char *const *argv)
{
	struct host *host = &supervisor->host;
	const char *question = getenv(WEAVE_QUESTION_VARIABLE);
	const char *package = getenv(WEAVE_PACKAGE_VARIABLE);
	bool is_seeded =
		supervisor->options.replay && supervisor->seed.ordinal == host->model.ordinal;
	struct examination examination = {
		.options = &supervisor->options,
		.crew = {.main = host, .argv = argv, .is_isolated = host->is_stuck},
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
	if (*host->obstacle)
		examination_fail(&examination, OUTCOME_ERROR, xstrdup(host->obstacle));
	else if (is_seeded && question)
		examine_question(&examination, &supervisor->seed, question);
	else if (is_seeded)
		examine_seed(&examination, &supervisor->seed);
	else
		examine_model(&examination);

	if (!supervisor->run && !is_seeded && outcome_is_finding(examination.outcome))
		remember(&examination);
	if (!supervisor->run && !is_seeded && examination.outcome == OUTCOME_EXHAUSTED)
		recorded_seeds_forget(".", host->model.test);
	char *report = account_of(&examination);
	if (supervisor->events && !host->has_ended)
		tell_outcome(supervisor, &examination);
	if (host->has_ended)
		fprintf(stderr, "weave: the process ended in a schedule of %s\n", host->model.test);
	host_send_verdict(host, verdict_of(&examination), report);
	free(report);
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

bool supervise(char *const *argv, int *status, struct error *err)
{
	struct supervisor supervisor = {0};
	bool works = search_options_read(&supervisor.options, err) &&
	             (!supervisor.options.replay ||
	              seed_parse(&supervisor.seed, supervisor.options.replay, err)) &&
	             open_events(&supervisor, err) && host_start(&supervisor.host, argv, true, err);

	if (works) {
		bool was_cut_short = false;

		forward_signals(supervisor.host.pid);
		while (host_await_model(&supervisor.host)) {
			serve_model(&supervisor, argv);
			was_cut_short = supervisor.host.has_ended;
		}
		*status = host_wait(&supervisor.host);
		if (!*status && was_cut_short)
			works = error_set(err, "the search did not finish");
		else if (!*status && supervisor.options.replay && !supervisor.has_used_seed)
			works = error_set(
				err, "nothing was replayed: no test that ran has the seed's model");
	}
	if (supervisor.events)
		fclose(supervisor.events);
	seed_free(&supervisor.seed);
	free(supervisor.run);
	return works;
}
