/* The files of a package with how much of each was reached, above the marked source of one. */
#include "base/files.h"
#include "base/text.h"
#include "ui/source/reach.h"
#include "ui/views/views.h"

#include <stdlib.h>
#include <sys/param.h>

/* A file, or below it an exported function that nothing reached. */
struct coverage_row {
	const struct profile_file *file;
	const struct exported_function *function;
};

struct coverage_view {
	struct view view;
	const struct coverage *coverage; /* it and the rows are good for one frame */
	struct coverage_row *rows;
	size_t row_count;
	long shown; /* the row whose file is in the listing */
	struct rect bar;
	struct scroll scroll;
	struct listing listing;
};

static const struct hint hints[] = {{ACTION_OPEN, "source"},
                                    {ACTION_NEXT_DIFFERENCE, "next gap"},
                                    {ACTION_PREVIOUS_DIFFERENCE, "previous gap"},
                                    {ACTION_EDIT, "edit here"},
                                    {ACTION_RUN, "run"},
                                    {0}};

static void add_rows(struct coverage_view *view, const struct profile_file *file)
{
	ARRAY_PUSH(view->rows, view->row_count)->file = file;
	for (size_t i = 0; i < view->coverage->function_count; i++) {
		const struct exported_function *function = &view->coverage->functions[i];

		if (!function->reached && text_equal(function->file, file->name))
			*ARRAY_PUSH(view->rows, view->row_count) =
				(struct coverage_row){file, function};
	}
}

static bool is_own(const struct coverage_view *view, const struct profile_file *file)
{
	return coverage_file_is_in(file->name, item_package(view->view.subject)->path);
}

static void list_rows(struct coverage_view *view)
{
	view->coverage = coverage_for(view->view.subject);
	view->row_count = 0;
	for (int own = 1; view->coverage && own >= 0; own--)
		for (size_t i = 0; i < view->coverage->profile.count; i++)
			if (is_own(view, view->coverage->profile.files[i]) == own)
				add_rows(view, view->coverage->profile.files[i]);
	view->scroll.count = (long)view->row_count;
	view->scroll.cursor = MAX(0, MIN(view->scroll.cursor, view->scroll.count - 1));
}

static void update(struct view *base)
{
	struct coverage_view *view = (struct coverage_view *)base;

	list_rows(view);
	struct coverage_row row =
		view->row_count ? view->rows[view->scroll.cursor] : (struct coverage_row){0};
	char *path = row.file ? covered_file_path(base->subject, row.file->name) : NULL;
	bool moved = view->shown != view->scroll.cursor || !text_equal(path, view->listing.path);

	listing_load(&view->listing, path);
	reach_mark(&view->listing, base->subject);
	if (moved)
		listing_go_to(&view->listing, row.function ? row.function->line : 1);
	if (moved && !row.function)
		reach_seek_gap(&view->listing, true);
	view->shown = view->scroll.cursor;
	free(path);
}

static void lay_out(struct view *base, struct rect area)
{
	struct coverage_view *view = (struct coverage_view *)base;

	view->bar = rect_cut_top(&area, 1);
	scroll_fit(&view->scroll, rect_cut_top(&area, MIN((int)view->row_count, area.height / 3)),
	           view->scroll.count);
	listing_lay_out(&view->listing, area, NULL);
}

static void draw_bar(const struct coverage_view *view)
{
	struct pen bar = pen_on(view->bar, 0, ROLE_BAR);
	struct buffer text = {0};

	if (package_is_stale(item_package(view->view.subject)))
		pen_right(&bar, ROLE_WARNING, " stale ");
	if (view->coverage) {
		buffer_putc(&text, ' ');
		coverage_name_tests(view->coverage, &text);
		buffer_puts(&text, ": ");
		coverage_describe(view->coverage, &text);
	}
	pen_fit(&bar, ROLE_STRONG,
	        view->coverage ? text.data : " The last run measured no coverage");
	buffer_free(&text);
}

static void draw_row(const struct coverage_view *view, struct pen pen, struct coverage_row row)
{
	struct share share = profile_file_share(row.file);

	if (row.function) {
		pen_text(&pen, ROLE_FAIL, "          not reached: ");
		pen_fit(&pen, ROLE_TEXT, row.function->name);
		return;
	}
	char *counts = xasprintf("  %zu of %zu ", share.reached, share.total);

	pen_right(&pen, ROLE_FAINT, counts);
	pen_printf(&pen, share.reached == share.total ? ROLE_PASS : ROLE_TEXT, "%5.1f%%  ",
	           share_percent(share));
	pen_fit_tail(&pen, ROLE_STRONG,
	             is_own(view, row.file) ? path_base(row.file->name) : row.file->name);
	free(counts);
}

static void draw(const struct view *base)
{
	const struct coverage_view *view = (const struct coverage_view *)base;
	const struct scroll *scroll = &view->scroll;

	draw_bar(view);
	for (long i = scroll->top; i < scroll_end(scroll); i++) {
		struct pen pen = scroll_pen(scroll, i, true);

		pen_printf(&pen, ROLE_ACCENT, "%s ",
		           symbol(i == scroll->cursor ? SYMBOL_CURSOR : SYMBOL_NONE));
		draw_row(view, pen, view->rows[i]);
	}
	if (view->row_count)
		listing_draw(&view->listing,
		             view->listing.path ? "Go" : "Its source is not known here", false);
}

static bool locate(struct view *base, struct location *location)
{
	const struct listing *listing = &((struct coverage_view *)base)->listing;

	*location = (struct location){xstrdup(listing->path), listing_line(listing)};
	return listing->path != NULL;
}

static bool handle(struct view *base, enum action action)
{
	struct coverage_view *view = (struct coverage_view *)base;
	struct location location;

	if (action == ACTION_COVERAGE) {
		app_pop(base->app);
	} else if (action == ACTION_NEXT_DIFFERENCE || action == ACTION_PREVIOUS_DIFFERENCE) {
		if (!reach_seek_gap(&view->listing, action == ACTION_NEXT_DIFFERENCE))
			app_say(base->app, ROLE_TEXT, NO_MORE_GAPS);
	} else if (action == ACTION_OPEN && locate(base, &location)) {
		source_view_open(base->app, &location);
		free(location.file);
	} else {
		return scroll_handle(&view->scroll, action);
	}
	return true;
}

static void mouse(struct view *base, const struct input *input)
{
	struct coverage_view *view = (struct coverage_view *)base;

	if (!scroll_mouse(&view->scroll, input))
		scroll_mouse(&view->listing.scroll, input);
}

static void close_view(struct view *base)
{
	listing_free(&((struct coverage_view *)base)->listing);
	free(((struct coverage_view *)base)->rows);
}

void coverage_view_open(struct app *app)
{
	static const struct view_ops ops = {.update = update,
	                                    .lay_out = lay_out,
	                                    .draw = draw,
	                                    .handle = handle,
	                                    .mouse = mouse,
	                                    .locate = locate,
	                                    .close = close_view};

	if (!item_package(app->top->subject)) {
		app_say(app, ROLE_WARNING, "Choose a package or a test first.");
	} else if (!coverage_for(app->top->subject)) {
		app_say(app, ROLE_WARNING, "Nothing is measured here yet: run it with --cover.");
	} else {
		struct coverage_view *view = app_push(app, &ops, sizeof(*view));

		view->view.hints = hints;
		view->view.sections = SECTION_BIT(SECTION_LOG);
	}
}
