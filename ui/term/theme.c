#include "ui/term/theme.h"

#include "base/places.h"

#include <curses.h>
#include <langinfo.h>
#include <string.h>

#define PLAIN COLOUR_DEFAULT

/* The shades of `rich` are middling, so that they can be read on light and dark alike. */
static const struct {
	const char *name;
	struct style rich, basic;
	uint8_t monochrome;
} roles[ROLE_COUNT] = {
	[ROLE_TEXT] = {"text", {PLAIN, PLAIN, 0}, {PLAIN, PLAIN, 0}, 0},
	[ROLE_STRONG] = {"strong",
                         {PLAIN, PLAIN, STYLE_BOLD},
                         {PLAIN, PLAIN, STYLE_BOLD},
                         STYLE_BOLD},
	[ROLE_FAINT] = {"faint", {244, PLAIN, 0}, {PLAIN, PLAIN, STYLE_DIM}, STYLE_DIM},
	[ROLE_ACCENT] = {"accent", {32, PLAIN, STYLE_BOLD}, {COLOR_CYAN, PLAIN, 0}, STYLE_BOLD},
	[ROLE_PASS] = {"pass", {COLOR_GREEN, PLAIN, 0}, {COLOR_GREEN, PLAIN, 0}, 0},
	[ROLE_FAIL] = {"fail",
                       {COLOR_RED, PLAIN, STYLE_BOLD},
                       {COLOR_RED, PLAIN, STYLE_BOLD},
                       STYLE_BOLD},
	[ROLE_DIFFER] = {"differ",
                         {COLOR_MAGENTA, PLAIN, STYLE_BOLD},
                         {COLOR_MAGENTA, PLAIN, STYLE_BOLD},
                         STYLE_BOLD},
	[ROLE_WARNING] = {"warning", {172, PLAIN, 0}, {COLOR_YELLOW, PLAIN, 0}, 0},
	[ROLE_BAR] = {"bar", {253, 239, 0}, {PLAIN, PLAIN, STYLE_REVERSE}, STYLE_REVERSE},
	[ROLE_CURSOR] = {"cursor",
                         {231, 25, 0},
                         {COLOR_BLACK, COLOR_CYAN, 0},
                         STYLE_REVERSE | STYLE_BOLD},
	[ROLE_LINK] = {"link",
                       {32, PLAIN, STYLE_UNDERLINE},
                       {PLAIN, PLAIN, STYLE_UNDERLINE},
                       STYLE_UNDERLINE},
	[ROLE_CHANGED] = {"changed",
                          {231, 127, STYLE_BOLD},
                          {COLOR_MAGENTA, PLAIN, STYLE_REVERSE},
                          STYLE_REVERSE},
	[ROLE_MATCH] = {"match",
                        {16, 220, 0},
                        {COLOR_BLACK, COLOR_YELLOW, 0},
                        STYLE_REVERSE | STYLE_UNDERLINE},
	[ROLE_KEYWORD] = {"keyword", {32, PLAIN, 0}, {COLOR_CYAN, PLAIN, 0}, STYLE_BOLD},
	[ROLE_LITERAL] = {"literal", {COLOR_GREEN, PLAIN, 0}, {COLOR_GREEN, PLAIN, 0}, 0},
	[ROLE_COMMENT] = {"comment", {244, PLAIN, 0}, {PLAIN, PLAIN, STYLE_DIM}, STYLE_DIM},
};

static const char *const symbols[SYMBOL_COUNT][2] = {
	[SYMBOL_NONE] = {" ", " "},     [SYMBOL_PASS] = {"✓", "+"},
	[SYMBOL_FAIL] = {"✗", "X"},     [SYMBOL_DIFFER] = {"≠", "#"},
	[SYMBOL_SKIP] = {"○", "o"},     [SYMBOL_WAIVED] = {"≈", "~"},
	[SYMBOL_EXCLUDED] = {"∅", "/"}, [SYMBOL_TROUBLE] = {"!", "!"},
	[SYMBOL_QUEUED] = {"·", "."},   [SYMBOL_RUNNING] = {"●", "@"},
	[SYMBOL_FOLDED] = {"▸", ">"},   [SYMBOL_UNFOLDED] = {"▾", "v"},
	[SYMBOL_MARK] = {"◆", "*"},     [SYMBOL_CURSOR] = {"›", ">"},
	[SYMBOL_RULE] = {"│", "|"},     [SYMBOL_LANE] = {"┊", ":"},
	[SYMBOL_ELLIPSIS] = {"…", "~"}, [SYMBOL_ARROW] = {"→", "->"},
};

static struct {
	struct style styles[ROLE_COUNT];
	int colours;
	bool unicode, ascii_symbols;
} theme;

static int count_colours(void)
{
	if (getenv_or("NO_COLOR", NULL) || !has_colors() || start_color() != OK ||
	    use_default_colors() != OK)
		return 0;
	/* Past 256, a number means red, green and blue, but for the first eight. */
	return COLORS > 256 ? 8 : COLORS;
}

static struct style default_style(enum role role)
{
	if (theme.colours == 0)
		return (struct style){PLAIN, PLAIN, roles[role].monochrome};
	return theme.colours == 256 ? roles[role].rich : roles[role].basic;
}

void theme_start(const struct theme_choices *choices)
{
	theme.colours = count_colours();
	theme.unicode = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
	theme.ascii_symbols = choices->ascii || !theme.unicode;
	for (enum role role = 0; role < ROLE_COUNT; role++)
		theme.styles[role] = choices->chosen[role] && theme.colours ? choices->styles[role]
		                                                            : default_style(role);
}

struct style theme_style(enum role role)
{
	return theme.styles[role];
}

int theme_colours(void)
{
	return theme.colours;
}

bool theme_has_unicode(void)
{
	return theme.unicode;
}

const char *symbol(enum symbol symbol)
{
	return symbols[symbol][theme.ascii_symbols];
}

const char *role_name(enum role role)
{
	return roles[role].name;
}
