#include "results/history.h"
#include "run/watch.h"
#include "ui/runs/state.h"

#include <stdlib.h>

static void drop(struct order *order)
{
	free(order->targets.items);
	strlist_free(&order->update);
	*order = (struct order){0};
}

static struct request request_for(const struct runs *runs, const struct targets *targets)
{
	return (struct request){.goal = GOAL_TEST,
	                        .sides = runs->sides,
	                        .targets = targets->items,
	                        .target_count = targets->count};
}

static void start_round(struct runs *runs)
{
	struct request request = request_for(runs, &runs->current.targets);

	request.samples = runs->current.samples;
	if (runs->current.is_update)
		request.sides = SIDE_BIT(SIDE_GO);
	request.fuzzed = runs->current.fuzzed;
	runs->round++;
	session_start(runs->session, &request);
}

static void start_look(struct runs *runs)
{
	runs->wants_look = false;
	runs->looking = true;
	session_start(runs->session,
	              &(struct request){.goal = GOAL_DISCOVER, .sides = runs->sides});
}

/* The settings have the update's arguments for as long as it is the current order. */
static void swap_arguments(struct runs *runs)
{
	struct strlist plain = runs->settings.test_arguments;

	runs->settings.test_arguments = runs->current.update;
	runs->current.update = plain;
}

static void start_order(struct runs *runs)
{
	runs->current = runs->next;
	runs->next = (struct order){0};
	if (runs->current.everything)
		runs->current.targets.count = 0;
	if (runs->current.is_update) {
		struct strlist arguments = {0};

		strlist_extend(&arguments, &runs->current.update);
		strlist_extend(&arguments, &runs->settings.test_arguments);
		strlist_free(&runs->current.update);
		runs->current.update = arguments;
		swap_arguments(runs);
	}
	if (!runs->current.until_failure)
		map_free(&runs->rates, free);
	runs->cancelled = false;
	runs->round = 0;
	runs->began_ms = uv_now(&runs->app->loop);
	if (!runs->current.keeps_message)
		replace_string(&runs->app->message, NULL);
	start_round(runs);
}

void runs_go_on(struct runs *runs)
{
	if (runs_are_busy(runs) || !runs->session)
		return;
	if (runs->has_chosen)
		runs_adopt_chosen(runs);
	if (runs->wants_look && !runs->next.is_update)
		start_look(runs);
	else if (runs->next.placed)
		start_order(runs);
	app_changed(runs->app);
}

/* False when it has begun another round. */
static bool end_run(struct runs *runs, const char *failure)
{
	const struct targets *targets = &runs->current.targets;
	const struct model *model = runs->app->model;
	struct summary summary =
		runs->current.is_update
			? (struct summary){.failures = targets_failing_in_go(targets, model)}
			: targets_summarize(targets, model);

	if (runs->current.until_failure && !failure && !summary.failures && !runs->cancelled) {
		start_round(runs);
		return false;
	}
	runs_report(runs, summary);
	if (runs->current.is_update) {
		swap_arguments(runs);
		runs_end_update(runs, !failure && !summary.failures && !runs->cancelled);
	}
	drop(&runs->current);
	session_mark_stale(runs->session);
	return true;
}

static void end_look(struct runs *runs)
{
	runs->looking = false;
	session_mark_stale(runs->session);
	runs_order_noticed(runs);
}

static void end_discovery(struct runs *runs)
{
	struct app *app = runs->app;
	bool restored = false;

	runs->discovering = false;
	runs->packages_known = app->model->package_count;
	for (size_t i = 0; i < app->model->package_count; i++)
		restored |= history_restore(app->model->packages[i], runs->settings.sides);
	session_mark_stale(runs->session);
	if (!runs->next.placed)
		app_say(app, ROLE_TEXT, "%s%s runs everything.",
		        restored ? "These are the last run's results. " : "",
		        app_key(app, ACTION_RUN_ALL));
}

static void on_finished(void *context, const char *failure)
{
	struct runs *runs = context;
	struct app *app = runs->app;

	if (app->quitting)
		return;
	if (failure && app->model->package_count == 0) {
		error_set(app->failure, "%s", failure);
		app->ops->quit(app);
		return;
	}
	bool has_results = !runs->looking;

	outline_update(&app->outline);
	if (runs->discovering)
		end_discovery(runs);
	else if (runs->looking)
		end_look(runs);
	else if (!end_run(runs, failure))
		return;
	if (log_store_failure(app->model->logs) && !failure)
		failure = log_store_failure(app->model->logs);
	if (failure)
		app_say(app, ROLE_FAIL, "%s", failure);
	if (has_results && !runs->next.placed)
		app->ops->results_arrived(app);
	runs_arm_watch(runs);
	runs_go_on(runs);
}

static void on_changed(void *context)
{
	app_changed(((struct runs *)context)->app);
}

static void on_package_done(void *context, struct package *package)
{
	struct runs *runs = context;

	outline_doubt_seeds(package);
	if (runs->current.until_failure)
		rates_add_round(&runs->rates, &runs->current.targets, runs->sides, package);
	/* A test that writes what it expects passes, whatever the code does. */
	if (runs->current.is_update)
		package_outdate(package);
	/* A run that was cut short, or had one schedule, should not replace the last whole one. */
	else if (!runs->cancelled && !runs->settings.replay)
		history_save(package);
}

/* Saved results are run again on their own packages, and on the sides that they have. */
static void adopt_saved(struct runs *runs)
{
	const struct model *model = runs->app->model;
	struct strlist *patterns = &runs->settings.patterns;

	while (patterns->count < model->package_count)
		strlist_add(patterns, model->packages[patterns->count]->path);
	if (runs->sides == SIDES_BOTH &&
	    model->tally.verdicts[SIDE_CS][VERDICT_NONE] == model->tally.tests)
		runs->sides = runs->settings.sides = SIDE_BIT(SIDE_GO);
}

const struct settings *runs_settings(struct runs *runs)
{
	if (runs->app->options->saved && !runs->session)
		adopt_saved(runs);
	runs->upcoming = runs_next_settings(runs);
	return &runs->upcoming;
}

void runs_open_session(struct runs *runs)
{
	const struct session_listener listener = {on_changed, on_package_done, on_finished, runs};
	struct app *app = runs->app;

	if (app->options->saved && !runs->session)
		adopt_saved(runs);
	runs->session = session_new(&app->loop, &runs->settings, app->model, &listener);
	if (runs->settings.sides != SIDES_BOTH || !session_side_missing(runs->session, SIDE_CS))
		return;
	/* Without .NET this is a runner of plain Go tests, built with the user's own tags. */
	runs->cs_missing = xstrdup(session_side_missing(runs->session, SIDE_CS));
	session_close(runs->session);
	runs->sides = runs->settings.sides = SIDE_BIT(SIDE_GO);
	runs->session = session_new(&app->loop, &runs->settings, app->model, &listener);
}

struct runs *runs_new(struct app *app)
{
	struct runs *runs = xcalloc(1, sizeof(*runs));

	*runs = (struct runs){.app = app, .settings = *app->options->settings};
	if (!app->options->side_given && !app->options->saved && !runs->settings.go2cs)
		runs->settings.sides = app->config.sides;
	runs->sides = runs->settings.sides;
	runs->began_with_go_alone = runs->sides == SIDE_BIT(SIDE_GO);
	if (app->options->saved) {
		runs->settings.patterns = (struct strlist){0};
		return runs;
	}
	runs_open_session(runs);
	runs->discovering = true;
	session_start(runs->session,
	              &(struct request){.goal = GOAL_DISCOVER, .sides = runs->sides});
	runs->next.placed = runs->next.everything = app->options->start;
	if (app->options->watch)
		runs_toggle_watch(runs);
	return runs;
}

void runs_close(struct runs *runs)
{
	runs->cancelled = true;
	if (runs->app->options->keeps_results && !runs->discovering)
		session_mark_stale(runs->session);
	if (runs->watch)
		watch_close(runs->watch);
	if (runs->session)
		session_close(runs->session);
}

void runs_free(struct runs *runs)
{
	if (!runs)
		return;
	if (runs->app->options->saved)
		strlist_free(&runs->settings.patterns);
	if (runs->current.is_update)
		swap_arguments(runs);
	drop(&runs->current);
	drop(&runs->next);
	map_free(&runs->noticed, NULL);
	map_free(&runs->rates, free);
	free(runs->saved_file);
	for (size_t i = 0; i < runs->list_count; i++)
		strlist_free(&runs->lists[i]);
	free(runs->lists);
	free(runs->cs_missing);
	free(runs);
}

void runs_place_next(struct runs *runs)
{
	runs->next.placed = true;
	runs->next.everything |= runs->next.targets.count == 0;
	runs_go_on(runs);
}

bool runs_prepare(struct runs *runs)
{
	if (runs->app->feed)
		app_say(runs->app, ROLE_WARNING,
		        "Tests can run again once the results have been read.");
	else if (!runs->session)
		runs_open_session(runs);
	return runs->session != NULL;
}

static bool takes_orders(struct runs *runs)
{
	if (runs->next.placed && runs->next.is_update)
		app_say(runs->app, ROLE_WARNING, "Wait for the update to begin.");
	return !(runs->next.placed && runs->next.is_update) && runs_prepare(runs);
}

void runs_order(struct runs *runs, const struct items *items, bool until_failure)
{
	if (!takes_orders(runs))
		return;
	for (size_t i = 0; i < items->count; i++)
		targets_add_item(&runs->next.targets, items->items[i]);
	runs->next.everything |= items->count == 0;
	runs->next.until_failure = until_failure;
	runs_place_next(runs);
}

void runs_order_samples(struct runs *runs, const struct items *items, int samples)
{
	if (!runs_prepare(runs))
		return;
	runs->next.samples = samples;
	runs_order(runs, items, false);
}

void runs_order_failures(struct runs *runs)
{
	size_t before = runs->next.targets.count;

	if (!takes_orders(runs))
		return;
	targets_add_failures(&runs->next.targets, runs->app->model);
	if (runs->next.targets.count > before)
		runs_place_next(runs);
	else
		app_say(runs->app, ROLE_TEXT, "Nothing has failed.");
}

void runs_toggle_fuzzing(struct runs *runs, struct test *test)
{
	if (runs->session && session_stop_fuzzing(runs->session))
		return;
	while (test && test->parent)
		test = test->parent;
	if (!test || test->kind != KIND_FUZZ) {
		app_say(runs->app, ROLE_WARNING, "Choose a fuzz target first.");
	} else if (runs_are_busy(runs)) {
		app_say(runs->app, ROLE_WARNING, "Wait for this run, or cancel it with %s.",
		        app_key(runs->app, ACTION_CANCEL));
	} else if (runs_prepare(runs)) {
		runs->next.fuzzed = test;
		runs_order(runs, &(struct items){(struct item[]){item_of_test(test)}, 1}, false);
	}
}

bool runs_cancel(struct runs *runs)
{
	drop(&runs->next);
	if (!runs->current.placed || runs->cancelled)
		return false;
	if (!runs->current.until_failure && session_stop_fuzzing(runs->session))
		return true;
	runs->cancelled = true;
	session_cancel(runs->session);
	return true;
}

void runs_look_for_changes(struct runs *runs)
{
	runs->wants_look = runs->session != NULL;
	runs_go_on(runs);
}

bool runs_are_busy(const struct runs *runs)
{
	return runs->discovering || runs->looking || runs->current.placed;
}

unsigned runs_sides(const struct runs *runs)
{
	return runs->sides;
}

bool runs_show_cs(const struct runs *runs)
{
	const struct tally *tally = &runs->app->model->tally;

	return !runs->began_with_go_alone || runs->sides != SIDE_BIT(SIDE_GO) ||
	       tally->verdicts[SIDE_CS][VERDICT_NONE] < tally->tests;
}

const char *runs_cs_missing(const struct runs *runs)
{
	return runs->cs_missing;
}

char *runs_command(struct runs *runs, const struct items *items, const char *seed)
{
	struct settings settings = *runs_settings(runs);
	struct targets targets = {0};

	for (size_t i = 0; i < items->count; i++)
		targets_add_item(&targets, items->items[i]);
	struct request request = request_for(runs, &targets);
	settings.replay = seed ? seed : settings.replay;
	char *command = session_command(&settings, &request);
	free(targets.items);
	return command;
}
