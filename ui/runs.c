#include "ui/runs.h"

#include "base/text.h"
#include "report/history.h"
#include "run/watch.h"
#include "run/weaving.h"
#include "ui/targets.h"
#include "ui/views/views.h"

#include <stdlib.h>
#include <sys/param.h>

struct order {
	bool placed;
	bool everything;
	bool until_failure;
	struct targets targets;
};

struct runs {
	struct app *app;
	struct settings settings;
	struct session *session; /* NULL until saved results are first run again */
	struct watch *watch;
	unsigned sides;
	char *cs_missing;

	bool discovering, cancelled;
	struct order current, next;
	unsigned round;
	uint64_t began_ms;
};

static void drop(struct order *order)
{
	free(order->targets.items);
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

	runs->round++;
	session_start(runs->session, &request);
}

static void start_next(struct runs *runs)
{
	if (runs_are_busy(runs) || !runs->next.placed)
		return;
	runs->current = runs->next;
	runs->next = (struct order){0};
	if (runs->current.everything)
		runs->current.targets.count = 0;
	runs->cancelled = false;
	runs->round = 0;
	runs->began_ms = uv_now(&runs->app->loop);
	replace_string(&runs->app->message, NULL);
	start_round(runs);
	app_changed(runs->app);
}

static void arm_watch(struct runs *runs)
{
	struct error err = {0};

	if (runs->watch && !runs_are_busy(runs) &&
	    !watch_arm(runs->watch, runs->session, runs->app->model, runs->sides, &err))
		app_complain(runs->app, &err);
}

static void report_run(struct runs *runs, struct summary summary)
{
	struct app *app = runs->app;
	struct buffer text = {0};

	if (runs->current.until_failure)
		buffer_printf(&text, "%s in round %u", runs->cancelled ? "Cancelled" : "Failed",
		              runs->round);
	else if (runs->cancelled)
		buffer_puts(&text, "Cancelled");
	else
		buffer_printf(&text, "Ran %zu test%s in %s", summary.tests,
		              text_plural(summary.tests),
		              format_seconds((double)(uv_now(&app->loop) - runs->began_ms) / 1000));
	if (!runs->cancelled)
		buffer_printf(&text, ": %zu failure%s", summary.failures,
		              text_plural(summary.failures));
	if (summary.newly_failing)
		buffer_printf(&text, ", %zu newly failing", summary.newly_failing);
	if (summary.newly_fixed)
		buffer_printf(&text, ", %zu newly fixed", summary.newly_fixed);
	if (summary.failures && !runs->cancelled)
		buffer_printf(&text, ". %s goes to the next", app_key(app, ACTION_NEXT));
	app_say(app, runs->cancelled || summary.failures ? ROLE_WARNING : ROLE_PASS, "%s.",
	        text.data);
	buffer_free(&text);
}

/* False when it has begun another round. */
static bool end_run(struct runs *runs, const char *failure)
{
	struct summary summary = targets_summarize(&runs->current.targets, runs->app->model);

	if (runs->current.until_failure && !failure && !summary.failures && !runs->cancelled) {
		start_round(runs);
		return false;
	}
	report_run(runs, summary);
	drop(&runs->current);
	return true;
}

static void end_discovery(struct runs *runs)
{
	struct app *app = runs->app;
	bool restored = false;

	runs->discovering = false;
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
		app_quit(app);
		return;
	}
	outline_update(&app->outline);
	if (runs->discovering)
		end_discovery(runs);
	else if (!end_run(runs, failure))
		return;
	if (log_store_failure(app->model->logs) && !failure)
		failure = log_store_failure(app->model->logs);
	if (failure)
		app_say(app, ROLE_FAIL, "%s", failure);
	if (!runs->next.placed)
		tree_view_greet(app);
	arm_watch(runs);
	start_next(runs);
	app_changed(app);
}

static void on_changed(void *context)
{
	app_changed(((struct runs *)context)->app);
}

static void on_package_done(void *context, struct package *package)
{
	struct runs *runs = context;

	outline_doubt_seeds(package);
	/* A run that was cut short, or had one schedule, should not replace the last whole one. */
	if (!runs->cancelled && !runs->settings.replay)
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
	return &runs->settings;
}

static void open_session(struct runs *runs)
{
	const struct session_listener listener = {on_changed, on_package_done, on_finished, runs};
	struct app *app = runs->app;

	runs->session = session_new(&app->loop, runs_settings(runs), app->model, &listener);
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
	runs->sides = runs->settings.sides;
	runs->settings.repeatable = (struct strlist){0};
	strlist_extend(&runs->settings.repeatable, &app->options->settings->repeatable);
	if (app->options->saved) {
		runs->settings.patterns = (struct strlist){0};
		return runs;
	}
	open_session(runs);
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
	drop(&runs->current);
	drop(&runs->next);
	strlist_free(&runs->settings.repeatable);
	free(runs->cs_missing);
	free(runs);
}

static void place_next(struct runs *runs)
{
	runs->next.placed = true;
	runs->next.everything |= runs->next.targets.count == 0;
	start_next(runs);
}

static bool prepare(struct runs *runs)
{
	if (runs->app->feed)
		app_say(runs->app, ROLE_WARNING,
		        "Tests can run again once the results have been read.");
	else if (!runs->session)
		open_session(runs);
	return runs->session != NULL;
}

void runs_order(struct runs *runs, const struct items *items, bool until_failure)
{
	if (!prepare(runs))
		return;
	for (size_t i = 0; i < items->count; i++)
		targets_add_item(&runs->next.targets, items->items[i]);
	runs->next.everything |= items->count == 0;
	runs->next.until_failure = until_failure;
	place_next(runs);
}

void runs_order_failures(struct runs *runs)
{
	size_t before = runs->next.targets.count;

	if (!prepare(runs))
		return;
	targets_add_failures(&runs->next.targets, runs->app->model);
	if (runs->next.targets.count > before)
		place_next(runs);
	else
		app_say(runs->app, ROLE_TEXT, "Nothing has failed.");
}

bool runs_cancel(struct runs *runs)
{
	drop(&runs->next);
	if (!runs->current.placed || runs->cancelled)
		return false;
	runs->cancelled = true;
	session_cancel(runs->session);
	return true;
}

void runs_cycle_sides(struct runs *runs)
{
	if (!prepare(runs))
		return;
	if (!(runs->settings.sides & SIDE_BIT(SIDE_CS))) {
		app_say(runs->app, ROLE_WARNING, "C# cannot run: %s",
		        runs->cs_missing ? runs->cs_missing : "heddle was started for Go alone");
		return;
	}
	runs->sides = runs->sides % SIDES_BOTH + 1;
	app_say(runs->app, ROLE_TEXT, "Runs now use %s.",
	        runs->sides == SIDES_BOTH          ? "both sides"
	        : runs->sides == SIDE_BIT(SIDE_GO) ? "Go alone"
	                                           : "C# alone");
	arm_watch(runs);
}

static void on_affected(void *context, struct package *package)
{
	struct runs *runs = context;

	*ARRAY_PUSH(runs->next.targets.items, runs->next.targets.count) =
		(struct target){.package = package};
}

static void on_settled(void *context, const char *last_file)
{
	struct runs *runs = context;

	place_next(runs);
	app_say(runs->app, ROLE_TEXT, "%s was saved.", last_file);
}

void runs_toggle_watch(struct runs *runs)
{
	if (runs->watch) {
		watch_close(runs->watch);
		runs->watch = NULL;
	} else if (prepare(runs)) {
		runs->watch = watch_new(&runs->app->loop,
		                        &(struct watch_listener){on_affected, on_settled, runs});
		arm_watch(runs);
	}
}

/* The options that were typed, with or without those of weave. */
static void respell_options(struct runs *runs)
{
	const struct settings *typed = runs->app->options->settings;
	struct strlist *words = &runs->settings.repeatable;

	strlist_free(words);
	for (size_t i = 0; i < typed->repeatable.count; i++)
		if (runs->settings.weave || !text_equal(typed->repeatable.items[i], "--weave"))
			strlist_add(words, typed->repeatable.items[i]);
	if (runs->settings.weave && !strlist_contains(words, "--weave"))
		strlist_add(words, "--weave");
}

/* A session builds for weave or not from its beginning, so this takes a new one. */
bool runs_toggle_weave(struct runs *runs)
{
	struct error err = {0};

	if (!prepare(runs))
		return false;
	if (runs_are_busy(runs)) {
		app_say(runs->app, ROLE_WARNING, "Wait for this run, or cancel it with %s.",
		        app_key(runs->app, ACTION_CANCEL));
		return false;
	}
	struct settings changed = runs->settings;
	changed.weave = changed.replay || !changed.weave;
	changed.replay = NULL;
	if (!weaving_settle(&changed, &err)) {
		app_complain(runs->app, &err);
		return false;
	}
	session_close(runs->session);
	runs->settings = changed;
	respell_options(runs);
	open_session(runs);
	return changed.weave;
}

void runs_mark_stale(struct runs *runs)
{
	if (runs->session && !runs_are_busy(runs))
		session_mark_stale(runs->session);
}

bool runs_are_busy(const struct runs *runs)
{
	return runs->discovering || runs->current.placed;
}

unsigned runs_sides(const struct runs *runs)
{
	return runs->sides;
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

void runs_describe_modes(const struct runs *runs, struct buffer *out)
{
	if (runs->settings.replay || runs->settings.weave)
		buffer_puts(out, runs->settings.replay ? " replay " : " weave ");
	if (runs->watch)
		buffer_puts(out, " watching ");
	if (runs->sides != SIDES_BOTH && !runs->cs_missing)
		buffer_printf(out, " %s only ",
		              side_label(runs->sides == SIDE_BIT(SIDE_GO) ? SIDE_GO : SIDE_CS));
}

static void describe_stages(const struct progress *progress, struct buffer *out)
{
	if (progress->converted < progress->to_convert)
		buffer_printf(out, "convert %zu/%zu  ", progress->converted, progress->to_convert);
	if (progress->compiled < progress->to_compile)
		buffer_printf(out, "compile %zu/%zu  ", progress->compiled, progress->to_compile);
	buffer_printf(out, "run %zu/%zu  ", progress->packages_done, progress->packages_total);
}

void runs_describe_progress(const struct runs *runs, struct buffer *out)
{
	struct progress progress;

	if (!runs_are_busy(runs))
		return;
	session_progress(runs->session, &progress);
	if (runs->current.until_failure)
		buffer_printf(out, "round %u  ", runs->round);
	if (runs->cancelled && !runs->discovering)
		buffer_puts(out, "cancelling  ");
	else if (runs->discovering || progress.discovering)
		buffer_puts(out, "looking for tests  ");
	else
		describe_stages(&progress, out);
	buffer_printf(out, "%s  ", format_seconds((double)(long)(progress.seconds * 10) / 10));
	if (runs->next.placed && !runs->discovering)
		buffer_puts(out, "(another run waits)  ");
	if (progress.slowest)
		buffer_printf(out, "slowest: %s %s (%s)", progress.slowest->name,
		              format_seconds(progress.slowest_seconds),
		              side_label(progress.slowest_side));
	else if (progress.activity)
		buffer_puts(out, progress.activity);
}
