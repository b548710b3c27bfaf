/* The benchmarks' figures: each side against its previous run, and C# against Go. */
#include "base/text.h"
#include "ui/runs/runs.h"
#include "ui/views/views.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
	SAMPLES_FOR_SPREAD = 6, /* the fewest that give a median a 95% interval */
	ESTIMATE_WIDTH = 15,
	CHANGE_WIDTH = 10,
	RATIO_WIDTH = 9,
	UNIT_WIDTH = 11,
	ROOM_FOR_CHANGES =
		96 /* with fewer columns and two sides, changes are only below the table */
};

/* A package's heading, one of its figures, or a benchmark that has none yet. */
struct benchmark_row {
	struct item item;
	const struct figure *figure;
	bool is_heading;
};

struct benchmarks_view {
	struct view view;
	struct benchmark_row *rows; /* good for one frame */
	size_t row_count;
	bool has_side[SIDE_COUNT];
	struct rect bar, details;
	struct scroll scroll;
};

static const struct hint hints[] = {{ACTION_OPEN, "run six times, for a spread"},
                                    {ACTION_RUN, "run"},
                                    {ACTION_SOURCE, "source"},
                                    {ACTION_COMMAND, "command"},
                                    {0}};

/* A figure's name may end in -8, for GOMAXPROCS. */
static struct test *test_of(const struct package *package, const char *name)
{
	const char *dash = strrchr(name, '-');
	struct test *test = test_find(package, name, strlen(name));

	return test || !dash ? test : test_find(package, name, dash - name);
}

static bool add_figures(struct benchmarks_view *view, const struct test *top)
{
	const struct figures *figures = &top->package->figures;
	size_t before = view->row_count, length = strlen(top->name);

	for (const struct figure *figure = figures->rows;
	     figures->row_count && figure < figures->rows + figures->row_count; figure++) {
		if (!text_starts_with(figure->benchmark, top->name) ||
		    !strchr("/-", figure->benchmark[length]))
			continue;
		struct test *test = test_of(top->package, figure->benchmark);

		*ARRAY_PUSH(view->rows, view->row_count) = (struct benchmark_row){
			.item = item_of_test(test ? test : (struct test *)top), .figure = figure};
		for (enum side side = 0; side < SIDE_COUNT; side++)
			view->has_side[side] |= figure->sides[side].now.samples > 0;
	}
	return view->row_count > before;
}

static void add_package(struct benchmarks_view *view, const struct package *package)
{
	size_t before = view->row_count;

	for (size_t i = 0; i < package->top.count; i++) {
		struct test *test = package->top.tests[i];

		if (test->kind != KIND_BENCHMARK || test_is_absent(test))
			continue;
		if (view->row_count == before)
			*ARRAY_PUSH(view->rows, view->row_count) = (struct benchmark_row){
				.item = item_of_package(package), .is_heading = true};
		if (!add_figures(view, test))
			ARRAY_PUSH(view->rows, view->row_count)->item = item_of_test(test);
	}
}

static void update(struct view *base)
{
	struct benchmarks_view *view = (struct benchmarks_view *)base;
	const struct model *model = base->app->model;
	struct scroll *scroll = &view->scroll;

	view->row_count = 0;
	view->has_side[SIDE_GO] = view->has_side[SIDE_CS] = false;
	for (size_t i = 0; i < model->package_count; i++)
		if (model->packages[i]->view_data)
			add_package(view, model->packages[i]);
	scroll->count = (long)view->row_count;
	scroll->cursor = MAX(0, MIN(scroll->cursor, scroll->count - 1));
	if (view->row_count)
		base->subject = view->rows[scroll->cursor].item;
}

static void lay_out(struct view *base, struct rect area)
{
	struct benchmarks_view *view = (struct benchmarks_view *)base;

	view->bar = rect_cut_top(&area, 1);
	view->details = rect_cut_bottom(&area, 1 + SIDE_COUNT);
	scroll_fit(&view->scroll, area, view->scroll.count);
}

struct columns {
	struct pen unit, estimates[SIDE_COUNT], changes[SIDE_COUNT], ratio;
};

static struct columns split_columns(const struct benchmarks_view *view, struct pen *pen)
{
	bool both = view->has_side[SIDE_GO] && view->has_side[SIDE_CS];
	int change_width = both && view->bar.width < ROOM_FOR_CHANGES ? 0 : CHANGE_WIDTH;
	struct columns columns = {.ratio = pen_split(pen, both ? RATIO_WIDTH : 0)};

	for (int side = SIDE_CS; side >= SIDE_GO; side--) {
		columns.changes[side] = pen_split(pen, view->has_side[side] ? change_width : 0);
		columns.estimates[side] = pen_split(pen, view->has_side[side] ? ESTIMATE_WIDTH : 0);
	}
	columns.unit = pen_split(pen, UNIT_WIDTH);
	pen->end--;
	return columns;
}

static void draw_estimate(struct pen *pen, const struct estimate *estimate)
{
	pen_text(pen, ROLE_TEXT, estimate->median);
	if (*estimate->spread)
		pen_printf(pen, ROLE_FAINT, " %s%s", theme_has_unicode() ? "±" : "+-",
		           estimate->spread);
}

static enum role role_of_change(const struct figure_side *side)
{
	return side->worse ? ROLE_FAIL : text_equal(side->change, "~") ? ROLE_FAINT : ROLE_PASS;
}

static void draw_row(const struct benchmarks_view *view, struct pen pen, struct benchmark_row row)
{
	if (row.is_heading) {
		pen_fit_tail(&pen, ROLE_STRONG, row.item.node->path);
		return;
	}
	struct standing standing = item_standing(row.item);
	struct columns columns = split_columns(view, &pen);

	pen_printf(&pen, standing.role, "%s ", symbol(standing.symbol));
	pen_fit_tail(&pen, ROLE_TEXT, row.figure ? row.figure->benchmark : row.item.test->name);
	if (!row.figure)
		return;
	pen_fit(&columns.unit, ROLE_FAINT, row.figure->unit);
	for (enum side side = 0; side < SIDE_COUNT; side++) {
		const struct figure_side *figure = &row.figure->sides[side];

		draw_estimate(&columns.estimates[side], &figure->now);
		pen_text(&columns.changes[side], role_of_change(figure), figure->change);
	}
	pen_text(&columns.ratio, *row.figure->ratio == '~' ? ROLE_FAINT : ROLE_TEXT,
	         row.figure->ratio);
}

static void draw_titles(const struct benchmarks_view *view)
{
	struct pen bar = pen_on(view->bar, 0, ROLE_BAR);
	struct columns columns = split_columns(view, &bar);

	pen_text(&bar, ROLE_STRONG, view->row_count ? " Benchmarks" : " No benchmarks");
	for (enum side side = 0; side < SIDE_COUNT; side++) {
		pen_text(&columns.estimates[side], ROLE_STRONG, side_label(side));
		pen_text(&columns.changes[side], ROLE_TEXT, "change");
	}
	pen_text(&columns.ratio, ROLE_STRONG, "C#/Go");
}

static void draw_side(struct pen pen, enum side which, const struct figure_side *side)
{
	pen_printf(&pen, ROLE_STRONG, " %s  ", side_label(which));
	draw_estimate(&pen, &side->now);
	pen_printf(&pen, ROLE_FAINT, " of %d sample%s", side->now.samples,
	           text_plural(side->now.samples));
	if (side->previous.samples == 0)
		return;
	pen_text(&pen, ROLE_FAINT, "; previous run ");
	draw_estimate(&pen, &side->previous);
	pen_printf(&pen, ROLE_FAINT, " of %d: ", side->previous.samples);
	pen_text(&pen, role_of_change(side),
	         text_equal(side->change, "~") ? "no clear change" : side->change);
}

static void draw_details(const struct benchmarks_view *view, struct benchmark_row row)
{
	struct pen bar = pen_on(view->details, 0, ROLE_BAR);
	int line = 1;

	if (package_is_stale(item_package(row.item)))
		pen_right(&bar, ROLE_WARNING, " stale ");
	if (!row.figure)
		return;
	pen_printf(&bar, ROLE_STRONG, " %s %s", row.figure->benchmark, row.figure->unit);
	for (enum side side = 0; side < SIDE_COUNT && line < view->details.height; side++)
		if (row.figure->sides[side].now.samples > 0)
			draw_side(pen_at(view->details, line++), side, &row.figure->sides[side]);
}

static void draw(const struct view *base)
{
	const struct benchmarks_view *view = (const struct benchmarks_view *)base;
	const struct scroll *scroll = &view->scroll;

	draw_titles(view);
	for (long i = scroll->top; i < scroll_end(scroll); i++) {
		struct pen pen = scroll_pen(scroll, i, true);

		pen_printf(&pen, ROLE_ACCENT, "%s ",
		           symbol(i == scroll->cursor ? SYMBOL_CURSOR : SYMBOL_NONE));
		draw_row(view, pen, view->rows[i]);
	}
	if (view->row_count)
		draw_details(view, view->rows[scroll->cursor]);
}

/* A package's heading stands for its benchmarks, and not for its tests. */
static struct items select_benchmarks(struct view *base)
{
	const struct package *package = item_package(base->subject);
	struct items items = {0};

	if (base->subject.test)
		*ARRAY_PUSH(items.items, items.count) = base->subject;
	for (size_t i = 0; package && !base->subject.test && i < package->top.count; i++)
		if (package->top.tests[i]->kind == KIND_BENCHMARK &&
		    !test_is_absent(package->top.tests[i]))
			*ARRAY_PUSH(items.items, items.count) = item_of_test(package->top.tests[i]);
	return items;
}

static bool handle(struct view *base, enum action action)
{
	struct benchmarks_view *view = (struct benchmarks_view *)base;

	if (action == ACTION_BENCHMARKS) {
		app_pop(base->app);
	} else if (action == ACTION_OPEN && view->row_count) {
		struct items items = select_benchmarks(base);

		runs_order_samples(base->app->runs, &items, SAMPLES_FOR_SPREAD);
		free(items.items);
	} else {
		return scroll_handle(&view->scroll, action);
	}
	return true;
}

static void mouse(struct view *base, const struct input *input)
{
	scroll_mouse(&((struct benchmarks_view *)base)->scroll, input);
}

static void close_view(struct view *base)
{
	free(((struct benchmarks_view *)base)->rows);
}

static void go_to(struct benchmarks_view *view, struct item item)
{
	for (size_t i = 0; i < view->row_count; i++) {
		const struct benchmark_row *row = &view->rows[i];

		if (row->item.node == item.node && (row->is_heading || row->item.test == item.test))
			view->scroll.cursor = (long)i;
		if (item_equal(row->item, item))
			break;
	}
}

void benchmarks_view_open(struct app *app)
{
	static const struct view_ops ops = {.update = update,
	                                    .lay_out = lay_out,
	                                    .draw = draw,
	                                    .handle = handle,
	                                    .mouse = mouse,
	                                    .select = select_benchmarks,
	                                    .close = close_view};
	struct benchmarks_view *view = app_push(app, &ops, sizeof(*view));
	struct item chosen = view->view.subject;

	view->view.hints = hints;
	update(&view->view);
	go_to(view, chosen);
}
