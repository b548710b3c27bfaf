/* Saves the screen as SVG. */
#include "commands.h"

#include <stdlib.h>
#include <string.h>

enum {
	CELL_WIDTH = 9,
	CELL_HEIGHT = 19,
	BASELINE = 14,
	MARGIN = 12,
	QUIET_MS = 300
};

static const struct {
	unsigned foreground, background, colours[9];
} palette = {
	0xd8dce3,
	0x16191f,
	{0x16191f, 0xf2707a, 0x8fce7b, 0xe5c07b, 0x6cb2f5, 0xd68cf0, 0x5cc8d4, 0xd8dce3, 0x7f8898}};

struct look {
	unsigned foreground, background, bold, underline;
};

/* A cube of six levels from 16, and a ramp of greys from 232. */
static unsigned xterm_colour(unsigned index)
{
	static const unsigned levels[] = {0, 0x5f, 0x87, 0xaf, 0xd7, 0xff};
	unsigned cube = index - 16;

	if (index >= 232)
		return (8 + 10 * (index - 232)) * 0x010101;
	return levels[cube / 36] << 16 | levels[cube / 6 % 6] << 8 | levels[cube % 6];
}

static unsigned rgb(VTermColor colour, unsigned fallback)
{
	if (colour.type & VTERM_COLOR_DEFAULT_MASK)
		return fallback;
	if (VTERM_COLOR_IS_INDEXED(&colour) && colour.indexed.idx < 16)
		return palette.colours[colour.indexed.idx > 8 ? colour.indexed.idx - 8
		                                              : colour.indexed.idx];
	if (VTERM_COLOR_IS_INDEXED(&colour))
		return xterm_colour(colour.indexed.idx);
	return colour.rgb.red << 16 | colour.rgb.green << 8 | colour.rgb.blue;
}

static struct look read_cell(const struct screen *screen, VTermPos at, VTermScreenCell *cell)
{
	vterm_screen_get_cell(screen->cells, at, cell);
	unsigned foreground = rgb(cell->fg, palette.foreground);
	unsigned background = rgb(cell->bg, palette.background);
	return (struct look){
		.foreground = cell->attrs.reverse ? background : foreground,
		.background = cell->attrs.reverse ? foreground : background,
		.bold = cell->attrs.bold,
		.underline = cell->attrs.underline,
	};
}

static void put_rectangle(FILE *out, int x, int y, int width, int height, unsigned colour)
{
	fprintf(out, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"#%06x\"/>\n", x, y,
	        width, height, colour);
}

/* Lines are drawn, not typeset, so that they join whatever the reader's font. */
static bool put_box_character(FILE *out, uint32_t character, int x, int y, unsigned colour)
{
	if (character == 0x2502)
		put_rectangle(out, x + CELL_WIDTH / 2, y, 1, CELL_HEIGHT, colour);
	return character == 0x2502;
}

static bool is_word_character(uint32_t character)
{
	return character > ' ' && character < 0x7f;
}

/* Words are placed one by one, since fonts differ in their advance. */
static int put_word(const struct screen *screen, FILE *out, VTermPos at, int end, struct look look)
{
	VTermScreenCell cell;
	int x = at.col * CELL_WIDTH, y = at.row * CELL_HEIGHT, length = 1;

	read_cell(screen, at, &cell);
	uint32_t first = cell.chars[0];
	if (first <= ' ' || first == UINT32_MAX ||
	    put_box_character(out, first, x, y, look.foreground))
		return 1;
	for (; is_word_character(first) && at.col + length < end; length++) {
		read_cell(screen, (VTermPos){at.row, at.col + length}, &cell);
		if (!is_word_character(cell.chars[0]))
			break;
	}
	fprintf(out, "<text x=\"%d\" y=\"%d\" fill=\"#%06x\"%s", x, y + BASELINE, look.foreground,
	        look.bold ? " font-weight=\"bold\"" : "");
	fprintf(out, length > 1 ? " textLength=\"%d\">" : ">", length * CELL_WIDTH);
	for (int i = 0; i < length; i++) {
		read_cell(screen, (VTermPos){at.row, at.col + i}, &cell);
		if (cell.chars[0] == '<' || cell.chars[0] == '>' || cell.chars[0] == '&')
			fprintf(out, "&#%u;", cell.chars[0]);
		else
			screen_put_cell(out, &cell);
	}
	fputs("</text>\n", out);
	return length;
}

/* Writes the cells from `at` on that look alike, and returns how many they are. */
static int put_run(const struct screen *screen, FILE *out, VTermPos at)
{
	VTermScreenCell cell;
	struct look look = read_cell(screen, at, &cell);
	int end = at.col + 1;
	for (; end < screen->columns; end++) {
		struct look next = read_cell(screen, (VTermPos){at.row, end}, &cell);
		if (cell.chars[0] != UINT32_MAX && memcmp(&look, &next, sizeof look) != 0)
			break;
	}
	int x = at.col * CELL_WIDTH, y = at.row * CELL_HEIGHT, count = end - at.col;
	if (look.background != palette.background)
		put_rectangle(out, x, y, count * CELL_WIDTH, CELL_HEIGHT, look.background);
	if (look.underline)
		put_rectangle(out, x, y + BASELINE + 4, count * CELL_WIDTH, 1, look.foreground);
	while (at.col < end)
		at.col += put_word(screen, out, at, end, look);
	return count;
}

bool save_picture(struct screen *screen, char *path)
{
	int width = screen->columns * CELL_WIDTH + 2 * MARGIN,
	    height = screen->rows * CELL_HEIGHT + 2 * MARGIN;
	FILE *out = fopen(path, "w");
	if (!out)
		return false;
	for (double deadline = now_seconds() + 1;
	     now_seconds() < deadline && screen_pump(screen, QUIET_MS);)
		continue;
	fprintf(out,
	        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" width=\"%d\" "
	        "height=\"%d\" "
	        "font-family=\"DejaVu Sans Mono,Menlo,Consolas,monospace\" font-size=\"15\">\n"
	        "<rect width=\"100%%\" height=\"100%%\" rx=\"8\" fill=\"#%06x\"/>\n"
	        "<g transform=\"translate(%d %d)\" shape-rendering=\"crispEdges\">\n",
	        width, height, width, height, palette.background, MARGIN, MARGIN);
	for (VTermPos at = {0}; at.row < screen->rows; at.row++)
		for (at.col = 0; at.col < screen->columns;)
			at.col += put_run(screen, out, at);
	fputs("</g>\n</svg>\n", out);
	return fclose(out) == 0;
}
