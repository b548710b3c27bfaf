#include "ui/logs/line.h"

#include "base/text.h"
#include "logs/escapes.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* Wider than any line that a document gives out, even one of nothing but tabs. */
#define EMULATOR_COLUMNS 70000

static const struct style plain = {COLOUR_DEFAULT, COLOUR_DEFAULT, 0};

/* One emulator of one row serves every line. Its callbacks write straight into the line. */
static struct {
	VTerm *terminal;
	struct line *line;
	struct style pen;
} emulator;

static int cube_level(int intensity)
{
	return intensity < 48 ? 0 : MAX(1, (intensity - 35) / 40);
}

int16_t colour_from_vterm(const VTermColor *colour)
{
	if (colour->type & VTERM_COLOR_DEFAULT_MASK)
		return COLOUR_DEFAULT;
	if (VTERM_COLOR_IS_INDEXED(colour))
		return colour->indexed.idx;
	return (int16_t)(16 + 36 * cube_level(colour->rgb.red) + 6 * cube_level(colour->rgb.green) +
	                 cube_level(colour->rgb.blue));
}

static void widen(struct line *line, int columns)
{
	if (columns > line->capacity) {
		line->capacity = 2 * columns;
		line->cells = xrealloc(line->cells, line->capacity * sizeof(*line->cells));
		line->offsets = xrealloc(line->offsets, line->capacity * sizeof(*line->offsets));
	}
	for (; line->columns < columns; line->columns++)
		line->cells[line->columns] = (struct cell){.style = plain, .width = 1};
}

static int on_glyph(VTermGlyphInfo *glyph, VTermPos position, void *unused)
{
	int width = glyph->width == 2 ? 2 : 1;

	(void)unused;
	widen(emulator.line, position.col + width);
	struct cell *cell = &emulator.line->cells[position.col];
	*cell = (struct cell){.style = emulator.pen, .width = width};
	for (int i = 0; i < CELL_CHARACTERS && glyph->chars[i]; i++)
		cell->characters[i] = (wchar_t)glyph->chars[i];
	if (width == 2)
		cell[1] = (struct cell){.style = emulator.pen};
	return 1;
}

static int on_erase(VTermRect area, int selective, void *unused)
{
	struct line *line = emulator.line;

	(void)selective, (void)unused;
	if (area.end_col >= line->columns)
		line->columns = MIN(line->columns, area.start_col);
	for (int column = area.start_col; column < MIN(area.end_col, line->columns); column++)
		line->cells[column] = (struct cell){.style = plain, .width = 1};
	return 1;
}

static void set_attribute(unsigned attribute, bool on)
{
	emulator.pen.attributes = (emulator.pen.attributes & ~attribute) | (on ? attribute : 0);
}

static int on_pen(VTermAttr attribute, VTermValue *value, void *unused)
{
	(void)unused;
	if (attribute == VTERM_ATTR_FOREGROUND)
		emulator.pen.foreground = colour_from_vterm(&value->color);
	else if (attribute == VTERM_ATTR_BACKGROUND)
		emulator.pen.background = colour_from_vterm(&value->color);
	else if (attribute == VTERM_ATTR_BOLD)
		set_attribute(STYLE_BOLD, value->boolean);
	else if (attribute == VTERM_ATTR_UNDERLINE)
		set_attribute(STYLE_UNDERLINE, value->number);
	else if (attribute == VTERM_ATTR_ITALIC)
		set_attribute(STYLE_ITALIC, value->boolean);
	else if (attribute == VTERM_ATTR_REVERSE)
		set_attribute(STYLE_REVERSE, value->boolean);
	return 1;
}

static void start_emulator(void)
{
	static const VTermStateCallbacks callbacks = {
		.putglyph = on_glyph, .erase = on_erase, .setpenattr = on_pen};
	static const char no_wrapping[] = "\033[?7l";

	emulator.terminal = vterm_new(1, EMULATOR_COLUMNS);
	vterm_set_utf8(emulator.terminal, 1);
	VTermState *state = vterm_obtain_state(emulator.terminal);
	vterm_state_set_callbacks(state, &callbacks, NULL);
	vterm_state_reset(state, 1);
	vterm_input_write(emulator.terminal, no_wrapping, strlen(no_wrapping));
}

/* Overwriting can leave half of a wide character behind; it becomes a blank. */
static void mend_halves(struct line *line)
{
	for (int column = 0; column < line->columns; column++) {
		struct cell *cell = &line->cells[column];
		bool lost_left = cell->width == 0 && (column == 0 || cell[-1].width != 2);
		bool lost_right =
			cell->width == 2 && (column + 1 == line->columns || cell[1].width);

		if (lost_left || lost_right)
			*cell = (struct cell){.style = cell->style, .width = 1};
	}
}

static void spell(struct line *line)
{
	buffer_truncate(&line->text, 0);
	for (int column = 0; column < line->columns; column++) {
		const struct cell *cell = &line->cells[column];

		line->offsets[column] = line->text.length;
		if (cell->width && !cell->characters[0])
			buffer_putc(&line->text, ' ');
		for (int i = 0; i < CELL_CHARACTERS && cell->characters[i]; i++)
			utf8_append(&line->text, cell->characters[i]);
	}
}

void line_emulate(struct line *line, const char *before, size_t before_length, const char *bytes,
                  size_t length)
{
	static const char fresh_line[] = "\r\033[m";
	struct escape_filter colours = {.policy = KEEP_COLOURS}, content = {.policy = KEEP_LINE};
	const char *escape = before_length ? memchr(before, '\033', before_length) : NULL;

	emulator.line = line;
	line->columns = 0;
	if (!emulator.terminal)
		start_emulator();
	vterm_input_write(emulator.terminal, fresh_line, strlen(fresh_line));
	if (escape)
		escapes_feed(&colours, escape, before + before_length - escape, emulator.terminal);
	escapes_feed(&content, bytes, length, emulator.terminal);
	mend_halves(line);
	spell(line);
}

void line_free(struct line *line)
{
	free(line->cells);
	free(line->offsets);
	buffer_free(&line->text);
	*line = (struct line){0};
}

void line_mark(struct line *line, struct range range, enum role role)
{
	for (int column = 0; column < line->columns && line->offsets[column] < range.end; column++)
		if (line->offsets[column] >= range.start)
			line->cells[column].style = theme_style(role);
}

void line_mark_matches(struct line *line, struct pattern *pattern, enum role role)
{
	struct range match = {0};

	while (pattern && pattern_next(pattern, line->text.data, line->text.length, &match))
		line_mark(line, match, role);
}

static bool is_blank(const struct cell *cell)
{
	return cell->width && cell->characters[0] <= L' ';
}

int line_wrap(const struct line *line, int start, int width)
{
	int end = start + MAX(width, 2);

	if (end >= line->columns)
		return line->columns;
	for (int column = end; column > start + width / 2; column--)
		if (is_blank(&line->cells[column - 1]))
			return column;
	return line->cells[end].width ? end : end - 1;
}

void line_draw(const struct line *line, int start, int end, struct pen pen)
{
	if (start < line->columns && line->cells[start].width == 0)
		pen.x++;
	for (int column = start; column < MIN(end, line->columns) && pen.x < pen.end; column++)
		pen_cell(&pen, &line->cells[column]);
}
