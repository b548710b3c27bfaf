/* The rows of the log pane: stepping from one to the next, and what each holds. */
#include "ui/logs/pager.h"

#include <sys/param.h>

bool pager_shows(const struct pager *pager, enum side side)
{
	if (side == pager->side)
		return true;
	return !pager->one_side &&
	       (pager->logs[side].size || item_verdict(pager->item, side) != VERDICT_NONE);
}

static uint64_t shown_size(const struct pager *pager, enum side side)
{
	return pager_shows(pager, side) ? pager->logs[side].size : 0;
}

static bool has_logs(const struct pager *pager)
{
	return shown_size(pager, SIDE_GO) || shown_size(pager, SIDE_CS);
}

struct place pager_aligned_place(const struct pager *pager, size_t row)
{
	const uint64_t *offsets = pager->alignment.rows[row].offsets;

	return (struct place){.row = row, .offsets = {offsets[SIDE_GO], offsets[SIDE_CS]}};
}

static struct place first_of_logs(const struct pager *pager)
{
	return pager->alignment.count ? pager_aligned_place(pager, 0) : (struct place){0};
}

static struct place last_of_notes(struct pager *pager)
{
	return (struct place){.in_notes = true,
	                      .offsets = {document_previous(&pager->notes, pager->notes.size)}};
}

struct place pager_first(struct pager *pager)
{
	return pager->notes.size ? (struct place){.in_notes = true} : first_of_logs(pager);
}

struct place pager_last(struct pager *pager)
{
	struct place place = {0};

	if (pager->alignment.count)
		place = pager_aligned_place(pager, pager->alignment.count - 1);
	else if (!has_logs(pager))
		place = last_of_notes(pager);
	else
		for (enum side side = 0; side < SIDE_COUNT; side++)
			place.offsets[side] =
				document_previous(&pager->logs[side], shown_size(pager, side));
	place.part = pager_load(pager, &place) - 1;
	return place;
}

static bool step_in_notes(struct pager *pager, struct place *place, int direction)
{
	uint64_t offset = place->offsets[0], next = document_line(&pager->notes, offset).next;

	if (direction < 0 && offset > 0)
		place->offsets[0] = document_previous(&pager->notes, offset);
	else if (direction > 0 && next < pager->notes.size)
		place->offsets[0] = next;
	else if (direction > 0 && has_logs(pager))
		*place = first_of_logs(pager);
	else
		return false;
	return true;
}

static bool step_aligned(const struct pager *pager, struct place *place, int direction)
{
	if (direction < 0 ? place->row == 0 : place->row + 1 >= pager->alignment.count)
		return false;
	*place = pager_aligned_place(pager, place->row + direction);
	return true;
}

/* Logs that are not aligned move together, line for line, until both have ended. */
static bool step_together(struct pager *pager, struct place *place, int direction)
{
	struct place next = *place;
	bool moved = false;

	for (enum side side = 0; side < SIDE_COUNT; side++) {
		struct document *log = &pager->logs[side];
		uint64_t offset = place->offsets[side];

		if (!shown_size(pager, side))
			continue;
		next.offsets[side] = direction < 0 ? document_previous(log, offset)
		                                   : document_line(log, offset).next;
		moved |= direction < 0 ? offset > 0 : next.offsets[side] < log->size;
	}
	if (moved)
		*place = next;
	return moved;
}

bool pager_step_line(struct pager *pager, struct place *place, int direction)
{
	bool moved;

	if (place->in_notes)
		moved = step_in_notes(pager, place, direction);
	else if (pager->alignment.count)
		moved = step_aligned(pager, place, direction);
	else
		moved = step_together(pager, place, direction);
	if (!moved && direction < 0 && !place->in_notes && pager->notes.size) {
		*place = last_of_notes(pager);
		moved = true;
	}
	if (moved)
		place->part = 0;
	return moved;
}

bool pager_step(struct pager *pager, struct place *place, int direction)
{
	if (direction < 0 ? place->part > 0 : place->part + 1 < pager_load(pager, place)) {
		place->part += direction;
		return true;
	}
	if (!pager_step_line(pager, place, direction))
		return false;
	if (direction < 0)
		place->part = pager_load(pager, place) - 1;
	return true;
}

struct rect pager_text_area(const struct pager *pager, const struct place *place, enum side side)
{
	struct rect area = place->in_notes ? pager->area : pager->columns[side];

	rect_cut_left(&area, PAGER_GUTTER);
	return area;
}

static bool wraps(const struct pager *pager, const struct place *place)
{
	return pager->wrap || place->in_notes;
}

int pager_load(struct pager *pager, const struct place *place)
{
	int height = 1;

	for (enum side side = 0; side < SIDE_COUNT; side++) {
		struct line *line = &pager->lines[side];
		bool present = place->in_notes ? side == 0 : pager_shows(pager, side);
		int rows = 0, width = pager_text_area(pager, place, side).width;

		document_render(place->in_notes ? &pager->notes : &pager->logs[side],
		                present ? place->offsets[side] : NO_LINE, line);
		for (int column = 0; wraps(pager, place) && column < line->columns; rows++)
			column = line_wrap(line, column, width);
		height = MAX(height, rows);
	}
	return height;
}

struct range pager_visible_columns(const struct pager *pager, const struct place *place,
                                   const struct line *line, enum side side)
{
	int width = pager_text_area(pager, place, side).width, start = 0;

	if (!wraps(pager, place))
		return (struct range){pager->shift, pager->shift + width};
	for (int part = 0; part < place->part; part++)
		start = line_wrap(line, start, width);
	return (struct range){start, line_wrap(line, start, width)};
}
