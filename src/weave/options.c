#include "weave/options.h"

#include "base/places.h"
#include "base/text.h"

#include <errno.h>
#include <stdlib.h>

#define MOST_STEPS 30000000
#define MOST_JOBS 1024
#define ORDINARY_WORK 1000000
#define ORDINARY_SECONDS 10
#define SHARES_OF_TIME_LEFT 50

static const char *const strategy_names[] = {"mixed", "dpor", "pct", "random", "all"};

void search_options_ration(struct search_options *options, uint32_t seconds_left)
{
	options->rules.flags |= RULE_ORDINARY;
	if (options->schedules_given || options->seconds_given)
		return;
	options->work = ORDINARY_WORK;
	options->seconds = ORDINARY_SECONDS;
	if (seconds_left && seconds_left < ORDINARY_SECONDS * SHARES_OF_TIME_LEFT)
		options->seconds = (double)seconds_left / SHARES_OF_TIME_LEFT;
}

static bool read_count(const char *name, uint64_t most, uint64_t *count, struct error *err)
{
	const char *text = getenv_or(name, NULL);
	char *end;

	if (!text)
		return true;
	errno = 0;
	long long value = strtoll(text, &end, 10);
	if (errno || *end || value < 1 || (uint64_t)value > most)
		return error_set(err, "%s is \"%s\", and has to be a whole number from 1 to %llu",
		                 name, text, (unsigned long long)most);
	*count = (uint64_t)value;
	return true;
}

static bool read_switch(const char *name, bool *is_on, struct error *err)
{
	const char *text = getenv_or(name, NULL);

	*is_on = text_equal(text, "1") || text_equal(text, "true");
	return *is_on || !text || text_equal(text, "0") || text_equal(text, "false") ||
	       error_set(err, "%s is \"%s\", and has to be 0 or 1", name, text);
}

static bool read_seconds(const char *name, double *seconds, struct error *err)
{
	const char *text = getenv_or(name, NULL);

	return !text || (duration_parse(text, seconds) && *seconds > 0) ||
	       error_set(err, "%s is \"%s\", and has to be a duration such as 90s", name, text);
}

static bool read_strategy(enum strategy *strategy, struct error *err)
{
	const char *text = getenv_or("WEAVE_STRATEGY", NULL);

	for (*strategy = 0; text && !text_equal(text, strategy_names[*strategy]); ++*strategy)
		if (*strategy == STRATEGY_ALL)
			return error_set(
				err,
				"WEAVE_STRATEGY is \"%s\", and has to be mixed, dpor, pct, "
				"random or all",
				text);
	return true;
}

bool search_options_read(struct search_options *options, struct error *err)
{
	uint64_t steps = 1000000, jobs = 1;
	bool eager_timers = false;
	double watchdog; /* only checked: the scheduler reads it for itself */

	*options = (struct search_options){
		.schedules = 1000000,
		.seconds = 60,
		.schedules_given = getenv_or("WEAVE_MAX_SCHEDULES", NULL),
		.seconds_given = getenv_or("WEAVE_TIMEOUT", NULL),
		.replay = getenv_or("WEAVE_REPLAY", NULL),
	};
	/* One budget of the user's replaces both defaults. */
	if (options->seconds_given)
		options->schedules = INT64_MAX;
	if (options->schedules_given)
		options->seconds = 1e18;
	bool is_valid = read_count("WEAVE_MAX_SCHEDULES", INT64_MAX, &options->schedules, err) &&
	                read_seconds("WEAVE_TIMEOUT", &options->seconds, err) &&
	                read_seconds("WEAVE_WATCHDOG", &watchdog, err) &&
	                read_count("WEAVE_MAX_STEPS", MOST_STEPS, &steps, err) &&
	                read_count("WEAVE_JOBS", MOST_JOBS, &jobs, err) &&
	                read_strategy(&options->strategy, err) &&
	                read_switch("WEAVE_EAGER_TIMERS", &eager_timers, err) &&
	                read_switch("WEAVE_ALL", &options->all, err) &&
	                read_switch("WEAVE_KEEP", &options->keep, err);
	options->step_limit = (uint32_t)steps;
	options->rules.flags = eager_timers ? RULE_EAGER_TIMERS : 0;
	options->jobs = (unsigned)jobs;
	return is_valid;
}
