#include "ui/chrome.h"

#include "base/text.h"
#include "ui/feed.h"
#include "ui/runs/runs.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
	SMALLEST_WIDTH = 40,
	SMALLEST_HEIGHT = 10
};

static void draw_count(struct pen *pen, size_t count, enum symbol sign, enum role role,
                       const char *word)
{
	if (count)
		pen_printf(pen, role, "  %s %zu%s%s", symbol(sign), count, *word ? " " : "", word);
}

static void draw_counts(struct pen *pen, const struct tally *tally)
{
	uint32_t skipped =
		MAX(tally->verdicts[SIDE_GO][VERDICT_SKIP], tally->verdicts[SIDE_CS][VERDICT_SKIP]);
	int counts = 1 + !!tally->passing + !!tally->failing_alike + !!tally->differing +
	             !!tally->waived + !!skipped;
	bool roomy = pen->end - pen->x >= counts * (10 + snprintf(NULL, 0, "%u", tally->tests));

	pen_printf(pen, ROLE_TEXT, "  %u test%s", tally->tests, text_plural(tally->tests));
	draw_count(pen, tally->passing, SYMBOL_PASS, ROLE_PASS, roomy ? "pass" : "");
	draw_count(pen, tally->failing_alike, SYMBOL_FAIL, ROLE_FAIL, roomy ? "fail" : "");
	draw_count(pen, tally->differing, SYMBOL_DIFFER, ROLE_DIFFER, roomy ? "differ" : "");
	draw_count(pen, tally->waived, SYMBOL_WAIVED, ROLE_WARNING, roomy ? "waived" : "");
	draw_count(pen, skipped, SYMBOL_SKIP, ROLE_FAINT, roomy ? "skip" : "");
}

static void draw_title(const struct app *app, struct rect row)
{
	struct pen pen = pen_at(row, 0);
	struct buffer modes = {0};
	char *operands = strlist_join(&app->options->settings->patterns, " ");

	if (app->model->problems.count)
		buffer_puts(&modes, " incomplete ");
	runs_describe_modes(app->runs, &modes);
	pen_right(&pen, ROLE_WARNING, buffer_text(&modes));
	pen_text(&pen, ROLE_ACCENT, " heddle");
	draw_counts(&pen, &app->model->tally);
	if (pen.end - pen.x > text_columns(operands) + 3) {
		pen.end--;
		pen_right(&pen, ROLE_FAINT, operands);
	}
	buffer_free(&modes);
	free(operands);
}

static void draw_status(const struct app *app, struct rect row)
{
	struct pen pen = pen_at(row, 0);
	struct buffer progress = {0};
	struct item subject = app->top->subject;

	pen.x++;
	if (app->held_count)
		buffer_puts(&progress, "asking go where the package is");
	else if (app->top->activity)
		buffer_puts(&progress, app->top->activity);
	else if (app->feed)
		feed_describe(app->feed, &progress);
	else
		runs_describe_progress(app->runs, &progress);
	if (progress.length) {
		pen_printf(&pen, ROLE_ACCENT, "%s ", symbol(SYMBOL_RUNNING));
		pen_fit(&pen, ROLE_TEXT, progress.data);
	} else if (subject.node) {
		buffer_printf(&progress, "%s %s", subject.node->path,
		              subject.test ? subject.test->name : "");
		if (app->top->seed && strlen(app->top->seed) < (size_t)row.width / 2)
			buffer_printf(&progress, "  %s", app->top->seed);
		pen_fit_tail(&pen, ROLE_FAINT, progress.data);
	}
	buffer_free(&progress);
}

static int hint_width(const struct app *app, const struct hint *hint)
{
	const char *key = app_key(app, hint->action);

	return *key ? text_columns(key) + text_columns(hint->label) + 3 : 0;
}

static void draw_hint_list(const struct app *app, struct pen pen, const struct hint *hint)
{
	for (; hint && hint->action && pen.x + hint_width(app, hint) <= pen.end; hint++) {
		if (!hint_width(app, hint))
			continue;
		pen_printf(&pen, ROLE_STRONG, " %s", app_key(app, hint->action));
		pen_printf(&pen, ROLE_TEXT, " %s ", hint->label);
	}
}

static void draw_hints(const struct app *app, struct rect row)
{
	struct pen pen = pen_on(row, 0, ROLE_BAR);
	const struct hint always[] = {
		{ACTION_HELP, "help"},
		{ACTION_BACK, app->top->below || app->top->sections & SECTION_BIT(SECTION_LOG)
	                              ? "back"
	                              : "quit"},
		{0}};

	if (app->dialog) {
		pen_printf(&pen, ROLE_TEXT, " %s", app->dialog->help);
		return;
	}
	if (!app->top->exclusive)
		draw_hint_list(
			app,
			pen_split(&pen, hint_width(app, &always[0]) + hint_width(app, &always[1])),
			always);
	draw_hint_list(app, pen, app->top->hints);
}

/* A message covers the view's last rows, so that nothing moves when it comes and goes. */
static void draw_message(const struct app *app, struct rect area)
{
	struct rect text = {area.x + 1, 0, area.width - 2, 0};
	struct rect strip = rect_cut_bottom(&area, draw_paragraph(text, ROLE_TEXT, app->message));

	for (int row = 0; row < strip.height; row++)
		for (struct pen pen = pen_at(strip, row); pen.x < pen.end;)
			pen_text(&pen, ROLE_TEXT, " ");
	text.y = strip.y;
	text.height = strip.height;
	draw_paragraph(text, app->message_role, app->message);
}

void chrome_lay_out(struct app *app)
{
	struct rect screen = frame_area();
	/* Keys act on the layout, so there is one even where it cannot be shown. */
	struct rect area = {.width = MAX(screen.width, SMALLEST_WIDTH),
	                    .height = MAX(screen.height, SMALLEST_HEIGHT)};

	app->behind = false;
	outline_update(&app->outline);
	if (app->top->ops->update)
		app->top->ops->update(app->top);
	rect_cut_top(&area, 1);
	rect_cut_bottom(&area, 2);
	app->top->ops->lay_out(app->top, area);
}

static void draw_frame(const struct app *app, struct rect area)
{
	draw_title(app, rect_cut_top(&area, 1));
	struct rect hints = rect_cut_bottom(&area, 1), with_status = area;
	struct rect status = rect_cut_bottom(&area, 1);
	app->top->ops->draw(app->top);
	if (app->dialog)
		prompt_draw(&app->prompt, pen_at(status, 0));
	else
		draw_status(app, status);
	if (app->message)
		draw_message(app, app->dialog || app->feed || runs_are_busy(app->runs)
		                          ? area
		                          : with_status);
	draw_hints(app, hints);
}

void chrome_draw(const struct app *app)
{
	struct rect screen = frame_area();

	frame_begin();
	if (screen.width < SMALLEST_WIDTH || screen.height < SMALLEST_HEIGHT)
		draw_paragraph(screen, ROLE_TEXT, "The window is too small for heddle.");
	else
		draw_frame(app, screen);
	frame_end();
}
