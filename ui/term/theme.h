/* How things look: a style for each role, and a symbol for each sign in Unicode and in ASCII. */
#ifndef HEDDLE_UI_THEME_H
#define HEDDLE_UI_THEME_H

#include <stdbool.h>
#include <stdint.h>

enum {
	COLOUR_DEFAULT = -1
};

enum {
	STYLE_BOLD = 1 << 0,
	STYLE_DIM = 1 << 1,
	STYLE_UNDERLINE = 1 << 2,
	STYLE_REVERSE = 1 << 3,
	STYLE_ITALIC = 1 << 4,
};

struct style {
	int16_t foreground, background; /* of xterm's 256 colours */
	uint8_t attributes;
};

enum role {
	ROLE_TEXT,
	ROLE_STRONG,
	ROLE_FAINT,
	ROLE_ACCENT,
	ROLE_PASS,
	ROLE_FAIL,
	ROLE_DIFFER,
	ROLE_WARNING,
	ROLE_BAR,
	ROLE_CURSOR,
	ROLE_LINK,
	ROLE_CHANGED,
	ROLE_MATCH,
	ROLE_KEYWORD,
	ROLE_LITERAL,
	ROLE_COMMENT,
	ROLE_COUNT
};

enum symbol {
	SYMBOL_NONE,
	SYMBOL_PASS,
	SYMBOL_FAIL,
	SYMBOL_DIFFER,
	SYMBOL_SKIP,
	SYMBOL_WAIVED,
	SYMBOL_EXCLUDED,
	SYMBOL_TROUBLE,
	SYMBOL_QUEUED,
	SYMBOL_RUNNING,
	SYMBOL_FOLDED,
	SYMBOL_UNFOLDED,
	SYMBOL_MARK,
	SYMBOL_CURSOR,
	SYMBOL_RULE,
	SYMBOL_LANE,
	SYMBOL_ELLIPSIS,
	SYMBOL_ARROW,
	SYMBOL_COUNT
};

/* What the user chose in place of the defaults. */
struct theme_choices {
	struct style styles[ROLE_COUNT];
	bool chosen[ROLE_COUNT];
	bool ascii;
};

/* Call once the terminal is open. NO_COLOR and the locale overrule the choices. */
void theme_start(const struct theme_choices *choices);
struct style theme_style(enum role role);
/* How many colours can be drawn: 0, 8, 16 or 256. */
int theme_colours(void);
bool theme_has_unicode(void);
const char *symbol(enum symbol symbol);
const char *role_name(enum role role);

#endif
