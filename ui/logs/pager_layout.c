/* Chooses the lines on show, and reads and marks them, so that drawing has only to paint. */
#include "logs/links.h"
#include "ui/logs/pager.h"

#include <sys/param.h>

enum {
	SILENT_SIDE_WIDTH = 20
};

/* A side that printed nothing gives its room to the other. */
static void divide(struct pager *pager, struct rect area)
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

static void mark_changed(void *context, enum side side, struct range range)
{
	struct pager *pager = context;

	line_mark(&pager->lines[side], range, ROLE_CHANGED);
}

bool pager_differs_at(const struct pager *pager, const struct place *place)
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
	if (pager_differs_at(pager, place) && *texts[0] && *texts[1])
		diff_words(texts, mark_changed, pager);
	for (enum side side = 0; side < SIDE_COUNT; side++)
		line_mark_matches(&pager->lines[side], pager->search, ROLE_MATCH);
	return height;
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

/* The lines change hands, and the pager gets those of an earlier frame to render the next in. */
static int add_to_page(struct pager *pager, const struct place *place)
{
	if (pager->page_length == pager->page_capacity)
		(void)ARRAY_PUSH(pager->page, pager->page_capacity);
	struct page_line *shown = &pager->page[pager->page_length++];

	shown->place = *place;
	shown->parts = load_marked(pager, place);
	for (enum side side = 0; side < SIDE_COUNT; side++) {
		struct line spare = shown->lines[side];

		shown->lines[side] = pager->lines[side];
		pager->lines[side] = spare;
	}
	return shown->parts - place->part;
}

void pager_lay_out(struct pager *pager, struct rect area)
{
	pager->bar = rect_cut_top(&area, 1);
	divide(pager, area);
	if (pager->follow) {
		pager->cursor = pager_last(pager);
		pager->cursor_y = area.height;
	}
	pager->cursor.part = MIN(pager->cursor.part, pager_load(pager, &pager->cursor) - 1);
	struct place place = find_top(pager);
	int rows = 0;

	pager->page_length = 0;
	do
		rows += add_to_page(pager, &place);
	while (rows < area.height && pager_step_line(pager, &place, 1));
}
