#include "ui/term/prompt.h"

#include "base/text.h"
#include "ui/term/keys.h"

#include <stdlib.h>
#include <string.h>

/* Replaces the text from `from` to `to`, and leaves the caret after the replacement. */
static enum prompt_event replace_text(struct prompt *prompt, size_t from, size_t to,
                                      const char *text)
{
	char *tail = xstrdup(buffer_text(&prompt->text) + to);

	buffer_truncate(&prompt->text, from);
	buffer_puts(&prompt->text, text);
	prompt->caret = prompt->text.length;
	buffer_puts(&prompt->text, tail);
	free(tail);
	return PROMPT_EDITED;
}

void prompt_start(struct prompt *prompt, const char *label, const char *text)
{
	prompt->label = label;
	replace_text(prompt, 0, prompt->text.length, text);
}

/* Where the caret would be after one character in a direction. */
static size_t beside_caret(const struct prompt *prompt, int direction)
{
	size_t at = prompt->caret;

	while (direction < 0 ? at > 0 : at < prompt->text.length) {
		at += direction;
		if ((prompt->text.data[at] & 0xc0) != 0x80)
			break;
	}
	return at;
}

static size_t word_start(const struct prompt *prompt)
{
	size_t at = beside_caret(prompt, -1);

	while (at > 0 && !strchr(" /|", prompt->text.data[at - 1]))
		at--;
	return at;
}

static enum prompt_event move_caret(struct prompt *prompt, size_t to)
{
	prompt->caret = to;
	return PROMPT_NOTHING;
}

static enum prompt_event insert_character(struct prompt *prompt, int key)
{
	struct buffer character = {0};

	if (key < ' ' || key >= CODE_UP)
		return PROMPT_NOTHING;
	utf8_append(&character, key);
	replace_text(prompt, prompt->caret, prompt->caret, character.data);
	buffer_free(&character);
	return PROMPT_EDITED;
}

static enum prompt_event handle_key(struct prompt *prompt, int key)
{
	switch (key) {
	case CODE_ENTER:
		return PROMPT_ACCEPTED;
	case CODE_ESCAPE:
	case CONTROL('C'):
	case CONTROL('G'):
		return PROMPT_CANCELLED;
	case CODE_BACKSPACE:
		return replace_text(prompt, beside_caret(prompt, -1), prompt->caret, "");
	case CODE_DELETE:
		return replace_text(prompt, prompt->caret, beside_caret(prompt, 1), "");
	case CONTROL('W'):
		return replace_text(prompt, word_start(prompt), prompt->caret, "");
	case CONTROL('U'):
		return replace_text(prompt, 0, prompt->caret, "");
	case CONTROL('K'):
		return replace_text(prompt, prompt->caret, prompt->text.length, "");
	case CODE_LEFT:
	case CODE_RIGHT:
		return move_caret(prompt, beside_caret(prompt, key == CODE_LEFT ? -1 : 1));
	case CODE_HOME:
	case CONTROL('A'):
		return move_caret(prompt, 0);
	case CODE_END:
	case CONTROL('E'):
		return move_caret(prompt, prompt->text.length);
	default:
		return insert_character(prompt, key);
	}
}

enum prompt_event prompt_input(struct prompt *prompt, const struct input *input)
{
	if (input->kind == INPUT_KEY)
		return handle_key(prompt, input->key);
	if (input->kind != INPUT_PASTE)
		return PROMPT_NOTHING;
	char *pasted = xstrdup(input->text);
	replace_text(prompt, prompt->caret, prompt->caret, text_trim(pasted));
	free(pasted);
	return PROMPT_EDITED;
}

void prompt_draw(const struct prompt *prompt, struct pen pen)
{
	char *before = xstrndup(buffer_text(&prompt->text), prompt->caret);

	pen_text(&pen, ROLE_ACCENT, prompt->label);
	pen.end--;
	pen_fit_tail(&pen, ROLE_TEXT, before);
	frame_show_cursor(pen.x, pen.y);
	pen.end++;
	pen_text(&pen, ROLE_TEXT, buffer_text(&prompt->text) + prompt->caret);
	free(before);
}
