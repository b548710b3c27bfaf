#include "base/text.h"
#include "logs/links.h"
#include "ui/logs/pager.h"
#include "ui/tree/row.h"

#include <sys/param.h>

enum {
	SILENT_SIDE_WIDTH = 20
};

/* A side that printed nothing gives its room to the other. */
static void lay_out(struct pager *pager, struct rect area)
{
	bool go_silent = !pager->logs[SIDE_GO].size, cs_silent = !pager->logs[SIDE_CS].size;
	int narrow = MIN(SILENT_SIDE_WIDTH, area.width / 2), go_width = area.width / 2;

	pager->area = area;
	if (!pager_shows(pager, SIDE_GO) || !pager_shows(pager, SIDE_CS))
		go_width = pager_shows(pager, SIDE_GO) ? area.width : 0;
	else if (go_silent != cs_silent)
		go_width = go_silent ? narrow : area.width - narrow;
	pager->columns[SIDE_GO] = rect_cut_left(&area, go_width);
	rect_cut_left(&area, go_width > 0);
	pager->columns[SIDE_CS] = area;
}

static void describe_position(const struct pager *pager, struct buffer *out)
{
	const struct document *log = &pager->logs[pager->side];
	size_t differing = pager->alignment.differing;

	if (pager->alignment.count && differing)
		buffer_printf(out, "%zu line%s differ%s  ", differing, text_plural(differing),
		              differing == 1 ? "s" : "");
	else if (pager->alignment.count)
		buffer_puts(out, "logs agree  ");
	else if (!pager->one_side && pager->logs[SIDE_GO].size && pager->logs[SIDE_CS].size)
		buffer_puts(out, "not aligned  ");
	if (pager->follow && log->size)
		buffer_puts(out, "following ");
	else if (log->size > (uint64_t)pager->area.width * pager->area.height &&
	         !pager->cursor.in_notes && pager->cursor.offsets[pager->side] <= log->size)
		buffer_printf(out, "%.0f%% ",
		              100.0 * (double)pager->cursor.offsets[pager->side] /
		                      (double)log->size);
}

static void draw_heading(const struct pager *pager, struct rect bar, bool focused)
{
	struct pen pen = pen_on(bar, 0, focused ? ROLE_CURSOR : ROLE_BAR);
	struct buffer position = {0};

	for (enum side side = 0; item_package(pager->item) && side < SIDE_COUNT; side++) {
		if (!pager->columns[side].width)
			continue;
		pen.x = pager->columns[side].x + 1;
		pen_printf(&pen, ROLE_STRONG, "%s ", side_label(side));
		row_draw_result(&pen, pager->item, side);
	}
	if (pager->item.node && !item_package(pager->item))
		pen_printf(&pen, ROLE_STRONG, " %s", pager->item.node->path);
	describe_position(pager, &position);
	pen.x++;
	pen_right(&pen, ROLE_TEXT, buffer_text(&position));
	buffer_free(&position);
}

static void mark_changed(void *context, enum side side, struct range range)
{
	struct pager *pager = context;

	line_mark(&pager->lines[side], range, ROLE_CHANGED);
}

static bool row_differs(const struct pager *pager, const struct place *place)
{
	return !place->in_notes && pager->alignment.count &&
	       pager->alignment.rows[place->row].differs;
}

static int load_marked(struct pager *pager, const struct place *place)
{
	int height = pager_load(pager, place);
	const char *const texts[] = {buffer_text(&pager->lines[0].text),
	                             buffer_text(&pager->lines[1].text)};

	for (enum side side = 0; side < SIDE_COUNT; side++)
		for (struct link link = {0}; link_next(texts[side], &link);)
			line_mark(&pager->lines[side], link.whole, ROLE_LINK);
	if (row_differs(pager, place) && *texts[0] && *texts[1])
		diff_words(texts, mark_changed, pager);
	for (enum side side = 0; side < SIDE_COUNT; side++)
		line_mark_matches(&pager->lines[side], pager->search, ROLE_MATCH);
	return height;
}

static void draw_side(const struct pager *pager, const struct place *place, enum side side, int y,
                      bool has_cursor)
{
	struct pen gutter = pen_at(place->in_notes ? pager->area : pager->columns[side], y);
	struct range columns = pager_visible_columns(pager, place, side);

	if (has_cursor)
		pen_text(&gutter, ROLE_CURSOR, symbol(SYMBOL_CURSOR));
	else if (row_differs(pager, place) && place->offsets[side] != NO_LINE && place->part == 0)
		pen_text(&gutter, ROLE_DIFFER, symbol(SYMBOL_DIFFER));
	line_draw(&pager->lines[side], (int)columns.start, (int)columns.end,
	          pen_at(pager_text_area(pager, place, side), y));
}

static void draw_row(const struct pager *pager, const struct place *place, int y, bool has_cursor)
{
	if (place->in_notes) {
		draw_side(pager, place, 0, y, has_cursor);
		return;
	}
	for (enum side side = 0; side < SIDE_COUNT; side++)
		draw_side(pager, place, side, y, has_cursor && side == pager->side);
}

/* Draws what stands beside and below the logs, which begin at row y. */
static void draw_surround(const struct pager *pager, int y)
{
	struct rect go = pager->columns[SIDE_GO];

	if (!item_package(pager->item) ||
	    (pager->notes.size && !pager->logs[0].size && !pager->logs[1].size))
		return;
	if (go.width && pager->columns[SIDE_CS].width)
		draw_rule((struct rect){go.x + go.width, go.y + y, 1, go.height - y});
	for (enum side side = 0; side < SIDE_COUNT; side++) {
		struct pen pen = pen_at(pager->columns[side], y);

		pen.x += PAGER_GUTTER;
		if (!pager->logs[side].size)
			pen_text(&pen, ROLE_FAINT,
			         item_verdict(pager->item, side) ? "no output" : "not run yet");
	}
}

/* Steps back from the cursor to the top row. No row stays blank while there is more above. */
static struct place find_top(struct pager *pager)
{
	struct place place = pager->cursor;
	int height = pager->area.height, below = 0, above = 0;

	pager->cursor_y = MAX(0, MIN(pager->cursor_y, height - 1));
	while (pager->cursor_y + below < height - 1 && pager_step(pager, &place, 1))
		below++;
	place = pager->cursor;
	while (above + below < height - 1 && pager_step(pager, &place, -1))
		above++;
	pager->cursor_y = above;
	return place;
}

void pager_draw(struct pager *pager, struct rect area, bool focused)
{
	struct rect bar = rect_cut_top(&area, 1);
	int logs_begin = 0, height = 0;

	lay_out(pager, area);
	if (pager->follow) {
		pager->cursor = pager_last(pager);
		pager->cursor_y = area.height;
	}
	pager->cursor.part = MIN(pager->cursor.part, pager_load(pager, &pager->cursor) - 1);
	draw_heading(pager, bar, focused);
	struct place place = find_top(pager);
	for (int y = 0; y < area.height; y++) {
		if (y == 0 || place.part == 0)
			height = load_marked(pager, &place);
		draw_row(pager, &place, y, focused && y == pager->cursor_y);
		logs_begin += place.in_notes && pager->notes.size;
		if (++place.part == height && !pager_step_line(pager, &place, 1))
			break;
	}
	draw_surround(pager, logs_begin);
}
