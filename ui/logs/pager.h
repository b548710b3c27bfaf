/* The log pane: heddle's notes on a row, then its Go and C# logs, side by side and aligned. */
#ifndef HEDDLE_UI_PAGER_H
#define HEDDLE_UI_PAGER_H

#include "logs/sources.h"
#include "ui/logs/alignment.h"
#include "ui/term/scroll.h"
#include "ui/tree/item.h"

enum {
	PAGER_GUTTER = 2 /* columns for the cursor and the sign of a difference */
};

/* A row of the pane. Only the cursor's is kept; the others are found by stepping from it. */
struct place {
	bool in_notes;
	size_t row;                   /* of the alignment, when there is one */
	uint64_t offsets[SIDE_COUNT]; /* the first is in the notes while in_notes */
	int part;                     /* which row of a wrapped line */
};

/* A line on the screen, which may begin above the window or end below it. */
struct page_line {
	struct place place; /* of its first row on show */
	int parts;
	struct line lines[SIDE_COUNT];
};

struct pager {
	struct item item;
	uint64_t changes; /* the model's, when the documents were set */
	struct document notes, logs[SIDE_COUNT];
	struct alignment alignment; /* empty unless both logs are on show and short enough */

	enum side side; /* the one that has the cursor */
	bool one_side, wrap, follow;
	bool untouched; /* the user has not moved, so the pane may choose what to show */
	int shift;      /* columns scrolled off to the left */
	struct place cursor;
	int cursor_y;

	struct pattern *search;
	struct place probe;  /* how far the search has got */
	int probe_direction; /* 0 when none is under way */

	struct rect bar, area, columns[SIDE_COUNT]; /* a hidden side has no width */
	struct line lines[SIDE_COUNT];              /* of the place last loaded */
	struct page_line *page;
	size_t page_length, page_capacity;
};

enum search_result {
	SEARCH_GOES_ON,
	SEARCH_FOUND,
	SEARCH_MISSED
};

/* pager.c */
void pager_show(struct pager *pager, struct item item, const struct model *model,
                const char *cs_missing);
void pager_free(struct pager *pager);
bool pager_handle(struct pager *pager, enum action action);
/* True when a click was on a link. */
bool pager_mouse(struct pager *pager, const struct input *input, struct location *location);
/* Where the cursor's line points. If that is not here, the caller gets its *name to free. */
bool pager_link(struct pager *pager, struct location *location, char **name);
/* Renders the cursor's line. *side is where in pager->lines that is. */
const struct line *pager_cursor_line(struct pager *pager, enum side *side);

/* pager_search.c */
void pager_start_search(struct pager *pager, int direction, bool from_cursor);
/* Searches a little further, so that keys are answered however long the log. */
enum search_result pager_search_more(struct pager *pager);

/* pager_rows.c */
bool pager_shows(const struct pager *pager, enum side side);
struct place pager_first(struct pager *pager);
struct place pager_last(struct pager *pager);
struct place pager_aligned_place(const struct pager *pager, size_t row);
/* Steps by lines, or by rows of the screen. False at either end, with the place unchanged. */
bool pager_step_line(struct pager *pager, struct place *place, int direction);
bool pager_step(struct pager *pager, struct place *place, int direction);
/* Renders a place into pager->lines, and returns the rows that it takes. */
int pager_load(struct pager *pager, const struct place *place);
/* Where a side's line is drawn, and which of its columns belong on the place's row. */
struct rect pager_text_area(const struct pager *pager, const struct place *place, enum side side);
struct range pager_visible_columns(const struct pager *pager, const struct place *place,
                                   const struct line *line, enum side side);

/* pager_layout.c */
void pager_lay_out(struct pager *pager, struct rect area);
bool pager_differs_at(const struct pager *pager, const struct place *place);

/* pager_draw.c */
void pager_draw(const struct pager *pager, bool focused);

#endif
