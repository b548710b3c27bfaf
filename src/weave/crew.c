#include "weave/crew.h"

#include "base/text.h"

#include <stdlib.h>

#define STEPS_FOR_OTHER_MODELS 1000000

static bool decode(struct crew *crew, struct host *host, struct error *err)
{
	return execution_decode(&crew->execution, &host->frame) ||
	       error_set(err, "the scheduler's answer is malformed");
}

void crew_pass_by(struct host *host)
{
	if (!*host->obstacle && !host->is_stuck) {
		host_send_scripts(host, &(struct script){.step_limit = STEPS_FOR_OTHER_MODELS}, 1);
		host_await_results(host, NULL);
	}
	host_send_verdict(host, HOST_PASS, "");
}

static bool start_at_model(struct crew *crew, struct host *host, struct error *err)
{
	const struct model_name *wanted = &crew->main->model;
	struct strlist command = {0};

	if (!host_is_alive(crew->main))
		return error_set(err, "the test's process has ended");
	host_command(crew->argv, crew->needs_other_tests ? NULL : wanted->test, &command);
	bool started = host_start(host, command.items, false, err);
	strlist_free(&command);
	if (!started)
		return false;
	while (host_await_model(host) && !host->is_stuck) {
		if (text_equal(host->model.test, wanted->test) &&
		    host->model.ordinal == wanted->ordinal)
			return true;
		crew_pass_by(host);
	}
	host_kill(host);
	if (crew->needs_other_tests)
		return error_set(err, "a new process does not reach this model");
	crew->needs_other_tests = true;
	return crew->needs_other_tests = start_at_model(crew, host, err);
}

/* It gets to finish its test, so that what the test made outside the model is cleaned up. */
static void dismiss(struct host *host)
{
	if (!host->pid)
		return;
	if (!host->is_stuck) {
		host_send_verdict(host, HOST_LEAVE, "");
		while (host_await_model(host))
			host_send_verdict(host, HOST_LEAVE, "");
	}
	if (host->has_ended)
		host_wait(host);
	else
		host_kill(host);
}

static const struct execution *run_on(struct crew *crew, struct host *host,
                                      const struct script *script, struct error *err)
{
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
		dismiss(&host);
	return execution;
}

const struct execution *crew_run_one(struct crew *crew, const struct script *script,
                                     struct error *err)
{
	return crew->is_isolated ? run_fresh(crew, script, err)
	                         : run_on(crew, crew->main, script, err);
}

static struct host *member(struct crew *crew, size_t index)
{
	return index ? &crew->helpers[index - 1] : crew->main;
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
		dismiss(&crew->helpers[i]);
	free(crew->helpers);
	crew->helpers = NULL;
	crew->helper_count = 0;
}

void crew_free(struct crew *crew)
{
	crew_dismiss_helpers(crew);
	execution_free(&crew->execution);
	words_free(&crew->fresh_frame);
}
