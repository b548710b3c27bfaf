/* The options of the next runs, below the view that they were opened from. */
#include "base/text.h"
#include "ui/runs/runs.h"
#include "ui/views/views.h"

#include <stdlib.h>
#include <sys/param.h>

struct options_view {
	struct view view;
	struct rect bar;
	struct scroll scroll;
};

static void accept_value(struct app *app, const char *text);

static const struct {
	const char *meaning;
	struct dialog dialog;
} rows[CHOICE_COUNT] = {
	[CHOICE_RACE] = {.meaning = "use the race detector in Go"},
	[CHOICE_SHORT] = {.meaning = "make testing.Short true"},
	[CHOICE_COVER] = {.meaning = "measure coverage"},
	[CHOICE_REPEATS] = {"run each test this often",
                            {.label = " Count: ",
                             .help = "Enter keeps it  Esc cancels",
                             .accepted = accept_value}},
	[CHOICE_TAGS] = {"build tags",
                         {.label = " Tags: ",
                          .help = "separated by commas  Enter keeps them  Esc cancels",
                          .accepted = accept_value}},
	[CHOICE_ARGUMENTS] =
		{"the tests' own flags",
                 {.label = " Arguments: ",
                  .help = "quote a whole word with spaces  Enter keeps them  Esc cancels",
                  .accepted = accept_value}},
};

static void choose(struct options_view *options, const char *value)
{
	struct app *app = options->view.app;
	struct error err = {0};

	if (!runs_choose(app->runs, (enum choice)options->scroll.cursor, value, &err))
		app_complain(app, &err);
}

/* An answer of the stepper's may have come on top meanwhile. */
static void accept_value(struct app *app, const char *text)
{
	struct view *view = app->top;
	char *value = xstrdup(text);

	while (!(view->sections & SECTION_BIT(SECTION_OPTIONS)))
		view = view->below;
	choose((struct options_view *)view, text_trim(value));
	free(value);
}

static void change(struct options_view *options)
{
	enum choice choice = (enum choice)options->scroll.cursor;
	char *value = runs_choice(options->view.app->runs, choice);

	if (choice_is_switch(choice))
		choose(options, text_equal(value, "yes") ? "no" : "yes");
	else
		app_ask(options->view.app, &rows[choice].dialog, value);
	free(value);
}

static void update(struct view *view)
{
	if (view->below->ops->update)
		view->below->ops->update(view->below);
	view->subject = view->below->subject;
}

/* The last row is left for a message. */
static void lay_out(struct view *view, struct rect area)
{
	struct options_view *options = (struct options_view *)view;
	struct rect list = rect_cut_bottom(&area, MIN(CHOICE_COUNT + 2, area.height * 2 / 3));

	options->bar = rect_cut_top(&list, 1);
	rect_cut_bottom(&list, 1);
	scroll_fit(&options->scroll, list, CHOICE_COUNT);
	view->below->ops->lay_out(view->below, area);
}

static void draw(const struct view *view)
{
	const struct options_view *options = (const struct options_view *)view;
	const struct scroll *scroll = &options->scroll;
	struct pen bar = pen_on(options->bar, 0, ROLE_BAR);

	view->below->ops->draw(view->below);
	pen_text(&bar, ROLE_STRONG, " Options of the next runs");
	for (long row = scroll->top; row < scroll_end(scroll); row++) {
		struct pen pen = scroll_pen(scroll, row, true);
		char *value = runs_choice(view->app->runs, (enum choice)row);

		pen_printf(&pen, ROLE_ACCENT, "%s ",
		           symbol(row == scroll->cursor ? SYMBOL_CURSOR : SYMBOL_NONE));
		pen_printf(&pen, ROLE_STRONG, "%-11s", choice_name((enum choice)row));
		pen_printf(&pen, ROLE_TEXT, "%-20s  ", value);
		pen_fit(&pen, ROLE_FAINT, rows[row].meaning);
		free(value);
	}
}

static bool handle(struct view *view, enum action action)
{
	struct options_view *options = (struct options_view *)view;

	if (action == ACTION_OPEN || action == ACTION_CHANGE)
		change(options);
	else if (action == ACTION_OPTIONS)
		app_pop(view->app);
	else
		return scroll_handle(&options->scroll, action);
	return true;
}

static void mouse(struct view *view, const struct input *input)
{
	struct options_view *options = (struct options_view *)view;

	if (scroll_mouse(&options->scroll, input) && input->kind == INPUT_CLICK)
		change(options);
}

static struct items select_below(struct view *view)
{
	return view->below->ops->select ? view->below->ops->select(view->below) : (struct items){0};
}

void options_view_open(struct app *app)
{
	static const struct view_ops ops = {.update = update,
	                                    .lay_out = lay_out,
	                                    .draw = draw,
	                                    .handle = handle,
	                                    .mouse = mouse,
	                                    .select = select_below};
	static const struct hint hints[] = {{ACTION_CHANGE, "change"},
	                                    {ACTION_RUN, "run"},
	                                    {ACTION_RUN_ALL, "all"},
	                                    {ACTION_COMMAND, "command"},
	                                    {0}};

	if (!runs_prepare(app->runs))
		return;
	struct view *view = app_push(app, &ops, sizeof(struct options_view));

	view->sections = SECTION_BIT(SECTION_OPTIONS);
	view->hints = hints;
}
