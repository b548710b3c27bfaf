#include "ui/source/listing.h"

#include "base/files.h"
#include "base/text.h"
#include "ui/logs/line.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>

#define KEYWORDS                                                                                   \
	"break|case|catch|chan|class|const|continue|default|defer|else|finally|for|foreach|func|"  \
	"go|"                                                                                      \
	"goto|if|import|interface|internal|map|namespace|new|package|partial|private|public|"      \
	"range|"                                                                                   \
	"ref|return|select|static|struct|switch|throw|try|type|unsafe|using|var|void|while"
#define SYNTAX                                                                                     \
	"(//.*)|(\"(?:[^\"\\\\]|\\\\.)*\"|'(?:[^'\\\\]|\\\\.)+'|`[^`]*`)|\\b(?:" KEYWORDS ")\\b"

enum {
	LONGEST_LINE = 4096,
	NARROW_PANE = 90, /* indents are halved in one */
	CENTRE = -1       /* as scroll.top: not yet chosen */
};

static void split_rows(struct listing *listing)
{
	const char *text = buffer_text(&listing->text), *end = text + listing->text.length;
	int line = 1;

	for (const char *start = text, *newline; start < end; start = newline + 1, line++) {
		newline = memchr(start, '\n', end - start);
		newline = newline ? newline : end;
		*ARRAY_PUSH(listing->rows, listing->row_count) =
			(struct listing_row){start - text, newline - start, line, 0};
	}
}

void listing_load(struct listing *listing, const char *path)
{
	struct stat status = {0};

	if (path)
		stat(path, &status);
	if (text_equal(path, listing->path) && status.st_mtim.tv_sec == listing->modified.tv_sec &&
	    status.st_mtim.tv_nsec == listing->modified.tv_nsec)
		return;
	replace_string(&listing->path, path);
	listing->modified = status.st_mtim;
	listing->row_count = 0;
	buffer_truncate(&listing->text, 0);
	if (S_ISREG(status.st_mode) && file_read(path, &listing->text, NULL))
		split_rows(listing);
}

void listing_free(struct listing *listing)
{
	buffer_free(&listing->text);
	free(listing->rows);
	free(listing->path);
}

void listing_go_to(struct listing *listing, int line)
{
	size_t row = 0;

	while (row + 1 < listing->row_count && listing->rows[row].line < line)
		row++;
	listing->scroll.cursor = (long)row;
	listing->scroll.top = CENTRE;
}

int listing_line(const struct listing *listing)
{
	size_t row = listing->scroll.cursor;

	return row < listing->row_count ? listing->rows[row].line : 1;
}

static void render(const struct listing *listing, const struct listing_row *row, struct line *line)
{
	static struct pattern *syntax;
	const char *text = listing->text.data + row->offset;
	struct buffer narrowed = {0};
	size_t tabs = strspn(text, "\t"), blanks = tabs + strspn(text + tabs, " ");
	size_t indent = (blanks + 3 * tabs) / (listing->scroll.area.width < NARROW_PANE ? 2 : 1);

	buffer_printf(&narrowed, "%*s", (int)MIN(indent, LONGEST_LINE), "");
	buffer_append(&narrowed, text + blanks, MIN(row->length - blanks, LONGEST_LINE));
	line_emulate(line, NULL, 0, narrowed.data, narrowed.length);
	buffer_free(&narrowed);
	pattern_builtin(&syntax, SYNTAX);
	for (struct range token = {0};
	     pattern_next(syntax, line->text.data, line->text.length, &token);) {
		enum role role = pattern_group(syntax, 2).end ? ROLE_LITERAL : ROLE_KEYWORD;

		line_mark(line, token, pattern_group(syntax, 1).end ? ROLE_COMMENT : role);
	}
}

static void draw_reach(struct pen *pen, unsigned reach)
{
	static const char signs[] = " +-~";
	static const enum role roles[] = {ROLE_TEXT, ROLE_PASS, ROLE_FAIL, ROLE_WARNING};

	pen_printf(pen, roles[reach], "%c ", signs[reach]);
}

static void draw_rows(const struct listing *listing, struct rect area, bool focused)
{
	const struct scroll *scroll = &listing->scroll;
	int digits = snprintf(NULL, 0, "%d", listing->rows[listing->row_count - 1].line);
	struct line line = {0};

	for (long y = MAX(0, -scroll->top); y < area.height && scroll->top + y < scroll->count;
	     y++) {
		const struct listing_row *row = &listing->rows[scroll->top + y];
		bool current = scroll->top + y == scroll->cursor,
		     marked = row->line == listing->marked_line;
		struct pen pen = pen_on(area, (int)y,
		                        !current  ? ROLE_TEXT
		                        : focused ? ROLE_CURSOR
		                                  : ROLE_BAR);

		pen_text(&pen, ROLE_ACCENT, symbol(current ? SYMBOL_CURSOR : SYMBOL_NONE));
		pen_printf(&pen, marked ? ROLE_FAIL : ROLE_FAINT, "%*d ", digits, row->line);
		if (listing->shows_reach)
			draw_reach(&pen, row->reach);
		render(listing, row, &line);
		if (row->reach == LINE_MISSED)
			line_mark(&line, (struct range){0, line.text.length}, ROLE_FAIL);
		bool cut = line.columns - listing->shift > pen.end - pen.x;
		if (cut)
			pen_right(&pen, ROLE_FAINT, symbol(SYMBOL_ELLIPSIS));
		line_draw(&line, listing->shift, line.columns, pen);
	}
	line_free(&line);
}

void listing_lay_out(struct listing *listing, struct rect area, const struct listing *beside)
{
	listing->bar = rect_cut_top(&area, 1);
	if (listing->scroll.top == CENTRE)
		listing->scroll.top = listing->scroll.cursor - area.height / 2;
	scroll_fit(&listing->scroll, area, (long)listing->row_count);
	if (beside)
		listing->scroll.top =
			listing->scroll.cursor - (beside->scroll.cursor - beside->scroll.top);
}

void listing_draw(const struct listing *listing, const char *title, bool focused)
{
	struct pen bar = pen_on(listing->bar, 0, focused ? ROLE_CURSOR : ROLE_BAR);

	pen_printf(&bar, ROLE_STRONG, " %s ", title);
	if (listing->path)
		pen_printf(&bar, ROLE_TEXT, "%s:%d", path_base(listing->path),
		           listing_line(listing));
	if (listing->row_count)
		draw_rows(listing, listing->scroll.area, focused);
}
