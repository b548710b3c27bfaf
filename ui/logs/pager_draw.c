#include "base/text.h"
#include "ui/logs/pager.h"
#include "ui/tree/row.h"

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

static void draw_side(const struct pager *pager, const struct place *place, const struct line *line,
                      enum side side, int y, bool has_cursor)
{
	struct pen gutter = pen_at(place->in_notes ? pager->area : pager->columns[side], y);
	struct range columns = pager_visible_columns(pager, place, line, side);

	if (has_cursor)
		pen_text(&gutter, ROLE_CURSOR, symbol(SYMBOL_CURSOR));
	else if (pager_differs_at(pager, place) && place->offsets[side] != NO_LINE &&
	         place->part == 0)
		pen_text(&gutter, ROLE_DIFFER, symbol(SYMBOL_DIFFER));
	line_draw(line, (int)columns.start, (int)columns.end,
	          pen_at(pager_text_area(pager, place, side), y));
}

static void draw_row(const struct pager *pager, const struct place *place,
                     const struct line lines[SIDE_COUNT], int y, bool has_cursor)
{
	if (place->in_notes) {
		draw_side(pager, place, &lines[0], 0, y, has_cursor);
		return;
	}
	for (enum side side = 0; side < SIDE_COUNT; side++)
		draw_side(pager, place, &lines[side], side, y, has_cursor && side == pager->side);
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

void pager_draw(const struct pager *pager, bool focused)
{
	int logs_begin = 0, y = 0;

	draw_heading(pager, pager->bar, focused);
	for (size_t i = 0; i < pager->page_length; i++) {
		const struct page_line *shown = &pager->page[i];

		for (struct place place = shown->place;
		     place.part < shown->parts && y < pager->area.height; place.part++, y++) {
			draw_row(pager, &place, shown->lines, y, focused && y == pager->cursor_y);
			logs_begin += place.in_notes && pager->notes.size;
		}
	}
	draw_surround(pager, logs_begin);
}
