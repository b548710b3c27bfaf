#include "ui/logs/pager.h"

#include "logs/failure.h"
#include "logs/links.h"
#include "ui/logs/notes.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
	LARGEST_ALIGNED = 1024 * 1024,
	LARGEST_ALIGNED_LIVE = 32 * 1024, /* a growing log is aligned again for every frame */
};

static bool is_live(const struct pager *pager)
{
	return verdict_is_pending(item_verdict(pager->item, SIDE_GO)) ||
	       verdict_is_pending(item_verdict(pager->item, SIDE_CS));
}

/* Keeps a place on its line, now that the rows are counted differently. */
static void find_again(const struct pager *pager, struct place *place)
{
	enum side side = place->offsets[pager->side] == NO_LINE ? !pager->side : pager->side;

	if (place->in_notes)
		return;
	for (size_t row = 0; row < pager->alignment.count; row++) {
		uint64_t offset = pager->alignment.rows[row].offsets[side];

		if ((offset != NO_LINE && offset >= place->offsets[side]) ||
		    row + 1 == pager->alignment.count) {
			*place = pager_aligned_place(pager, row);
			return;
		}
	}
	for (side = 0; side < SIDE_COUNT; side++)
		if (place->offsets[side] == NO_LINE)
			place->offsets[side] = 0;
}

static void align(struct pager *pager)
{
	uint64_t go = pager->logs[SIDE_GO].size, cs = pager->logs[SIDE_CS].size;

	pager->alignment.count = 0;
	if (go && cs && !pager->one_side &&
	    MAX(go, cs) <= (is_live(pager) ? LARGEST_ALIGNED_LIVE : LARGEST_ALIGNED))
		align_documents(pager->logs, &pager->alignment);
	find_again(pager, &pager->cursor);
	find_again(pager, &pager->probe);
}

static bool go_to_difference(struct pager *pager, long row, int direction)
{
	for (; row >= 0 && row < (long)pager->alignment.count; row += direction) {
		const struct aligned_row *rows = pager->alignment.rows;

		if (rows[row].differs && (row == 0 || !rows[row - 1].differs)) {
			pager->cursor = pager_aligned_place(pager, row);
			pager->cursor_y = MAX(pager->area.height / 2, pager->area.height - 5);
			return true;
		}
	}
	return false;
}

static void go_to_failure(struct pager *pager)
{
	struct document *log = &pager->logs[pager->side];
	char *message = failure_message(item_package(pager->item), pager->item.test);
	struct buffer text = {0};
	struct place place = pager->cursor;

	do {
		document_text(log, place.in_notes ? NO_LINE : place.offsets[pager->side], &text);
		if (strstr(buffer_text(&text), message)) {
			pager->cursor = place;
			pager->cursor_y = pager->area.height / 2;
			break;
		}
	} while (pager_step_line(pager, &place, 1));
	buffer_free(&text);
	free(message);
}

/* The end of a live log; else the first difference, the failure or the top. */
static void choose_start(struct pager *pager)
{
	pager->follow = is_live(pager);
	pager->cursor_y = 0;
	pager->cursor = pager_first(pager);
	/* The log of a weave test is its whole trace, which the stepper shows better. */
	if (item_traced_side(pager->item) != SIDE_COUNT || go_to_difference(pager, 0, 1))
		return;
	if (!pager->follow && pager->item.test && item_is_culprit(pager->item) &&
	    pager->logs[pager->side].size <= LARGEST_ALIGNED)
		go_to_failure(pager);
}

/* True when a rerun has replaced what the cursor was in. */
static bool set_documents(struct pager *pager, const struct model *model, const char *cs_missing)
{
	struct buffer notes = {0};
	bool replaced = false;

	notes_write(pager->item, model, cs_missing, &notes);
	document_set_text(&pager->notes, buffer_text(&notes));
	buffer_free(&notes);
	for (enum side side = 0; side < SIDE_COUNT; side++) {
		uint64_t before = pager->logs[side].size;

		document_set_log(&pager->logs[side], model->logs, item_log(pager->item, side));
		replaced |= pager->logs[side].size < before;
	}
	return replaced ||
	       (pager->cursor.in_notes && pager->cursor.offsets[0] >= pager->notes.size);
}

static void choose_side(struct pager *pager)
{
	enum side side = item_side_at_fault(pager->item);

	pager->side = !pager->logs[side].size && pager->logs[!side].size ? !side : side;
}

void pager_show(struct pager *pager, struct item item, const struct model *model,
                const char *cs_missing)
{
	const struct package *package = item_package(item);
	uint64_t changes = 1 + (package ? package->changes : model->changes);
	bool same_item = item_equal(item, pager->item);

	if (same_item && changes == pager->changes)
		return;
	pager->item = item;
	pager->changes = changes;
	pager->untouched |= set_documents(pager, model, cs_missing) || !same_item;
	if (pager->untouched) {
		pager->shift = pager->probe_direction = 0;
		choose_side(pager);
	}
	align(pager);
	if (pager->untouched)
		choose_start(pager);
}

void pager_free(struct pager *pager)
{
	document_free(&pager->notes);
	for (enum side side = 0; side < SIDE_COUNT; side++) {
		document_free(&pager->logs[side]);
		line_free(&pager->lines[side]);
		for (size_t i = 0; i < pager->page_capacity; i++)
			line_free(&pager->page[i].lines[side]);
	}
	free(pager->page);
	pattern_free(pager->search);
	free(pager->alignment.rows);
}

static void move_cursor(struct pager *pager, long rows, bool window_too)
{
	int direction = rows < 0 ? -1 : 1;

	pager->follow &= rows > 0;
	for (; rows && pager_step(pager, &pager->cursor, direction); rows -= direction)
		pager->cursor_y += window_too ? 0 : direction;
}

static void take_side(struct pager *pager, enum side side)
{
	if (pager->logs[side].size || item_verdict(pager->item, side) != VERDICT_NONE)
		pager->side = side;
}

static bool apply(struct pager *pager, enum action action)
{
	long rows = scroll_distance(action, pager->area.height);
	long row = pager->cursor.in_notes ? -1 : (long)pager->cursor.row;
	int stride = MAX(1, pager->area.width / 4);

	switch (action) {
	case ACTION_TOP:
		pager->follow = false;
		pager->cursor = pager_first(pager);
		return true;
	case ACTION_BOTTOM:
		pager->follow = is_live(pager);
		pager->cursor = pager_last(pager);
		return true;
	case ACTION_LEFT:
	case ACTION_RIGHT:
		take_side(pager, action == ACTION_LEFT ? SIDE_GO : SIDE_CS);
		return true;
	case ACTION_NEXT_DIFFERENCE:
	case ACTION_PREVIOUS_DIFFERENCE:
		rows = action == ACTION_NEXT_DIFFERENCE ? 1 : -1;
		pager->follow = false;
		go_to_difference(pager, row + rows, (int)rows);
		return true;
	case ACTION_ONE_SIDE:
		pager->one_side = !pager->one_side;
		align(pager);
		return true;
	case ACTION_WRAP:
		pager->wrap = !pager->wrap;
		return true;
	case ACTION_SCROLL_LEFT:
	case ACTION_SCROLL_RIGHT:
		pager->wrap = false;
		pager->shift =
			MAX(0, pager->shift + (action == ACTION_SCROLL_LEFT ? -stride : stride));
		return true;
	case ACTION_FOLLOW:
		pager->follow = !pager->follow;
		return true;
	default:
		if (rows)
			move_cursor(pager, rows, labs(rows) > 1);
		return rows != 0;
	}
}

bool pager_handle(struct pager *pager, enum action action)
{
	bool handled = apply(pager, action);

	pager->untouched &= !handled;
	return handled;
}

const struct line *pager_cursor_line(struct pager *pager, enum side *side)
{
	pager_load(pager, &pager->cursor);
	*side = pager->cursor.in_notes ? 0 : pager->side;
	return &pager->lines[*side];
}

static bool link_under(struct pager *pager, int x, struct location *location)
{
	enum side side;
	const struct line *line = pager_cursor_line(pager, &side);
	const char *text = buffer_text(&line->text);
	long column = (long)pager_visible_columns(pager, &pager->cursor, line, side).start + x -
	              pager_text_area(pager, &pager->cursor, side).x;

	if (column < 0 || column >= line->columns)
		return false;
	for (struct link link = {0}; link_next(text, &link);)
		if (line->offsets[column] >= link.whole.start &&
		    line->offsets[column] < link.whole.end)
			return link_resolve(item_package(pager->item), text, &link, location);
	return false;
}

bool pager_mouse(struct pager *pager, const struct input *input, struct location *location)
{
	int y = input->y - pager->area.y;

	pager->untouched = false;
	if (input->kind == INPUT_WHEEL) {
		/* From the window's edge, so that the first notch already scrolls. */
		move_cursor(pager,
		            (input->notches < 0 ? 0 : pager->area.height - 1) - pager->cursor_y,
		            false);
		move_cursor(pager, input->notches * ROWS_PER_NOTCH, true);
		return false;
	}
	pager->follow = false;
	move_cursor(pager, y - pager->cursor_y, false);
	for (enum side side = 0; side < SIDE_COUNT; side++)
		if (!pager->cursor.in_notes &&
		    rect_contains(pager->columns[side], input->x, input->y))
			take_side(pager, side);
	return pager->cursor_y == y && link_under(pager, input->x, location);
}

bool pager_link(struct pager *pager, struct location *location, char **name)
{
	enum side side;
	const char *text = buffer_text(&pager_cursor_line(pager, &side)->text);
	struct link link = {0};

	*name = NULL;
	if (!link_next(text, &link))
		return false;
	if (link_resolve(item_package(pager->item), text, &link, location))
		return true;
	*name = xstrndup(text + link.file.start, link.file.end - link.file.start);
	return false;
}
