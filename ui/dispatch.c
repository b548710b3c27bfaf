/* Where input goes: to the dialog, the view on top, or the actions that hold in every view. */
#include "ui/actions/actions.h"
#include "ui/runs/runs.h"
#include "ui/views/views.h"

#include <stdlib.h>

void app_flush_dialog(struct app *app)
{
	if (!app->dialog || !app->prompt_edited)
		return;
	app->prompt_edited = false;
	replace_string(&app->message, NULL);
	if (app->dialog->edited)
		app->dialog->edited(app, buffer_text(&app->prompt.text));
}

static void feed_dialog(struct app *app, const struct input *input)
{
	const struct dialog *dialog = app->dialog;
	enum prompt_event event = prompt_input(&app->prompt, input);

	app->prompt_edited |= event == PROMPT_EDITED;
	if (event != PROMPT_ACCEPTED && event != PROMPT_CANCELLED)
		return;
	app_flush_dialog(app);
	app->dialog = NULL;
	replace_string(&app->message, NULL);

	char *text = xstrdup(buffer_text(&app->prompt.text));
	if (event == PROMPT_ACCEPTED)
		dialog->accepted(app, text);
	else if (dialog->cancelled)
		dialog->cancelled(app);
	free(text);
}

/* The caller frees the items. */
static struct items selection_of(struct view *view)
{
	struct items items = {0};

	if (view->ops->select)
		items = view->ops->select(view);
	if (!items.count && view->subject.node)
		*ARRAY_PUSH(items.items, items.count) = view->subject;
	return items;
}

static void act_on_selection(struct app *app, enum action action)
{
	struct items selection = selection_of(app->top);

	if (action == ACTION_COMMAND)
		show_command(app, &selection);
	else
		runs_order(app->runs, &selection, action == ACTION_REPEAT);
	free(selection.items);
}

static void act_on_location(struct app *app, enum action action)
{
	struct view *view = app->top;
	struct location location = {0};

	if (!(view->ops->locate && view->ops->locate(view, &location)) &&
	    !locate_subject(app, &location))
		return;
	if (action == ACTION_EDIT)
		edit_location(app, &location);
	else
		source_view_open(app, &location);
	free(location.file);
}

static void go_back(struct app *app, bool may_quit)
{
	if (app->top->below)
		app_pop(app);
	else if (may_quit)
		app_quit(app);
}

static void act(struct app *app, enum action action)
{
	switch (action) {
	case ACTION_BACK:
	case ACTION_DISMISS:
		go_back(app, action == ACTION_BACK);
		break;
	case ACTION_RUN:
	case ACTION_REPEAT:
	case ACTION_COMMAND:
		act_on_selection(app, action);
		break;
	case ACTION_RUN_ALL:
		runs_order(app->runs, &(struct items){0}, false);
		break;
	case ACTION_RUN_FAILURES:
		runs_order_failures(app->runs);
		break;
	case ACTION_SIDES:
		runs_cycle_sides(app->runs);
		break;
	case ACTION_CANCEL:
		runs_cancel(app->runs);
		break;
	case ACTION_WATCH:
		runs_toggle_watch(app->runs);
		break;
	case ACTION_WEAVE:
		if (runs_toggle_weave(app->runs))
			act_on_selection(app, ACTION_RUN);
		break;
	case ACTION_TERMINAL:
		pty_view_open(app);
		break;
	case ACTION_CAUSES:
		causes_view_open(app);
		break;
	case ACTION_SOURCE:
	case ACTION_EDIT:
		act_on_location(app, action);
		break;
	case ACTION_WAIVE:
		draft_waiver(app);
		break;
	case ACTION_SEED:
		stepper_ask_seed(app);
		break;
	case ACTION_HELP:
		help_view_open(app);
		break;
	case ACTION_REDRAW:
		frame_invalidate();
		break;
	case ACTION_SUSPEND:
		terminal_suspend();
		break;
	case ACTION_INTERRUPT:
		if (!runs_cancel(app->runs))
			app_quit(app);
		break;
	case ACTION_QUIT:
		app_quit(app);
		break;
	default:
		break;
	}
}

static void feed_view(struct app *app, const struct input *input)
{
	struct view *view = app->top;

	if (view->ops->intercept && view->ops->intercept(view, input))
		return;
	if (input->kind == INPUT_KEY) {
		enum action action = keymap_lookup(&app->config.keymap, view->sections, input->key);

		if (action && !(view->ops->handle && view->ops->handle(view, action)))
			act(app, action);
	} else if (input->kind == INPUT_PASTE) {
		stepper_ask_seed(app);
		if (app->dialog)
			feed_dialog(app, input);
	} else if (view->ops->mouse) {
		view->ops->mouse(view, input);
	}
}

void app_input(struct app *app, const struct input *input)
{
	/* A key typed ahead must find the views as the user would have seen them. */
	if (app->behind && !app->dialog)
		app_lay_out(app);
	uv_idle_stop(&app->search_idle);
	app->touched = true;
	if (app->dialog) {
		feed_dialog(app, input);
	} else {
		replace_string(&app->message, NULL);
		feed_view(app, input);
	}
	app->behind = true;
}
