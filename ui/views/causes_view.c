/* The failures of every package, one row for each cause. */
#include "base/text.h"
#include "ui/logs/causes.h"
#include "ui/runs/runs.h"
#include "ui/views/log_pane.h"
#include "ui/views/views.h"

#include <stdlib.h>
#include <sys/param.h>

struct causes_view {
	struct view view;
	struct causes causes;
	uint64_t changes; /* the model's, when they were collected */
	long open;        /* the cause whose members are listed, or -1 */
	struct rect bar;
	struct scroll scroll;
};

struct cause_row {
	const struct cause *cause; /* NULL past the end */
	long index;                /* of the cause */
	long member;               /* -1 for the cause's own row */
};

static const struct hint hints[] = {{ACTION_OPEN, "list, or go to the test"},
                                    {ACTION_RUN, "run these"},
                                    {ACTION_SOURCE, "source"},
                                    {ACTION_COMMAND, "command"},
                                    {0}};

static long listed_members(const struct causes_view *view)
{
	return view->open < 0 ? 0 : (long)view->causes.items[view->open]->members.count;
}

static struct cause_row row_at(const struct causes_view *view, long row)
{
	long members = listed_members(view), index = row, member = -1;

	if (view->open >= 0 && row > view->open) {
		index = row <= view->open + members ? view->open : row - members;
		member = index == view->open ? row - view->open - 1 : -1;
	}
	return (struct cause_row){
		index < (long)view->causes.count ? view->causes.items[index] : NULL, index, member};
}

static struct item item_of_row(struct cause_row row)
{
	return row.cause ? row.cause->members.items[row.member < 0 ? 0 : row.member]
	                 : (struct item){0};
}

static void draw_row(struct pen pen, struct cause_row row, bool open)
{
	struct item item = row.cause->members.items[row.member < 0 ? 0 : row.member];
	struct standing standing = item_standing(item);
	size_t count = row.cause->members.count;

	if (row.member >= 0) {
		pen_printf(&pen, ROLE_FAINT, "          %s ", item.node->path);
		pen_fit(&pen, ROLE_TEXT, item.test ? item.test->name : "");
		return;
	}
	char *spread = xasprintf("  %zu package%s ", row.cause->packages,
	                         text_plural(row.cause->packages));
	pen_right(&pen, ROLE_FAINT, spread);
	free(spread);
	pen_printf(&pen, ROLE_FAINT, "%s ", symbol(open ? SYMBOL_UNFOLDED : SYMBOL_FOLDED));
	pen_printf(&pen, standing.role, "%s %4zu  ", symbol(standing.symbol), count);
	pen_fit(&pen, ROLE_TEXT, row.cause->message);
}

/* Reading every failure's log is too slow for each frame of a run, so it waits for the end. */
static void refresh(struct causes_view *view)
{
	const struct app *app = view->view.app;

	if (view->changes == app->model->changes + 1 ||
	    (view->changes && (app->feed || runs_are_busy(app->runs))))
		return;
	view->changes = app->model->changes + 1;
	view->open = -1;
	causes_free(&view->causes);
	causes_collect(&view->causes, app->model);
}

static void update(struct view *base)
{
	struct causes_view *view = (struct causes_view *)base;
	struct scroll *scroll = &view->scroll;

	refresh(view);
	scroll->count = (long)view->causes.count + listed_members(view);
	scroll->cursor = MAX(0, MIN(scroll->cursor, scroll->count - 1));
	base->subject = item_of_row(row_at(view, scroll->cursor));
}

static void lay_out(struct view *base, struct rect area)
{
	struct causes_view *view = (struct causes_view *)base;
	struct rect list = rect_cut_top(&area, area.height / 2);

	view->bar = rect_cut_top(&list, 1);
	scroll_fit(&view->scroll, list, view->scroll.count);
	log_lay_out(base->app, base->subject, area);
}

static void draw(const struct view *base)
{
	const struct causes_view *view = (const struct causes_view *)base;
	const struct scroll *scroll = &view->scroll;
	struct pen bar = pen_on(view->bar, 0, ROLE_BAR);

	pen_printf(&bar, ROLE_STRONG, " %zu cause%s of failure", view->causes.count,
	           text_plural(view->causes.count));
	for (long i = scroll->top; i < scroll_end(scroll); i++) {
		struct pen pen = scroll_pen(scroll, i, true);
		struct cause_row row = row_at(view, i);

		pen_printf(&pen, ROLE_ACCENT, "%s ",
		           symbol(i == scroll->cursor ? SYMBOL_CURSOR : SYMBOL_NONE));
		if (row.cause)
			draw_row(pen, row, row.index == view->open);
	}
	pager_draw(&base->app->pager, false);
}

static void set_open(struct causes_view *view, long index, bool open)
{
	view->open = open ? index : -1;
	view->scroll.cursor = index;
}

static void go_to_tree(struct app *app, struct item item)
{
	while (app->top->below)
		app_pop(app);
	outline_go_to(&app->outline, item);
}

static bool handle(struct view *base, enum action action)
{
	struct causes_view *view = (struct causes_view *)base;
	struct cause_row row = row_at(view, view->scroll.cursor);

	if (action == ACTION_CAUSES)
		app_pop(base->app);
	else if (!row.cause)
		return false;
	else if (action == ACTION_OPEN && row.member >= 0)
		go_to_tree(base->app, base->subject);
	else if (action == ACTION_OPEN || action == ACTION_LEFT || action == ACTION_RIGHT)
		set_open(view, row.index,
		         action == ACTION_OPEN ? view->open != row.index : action == ACTION_RIGHT);
	else
		return scroll_handle(&view->scroll, action);
	return true;
}

static void mouse(struct view *base, const struct input *input)
{
	struct causes_view *view = (struct causes_view *)base;
	long before = view->scroll.cursor;

	if (!rect_contains(view->scroll.area, input->x, input->y))
		log_mouse(base->app, input);
	else if (scroll_mouse(&view->scroll, input) && input->kind == INPUT_CLICK &&
	         view->scroll.cursor == before)
		handle(base, ACTION_OPEN);
}

static struct items select_members(struct view *base)
{
	struct causes_view *view = (struct causes_view *)base;
	struct cause_row row = row_at(view, view->scroll.cursor);
	struct items selection = {0};

	for (size_t i = 0; row.cause && row.member < 0 && i < row.cause->members.count; i++)
		*ARRAY_PUSH(selection.items, selection.count) = row.cause->members.items[i];
	return selection;
}

static void close_view(struct view *base)
{
	causes_free(&((struct causes_view *)base)->causes);
}

void causes_view_open(struct app *app)
{
	static const struct view_ops ops = {.update = update,
	                                    .lay_out = lay_out,
	                                    .draw = draw,
	                                    .handle = handle,
	                                    .mouse = mouse,
	                                    .select = select_members,
	                                    .close = close_view};
	struct causes_view *view = app_push(app, &ops, sizeof(*view));

	view->view.hints = hints;
	view->open = -1;
}
