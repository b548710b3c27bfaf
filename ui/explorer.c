#include "ui/app.h"
#include "ui/feed.h"
#include "ui/runs/runs.h"
#include "ui/views/views.h"

#include <stdlib.h>

enum {
	FRAME_MS = 50,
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
	app_flush_dialog(app);
	app_lay_out(app);
	frame_end();
	if (runs_are_busy(app->runs) && !uv_is_active((uv_handle_t *)&app->frame_timer))
		uv_timer_start(&app->frame_timer, on_frame_due, CLOCK_MS, 0);
}

void app_changed(struct app *app)
{
	uv_timer_t *timer = &app->frame_timer;

	if (!app->quitting &&
	    (!uv_is_active((uv_handle_t *)timer) || uv_timer_get_due_in(timer) > FRAME_MS))
		uv_timer_start(timer, on_frame_due, FRAME_MS, 0);
}

void app_say(struct app *app, enum role role, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	char *message = xvasprintf(format, arguments);
	va_end(arguments);
	free(app->message);
	app->message = message;
	app->message_role = role;
	app_changed(app);
}

void app_complain(struct app *app, struct error *err)
{
	app_say(app, ROLE_FAIL, "%s", err->message);
	error_clear(err);
}

void app_ask(struct app *app, const struct dialog *dialog, const char *text)
{
	app->dialog = dialog;
	prompt_start(&app->prompt, dialog->label, text);
}

void *app_push(struct app *app, const struct view_ops *ops, size_t size)
{
	struct view *view = xcalloc(1, size);

	*view = (struct view){.ops = ops, .app = app, .below = app->top};
	if (app->top)
		view->subject = app->top->subject;
	app->top = view;
	return view;
}

void app_pop(struct app *app)
{
	struct view *view = app->top;

	app->top = view->below;
	if (view->ops->close)
		view->ops->close(view);
	free(view);
}

const char *app_key(const struct app *app, enum action action)
{
	static struct buffer name;

	buffer_truncate(&name, 0);
	keymap_describe(&app->config.keymap, action, 1, &name);
	return buffer_text(&name);
}

void app_quit(struct app *app)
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
	uv_close((uv_handle_t *)&app->frame_timer, NULL);
	uv_close((uv_handle_t *)&app->search_idle, NULL);
}

static void on_input(void *context, const struct input *input)
{
	app_input(context, input);
}

static void on_ended(void *context, int signal)
{
	struct app *app = context;

	app->fatal_signal = signal;
	app_quit(app);
}

static void begin(struct app *app)
{
	theme_start(&app->config.theme);
	app->pager.wrap = app->config.wrap;
	uv_timer_init(&app->loop, &app->frame_timer);
	uv_idle_init(&app->loop, &app->search_idle);
	app->frame_timer.data = app->search_idle.data = app;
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
}

bool explorer_run(const struct explorer_options *options, struct model *model, struct error *err)
{
	struct app app = {
		.options = options, .model = model, .outline.model = model, .failure = err};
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
