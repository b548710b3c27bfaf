#include "ui/app/app.h"

#include <stdlib.h>

enum {
	FRAME_MS = 50
};

void app_changed(struct app *app)
{
	uv_timer_t *timer = &app->frame_timer;

	if (!app->quitting &&
	    (!uv_is_active((uv_handle_t *)timer) || uv_timer_get_due_in(timer) > FRAME_MS))
		uv_timer_start(timer, app->ops->paint, FRAME_MS, 0);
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
