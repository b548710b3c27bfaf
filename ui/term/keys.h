/* The key table: every action, with its keys and its help. */
#ifndef HEDDLE_UI_KEYS_H
#define HEDDLE_UI_KEYS_H

#include "base/buffer.h"

#include <stdbool.h>

/* A key is a character or one of these. */
enum {
	CODE_TAB = '\t',
	CODE_ENTER = '\r',
	CODE_ESCAPE = 0x1b,
	CODE_BACKSPACE = 0x7f,
	CODE_UP = 0x110000, /* past Unicode */
	CODE_DOWN,
	CODE_LEFT,
	CODE_RIGHT,
	CODE_HOME,
	CODE_END,
	CODE_PAGE_UP,
	CODE_PAGE_DOWN,
	CODE_DELETE,
	CODE_BACK_TAB,
	CODE_UNKNOWN,
	CODE_F0, /* add the number */
};

#define CONTROL(letter) ((letter)&0x1f)

/* The sections before SECTION_TREE hold in every view; a view's own sections are asked first. */
enum section {
	SECTION_MOVE,
	SECTION_RUN,
	SECTION_FIND,
	SECTION_ACT,
	SECTION_TREE,
	SECTION_LOG,
	SECTION_STEPPER,
	SECTION_OPTIONS,
	SECTION_TERMINAL,
	SECTION_COUNT
};

#define SECTION_BIT(section) (1u << (section))

enum action {
	ACTION_NONE,
#define ACTION(id, name, section, keys, help) ACTION_##id,
#include "ui/term/actions.def"
#undef ACTION
	ACTION_COUNT
};

struct action_info {
	const char *name;
	enum section section;
	const char *default_keys;
	const char *help;
};

extern const struct action_info action_table[ACTION_COUNT];
extern const char *const section_titles[SECTION_COUNT];

enum {
	KEYS_PER_ACTION = 6
};

struct keymap {
	int keys[ACTION_COUNT][KEYS_PER_ACTION]; /* 0 where there is none */
};

void keymap_set_defaults(struct keymap *keymap);
void keymap_unbind(struct keymap *keymap, enum action action);
/* Takes the key from any action that would compete for it. False when the action has no room. */
bool keymap_bind(struct keymap *keymap, enum action action, int key);
enum action keymap_lookup(const struct keymap *keymap, unsigned sections, int key);
/* Appends the names of the action's first `most` keys. */
void keymap_describe(const struct keymap *keymap, enum action action, int most, struct buffer *out);

/* Whether one key cannot serve both actions. */
bool actions_compete(enum action left, enum action right);
/* 0 for a word that names no key. */
int key_parse(const char *word);
int key_from_curses(int code);
int key_from_character(int character);

#endif
