#include "base/text.h"
#include "cli/cli.h"
#include "model/verdict.h"
#include "run/weaving.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum value_type {
	VALUE_SWITCH,   /* bool */
	VALUE_TEXT,     /* const char * */
	VALUE_POSITIVE, /* int */
	VALUE_COUNT,    /* int, from 0 */
	VALUE_DURATION, /* double, in seconds */
	VALUE_SIDES,
	VALUE_SEED
};

struct option {
	const char *name;
	const char *value_name;
	enum value_type type;
	size_t field;
	enum option_group group;
	bool selects; /* a rerun of one test replaces it */
	const char *summary;
};

#define FIELD(name) offsetof(struct invocation, name)
#define SETTING(name) FIELD(settings.name)

static const struct option options[] = {
	{"batch", NULL, VALUE_SWITCH, FIELD(batch), OPTIONS_MODE, false,
         "run without the explorer, and print a report"},
	{"start", NULL, VALUE_SWITCH, FIELD(start), OPTIONS_MODE, false,
         "run everything as soon as the explorer opens"},
	{"watch", NULL, VALUE_SWITCH, FIELD(watch), OPTIONS_MODE, false,
         "the same, and then rerun what a saved file affects"},
	{"side", "go|cs|both", VALUE_SIDES, SETTING(sides), OPTIONS_TEST, true,
         "which side to run (both)"},
	{"run", "RE", VALUE_TEXT, SETTING(run), OPTIONS_TEST, true,
         "run only the tests that match, as in go test"},
	{"skip", "RE", VALUE_TEXT, SETTING(skip), OPTIONS_TEST, false,
         "leave out the tests that match, as in go test"},
	{"bench", "RE", VALUE_TEXT, SETTING(bench), OPTIONS_TEST, true,
         "also run the benchmarks that match"},
	{"count", "N", VALUE_POSITIVE, SETTING(count), OPTIONS_TEST, false,
         "run each test N times; any failure counts"},
	{"shuffle", "SEED", VALUE_SEED, SETTING(shuffle), OPTIONS_TEST, false,
         "one random order for both sides: a number, on or off"},
	{"parallel", "N", VALUE_POSITIVE, SETTING(parallel), OPTIONS_TEST, false,
         "run at most N parallel tests of a package at once"},
	{"short", NULL, VALUE_SWITCH, SETTING(short_mode), OPTIONS_TEST, false,
         "make testing.Short true"},
	{"race", NULL, VALUE_SWITCH, SETTING(race), OPTIONS_TEST, false,
         "use the race detector on the Go side"},
	{"timeout", "D", VALUE_DURATION, SETTING(timeout), OPTIONS_TEST, false,
         "end a package after this long (10m; 0 for never)"},
	{"test-timeout", "D", VALUE_DURATION, SETTING(test_timeout), OPTIONS_TEST, false,
         "end a package when one test has run this long"},
	{"weave", NULL, VALUE_SWITCH, SETTING(weave), OPTIONS_TEST, false,
         "explore the schedules of weave and synctest tests"},
	{"weave-schedules", "N", VALUE_POSITIVE, SETTING(weave_schedules), OPTIONS_TEST, false,
         "accept a sample of N schedules for each model"},
	{"weave-time", "D", VALUE_DURATION, SETTING(weave_time), OPTIONS_TEST, false,
         "accept what can be explored of each model in this long"},
	{"weave-eager-timers", NULL, VALUE_SWITCH, SETTING(weave_eager_timers), OPTIONS_TEST, false,
         "let a timer fire while goroutines could still run"},
	{"weave-keep", NULL, VALUE_SWITCH, SETTING(weave_keep), OPTIONS_TEST, false,
         "add failing seeds to the package's testdata/weave.seeds"},
	{"replay", "SEED", VALUE_TEXT, SETTING(replay), OPTIONS_TEST, true,
         "run one schedule of the test that --run names"},
	{"tags", "LIST", VALUE_TEXT, SETTING(tags), OPTIONS_BUILD, false,
         "build tags, separated by commas"},
	{"goos", "OS", VALUE_TEXT, SETTING(goos), OPTIONS_BUILD, false, "the target system"},
	{"goarch", "ARCH", VALUE_TEXT, SETTING(goarch), OPTIONS_BUILD, false,
         "the target architecture"},
	{"j", "N", VALUE_POSITIVE, SETTING(jobs), OPTIONS_BUILD, false,
         "run N jobs at once (the number of processors)"},
	{"out", "DIR", VALUE_TEXT, SETTING(out), OPTIONS_BUILD, false,
         "put each converted package in DIR/<import path>"},
	{"go2cs", "DIR", VALUE_TEXT, SETTING(go2cs), OPTIONS_BUILD, false,
         "take the C# from this go2cs tree"},
	{"force", NULL, VALUE_SWITCH, SETTING(force), OPTIONS_BUILD, true,
         "convert over hand edits, keeping a backup"},
	{"no-tests", NULL, VALUE_SWITCH, SETTING(no_tests), OPTIONS_CONVERT, false,
         "convert production code only"},
	{"skeleton", NULL, VALUE_SWITCH, FIELD(skeleton), OPTIONS_LIST, false,
         "write a companion for the declarations that have none"},
	{"json", "FILE", VALUE_TEXT, FIELD(json), OPTIONS_REPORT, false,
         "write the results as JSON (- is standard output)"},
	{"junit", "FILE", VALUE_TEXT, FIELD(junit), OPTIONS_CI_REPORT, false, "write JUnit XML"},
	{"trx", "FILE", VALUE_TEXT, FIELD(trx), OPTIONS_CI_REPORT, false,
         "write TRX, as dotnet test does"},
	{"markdown", "FILE", VALUE_TEXT, FIELD(markdown), OPTIONS_CI_REPORT, false,
         "write a status page in Markdown"},
	{"baseline", "FILE", VALUE_TEXT, FIELD(baseline), OPTIONS_CI_REPORT, false,
         "fail only on what is worse than in these earlier results"},
	{"retry", "N", VALUE_COUNT, FIELD(retry), OPTIONS_CI_RUN, false,
         "run a failed test up to N more times"},
	{"shard", "I/N", VALUE_TEXT, FIELD(shard), OPTIONS_CI_RUN, false,
         "run the Ith of N parts of the packages"},
	{"timings", "FILE", VALUE_TEXT, FIELD(timings), OPTIONS_CI_RUN, false,
         "balance the shards by these earlier results"},
	{"resume", NULL, VALUE_SWITCH, FIELD(resume), OPTIONS_CI_RUN, false,
         "keep what the --json file has that is still current"},
	{"verbose", NULL, VALUE_SWITCH, FIELD(verbose), OPTIONS_REPORT, false,
         "list every test, not only the failures"},
	{"max-size", "SIZE", VALUE_TEXT, FIELD(max_size), OPTIONS_CLEAN, false,
         "keep the most recently used SIZE of the cache, such as 500M"},
	{"help", NULL, VALUE_SWITCH, FIELD(help), OPTIONS_ALWAYS, false, "show this help"},
	{"version", NULL, VALUE_SWITCH, FIELD(version), OPTIONS_ALWAYS, false,
         "show heddle's version"},
};

static const char *dashes(const struct option *option)
{
	return option->name[1] ? "--" : "-";
}

static bool parse_integer(const char *text, long long *value)
{
	char *end;

	errno = 0;
	*value = strtoll(text, &end, 10);
	return end != text && !*end && errno == 0;
}

static bool parse_sides(const char *text, unsigned *sides)
{
	*sides = text_equal(text, "both") ? SIDES_BOTH : 0;
	for (enum side side = 0; side < SIDE_COUNT; side++)
		if (text_equal(text, side_name(side)))
			*sides = SIDE_BIT(side);
	return *sides != 0;
}

/* Returns what the option needs when the value is not that, and NULL once it is stored. */
static const char *store(const struct option *option, const char *value,
                         struct invocation *invocation)
{
	void *field = (char *)invocation + option->field;
	long long number;

	if (!value) {
		*(bool *)field = true;
		return NULL;
	}
	switch (option->type) {
	case VALUE_SWITCH:
		return "no value";
	case VALUE_TEXT:
		*(const char **)field = *value ? value : NULL;
		return NULL;
	case VALUE_POSITIVE:
		if (!parse_integer(value, &number) || number < 1 || number > INT_MAX)
			return "a whole number from 1 up";
		*(int *)field = (int)number;
		return NULL;
	case VALUE_COUNT:
		if (!parse_integer(value, &number) || number < 0 || number > INT_MAX)
			return "a whole number from 0 up";
		*(int *)field = (int)number;
		return NULL;
	case VALUE_DURATION:
		return duration_parse(value, field) ? NULL : "a duration such as 30s or 5m";
	case VALUE_SIDES:
		invocation->side_given = true;
		return parse_sides(value, field) ? NULL : "go, cs or both";
	case VALUE_SEED:
		*(const char **)field = text_equal(value, "off") ? NULL : value;
		if (text_equal(value, "on") || text_equal(value, "off") ||
		    parse_integer(value, &number))
			return NULL;
		return "a number, on or off";
	}
	return NULL;
}

/* One dash is as good as two, as with the go command. Sets *value from --name=value or -j4. */
static const struct option *find_option(const char *argument, const char **value)
{
	const char *name = argument + (argument[1] == '-' ? 2 : 1);

	if (text_equal(name, "h") || text_equal(name, "v"))
		name = *name == 'h' ? "help" : "verbose";
	for (size_t i = 0; i < COUNT_OF(options); i++) {
		const char *rest = text_after(name, options[i].name);

		if (!rest)
			continue;
		bool attached = !options[i].name[1] && *rest >= '0' && *rest <= '9';
		if (*rest && *rest != '=' && !attached)
			continue;
		*value = attached ? rest : *rest ? rest + 1 : NULL;
		return &options[i];
	}
	return NULL;
}

static void remember(const struct option *option, const char *value, struct settings *settings)
{
	if (option->selects || !(option->group & (OPTIONS_BUILD | OPTIONS_TEST)))
		return;
	strlist_addf(&settings->repeatable, "%s%s", dashes(option), option->name);
	if (value)
		strlist_add(&settings->repeatable, value);
}

static bool parse_option(const struct command *command, char ***arguments,
                         struct invocation *invocation, struct error *err)
{
	const char *value = NULL;
	const struct option *option = find_option(**arguments, &value);

	if (!option)
		return error_set(err, "unknown option %s; see heddle --help", **arguments);
	if (!(option->group & (command->options | OPTIONS_ALWAYS)))
		return error_set(err, "%s%s does not apply to this command; see heddle %s%s--help",
		                 dashes(option), option->name, command->name,
		                 *command->name ? " " : "");
	if (option->value_name && !value && !(value = *++*arguments))
		return error_set(err, "%s%s needs a value: %s", dashes(option), option->name,
		                 option->value_name);
	const char *needed = store(option, value, invocation);
	if (needed)
		return error_set(err, "%s%s takes %s, not \"%s\"", dashes(option), option->name,
		                 needed, value);
	if (option->group & (OPTIONS_CI_REPORT | OPTIONS_CI_RUN))
		invocation->needs_batch = option->name;
	remember(option, value, &invocation->settings);
	return true;
}

bool options_parse(const struct command *command, char **arguments, struct invocation *invocation,
                   struct error *err)
{
	struct settings *settings = &invocation->settings;

	*invocation = (struct invocation){.settings = {.sides = SIDES_BOTH, .timeout = 600}};
	for (; *arguments; arguments++) {
		const char *argument = *arguments;

		if (command->verbatim || argument[0] != '-' || !argument[1]) {
			if (!command->operands)
				return error_set(err, "%s takes no operands, but got \"%s\"",
				                 command->name, argument);
			strlist_add(&settings->patterns, argument);
		} else if (text_equal(argument, "--") && (command->options & OPTIONS_TEST)) {
			while (arguments[1])
				strlist_add(&settings->test_arguments, *++arguments);
		} else if (!parse_option(command, &arguments, invocation, err)) {
			return false;
		}
	}
	return !(command->options & OPTIONS_TEST) || weaving_settle(settings, err);
}

void options_print(FILE *out, unsigned groups)
{
	for (const struct option *option = options; option < options + COUNT_OF(options);
	     option++) {
		if (!(option->group & (groups | OPTIONS_ALWAYS)))
			continue;
		char *usage = xasprintf("%s%s %s", dashes(option), option->name,
		                        option->value_name ? option->value_name : "");
		fprintf(out, "  %-22s %s\n", usage, option->summary);
		free(usage);
	}
	if (groups & OPTIONS_TEST)
		fprintf(out, "  %-22s %s\n", "-- ARGS", "pass the rest to each test program");
}

void invocation_free(struct invocation *invocation)
{
	strlist_free(&invocation->settings.patterns);
	strlist_free(&invocation->settings.test_arguments);
	strlist_free(&invocation->settings.repeatable);
}
