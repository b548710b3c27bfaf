/* The user's terminal: taking it over, reading it, lending it out and always giving it back. */
#ifndef HEDDLE_UI_TERMINAL_H
#define HEDDLE_UI_TERMINAL_H

#include "base/error.h"
#include "base/strlist.h"

#include <uv.h>

enum input_kind {
	INPUT_KEY,
	INPUT_CLICK,
	INPUT_WHEEL,
	INPUT_PASTE
};

struct input {
	enum input_kind kind;
	int key;          /* a character, or one of ui/term/keys.h */
	int x, y;         /* of the mouse */
	int notches;      /* of the wheel; negative is up */
	const char *text; /* of a paste */
};

struct terminal_listener {
	void (*input)(void *context, const struct input *input);
	/* The screen must be drawn: input has been handled, or the size has changed. */
	void (*repaint)(void *context);
	/* A signal or a hang-up asks the program to end. */
	void (*ended)(void *context, int signal);
	void *context;
};

/* Whether there is a terminal to open. The error names what to use instead. */
bool terminal_check(const char *instead, struct error *err);
bool terminal_open(uv_loop_t *loop, bool mouse, const struct terminal_listener *listener,
                   struct error *err);
void terminal_close(void);

/* False while another program has the terminal, and after terminal_close. */
bool terminal_is_ours(void);
void terminal_suspend(void);
/* Runs a program on the terminal while the loop goes on. `done` gets its status, as a shell's. */
bool terminal_lend(const struct strlist *argv, void (*done)(void *context, int status),
                   struct error *err);
/* Puts text on the clipboard with OSC 52. Controls are spelled out, as a paste would obey them. */
void terminal_copy(const char *text, size_t length);

#endif
