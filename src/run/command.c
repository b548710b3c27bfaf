/* Commands that repeat what a session was asked. */
#include "base/places.h"
#include "base/text.h"
#include "model/selection.h"
#include "run/session.h"

#include <stdlib.h>

static void add_option(struct strlist *argv, const char *name, const char *value)
{
	if (value)
		strlist_add_all(argv, name, value, NULL);
}

static void add_selection(struct strlist *argv, const struct settings *settings,
                          const struct request *request)
{
	struct test **tests = NULL;
	size_t count = 0;

	for (size_t i = 0; i < request->target_count; i++)
		if (request->targets[i].test)
			*ARRAY_PUSH(tests, count) = request->targets[i].test;
	if (count == 0 || count < request->target_count) {
		add_option(argv, "--run", settings->run);
		add_option(argv, "--bench", settings->bench);
		add_option(argv, "--fuzz", settings->fuzz);
	} else {
		char *run = selection_pattern(tests, count, false);
		char *bench = selection_pattern(tests, count, true);

		add_option(argv, "--run", run ? run : "^$");
		add_option(argv, "--bench", bench);
		free(bench);
		free(run);
	}
	free(tests);
}

/* A run of the Go side alone would otherwise leave out the tags that both sides were built with. */
static void add_tags_of_both_sides(struct strlist *argv, const struct settings *settings)
{
	struct strlist tags = {0};

	settings_tags(settings, &tags);
	strlist_add(argv, "--tags");
	strlist_add_owned(argv, strlist_join(&tags, ","));
	strlist_free(&tags);
}

static void add_request(struct strlist *argv, const struct settings *settings,
                        const struct request *request)
{
	unsigned sides = request->sides ? request->sides : settings->sides;
	struct strlist packages = {0};

	if (settings->all_modules && request->target_count > 0) /* the first -C counts */
		add_option(argv, "-C", request->targets->package->dir);
	strlist_extend(argv, &settings->repeatable);
	if (sides != SIDES_BOTH)
		add_option(argv, "--side",
		           side_name(sides == SIDE_BIT(SIDE_GO) ? SIDE_GO : SIDE_CS));
	if (sides == SIDE_BIT(SIDE_GO) && settings->sides != sides) {
		add_tags_of_both_sides(argv, settings);
		strlist_add(argv, "--isolate");
	}
	add_selection(argv, settings, request);
	for (size_t i = 0; i < request->target_count; i++) {
		const char *path = request->targets[i].package->path;

		/* Saved results can name anything, and it must not pass for an option. */
		strlist_addf(&packages, "%s%s", *path == '-' ? "./" : "", path);
	}
	strlist_sort_unique(&packages);
	bool by_pattern = !packages.count || strlist_contains(&packages, FILES_PACKAGE);
	strlist_extend(argv, by_pattern ? &settings->patterns : &packages);
	if (settings->test_arguments.count > 0)
		strlist_add(argv, "--");
	strlist_extend(argv, &settings->test_arguments);
	strlist_free(&packages);
}

char *session_command(const struct settings *settings, const struct request *request)
{
	struct strlist argv = {0};
	struct buffer command = {0};

	strlist_add_all(&argv, "heddle", request->goal == GOAL_TEST_CONVERTED ? "run" : "--batch",
	                NULL);
	add_option(&argv, "--replay", settings->replay);
	add_request(&argv, settings, request);
	for (size_t i = 0; i < argv.count; i++) {
		if (i > 0)
			buffer_putc(&command, ' ');
		text_append_shell_word(&command, argv.items[i]);
	}
	strlist_free(&argv);
	return buffer_take(&command);
}

void session_terminal_command(const struct settings *settings, const struct target *target,
                              enum side side, struct strlist *argv)
{
	strlist_add_owned(argv, place_of_self());
	strlist_add(argv, "exec");
	add_request(
		argv, settings,
		&(struct request){.sides = SIDE_BIT(side), .targets = target, .target_count = 1});
}

/* heddle go has testing/weave. Counters and trimmed paths would hide the source from a debugger. */
void session_debug_build_command(const struct settings *settings, const struct package *package,
                                 const char *binary, const struct strlist *more_flags,
                                 struct strlist *argv)
{
	struct strlist flags = {0}, tags = {0};

	settings_build_flags(settings, &flags);
	settings_tags(settings, &tags);
	strlist_add_owned(argv, place_of_self());
	strlist_add_all(argv, "go", "test", "-c", "-o", binary, NULL);
	for (size_t i = 0; i < flags.count; i++)
		if (!text_starts_with(flags.items[i], "-cover"))
			strlist_add(argv, flags.items[i]);
	strlist_add_all(argv, "-trimpath=false", "-gcflags=all=-N -l", "-tags", NULL);
	strlist_add_owned(argv, strlist_join(&tags, ","));
	strlist_extend(argv, more_flags);
	if (text_equal(package->path, FILES_PACKAGE))
		strlist_extend(argv, &settings->patterns);
	else
		strlist_add(argv, package->path);
	strlist_free(&tags);
	strlist_free(&flags);
}

void session_debug_arguments(const struct settings *settings, struct test *test,
                             struct strlist *argv)
{
	char *run = selection_pattern(&test, 1, false), *bench = selection_pattern(&test, 1, true);

	strlist_add(argv, "-test.v");
	strlist_addf(argv, "-test.run=%s", run ? run : "^$");
	if (bench)
		strlist_addf(argv, "-test.bench=%s", bench);
	if (settings->short_mode)
		strlist_add(argv, "-test.short");
	strlist_extend(argv, &settings->test_arguments);
	free(bench);
	free(run);
}
