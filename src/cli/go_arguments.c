#include "cli/go_arguments.h"

#include "base/places.h"
#include "base/text.h"
#include "run/toolchain.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BUILD_VALUES " asmflags compiler gccgoflags gcflags installsuffix mod modfile pkgdir tags "
#define BUILD_SWITCHES " trimpath "
#define CONFLICTING_VALUES " covermode coverpkg coverprofile exec fuzz overlay "
#define CONFLICTING_SWITCHES " asan cover msan race "
#define OTHER_VALUES                                                                               \
	" bench benchtime blockprofile blockprofilerate buildmode count cpu cpuprofile "           \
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

static bool is_among(const struct flag *flag, const char *names)
{
	char word[sizeof(flag->name) + 2];

	snprintf(word, sizeof(word), " %s ", flag->name);
	return strstr(names, word);
}

static bool is_off(const struct flag *flag)
{
	return text_equal(flag->value, "false") || text_equal(flag->value, "0");
}

static void note_conflict(struct go_arguments *parsed, const struct flag *flag)
{
	if (is_among(flag, CONFLICTING_VALUES) ||
	    (is_among(flag, CONFLICTING_SWITCHES) && !is_off(flag)))
		replace_string(&parsed->conflict, flag->name);
}

/* Returns how many arguments it took, or 0 on failure. */
static int take_own(struct go_arguments *parsed, struct flag flag, const char *next,
                    struct error *err)
{
	if (text_equal(flag.name, "weave")) {
		parsed->explores = !is_off(&flag);
		return 1;
	}
	for (size_t i = 0; i < COUNT_OF(own_flags); i++) {
		bool takes_next = own_flags[i].takes_value && !flag.value;

		if (!text_equal(flag.name, own_flags[i].flag))
			continue;
		if (takes_next && !next)
			return error_set(err, "-%s needs a value", flag.name);
		setenv(own_flags[i].variable, takes_next ? next : flag.value ? flag.value : "1", 1);
		parsed->explores = true;
		return 1 + takes_next;
	}
	return error_set(err, "unknown flag -%s", flag.name);
}

static int take_flag(struct go_arguments *parsed, char *const *arguments, bool *ends_packages)
{
	struct flag flag = split_flag(arguments[0]);
	bool has_value = is_among(&flag, BUILD_VALUES CONFLICTING_VALUES OTHER_VALUES);
	bool takes_next = has_value && !flag.value && arguments[1];

	strlist_add(&parsed->kept, arguments[0]);
	if (takes_next)
		strlist_add(&parsed->kept, flag.value = arguments[1]);
	if (is_among(&flag, BUILD_VALUES BUILD_SWITCHES))
		strlist_addf(&parsed->build_flags, "-%s=%s", flag.name,
		             flag.value ? flag.value : "true");
	note_conflict(parsed, &flag);
	parsed->has_count |= text_equal(flag.name, "count");
	/* As in go test, the packages are one run of words, and come before a flag of the test's
	 * own. */
	*ends_packages |= parsed->packages.count ||
	                  (!has_value &&
	                   !is_among(&flag, BUILD_SWITCHES CONFLICTING_SWITCHES OTHER_SWITCHES));
	return 1 + takes_next;
}

bool go_arguments_parse(struct go_arguments *parsed, char *const *arguments, struct error *err)
{
	struct strlist defaults = {0};
	bool ends_packages = false, ends_flags = false;

	*parsed = (struct go_arguments){.explores = getenv_or("WEAVE_REPLAY", NULL) != NULL};
	go_flags(&defaults);
	for (size_t i = 0; i < defaults.count; i++) {
		struct flag flag = split_flag(defaults.items[i]);

		note_conflict(parsed, &flag);
	}
	strlist_free(&defaults);
	for (int taken = 1; *arguments; arguments += taken) {
		struct flag flag = split_flag(*arguments);
		bool is_flag = **arguments == '-' && !text_equal(*arguments, "--");

		ends_flags |=
			text_equal(*arguments, "--") || (is_flag && text_equal(flag.name, "args"));
		taken = 1;
		if (is_flag &&
		    (text_equal(flag.name, "weave") || text_starts_with(flag.name, "weave-"))) {
			if (!(taken = take_own(parsed, flag, arguments[1], err)))
				return false;
		} else if (is_flag && !ends_flags) {
			taken = take_flag(parsed, arguments, &ends_packages);
		} else {
			strlist_add(&parsed->kept, *arguments);
			if (!ends_packages && !ends_flags)
				strlist_add(&parsed->packages, *arguments);
		}
	}
	return true;
}

void go_arguments_free(struct go_arguments *parsed)
{
	strlist_free(&parsed->kept);
	strlist_free(&parsed->packages);
	strlist_free(&parsed->build_flags);
	free(parsed->conflict);
}
