#include "ui/dispatch.h"

#include "logs/go_folders.h"
#include "ui/actions/actions.h"
#include "ui/actions/debugger.h"
#include "ui/chrome.h"
#include "ui/runs/runs.h"
#include "ui/stepper/opening.h"
#include "ui/views/views.h"

#include <stdlib.h>

void dispatch_typed_text(struct app *app)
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
	dispatch_typed_text(app);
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
	else if (action == ACTION_APPLY)
		runs_apply_changes(app->runs, &selection);
	else
		runs_order(app->runs, &selection, action == ACTION_REPEAT);
	free(selection.items);
}

static void update_selection(struct app *app, const char *arguments)
{
	struct items selection = selection_of(app->top);

	replace_string(&app->update_arguments, arguments);
	runs_order_update(app->runs, &selection, arguments);
	free(selection.items);
}

static void ask_how_to_update(struct app *app)
{
	static const struct dialog dialog = {.label = " Run once in Go with: ",
	                                     .help = "the flag that makes the tests rewrite their "
	                                             "files  Enter runs  Esc cancels",
	                                     .accepted = update_selection};

	app_ask(app, &dialog, app->update_arguments ? app->update_arguments : "-update");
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

static void debug(struct app *app)
{
	struct view *view = app->top;
	struct location line = {0};

	debug_subject(app,
	              view->ops->choose_line && view->ops->choose_line(view, &line) ? &line : NULL);
	free(line.file);
}

static void go_back(struct app *app, bool may_quit)
{
	if (app->top->below)
		app_pop(app);
	else if (may_quit)
		app->ops->quit(app);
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
	case ACTION_APPLY:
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
	case ACTION_OPTIONS:
		options_view_open(app);
		break;
	case ACTION_UPDATE:
		ask_how_to_update(app);
		break;
	case ACTION_CANCEL:
		runs_cancel(app->runs);
		break;
	case ACTION_WATCH:
		runs_toggle_watch(app->runs);
		break;
	case ACTION_WEAVE:
	case ACTION_WEAVE_ALL:
		if (runs_toggle_weave(app->runs, action == ACTION_WEAVE_ALL))
			act_on_selection(app, ACTION_RUN);
		break;
	case ACTION_FUZZ:
		runs_toggle_fuzzing(app->runs, app->top->subject.test);
		break;
	case ACTION_TERMINAL:
		pty_view_open(app);
		break;
	case ACTION_CAUSES:
		causes_view_open(app);
		break;
	case ACTION_COVERAGE:
		coverage_view_open(app);
		break;
	case ACTION_BENCHMARKS:
		benchmarks_view_open(app);
		break;
	case ACTION_SOURCE:
	case ACTION_EDIT:
		act_on_location(app, action);
		break;
	case ACTION_DEBUG:
		debug(app);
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
			app->ops->quit(app);
		break;
	case ACTION_QUIT:
		app->ops->quit(app);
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

/* Saved results do not say where a package is here. Asking go is the first step of these. */
static bool waits_for_folder(const struct app *app, const struct input *input)
{
	const struct package *package = item_package(app->top->subject);
	enum action action =
		input->kind == INPUT_KEY
			? keymap_lookup(&app->config.keymap, app->top->sections, input->key)
			: ACTION_NONE;
	bool reads_source = action == ACTION_SOURCE || action == ACTION_EDIT ||
	                    action == ACTION_OPEN || action == ACTION_WAIVE ||
	                    action == ACTION_DEBUG || input->kind == INPUT_CLICK;

	return reads_source && package && !app->dialog && !app->top->exclusive &&
	       go_folder_is_awaited(package);
}

/* False when it has to wait. */
static bool deliver(struct app *app, const struct input *input)
{
	/* A key typed ahead must find the views as the user would have seen them. */
	if (app->behind && !app->dialog)
		chrome_lay_out(app);
	uv_idle_stop(&app->search_idle);
	app->touched = true;
	if (waits_for_folder(app, input))
		return false;
	if (app->dialog) {
		feed_dialog(app, input);
	} else {
		replace_string(&app->message, NULL);
		feed_view(app, input);
	}
	app->behind = true;
	return true;
}

void dispatch_drop_held(struct app *app)
{
	while (app->held_count)
		free((char *)app->held[--app->held_count].text);
	free(app->held);
	app->held = NULL;
}

void dispatch_input(struct app *app, const struct input *input)
{
	if (app->held_count && input->kind == INPUT_KEY &&
	    keymap_lookup(&app->config.keymap, 0, input->key) == ACTION_INTERRUPT) {
		dispatch_drop_held(app);
	} else if (app->held_count || !deliver(app, input)) {
		struct input *held = ARRAY_PUSH(app->held, app->held_count);

		*held = *input;
		held->text = xstrdup(input->text);
	}
}

void dispatch_held(struct app *app)
{
	struct input *inputs = app->held;
	size_t count = app->held_count;

	app->held = NULL;
	app->held_count = 0;
	app->behind = true;
	for (size_t i = 0; i < count; i++) {
		if (terminal_is_ours())
			dispatch_input(app, &inputs[i]);
		free((char *)inputs[i].text);
	}
	free(inputs);
}
