#include "run/test_command.h"

#include "base/files.h"
#include "base/places.h"
#include "base/text.h"
#include "process/go_env.h"
#include "run/sandbox_call.h"
#include "run/weaving.h"

#include <stdlib.h>

static void add_selection(const struct settings *settings, const struct selection *selection,
                          struct strlist *argv)
{
	char *run = selection->whole ? xstrdup(settings->run)
	                             : selection_pattern(selection->tests, selection->count, false);
	char *bench = selection->whole
	                      ? xstrdup(settings->bench)
	                      : selection_pattern(selection->tests, selection->count, true);

	if (run || !selection->whole)
		strlist_addf(argv, "-test.run=%s", run ? run : "^$");
	if (bench)
		strlist_addf(argv, "-test.bench=%s", bench);
	if (settings->skip)
		strlist_addf(argv, "-test.skip=%s", settings->skip);
	free(bench);
	free(run);
}

static void add_go_flags(const struct settings *settings, const struct test_call *call,
                         struct strlist *argv)
{
	strlist_add_all(argv, call->attached ? "-test.v=true" : "-test.v=test2json",
	                "-test.paniconexit0", NULL);
	strlist_addf(argv, "-test.timeout=%.9fs", call->attached ? 0 : settings->timeout);
	add_selection(settings, call->selection, argv);
	if (settings->count)
		strlist_addf(argv, "-test.count=%d", settings->count);
	if (settings->parallel)
		strlist_addf(argv, "-test.parallel=%d", settings->parallel);
	if (call->shuffle_seed)
		strlist_addf(argv, "-test.shuffle=%s", call->shuffle_seed);
	if (settings->short_mode)
		strlist_add(argv, "-test.short");
	if (settings->failfast)
		strlist_add(argv, "-test.failfast");
	if (settings->writes_output) {
		char *folder = path_absolute(settings->output_dir ? settings->output_dir : "");

		strlist_addf(argv, "-test.outputdir=%s", folder);
		free(folder);
	}
	strlist_extend(argv, &settings->test_flags);
}

void test_command_argv(const struct side_run *side, struct strlist *argv)
{
	const struct settings *settings = side->run->shop->settings;
	struct backend *backend = side->run->backend;
	const struct test_call call = {side->selection, side->run->shuffle_seed,
	                               side->run->goal == GOAL_ATTACH};

	sandbox_call_add(side, argv);
	strlist_extend(argv, &side->wrapper);
	weaving_add_wrapper(settings, argv);
	if (side->order.side == SIDE_GO && settings->exec)
		go_split_words(argv, settings->exec);
	else if (side->order.side == SIDE_GO && side->run->launcher)
		strlist_add(argv, side->run->launcher);
	strlist_extend(argv, &side->order.program.argv);
	if (side->order.side == SIDE_CS && backend->ops->flags)
		backend->ops->flags(backend, &call, argv);
	else
		add_go_flags(settings, &call, argv);
	if (side->order.side == SIDE_GO || !backend->ops->flags)
		strlist_extend(argv, &side->flags);
	strlist_extend(argv, &settings->test_arguments);
}

/* Leaves out what would make the sides differ. */
static void level_environment(struct model *model, struct strlist *environment)
{
	const char *zone = getenv_or("TZ", "UTC");

	environment_drop_prefix(environment, "LC_");
	environment_drop_prefix(environment, "DOTNET_");
	environment_drop_prefix(environment, "COMPlus_");
	environment_set(environment, "LANGUAGE", NULL);
	environment_set(environment, "LANG", "C.UTF-8");
	environment_set(environment, "TZ", zone);
	model_set_environment(model, "timezone", zone);
	model_set_environment(model, "culture", "invariant");
}

/* A check of what Go does not promise must not keep the rest of its test from being compared. */
static void name_tests_that_go_on(const struct side_run *side, struct strlist *environment)
{
	const struct package *package = side->order.package;
	struct buffer names = {0};

	for (size_t i = 0; side->order.side == SIDE_CS && i < package->waiver_count; i++)
		if (text_equal(package->waivers[i].class_name, "unspecified"))
			buffer_printf(&names, "%s ", package->waivers[i].test);
	environment_set(environment, "HEDDLE_GO_ON", names.data);
	buffer_free(&names);
}

/* Tests see the user's environment, as under `go test`. */
void test_command_environment(const struct side_run *side, struct strlist *environment)
{
	const struct workshop *shop = side->run->shop;
	const char *search = getenv_or("PATH", "");
	char *path = xasprintf("%s/bin%s%s", shop->plan->goroot, *search ? ":" : "", search);

	environment_copy(environment);
	if (!settings_run_in_place(shop->settings) || side->order.side == SIDE_CS)
		level_environment(shop->model, environment);
	environment_set(environment, "HEDDLE_EVENTS_FD", NULL);
	environment_set(environment, "HEDDLE_MAP_SEED",
	                side->order.side == SIDE_CS ? side->run->map_seed : NULL);
	name_tests_that_go_on(side, environment);
	environment_set(environment, "PATH", path);
	environment_overlay(environment, &side->order.program.environment);
	free(path);
}
