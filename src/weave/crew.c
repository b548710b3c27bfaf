#include "weave/crew.h"

#include "base/text.h"

#include <stdlib.h>

#define STEPS_FOR_OTHER_MODELS 1000000
#define MILLISECONDS_TO_ARRIVE 60000
#define MILLISECONDS_TO_LEAVE 2000

static bool decode(struct crew *crew, struct host *host, struct error *err)
{
	return execution_decode(&crew->execution, &host->frame) ||
	       error_set(err, "the scheduler's answer is malformed");
}

void crew_pass_by(struct host *host)
{
	if (!*host->obstacle && !host->is_stuck && !(host->flags & HELLO_HAS_RUN)) {
		host_send_scripts(host,
		                  &(struct script){.rules = &(struct rules){0},
		                                   .step_limit = STEPS_FOR_OTHER_MODELS},
		                  1);
		host_await_results(host, NULL);
	}
	host_send_verdict(host, HOST_PASS, "", "");
}

static bool start_at_model(struct crew *crew, struct host *host, struct error *err)
{
	const struct model_name *wanted = &crew->main->model;
	struct strlist command = {0};

	if (crew->is_unreachable)
		return error_set(err, "a new process does not reach this test");
	if (!host_is_alive(crew->main))
		return error_set(err, "the test's process has ended");
	host_command(crew->argv, crew->needs_other_tests || crew->is_ordinary ? NULL : wanted->test,
	             &command);
	bool started =
		host_start(host, command.items, false, crew->is_ordinary ? wanted : NULL, err);
	strlist_free(&command);
	if (!started)
		return false;
	crew->is_unreachable = crew->is_ordinary && !host_stirs(host, MILLISECONDS_TO_ARRIVE);
	while (!crew->is_unreachable && host_await_model(host) && !host->is_stuck) {
		if (text_equal(host->model.test, wanted->test) &&
		    host->model.ordinal == wanted->ordinal)
			return true;
		crew_pass_by(host);
	}
	host_kill(host);
	if (crew->is_ordinary)
		return error_set(err, "a new process does not reach this test");
	if (crew->needs_other_tests)
		return error_set(err, "a new process does not reach this model");
	crew->needs_other_tests = true;
	return crew->needs_other_tests = start_at_model(crew, host, err);
}

/* It gets to finish its test, so that what the test made outside the model is cleaned up. */
static void dismiss(struct crew *crew, struct host *host)
{
	if (!host->pid)
		return;
	if (!host->is_stuck && !crew->hangs_on_leaving) {
		host_send_verdict(host, HOST_LEAVE, "", "");
		/* TestMain may wait for a goroutine that only the model ran. */
		crew->hangs_on_leaving =
			crew->is_ordinary && !host_stirs(host, MILLISECONDS_TO_LEAVE);
		while (!crew->hangs_on_leaving && host_await_model(host))
			host_send_verdict(host, HOST_LEAVE, "", "");
	}
	if (host->has_ended)
		host_wait(host);
	else
		host_kill(host);
}

static const struct execution *run_on(struct crew *crew, struct host *host,
                                      const struct script *script, struct error *err)
{
	if (script->rules->flags & RULE_WARM) {
		struct script untraced = *script;

		untraced.flags = 0;
		host_send_scripts(host, &untraced, 1);
		if (!host_await_results(host, err))
			return NULL;
	}
	host_send_scripts(host, script, 1);
	return host_await_results(host, err) && decode(crew, host, err) ? &crew->execution : NULL;
}

static const struct execution *run_fresh(struct crew *crew, const struct script *script,
                                         struct error *err)
{
	struct host host;

	if (!start_at_model(crew, &host, err))
		return NULL;
	const struct execution *execution = run_on(crew, &host, script, err);
	struct words spare = crew->fresh_frame;
	crew->fresh_frame = host.in;
	host.in = spare;
	if (crew->needs_other_tests)
		host_kill(&host);
	else
		dismiss(crew, &host);
	return execution;
}

static struct host *member(struct crew *crew, size_t index)
{
	if (index)
		return &crew->helpers[index - 1];
	return crew->main->flags & HELLO_HAS_RUN ? &crew->deputy : crew->main;
}

static bool muster(struct crew *crew, struct error *err)
{
	if (member(crew, 0) == crew->main)
		return true;
	if (crew->deputy.is_stuck)
		dismiss(crew, &crew->deputy);
	return crew->deputy.pid || start_at_model(crew, &crew->deputy, err);
}

const struct execution *crew_run_one(struct crew *crew, const struct script *script,
                                     struct error *err)
{
	if (crew->is_isolated)
		return run_fresh(crew, script, err);
	return muster(crew, err) ? run_on(crew, member(crew, 0), script, err) : NULL;
}

void crew_leave_usual_state(struct crew *crew, const struct rules *rules, uint32_t step_limit)
{
	if (!crew->is_isolated && !crew->is_ordinary && !crew->main->is_stuck)
		run_on(crew, crew->main, &(struct script){.rules = rules, .step_limit = step_limit},
		       NULL);
}

bool crew_run(struct crew *crew, const struct script *scripts, size_t count,
              crew_listener *listener, void *context, struct error *err)
{
	size_t size = crew->helper_count < count ? crew->helper_count + 1 : count;
	bool works = true, wanted = true;

	if (crew->is_isolated) {
		for (size_t i = 0; i < count && wanted && works; i++)
			if ((works = run_fresh(crew, &scripts[i], err)))
				wanted = listener(context, i, &crew->execution);
		return works;
	}
	if (!muster(crew, err))
		return false;
	for (size_t m = 0; m < size; m++)
		host_send_scripts(member(crew, m), scripts + count * m / size,
		                  count * (m + 1) / size - count * m / size);
	for (size_t m = 0; m < size; m++) {
		if (!host_await_results(member(crew, m), works && wanted ? err : NULL) && wanted)
			works = false;
		for (size_t i = count * m / size; i < count * (m + 1) / size && works && wanted;
		     i++)
			if ((works = decode(crew, member(crew, m), err)))
				wanted = listener(context, i, &crew->execution);
	}
	return works;
}

void crew_hire(struct crew *crew, size_t size)
{
	struct host host;

	while (!crew->is_isolated && crew->helper_count + 1 < size &&
	       start_at_model(crew, &host, NULL))
		*ARRAY_PUSH(crew->helpers, crew->helper_count) = host;
}

void crew_dismiss_helpers(struct crew *crew)
{
	for (size_t i = 0; i < crew->helper_count; i++)
		dismiss(crew, &crew->helpers[i]);
	free(crew->helpers);
	crew->helpers = NULL;
	crew->helper_count = 0;
}

void crew_free(struct crew *crew)
{
	crew_dismiss_helpers(crew);
	dismiss(crew, &crew->deputy);
	execution_free(&crew->execution);
	words_free(&crew->fresh_frame);
}
