/* A line of text that the user edits at the bottom of the screen. */
#ifndef HEDDLE_UI_PROMPT_H
#define HEDDLE_UI_PROMPT_H

#include "base/buffer.h"
#include "ui/term/draw.h"
#include "ui/term/terminal.h"

enum prompt_event {
	PROMPT_NOTHING,
	PROMPT_EDITED,
	PROMPT_ACCEPTED,
	PROMPT_CANCELLED
};

struct prompt {
	const char *label;
	struct buffer text;
	size_t caret;
};

void prompt_start(struct prompt *prompt, const char *label, const char *text);
enum prompt_event prompt_input(struct prompt *prompt, const struct input *input);
void prompt_draw(const struct prompt *prompt, struct pen pen);

#endif
