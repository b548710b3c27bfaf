/* The first view: the tree, and the logs of the row under its cursor. */
#include "base/text.h"
#include "ui/runs/runs.h"
#include "ui/stepper/opening.h"
#include "ui/tree/coverage_column.h"
#include "ui/tree/row.h"
#include "ui/views/log_pane.h"
#include "ui/views/views.h"

#include <stdlib.h>
#include <sys/param.h>

enum {
	WIDE_SCREEN = 190,
	WIDE_TREE = 84,
	SHORTEST_TREE = 6,
};

struct tree_view {
	struct view view;
	bool in_log;
	bool zoomed;                     /* only the pane with the focus is shown */
	unsigned columns;                /* a set of COLUMN_ */
	struct rect bar, rule, log_area; /* what is hidden has no height */
};

static const struct hint tree_hints[] = {{ACTION_RUN, "run"},
                                         {ACTION_RUN_ALL, "all"},
                                         {ACTION_NEXT, "next failure"},
                                         {ACTION_OPEN, "open"},
                                         {ACTION_SOURCE, "source"},
                                         {ACTION_FIND, "filter"},
                                         {ACTION_EDIT, "edit"},
                                         {ACTION_DEBUG, "debug"},
                                         {ACTION_RUN_FAILURES, "run failures"},
                                         {ACTION_OPTIONS, "options"},
                                         {ACTION_SWITCH, "log"},
                                         {ACTION_MARK, "mark"},
                                         {ACTION_CAUSES, "causes"},
                                         {ACTION_WATCH, "watch"},
                                         {ACTION_WEAVE, "weave"},
                                         {ACTION_COMMAND, "command"},
                                         {0}};

static const struct hint trace_hints[] = {{ACTION_OPEN, "step through"},  {ACTION_RUN, "run"},
                                          {ACTION_NEXT, "next failure"},  {ACTION_SWITCH, "log"},
                                          {ACTION_SEED, "replay a seed"}, {ACTION_SOURCE, "source"},
                                          {ACTION_COMMAND, "command"},    {0}};

static const struct hint log_hints[] = {{ACTION_OPEN, "go to line"},
                                        {ACTION_FIND, "search"},
                                        {ACTION_NEXT, "next"},
                                        {ACTION_WRAP, "wrap"},
                                        {ACTION_COPY, "copy"},
                                        {ACTION_SAVE, "save"},
                                        {ACTION_NEXT_DIFFERENCE, "difference"},
                                        {ACTION_ZOOM, "full screen"},
                                        {ACTION_ONE_SIDE, "one side"},
                                        {ACTION_FOLLOW, "follow"},
                                        {ACTION_RUN, "run"},
                                        {0}};

static void focus(struct tree_view *tree, bool in_log, bool zoomed)
{
	tree->in_log = in_log;
	tree->zoomed = zoomed;
	tree->view.sections = SECTION_BIT(in_log ? SECTION_LOG : SECTION_TREE);
}

static const char *why_no_cs(const struct app *app)
{
	const struct tally *tally = &app->model->tally;

	if (tally->verdicts[SIDE_CS][VERDICT_NONE] < tally->tests)
		return "";
	if (runs_cs_missing(app->runs))
		return ": no .NET";
	if (!(runs_sides(app->runs) & SIDE_BIT(SIDE_CS)))
		return ": off";
	return app->options->saved ? ": not run" : "";
}

static void draw_heading(const struct tree_view *tree, struct rect bar)
{
	const struct app *app = tree->view.app;
	const struct outline *outline = &app->outline;
	struct pen pen = pen_on(bar, 0, ROLE_BAR), columns[SIDE_COUNT];

	if (coverage_column_is_shown(app->model))
		coverage_column_title(&pen);
	row_split_columns(&pen, tree->columns, columns);
	pen_text(&columns[SIDE_GO], ROLE_STRONG, side_label(SIDE_GO));
	pen_printf(&columns[SIDE_CS], ROLE_STRONG, "%s%s", side_label(SIDE_CS), why_no_cs(app));
	pen_printf(&pen, ROLE_TEXT, " %ld/%zu", outline->scroll.cursor + (outline->rows.count > 0),
	           outline->rows.count);
	if (outline->filter.show != SHOW_ALL)
		pen_printf(&pen, ROLE_STRONG, "  only %s", show_name(outline->filter.show));
	if (outline->marks.count)
		pen_printf(&pen, ROLE_STRONG, "  %zu marked", outline->marks.count);
	if (outline->slowest_first)
		pen_text(&pen, ROLE_STRONG, "  slowest first");
	if (outline->filter.text)
		pen_printf(&pen, ROLE_STRONG, "  /%s", outline->filter.text);
}

static void draw_emptiness(const struct app *app, struct rect area)
{
	struct pen pen = pen_at(area, 1);

	if (filter_is_active(&app->outline.filter))
		pen_printf(&pen, ROLE_FAINT, "  Nothing matches. %s shows everything again.",
		           app_key(app, ACTION_DISMISS));
	else if (!app->feed && !runs_are_busy(app->runs))
		pen_text(&pen, ROLE_FAINT, "  No packages.");
}

static void draw_tree(const struct tree_view *tree)
{
	const struct outline *outline = &tree->view.app->outline;
	const struct scroll *scroll = &outline->scroll;
	enum role ground = tree->in_log ? ROLE_BAR : ROLE_CURSOR;
	bool with_coverage = coverage_column_is_shown(tree->view.app->model);

	draw_heading(tree, tree->bar);
	for (long row = scroll->top; row < scroll_end(scroll); row++) {
		bool current = row == scroll->cursor;
		struct pen pen = pen_on(scroll->area, (int)(row - scroll->top),
		                        current ? ground : ROLE_TEXT);

		if (with_coverage)
			coverage_column_draw(&pen, outline->rows.items[row]);
		row_draw(pen, outline->rows.items[row], tree->columns, current);
	}
	if (!scroll->count)
		draw_emptiness(tree->view.app, scroll->area);
}

static void draw(const struct view *view)
{
	const struct tree_view *tree = (const struct tree_view *)view;

	draw_rule(tree->rule);
	if (tree->bar.height)
		draw_tree(tree);
	if (tree->log_area.height)
		pager_draw(&view->app->pager, tree->in_log);
}

static void update(struct view *view)
{
	struct tree_view *tree = (struct tree_view *)view;

	tree->columns = runs_show_cs(view->app->runs) ? COLUMN_CS : 0;
	view->subject = outline_cursor(&view->app->outline);
	if (tree->in_log)
		view->hints = log_hints;
	else if (view->subject.seed || item_traced_side(view->subject) != SIDE_COUNT)
		view->hints = trace_hints;
	else
		view->hints = tree_hints;
}

/* Seeds are read only for the rows on show, since there may be a million others. */
static void fit_outline(struct outline *outline, struct rect area)
{
	scroll_fit(&outline->scroll, area, (long)outline->rows.count);
	for (long row = outline->scroll.top; row < scroll_end(&outline->scroll); row++)
		if (outline->rows.items[row].test)
			outline_seek_seeds(outline, outline->rows.items[row].test);
}

static void lay_out(struct view *view, struct rect area)
{
	struct tree_view *tree = (struct tree_view *)view;
	struct rect tree_area = {0};

	tree->rule = (struct rect){0};
	if (tree->zoomed) {
		tree_area = rect_cut_top(&area, tree->in_log ? 0 : area.height);
	} else if (area.width >= WIDE_SCREEN) {
		tree_area = rect_cut_left(&area, WIDE_TREE);
		tree->rule = rect_cut_left(&area, 1);
	} else {
		int needed = MAX(SHORTEST_TREE, (int)view->app->outline.rows.count + 2);

		tree_area = rect_cut_top(&area, MIN(needed, area.height * 3 / 5));
	}
	tree->bar = rect_cut_top(&tree_area, 1);
	tree->log_area = area;
	if (tree->bar.height)
		fit_outline(&view->app->outline, tree_area);
	if (area.height)
		log_lay_out(view->app, view->subject, area);
}

static void go_to_failure(struct app *app, int direction)
{
	struct item found =
		outline_find_culprit(&app->outline, outline_cursor(&app->outline), direction);

	if (found.node)
		outline_go_to(&app->outline, found);
	else
		app_say(app, ROLE_TEXT,
		        filter_is_active(&app->outline.filter) ? "No failure is shown."
		                                               : "Nothing has failed.");
}

/* The test that a replay ran, which may well have passed. */
static struct item find_traced(const struct model *model)
{
	for (size_t i = 0; i < model->package_count; i++) {
		const struct package *package = model->packages[i];

		for (size_t j = 0; j < package->test_count; j++)
			if (item_traced_side(item_of_test(package->tests[j])) != SIDE_COUNT)
				return item_of_test(package->tests[j]);
	}
	return (struct item){0};
}

void tree_view_greet(struct app *app)
{
	bool replayed = app->options->settings->replay != NULL;

	if (app->touched)
		return;
	outline_update(&app->outline);
	struct item first = replayed ? find_traced(app->model) : (struct item){0};
	if (!first.node)
		first = outline_find_culprit(&app->outline, first, 1);
	if (!first.node)
		return;
	outline_go_to(&app->outline, first);
	if (replayed || app->options->saved)
		stepper_open(app, first);
}

static void set_pattern(struct app *app, const char *text)
{
	struct error err = {0};

	if (!outline_filter(&app->outline, app->outline.filter.show, text, &err))
		app_complain(app, &err);
}

static void accept_pattern(struct app *app, const char *text)
{
	if (!text_equal(app->outline.filter.text, text) && *text)
		set_pattern(app, text); /* only a bad pattern is left over, and this says why */
}

static void clear_pattern(struct app *app)
{
	if (app->outline.filter.text)
		set_pattern(app, "");
}

static void set_show(struct outline *outline, enum show show)
{
	const char *text = outline->filter.text;

	outline_filter(outline, show == outline->filter.show ? SHOW_ALL : show, text ? text : "",
	               NULL);
}

static void move_sideways(struct outline *outline, struct item item, bool inwards)
{
	bool open = outline_has_children(item) && *item_flags(item) & FLAG_OPEN;

	if (outline_has_children(item) && open != inwards)
		outline_set_open(outline, item, inwards);
	else if (inwards && open)
		scroll_handle(&outline->scroll, ACTION_DOWN);
	else if (!inwards && outline_parent(item).node)
		outline_go_to(outline, outline_parent(item));
}

static void open_item(struct tree_view *tree, struct item item)
{
	struct outline *outline = &tree->view.app->outline;
	bool folded = outline_has_children(item) && !(*item_flags(item) & FLAG_OPEN);

	if (stepper_open(tree->view.app, item))
		return;
	if (!item_package(item) || (folded && !item_is_culprit(item)))
		outline_set_open(outline, item, folded);
	else
		focus(tree, true, true);
}

static bool handle_on_item(struct tree_view *tree, struct item item, enum action action)
{
	struct outline *outline = &tree->view.app->outline;

	if (action == ACTION_LEFT || action == ACTION_RIGHT) {
		move_sideways(outline, item, action == ACTION_RIGHT);
	} else if (action == ACTION_OPEN) {
		open_item(tree, item);
	} else if (action == ACTION_UNFOLD_ALL) {
		outline_unfold_below(outline, item);
	} else if (action == ACTION_MARK) {
		outline_toggle_mark(outline, item);
		scroll_handle(&outline->scroll, ACTION_DOWN);
	} else {
		return scroll_handle(&outline->scroll, action);
	}
	return true;
}

static bool handle_in_tree(struct tree_view *tree, enum action action)
{
	static const struct dialog filter = {
		" /", "a PCRE2 pattern for tests or packages  Enter keeps it  Esc clears it",
		set_pattern, accept_pattern, clear_pattern};
	struct app *app = tree->view.app;
	struct outline *outline = &app->outline;

	if (action == ACTION_FIND)
		app_ask(app, &filter, outline->filter.text ? outline->filter.text : "");
	else if (action >= ACTION_SHOW_ALL && action <= ACTION_SHOW_CHANGED)
		set_show(outline, (enum show)(action - ACTION_SHOW_ALL));
	else if (action == ACTION_SORT)
		outline_sort(outline, !outline->slowest_first);
	else if (action == ACTION_FOLD_ALL)
		outline_fold_packages(outline);
	else if (action == ACTION_DISMISS && filter_is_active(&outline->filter))
		outline_filter(outline, SHOW_ALL, "", NULL);
	else if (action == ACTION_DISMISS)
		outline_clear_marks(outline);
	else
		return tree->view.subject.node && handle_on_item(tree, tree->view.subject, action);
	return true;
}

static bool handle(struct view *view, enum action action)
{
	struct tree_view *tree = (struct tree_view *)view;
	bool leaves = action == ACTION_BACK || action == ACTION_DISMISS;

	if (tree->in_log && log_handle(view->app, action))
		return true;
	if (action == ACTION_NEXT || action == ACTION_PREVIOUS)
		go_to_failure(view->app, action == ACTION_NEXT ? 1 : -1);
	else if (action == ACTION_SWITCH)
		focus(tree, !tree->in_log, false);
	else if (action == ACTION_ZOOM)
		focus(tree, tree->in_log, !tree->zoomed);
	else if (leaves && (tree->in_log || tree->zoomed))
		focus(tree, false, false);
	else
		return !tree->in_log && handle_in_tree(tree, action);
	return true;
}

static void click_tree(struct tree_view *tree, const struct input *input)
{
	struct outline *outline = &tree->view.app->outline;
	bool had_focus = !tree->in_log;

	if (!scroll_mouse(&outline->scroll, input) || input->kind != INPUT_CLICK)
		return;
	struct item item = outline_cursor(outline);
	focus(tree, false, tree->zoomed);
	if (outline_has_children(item) && abs(input->x - row_fold_column(item)) <= 1)
		outline_set_open(outline, item, !(*item_flags(item) & FLAG_OPEN));
	else if (had_focus && item_equal(item, tree->view.subject))
		open_item(tree, item);
}

static void mouse(struct view *view, const struct input *input)
{
	struct tree_view *tree = (struct tree_view *)view;

	if (rect_contains(tree->log_area, input->x, input->y)) {
		focus(tree, tree->in_log || input->kind == INPUT_CLICK, tree->zoomed);
		log_mouse(view->app, input);
	} else {
		click_tree(tree, input);
	}
}

static bool locate(struct view *view, struct location *location)
{
	return ((struct tree_view *)view)->in_log && log_locate(view->app, location);
}

static struct items select_marked(struct view *view)
{
	const struct items *marks = &view->app->outline.marks;
	struct items selection = {0};

	for (size_t i = 0; i < marks->count; i++)
		*ARRAY_PUSH(selection.items, selection.count) = marks->items[i];
	return selection;
}

void tree_view_open(struct app *app)
{
	static const struct view_ops ops = {.update = update,
	                                    .lay_out = lay_out,
	                                    .draw = draw,
	                                    .handle = handle,
	                                    .mouse = mouse,
	                                    .locate = locate,
	                                    .select = select_marked};

	focus(app_push(app, &ops, sizeof(struct tree_view)), false, false);
}
