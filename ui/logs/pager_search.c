/* Searching the log pane, a bounded number of lines at a time. */
#include "ui/logs/pager.h"

enum {
	LINES_PER_SEARCH_STEP = 20000
};

void pager_start_search(struct pager *pager, int direction, bool from_cursor)
{
	pager->follow = pager->untouched = false;
	pager->probe = from_cursor ? pager->cursor : pager_first(pager);
	pager->probe_direction = direction;
	if (from_cursor && !pager_step_line(pager, &pager->probe, direction))
		pager->probe_direction = 0;
}

static bool probe_matches(struct pager *pager, enum side side, struct buffer *text)
{
	const struct place *probe = &pager->probe;

	if (!probe->in_notes && !pager_shows(pager, side))
		return false;
	document_text(probe->in_notes ? &pager->notes : &pager->logs[side],
	              probe->offsets[probe->in_notes ? 0 : side], text);
	return text->length && pattern_matches(pager->search, text->data, text->length);
}

/* Puts the cursor on the row of the line where the match is, and scrolls sideways to it. */
static void reveal_match(struct pager *pager)
{
	enum side side;
	const struct line *line = pager_cursor_line(pager, &side);
	int width = pager_text_area(pager, &pager->cursor, side).width, column = 0;
	struct range match = {0};

	pattern_next(pager->search, line->text.data, line->text.length, &match);
	while (column < line->columns && line->offsets[column] < match.start)
		column++;
	pager->shift = pager->wrap || column < width * 3 / 4 ? 0 : column - width / 2;
	while (pager->wrap && column < line->columns &&
	       (int)pager_visible_columns(pager, &pager->cursor, line, side).end <= column)
		pager->cursor.part++;
	pager->cursor_y = pager->area.height / 2;
}

enum search_result pager_search_more(struct pager *pager)
{
	struct buffer text = {0};
	bool found = false;

	for (int lines = 0; pager->probe_direction && lines < LINES_PER_SEARCH_STEP; lines++) {
		bool on_own_side = probe_matches(pager, pager->side, &text);

		found = on_own_side || probe_matches(pager, !pager->side, &text);
		if (found) {
			pager->side = on_own_side ? pager->side : !pager->side;
			pager->cursor = pager->probe;
			reveal_match(pager);
		}
		if (found || !pager_step_line(pager, &pager->probe, pager->probe_direction))
			pager->probe_direction = 0;
	}
	buffer_free(&text);
	if (found)
		return SEARCH_FOUND;
	return pager->probe_direction ? SEARCH_GOES_ON : SEARCH_MISSED;
}
