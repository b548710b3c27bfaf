#include "ui/term/keys.h"

#include "base/strlist.h"
#include "base/text.h"

#include <ctype.h>
#include <curses.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
	FUNCTION_KEYS = 12
};

const struct action_info action_table[ACTION_COUNT] = {
#define ACTION(id, name, section, keys, help) [ACTION_##id] = {name, SECTION_##section, keys, help},
#include "ui/term/actions.def"
#undef ACTION
};

const char *const section_titles[SECTION_COUNT] = {
	"Move", "Run", "Find", "Act", "Tree", "Log", "Stepper", "Options", "Terminal pane",
};

/* The first name of a key is the one shown. Hash and Comma are spelled out for the config file. */
static const struct {
	const char *name;
	int key;
	int curses_code;
} named_keys[] = {
	{"Up", CODE_UP, KEY_UP},
	{"Down", CODE_DOWN, KEY_DOWN},
	{"Left", CODE_LEFT, KEY_LEFT},
	{"Right", CODE_RIGHT, KEY_RIGHT},
	{"Home", CODE_HOME, KEY_HOME},
	{"End", CODE_END, KEY_END},
	{"PageUp", CODE_PAGE_UP, KEY_PPAGE},
	{"PgUp", CODE_PAGE_UP, 0},
	{"PageDown", CODE_PAGE_DOWN, KEY_NPAGE},
	{"PgDn", CODE_PAGE_DOWN, 0},
	{"Delete", CODE_DELETE, KEY_DC},
	{"Backspace", CODE_BACKSPACE, KEY_BACKSPACE},
	{"Shift-Tab", CODE_BACK_TAB, KEY_BTAB},
	{"Enter", CODE_ENTER, KEY_ENTER},
	{"Return", CODE_ENTER, 0},
	{"Tab", CODE_TAB, 0},
	{"Esc", CODE_ESCAPE, 0},
	{"Escape", CODE_ESCAPE, 0},
	{"Space", ' ', 0},
	{"Hash", '#', 0},
	{"Comma", ',', 0},
};

int key_from_curses(int code)
{
	for (size_t i = 0; i < COUNT_OF(named_keys); i++)
		if (named_keys[i].curses_code == code)
			return named_keys[i].key;
	if (code > KEY_F0 && code <= KEY_F(FUNCTION_KEYS))
		return CODE_F0 + code - KEY_F0;
	return CODE_UNKNOWN;
}

int key_from_character(int character)
{
	if (character == '\n')
		return CODE_ENTER;
	if (character == '\b')
		return CODE_BACKSPACE;
	return character ? character : CODE_UNKNOWN;
}

static int parse_control_key(const char *word)
{
	static const char *const prefixes[] = {"Ctrl-", "Ctrl+", "C-", "^"};

	for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
		size_t length = strlen(prefixes[i]);

		if (strncasecmp(word, prefixes[i], length) != 0 || strlen(word) != length + 1)
			continue;
		int letter = toupper((unsigned char)word[length]);
		if (letter >= 'A' && letter <= '_')
			return key_from_character(CONTROL(letter));
	}
	return 0;
}

int key_parse(const char *word)
{
	size_t length = strlen(word);
	uint32_t character = 0;
	char *end = NULL;

	if (length && utf8_decode(word, length, &character) == length &&
	    character != REPLACEMENT_CHARACTER)
		return (int)character;
	for (size_t i = 0; i < COUNT_OF(named_keys); i++)
		if (strcasecmp(word, named_keys[i].name) == 0)
			return named_keys[i].key;
	long number = toupper((unsigned char)word[0]) == 'F' ? strtol(word + 1, &end, 10) : 0;
	if (number >= 1 && number <= FUNCTION_KEYS && *end == '\0')
		return CODE_F0 + (int)number;
	return parse_control_key(word);
}

static void describe_key(int key, struct buffer *out)
{
	for (size_t i = 0; i < COUNT_OF(named_keys); i++) {
		if (named_keys[i].key == key) {
			buffer_puts(out, named_keys[i].name);
			return;
		}
	}
	if (key > CODE_F0)
		buffer_printf(out, "F%d", key - CODE_F0);
	else if (key < ' ')
		buffer_printf(out, "Ctrl-%c", key + '@');
	else
		utf8_append(out, key);
}

void keymap_describe(const struct keymap *keymap, enum action action, int most, struct buffer *out)
{
	for (int i = 0, shown = 0; i < KEYS_PER_ACTION && shown < most; i++) {
		if (!keymap->keys[action][i])
			continue;
		if (shown++)
			buffer_putc(out, ' ');
		describe_key(keymap->keys[action][i], out);
	}
}

void keymap_set_defaults(struct keymap *keymap)
{
	*keymap = (struct keymap){0};
	for (enum action action = 1; action < ACTION_COUNT; action++) {
		struct strlist words = {0};

		strlist_split(&words, action_table[action].default_keys, " ");
		for (size_t i = 0; i < words.count; i++)
			keymap->keys[action][i] = key_parse(words.items[i]);
		strlist_free(&words);
	}
}

void keymap_unbind(struct keymap *keymap, enum action action)
{
	memset(keymap->keys[action], 0, sizeof(keymap->keys[action]));
}

/* The stepper and the terminal pane have keyboards of their own, over the general one. */
static enum section keyboard_of(enum action action)
{
	enum section section = action_table[action].section;

	return section > SECTION_LOG ? section : SECTION_MOVE;
}

bool actions_compete(enum action left, enum action right)
{
	return keyboard_of(left) == keyboard_of(right);
}

bool keymap_bind(struct keymap *keymap, enum action action, int key)
{
	for (enum action other = 1; other < ACTION_COUNT; other++)
		for (int i = 0; i < KEYS_PER_ACTION; i++)
			if (keymap->keys[other][i] == key && actions_compete(action, other))
				keymap->keys[other][i] = 0;
	for (int i = 0; i < KEYS_PER_ACTION; i++) {
		if (!keymap->keys[action][i]) {
			keymap->keys[action][i] = key;
			return true;
		}
	}
	return false;
}

enum action keymap_lookup(const struct keymap *keymap, unsigned sections, int key)
{
	sections |= SECTION_BIT(SECTION_TREE) - 1;
	for (enum action action = ACTION_COUNT - 1; action > ACTION_NONE; action--)
		for (int i = 0; i < KEYS_PER_ACTION; i++)
			if (keymap->keys[action][i] == key &&
			    sections & SECTION_BIT(action_table[action].section))
				return action;
	return ACTION_NONE;
}
