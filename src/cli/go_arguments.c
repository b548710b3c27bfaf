#include "cli/go_arguments.h"

#include "base/places.h"
#include "base/text.h"
#include "process/go_env.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BUILD_VALUES " asmflags compiler gccgoflags gcflags installsuffix mod modfile pkgdir tags "
#define BUILD_SWITCHES " trimpath "
#define CONFLICTING_VALUES " covermode coverpkg coverprofile exec fuzz overlay "
#define CONFLICTING_SWITCHES " asan cover msan race "
#define OTHER_VALUES                                                                               \
	" bench benchtime blockprofile blockprofilerate buildmode count cpu cpuprofile "           \
	"debug-actiongraph debug-runtime-trace debug-trace "                                       \
	"fuzzminimizetime fuzztime ldflags list memprofile memprofilerate mutexprofile "           \
	"mutexprofilefraction o outputdir p parallel pgo run shuffle skip timeout toolexec trace " \
	"vet "
#define OTHER_SWITCHES                                                                             \
	" a artifacts benchmem buildvcs c failfast fullpath json linkshared modcacherw n short v " \
	"work x "

static const struct {
	const char *flag;
	const char *variable;
	bool takes_value;
} own_flags[] = {
	{"weave-schedules", "WEAVE_MAX_SCHEDULES", true},
	{"weave-time", "WEAVE_TIMEOUT", true},
	{"weave-replay", "WEAVE_REPLAY", true},
	{"weave-eager-timers", "WEAVE_EAGER_TIMERS", false},
	{"weave-all", "WEAVE_ALL", false},
	{"weave-keep", "WEAVE_KEEP", false},
};

struct flag {
	char name[64];
	const char *value; /* after =, or NULL */
};

static struct flag split_flag(const char *argument)
{
	const char *name = argument + strspn(argument, "-"), *equals = strchr(argument, '=');
	struct flag flag = {.value = equals ? equals + 1 : NULL};

	name = text_starts_with(name, "test.") ? text_after(name, "test.") : name;
	snprintf(flag.name, sizeof(flag.name), "%.*s", (int)strcspn(name, "="), name);
	return flag;
}

static bool is_among(const char *word, const char *words)
{
	char *spaced = xasprintf(" %s ", word);
	bool found = strstr(words, spaced);

	free(spaced);
	return found;
}

static bool is_off(const struct flag *flag)
{
	return flag->value && is_among(flag->value, " 0 f F false False FALSE ");
}

/* The last mention of a switch counts, and GOFLAGS comes first. */
static void note_flag(struct go_arguments *parsed, const struct flag *flag)
{
	struct strlist others = {0};

	for (size_t i = 0; i < parsed->conflicts.count; i++)
		if (!text_equal(parsed->conflicts.items[i], flag->name))
			strlist_add(&others, parsed->conflicts.items[i]);
	strlist_free(&parsed->conflicts);
	parsed->conflicts = others;
	if (is_among(flag->name, CONFLICTING_VALUES) ||
	    (is_among(flag->name, CONFLICTING_SWITCHES) && !is_off(flag)))
		strlist_add(&parsed->conflicts, flag->name);
	parsed->has_count |= text_equal(flag->name, "count");
}

static bool is_own(const struct flag *flag)
{
	return text_equal(flag->name, "weave") || text_starts_with(flag->name, "weave-");
}

/* Returns how many arguments it took, or 0 on failure. */
static int take_own(struct go_arguments *parsed, struct flag flag, const char *next,
                    struct error *err)
{
	if (text_equal(flag.name, "weave")) {
		parsed->explores = !is_off(&flag);
		return !flag.value || is_off(&flag) ||
		       is_among(flag.value, " 1 t T true True TRUE ") ||
		       error_set(err, "-weave is true or false, not \"%s\"", flag.value);
	}
	for (size_t i = 0; i < COUNT_OF(own_flags); i++) {
		bool takes_next = own_flags[i].takes_value && !flag.value;

		if (!text_equal(flag.name, own_flags[i].flag))
			continue;
		if (takes_next && !next)
			return error_set(err, "-%s needs a value", flag.name);
		setenv(own_flags[i].variable, takes_next ? next : flag.value ? flag.value : "1", 1);
		parsed->explores |= own_flags[i].takes_value || !is_off(&flag);
		return 1 + takes_next;
	}
	return error_set(err, "unknown flag -%s", flag.name);
}

/* As in go test, the packages are one run of words, which a flag of the test's own rules out. */
struct position {
	bool is_past_packages;
	bool may_be_value; /* of the test's own flag, which came last */
};

static int take_flag(struct go_arguments *parsed, char *const *arguments, struct position *at)
{
	struct flag flag = split_flag(arguments[0]);
	bool has_value = is_among(flag.name, BUILD_VALUES CONFLICTING_VALUES OTHER_VALUES);
	bool is_known = has_value ||
	                is_among(flag.name, BUILD_SWITCHES CONFLICTING_SWITCHES OTHER_SWITCHES);
	bool takes_next = has_value && !flag.value && arguments[1];

	strlist_add(&parsed->kept, arguments[0]);
	if (takes_next)
		strlist_add(&parsed->kept, flag.value = arguments[1]);
	if (is_among(flag.name, BUILD_VALUES BUILD_SWITCHES))
		strlist_addf(&parsed->build_flags, "-%s=%s", flag.name,
		             flag.value ? flag.value : "true");
	note_flag(parsed, &flag);
	at->is_past_packages |= parsed->packages.count || !is_known;
	at->may_be_value = !is_known && !flag.value;
	return 1 + takes_next;
}

static bool is_flag(const char *argument)
{
	return argument[0] == '-' && argument[1];
}

/* Whether this and all that follows goes to the test program as it is. */
static bool starts_remainder(const char *argument, struct position at)
{
	return is_flag(argument) ? is_among(argument, " -- -args --args ")
	                         : at.is_past_packages && !at.may_be_value;
}

static void note_defaults(struct go_arguments *parsed)
{
	struct strlist defaults = {0};

	go_flags(&defaults);
	for (size_t i = 0; i < defaults.count; i++) {
		struct flag flag = split_flag(defaults.items[i]);

		if (is_flag(defaults.items[i]))
			note_flag(parsed, &flag);
	}
	strlist_free(&defaults);
}

bool go_arguments_parse(struct go_arguments *parsed, char *const *arguments, struct error *err)
{
	struct position at = {0};

	*parsed = (struct go_arguments){.explores = getenv_or("WEAVE_REPLAY", NULL) != NULL};
	note_defaults(parsed);
	for (int taken; *arguments && !starts_remainder(*arguments, at); arguments += taken) {
		struct flag flag = split_flag(*arguments);

		if (!is_flag(*arguments)) {
			strlist_add(&parsed->kept, *arguments);
			if (!at.is_past_packages)
				strlist_add(&parsed->packages, *arguments);
			at.may_be_value = false;
			taken = 1;
		} else if (!is_own(&flag)) {
			taken = take_flag(parsed, arguments, &at);
		} else if (!(taken = take_own(parsed, flag, arguments[1], err))) {
			return false;
		}
	}
	while (*arguments)
		strlist_add(&parsed->kept, *arguments++);
	return true;
}

void go_arguments_free(struct go_arguments *parsed)
{
	strlist_free(&parsed->kept);
	strlist_free(&parsed->packages);
	strlist_free(&parsed->build_flags);
	strlist_free(&parsed->conflicts);
}
