#include "base/files.h"
#include "base/text.h"
#include "cli/cli.h"
#include "cli/go_options.h"
#include "cli/measure_options.h"
#include "model/verdict.h"
#include "process/go_env.h"
#include "run/weaving.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum value_type {
	VALUE_SWITCH,   /* bool */
	VALUE_TEXT,     /* const char * */
	VALUE_POSITIVE, /* int */
	VALUE_COUNT,    /* int, from 0 */
	VALUE_DURATION, /* double, in seconds */
	VALUE_SIDES,
	VALUE_SEED,
	VALUE_FOLDER /* char *, absolute */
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
	{"fuzz", "RE", VALUE_TEXT, SETTING(fuzz), OPTIONS_TEST, true,
         "then fuzz the target that matches, until Ctrl-C or -fuzztime"},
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
	{"failfast", NULL, VALUE_SWITCH, SETTING(failfast), OPTIONS_TEST, false,
         "start no more tests after one has failed"},
	{"cached", NULL, VALUE_SWITCH, SETTING(cached), OPTIONS_TEST, true,
         "reuse the passes that go test would; never validates"},
	{"isolate", NULL, VALUE_SWITCH, SETTING(isolate), OPTIONS_TEST, false,
         "give the Go side alone a private tree, as a comparison has"},
	{"exec", "COMMAND", VALUE_TEXT, SETTING(exec), OPTIONS_TEST, false,
         "run the Go side's test binary with this command"},
	{"outputdir", "DIR", VALUE_TEXT, SETTING(output_dir), OPTIONS_TEST, false,
         "where profiles and artifacts go"},
	{"timeout", "D", VALUE_DURATION, SETTING(timeout), OPTIONS_TEST, false,
         "end a package after this long (10m; 0 for never)"},
	{"test-timeout", "D", VALUE_DURATION, SETTING(test_timeout), OPTIONS_TEST, false,
         "end a package when one test has run this long"},
	{"weave", NULL, VALUE_SWITCH, SETTING(weave), OPTIONS_TEST, false,
         "explore the schedules of weave and synctest tests"},
	{"weave-all", NULL, VALUE_SWITCH, SETTING(weave_all), OPTIONS_TEST, false,
         "explore ordinary tests too, as they stand"},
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
	{"instantiate", "LIST", VALUE_TEXT, SETTING(instantiate), OPTIONS_BUILD, false,
         "let C# call these generics, as in example.com/p.Max[int]"},
	{"j", "N", VALUE_POSITIVE, SETTING(jobs), OPTIONS_BUILD, false,
         "run N jobs at once (the number of processors)"},
	{"p", "N", VALUE_POSITIVE, SETTING(jobs), OPTIONS_BUILD, false, "the same"},
	{"C", "DIR", VALUE_FOLDER, FIELD(folder), OPTIONS_BUILD, false, "change to DIR first"},
	{"out", "DIR", VALUE_TEXT, SETTING(out), OPTIONS_BUILD, false,
         "put each converted package in DIR/<import path>; for pack, the feed"},
	{"go2cs", "DIR", VALUE_TEXT, SETTING(go2cs), OPTIONS_BUILD, false,
         "take the C# from this go2cs tree"},
	{"force", NULL, VALUE_SWITCH, SETTING(force), OPTIONS_BUILD, true,
         "convert over hand edits, keeping a backup"},
	{"no-tests", NULL, VALUE_SWITCH, SETTING(no_tests), OPTIONS_CONVERT, false,
         "convert production code only"},
	{"skeleton", NULL, VALUE_SWITCH, FIELD(skeleton), OPTIONS_LIST, false,
         "write a companion for the declarations that have none"},
	{"package-version", "V", VALUE_TEXT, FIELD(package_version), OPTIONS_PACK, false,
         "the version of the modules that are asked for"},
	{"converted", "DIR", VALUE_TEXT, FIELD(converted), OPTIONS_PACK, false,
         "the --out of earlier runs, with its companions and waivers"},
	{"json", "FILE", VALUE_TEXT, FIELD(json), OPTIONS_REPORT, false,
         "write the results as JSON (- is standard output)"},
	{"junit", "FILE", VALUE_TEXT, FIELD(junit), OPTIONS_CI_REPORT, false, "write JUnit XML"},
	{"trx", "FILE", VALUE_TEXT, FIELD(trx), OPTIONS_CI_REPORT, false,
         "write TRX, as dotnet test does"},
	{"markdown", "FILE", VALUE_TEXT, FIELD(markdown), OPTIONS_CI_REPORT, false,
         "write a status page in Markdown"},
	{"coverprofile", "FILE", VALUE_TEXT, FIELD(coverprofile), OPTIONS_REPORT, false,
         "measure coverage, and write one profile of all packages"},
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
	{"all-modules", NULL, VALUE_SWITCH, SETTING(all_modules), OPTIONS_CI_RUN, false,
         "run the packages in every module at or below this folder"},
	{"apply-changes", NULL, VALUE_SWITCH, FIELD(apply_changes), OPTIONS_CI_REPORT, false,
         "make the changes to files that isolated Go tests made"},
	{"verbose", NULL, VALUE_SWITCH, FIELD(verbose), OPTIONS_REPORT, false,
         "list every test, not only the failures"},
	{"max-size", "SIZE", VALUE_TEXT, FIELD(max_size), OPTIONS_CLEAN, false,
         "keep the most recently used SIZE of the cache, such as 500M"},
	{"help", NULL, VALUE_SWITCH, FIELD(help), OPTIONS_ALWAYS, false, "show this help"},
	{"version", NULL, VALUE_SWITCH, FIELD(version), OPTIONS_ALWAYS, false,
         "show heddle's version"},
};

/* Those of the table that go test has too, and so that GOFLAGS can set. */
#define SHARED_WITH_GO                                                                             \
	" bench count coverprofile exec failfast fuzz outputdir p parallel race run short "        \
	"shuffle "                                                                                 \
	"skip tags "                                                                               \
	"timeout v "

static const char *dashes(const char *name)
{
	return name[1] ? "--" : "-";
}

static bool parse_integer(const char *text, long long *value)
{
	char *end;

	errno = 0;
	*value = strtoll(text, &end, 10);
	return end != text && !*end && errno == 0;
}

/* "true" or "false" for any of Go's ways to write one, and other text as it is. */
static const char *switch_value(const char *text)
{
	static const char *const words[] = {"0", "f", "F", "false", "False", "FALSE",
	                                    "1", "t", "T", "true",  "True",  "TRUE"};

	for (size_t i = 0; text && i < COUNT_OF(words); i++)
		if (text_equal(text, words[i]))
			return i < COUNT_OF(words) / 2 ? "false" : "true";
	return text ? text : "true";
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

	switch (option->type) {
	case VALUE_SWITCH:
		*(bool *)field = text_equal(switch_value(value), "true");
		return *(bool *)field || text_equal(switch_value(value), "false")
		               ? NULL
		               : "true, false or no value";
	case VALUE_FOLDER:
		if (!invocation->folder)
			invocation->folder = path_absolute(value);
		return NULL;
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

/* One dash is as good as two, as with the go command, and -test.run is -run. */
struct flag {
	char name[32];
	const char *value; /* from -name=value or -j4, or NULL */
};

static struct flag split_flag(const char *argument)
{
	const char *name = argument + (argument[1] == '-' ? 2 : 1);
	struct flag flag = {0};

	name = text_starts_with(name, "test.") ? text_after(name, "test.") : name;
	size_t length = *name == 'j' && name[1] >= '0' && name[1] <= '9' ? 1 : strcspn(name, "=");

	snprintf(flag.name, sizeof(flag.name), "%.*s", (int)length, name);
	if (name[length])
		flag.value = name + length + (name[length] == '=');
	return flag;
}

static const struct option *find_option(const char *name)
{
	if (text_equal(name, "h") || text_equal(name, "v"))
		name = *name == 'h' ? "help" : "verbose";
	for (size_t i = 0; i < COUNT_OF(options); i++)
		if (text_equal(name, options[i].name))
			return &options[i];
	return NULL;
}

static bool store_own(const struct option *option, const char *value, struct invocation *invocation,
                      struct error *err)
{
	const char *needed = store(option, value, invocation);

	return !needed || error_set(err, "%s%s takes %s, not \"%s\"", dashes(option->name),
	                            option->name, needed, value);
}

static void remember(const char *name, bool has_value, const char *value, struct settings *settings)
{
	strlist_addf(&settings->repeatable, "%s%s%s%s", dashes(name), name,
	             value && !has_value ? "=" : "", value && !has_value ? value : "");
	if (has_value)
		strlist_add(&settings->repeatable, value);
}

static bool parse_option(const struct command *command, char ***arguments,
                         struct invocation *invocation, struct error *err)
{
	struct flag flag = split_flag(**arguments);
	const struct option *own = find_option(flag.name);
	const struct go_option *gos = go_option_find(flag.name);

	if (!own && !gos)
		return error_set(err, "unknown option %s; see heddle --help", **arguments);
	const char *name = own ? own->name : gos->name,
		   *value_name = own ? own->value_name : gos->value_name;
	enum option_group group = own ? own->group : go_option_group(gos);

	if (!(group & (command->options | OPTIONS_ALWAYS)))
		return error_set(err, "%s%s does not apply to this command; see heddle %s%s--help",
		                 dashes(name), name, command->name, *command->name ? " " : "");
	if (value_name && !flag.value && !(flag.value = *++*arguments))
		return error_set(err, "%s%s needs a value: %s", dashes(name), name, value_name);
	if (!own)
		go_option_store(gos, value_name ? flag.value : switch_value(flag.value),
		                invocation);
	else if (!store_own(own, flag.value, invocation, err))
		return false;
	if (group & (OPTIONS_CI_REPORT | OPTIONS_CI_RUN))
		invocation->needs_batch = name;
	if ((group & (OPTIONS_BUILD | OPTIONS_TEST)) && !(own && own->selects))
		remember(name, value_name,
		         own && own->type == VALUE_FOLDER ? invocation->folder : flag.value,
		         &invocation->settings);
	return true;
}

/* As with go test, a flag of the package's own may follow the packages, and takes the rest along.
 */
static bool is_for_tests(const char *argument, const struct settings *settings)
{
	struct flag flag = split_flag(argument);

	return argument[1] != '-' && settings->patterns.count > 0 && !find_option(flag.name) &&
	       !go_option_find(flag.name);
}

static bool is_flag(const char *argument)
{
	return argument[0] == '-' && argument[1];
}

static bool parse_arguments(const struct command *command, char **arguments,
                            struct invocation *invocation, struct error *err)
{
	struct settings *settings = &invocation->settings;
	bool runs_tests = command->options & OPTIONS_TEST;

	for (; *arguments; arguments++) {
		const char *argument = *arguments;

		if (command->verbatim || !is_flag(argument)) {
			if (!command->operands)
				return error_set(err, "%s takes no operands, but got \"%s\"",
				                 command->name, argument);
			strlist_add(&settings->patterns, argument);
		} else if (runs_tests && (text_equal(argument, "--") ||
		                          text_equal(split_flag(argument).name, "args"))) {
			while (arguments[1])
				strlist_add(&settings->test_arguments, *++arguments);
		} else if (runs_tests && is_for_tests(argument, settings)) {
			strlist_add(&settings->test_arguments, argument);
			if (!strchr(argument, '=') && arguments[1] && !is_flag(arguments[1]))
				strlist_add(&settings->test_arguments, *++arguments);
		} else if (!parse_option(command, &arguments, invocation, err)) {
			return false;
		}
	}
	return true;
}

static bool is_shared_with_go(const char *name)
{
	char *word = xasprintf(" %s ", name);
	bool shared = strstr(SHARED_WITH_GO, word);

	free(word);
	return shared;
}

/* As with go, a command passes over the flags that are another's. -json only shapes go's own
 * output. */
static bool parse_go_flag(const struct command *command, const char *word,
                          struct invocation *invocation, struct error *err)
{
	struct flag flag = is_flag(word) ? split_flag(word) : (struct flag){0};
	const struct option *own = is_shared_with_go(flag.name) ? find_option(flag.name) : NULL;
	const struct go_option *gos = go_option_find(flag.name);

	if (!own && !gos) {
		if (!text_equal(flag.name, "json"))
			strlist_addf(&invocation->settings.foreign_flags,
			             strchr(word, ' ') ? "'%s'" : "%s", word);
		return true;
	}
	const char *value_name = own ? own->value_name : gos->value_name;

	if (!((own ? own->group : go_option_group(gos)) & command->options))
		return true;
	if (value_name && !flag.value)
		return error_set(err, "-%s needs a value, as in -%s=%s", flag.name, flag.name,
		                 value_name);
	if (!own)
		go_option_store(gos, value_name ? flag.value : switch_value(flag.value),
		                invocation);
	return !own || store_own(own, flag.value, invocation, err);
}

static void start_invocation(struct invocation *invocation)
{
	*invocation = (struct invocation){.settings = {.sides = SIDES_BOTH, .timeout = 600}};
}

/* Leaves the invocation with nothing but its folder and what GOFLAGS says there. */
static bool start_from_go_flags(const struct command *command, struct invocation *invocation,
                                struct error *err)
{
	char *folder = xstrdup(invocation->folder);

	invocation_free(invocation);
	start_invocation(invocation);
	invocation->folder = folder;
	if (folder && (chdir(folder) != 0 || setenv("PWD", folder, 1) != 0))
		return error_errno(err, "-C: cannot change to %s", folder);
	invocation->settings.go_flags = go_flags_text();
	go_split_words(&invocation->strings, invocation->settings.go_flags);
	for (size_t i = 0; i < invocation->strings.count; i++)
		if (!parse_go_flag(command, invocation->strings.items[i], invocation, err))
			return error_wrap(err, "GOFLAGS");
	return true;
}

/* The arguments are read twice: they say in which folder to ask go, and then override its answer.
 */
bool options_parse(const struct command *command, char **arguments, struct invocation *invocation,
                   struct error *err)
{
	start_invocation(invocation);
	if (!parse_arguments(command, arguments, invocation, err))
		return false;
	if (!(command->options & OPTIONS_BUILD) || invocation->help || invocation->version)
		return true;
	if (!start_from_go_flags(command, invocation, err) ||
	    !parse_arguments(command, arguments, invocation, err))
		return false;
	if (invocation->settings.failfast && (invocation->retry || invocation->baseline))
		return error_set(err,
		                 "--failfast cannot be used with --%s, which could excuse a "
		                 "failure that kept tests from running",
		                 invocation->retry ? "retry" : "baseline");
	return !(command->options & OPTIONS_TEST) || (measure_options_settle(invocation, err) &&
	                                              weaving_settle(&invocation->settings, err));
}

void options_print(FILE *out, unsigned groups)
{
	for (const struct option *option = options; option < options + COUNT_OF(options);
	     option++) {
		if (!(option->group & (groups | OPTIONS_ALWAYS)))
			continue;
		char *usage = xasprintf("%s%s %s", dashes(option->name), option->name,
		                        option->value_name ? option->value_name : "");
		fprintf(out, "  %-22s %s\n", usage, option->summary);
		free(usage);
	}
	if (groups & OPTIONS_TEST)
		fprintf(out, "  %-22s %s\n", "-- ARGS", "pass the rest to each test program");
	go_options_print(out, groups);
}

void invocation_free(struct invocation *invocation)
{
	strlist_free(&invocation->settings.patterns);
	strlist_free(&invocation->settings.test_arguments);
	strlist_free(&invocation->settings.repeatable);
	strlist_free(&invocation->settings.test_flags);
	strlist_free(&invocation->settings.build_flags);
	strlist_free(&invocation->settings.foreign_flags);
	strlist_free(&invocation->strings);
	strlist_free(&invocation->go_instead);
	free(invocation->settings.go_flags);
	free(invocation->folder);
	free(invocation->coverprofile_in_output_dir);
}
