#include "ui/explorer.h"

#include "logs/go_folders.h"
#include "ui/chrome.h"
#include "ui/dispatch.h"
#include "ui/feed.h"
#include "ui/runs/runs.h"
#include "ui/views/views.h"

#include <stdlib.h>

enum {
	CLOCK_MS = 200, /* how often times tick while something runs */
};

static void paint(void *context);

static void on_frame_due(uv_timer_t *timer)
{
	paint(timer->data);
}

static void paint(void *context)
{
	struct app *app = context;

	if (app->quitting || !terminal_is_ours())
		return;
	uv_timer_stop(&app->frame_timer);
	dispatch_typed_text(app);
	chrome_lay_out(app);
	chrome_draw(app);
	if (runs_are_busy(app->runs) && !uv_is_active((uv_handle_t *)&app->frame_timer))
		uv_timer_start(&app->frame_timer, on_frame_due, CLOCK_MS, 0);
}

static void quit(struct app *app)
{
	if (app->quitting)
		return;
	app->quitting = true;
	terminal_close();
	while (app->top)
		app_pop(app);
	if (app->feed)
		feed_close(app->feed);
	runs_close(app->runs);
	go_folders_cancel();
	dispatch_drop_held(app);
	uv_close((uv_handle_t *)&app->frame_timer, NULL);
	uv_close((uv_handle_t *)&app->search_idle, NULL);
}

static void on_input(void *context, const struct input *input)
{
	dispatch_input(context, input);
}

static void on_ended(void *context, int signal)
{
	struct app *app = context;

	app->fatal_signal = signal;
	quit(app);
}

static void on_folders_named(void *context)
{
	struct app *app = context;

	for (size_t i = 0; i < app->model->package_count; i++)
		package_touch(app->model->packages[i]);
	dispatch_held(app);
	app_changed(app);
}

static void begin(struct app *app)
{
	theme_start(&app->config.theme);
	app->pager.wrap = app->config.wrap;
	uv_timer_init(&app->loop, &app->frame_timer);
	uv_idle_init(&app->loop, &app->search_idle);
	app->frame_timer.data = app->search_idle.data = app;
	go_folders_defer(&app->loop, on_folders_named, app);
	tree_view_open(app);
	app->runs = runs_new(app);
	if (app->feed)
		feed_start(app->feed);
	paint(app);
}

static void free_app(struct app *app)
{
	uv_loop_close(&app->loop);
	runs_free(app->runs);
	pager_free(&app->pager);
	outline_free(&app->outline);
	buffer_free(&app->prompt.text);
	free(app->message);
	free(app->update_arguments);
}

bool explorer_run(const struct explorer_options *options, struct model *model, struct error *err)
{
	static const struct app_ops ops = {on_frame_due, tree_view_greet, quit};
	struct app app = {.ops = &ops,
	                  .options = options,
	                  .model = model,
	                  .outline.model = model,
	                  .failure = err};
	const struct terminal_listener listener = {on_input, paint, on_ended, &app};

	if (!terminal_check(options->saved ? "heddle report" : "--batch", err) ||
	    !config_load(&app.config, err))
		return false;
	if (options->saved && !(app.feed = feed_open(&app, &options->settings->patterns, err)))
		return false;
	uv_loop_init(&app.loop);
	if (terminal_open(&app.loop, app.config.mouse, &listener, err))
		begin(&app);
	else if (app.feed)
		feed_close(app.feed);
	uv_run(&app.loop, UV_RUN_DEFAULT);
	free_app(&app);
	if (app.fatal_signal)
		raise(app.fatal_signal);
	return !err->message;
}
