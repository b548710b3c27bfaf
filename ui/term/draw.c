#include "ui/term/draw.h"

#include "base/text.h"

#include <curses.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

static struct {
	int x, y;
	bool shown;
} cursor;

struct rect rect_cut_top(struct rect *area, int height)
{
	struct rect strip = *area;

	strip.height = MAX(0, MIN(height, area->height));
	area->y += strip.height;
	area->height -= strip.height;
	return strip;
}

struct rect rect_cut_bottom(struct rect *area, int height)
{
	struct rect strip = *area;

	*area = rect_cut_top(&strip, strip.height - height);
	return strip;
}

struct rect rect_cut_left(struct rect *area, int width)
{
	struct rect strip = *area;

	strip.width = MAX(0, MIN(width, area->width));
	area->x += strip.width;
	area->width -= strip.width;
	return strip;
}

bool rect_contains(struct rect area, int x, int y)
{
	return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
}

struct pen pen_at(struct rect area, int row)
{
	bool inside = row >= 0 && row < area.height;

	return (struct pen){
		.x = area.x, .y = area.y + row, .end = area.x + (inside ? area.width : 0)};
}

struct pen pen_on(struct rect area, int row, enum role ground)
{
	struct pen pen = pen_at(area, row);

	pen.ground = ground;
	for (struct pen filler = pen; ground != ROLE_TEXT && filler.x < filler.end;)
		pen_text(&filler, ROLE_TEXT, " ");
	return pen;
}

struct pen pen_split(struct pen *pen, int width)
{
	struct pen right = *pen;

	pen->end = right.x = MAX(pen->x, pen->end - width);
	return right;
}

static int nearest_colour(int colour)
{
	if (colour < theme_colours())
		return colour;
	return colour < 16 ? colour - 8 : COLOUR_DEFAULT;
}

static int pair_of(struct style style)
{
	int foreground = nearest_colour(style.foreground);
	int background = nearest_colour(style.background);

	if (!theme_colours() || (foreground == COLOUR_DEFAULT && background == COLOUR_DEFAULT))
		return 0;
	return MAX(0, alloc_pair(foreground, background));
}

static attr_t attributes_of(struct style style)
{
	static const attr_t by_bit[] = {A_BOLD, A_DIM, A_UNDERLINE, A_REVERSE, A_ITALIC};
	attr_t attributes = 0;

	for (size_t bit = 0; bit < COUNT_OF(by_bit); bit++)
		if (style.attributes & (1u << bit))
			attributes |= by_bit[bit];
	return attributes;
}

static struct style on_ground(struct style style, enum role ground)
{
	struct style result = theme_style(ground);

	result.attributes |= style.attributes & (STYLE_BOLD | STYLE_UNDERLINE);
	return ground == ROLE_TEXT ? style : result;
}

/* Bidirectional controls would reorder the rest of the row in terminals that honour them. */
static int width_of(uint32_t character)
{
	if ((character >= 0x202a && character <= 0x202e) ||
	    (character >= 0x2066 && character <= 0x2069) || character == 0)
		return -1;
	return character < 0x7f || theme_has_unicode() ? wcwidth((wchar_t)character) : -1;
}

void pen_cell(struct pen *pen, const struct cell *cell)
{
	struct style style = on_ground(cell->style, pen->ground);
	wchar_t characters[CELL_CHARACTERS + 1] = {L' '};
	int pair = pair_of(style);
	cchar_t glyph;

	if (cell->width == 0)
		return;
	if (pen->x + cell->width > pen->end) {
		pen->x = MAX(pen->x, pen->end);
		return;
	}
	if (width_of(cell->characters[0]) == cell->width) {
		characters[0] = cell->characters[0];
		for (int i = 1; i < CELL_CHARACTERS && width_of(cell->characters[i]) == 0; i++)
			characters[i] = cell->characters[i];
	} else if (cell->characters[0]) {
		characters[0] = L'?';
	}
	setcchar(&glyph, characters, attributes_of(style), 0, &pair);
	mvadd_wch(pen->y, pen->x, &glyph);
	pen->x += cell->width;
}

/* Reads one character with its combining marks, and returns the bytes used. */
static size_t read_cell(const char *text, size_t length, struct cell *cell)
{
	uint32_t character;
	size_t used = utf8_decode(text, length, &character);
	int width = width_of(character);

	*cell = (struct cell){.characters = {(wchar_t)character}, .width = MAX(width, 1)};
	if (width <= 0)
		cell->characters[0] = character == '\t' || character == '\n' ? L' ' : L'?';
	for (int marks = 1; used < length; marks++) {
		size_t size = utf8_decode(text + used, length - used, &character);

		if (width_of(character) != 0)
			break;
		if (marks < CELL_CHARACTERS)
			cell->characters[marks] = (wchar_t)character;
		used += size;
	}
	return used;
}

static void pen_write(struct pen *pen, enum role role, const char *text, size_t length)
{
	struct cell cell;

	for (size_t at = 0; at < length && pen->x < pen->end;) {
		at += read_cell(text + at, length - at, &cell);
		cell.style = theme_style(role);
		pen_cell(pen, &cell);
	}
}

void pen_text(struct pen *pen, enum role role, const char *text)
{
	pen_write(pen, role, text, strlen(text));
}

void pen_printf(struct pen *pen, enum role role, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	char *text = xvasprintf(format, arguments);
	va_end(arguments);
	pen_fit(pen, role, text);
	free(text);
}

/* The bytes of text that fill at most *columns, which becomes the columns that they do fill. */
static size_t measure(const char *text, size_t length, int *columns)
{
	struct cell cell;
	size_t at = 0;
	int used = 0;

	while (at < length) {
		size_t size = read_cell(text + at, length - at, &cell);

		if (used + cell.width > *columns)
			break;
		used += cell.width;
		at += size;
	}
	*columns = used;
	return at;
}

int text_columns(const char *text)
{
	int columns = INT_MAX / 2;

	measure(text, strlen(text), &columns);
	return columns;
}

void pen_fit(struct pen *pen, enum role role, const char *text)
{
	int room = pen->end - pen->x, columns = room;
	size_t length = strlen(text);

	if (measure(text, length, &columns) == length) {
		pen_write(pen, role, text, length);
		return;
	}
	columns = room - 1;
	pen_write(pen, role, text, measure(text, length, &columns));
	pen_text(pen, role, symbol(SYMBOL_ELLIPSIS));
}

void pen_fit_tail(struct pen *pen, enum role role, const char *text)
{
	int excess = text_columns(text) - (pen->end - pen->x);

	if (excess > 0) {
		const char *end = strchr(text, '\0');
		struct cell cell;

		for (excess++; excess > 0 && text < end; excess -= cell.width)
			text += read_cell(text, end - text, &cell);
		pen_text(pen, role, symbol(SYMBOL_ELLIPSIS));
	}
	pen_text(pen, role, text);
}

void pen_right(struct pen *pen, enum role role, const char *text)
{
	struct pen right = pen_split(pen, text_columns(text));

	pen_fit(&right, role, text);
}

int draw_paragraph(struct rect area, enum role role, const char *text)
{
	int rows = 0;

	for (; *text && area.width > 1; rows++) {
		struct pen pen = pen_at(area, rows);
		size_t length = strcspn(text, "\n");
		int columns = area.width;
		size_t fitting = measure(text, length, &columns);
		const char *space = fitting < length ? memrchr(text, ' ', fitting + 1) : NULL;

		if (space && space > text)
			fitting = space - text;
		pen_write(&pen, role, text, fitting);
		text += fitting;
		text += *text == '\n' || *text == ' ';
	}
	return rows;
}

void draw_rule(struct rect column)
{
	for (int row = 0; row < column.height; row++) {
		struct pen pen = pen_at(column, row);

		pen_text(&pen, ROLE_FAINT, symbol(SYMBOL_RULE));
	}
}

const char *format_seconds(double seconds)
{
	static char text[32];

	if (seconds < 0.9995)
		snprintf(text, sizeof(text), "%.0fms", seconds * 1000);
	else if (seconds < 59.95)
		snprintf(text, sizeof(text), "%.1fs", seconds);
	else
		snprintf(text, sizeof(text), "%ldm%02lds", (long)(seconds + 0.5) / 60,
		         (long)(seconds + 0.5) % 60);
	return text;
}

struct rect frame_area(void)
{
	return (struct rect){.width = COLS, .height = LINES};
}

void frame_begin(void)
{
	erase();
	cursor.shown = false;
}

void frame_show_cursor(int x, int y)
{
	cursor.x = x;
	cursor.y = y;
	cursor.shown = true;
}

void frame_end(void)
{
	leaveok(stdscr, !cursor.shown);
	move(cursor.y, cursor.x);
	refresh();
	curs_set(cursor.shown);
}

void frame_invalidate(void)
{
	clearok(curscr, TRUE);
}
