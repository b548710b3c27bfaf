#include "logs/escapes.h"

#include "base/text.h"

#include <string.h>
#include <sys/param.h>

enum {
	IN_TEXT,
	IN_CHARACTER,
	IN_ESCAPE,
	IN_SEQUENCE,
	IN_STRING,
};

enum {
	ESCAPE = 0x1b,
	MOST_PARAMETERS = 15, /* libvterm's array has 16 */
	MOST_DIGITS = 4,
	FEED_SIZE = 4096, /* libvterm copies its input to the stack */
};

static bool keeps_text(const struct escape_filter *filter)
{
	return filter->policy != KEEP_COLOURS;
}

static void hold(struct escape_filter *filter, int state, unsigned char byte)
{
	if (filter->state != state && state != IN_SEQUENCE)
		filter->held_length = 0;
	filter->state = state;
	if (filter->held_length < LONGEST_SEQUENCE)
		filter->held[filter->held_length++] = (char)byte;
}

static void end_character(struct escape_filter *filter, struct buffer *out)
{
	uint32_t character;

	utf8_decode(filter->held, filter->held_length, &character);
	/* Below U+00A0 are the C1 controls, which would begin sequences of their own. */
	if (keeps_text(filter))
		utf8_append(out, character < 0xa0 ? REPLACEMENT_CHARACTER : character);
	filter->state = IN_TEXT;
}

static bool keeps_control(const struct escape_filter *filter, unsigned char byte)
{
	static const char *const kept[] = {[KEEP_TEXT] = "\t\n",
	                                   [KEEP_COLOURS] = "",
	                                   [KEEP_LINE] = "\t\r\b",
	                                   [KEEP_SCREEN] = "\t\r\b\n"};

	return byte && strchr(kept[filter->policy], byte);
}

static void read_text(struct escape_filter *filter, unsigned char byte, struct buffer *out)
{
	filter->state = IN_TEXT;
	if (byte == ESCAPE) {
		hold(filter, IN_ESCAPE, byte);
	} else if (byte >= 0x80) {
		hold(filter, IN_CHARACTER, byte);
		if (byte < 0xc2 || byte > 0xf4)
			end_character(filter, out);
	} else if (byte >= ' ' && byte < 0x7f ? keeps_text(filter) : keeps_control(filter, byte)) {
		buffer_putc(out, (char)byte);
	} else if (keeps_text(filter) && !strchr("\a\r\b\n", byte ? byte : 1)) {
		buffer_printf(out, "^%c", byte ^ 0x40);
	}
}

static void read_character(struct escape_filter *filter, unsigned char byte, struct buffer *out)
{
	unsigned char lead = filter->held[0];
	size_t size = 2 + (lead >= 0xe0) + (lead >= 0xf0);

	if ((byte & 0xc0) != 0x80) {
		end_character(filter, out);
		read_text(filter, byte, out);
		return;
	}
	hold(filter, IN_CHARACTER, byte);
	if (filter->held_length == size)
		end_character(filter, out);
}

static bool is_bounded(const char *parameters, size_t length)
{
	int count = 1, digits = 0;

	for (size_t i = 0; i < length; i++) {
		bool separator = parameters[i] == ';' || parameters[i] == ':';

		if (!separator && (parameters[i] < '0' || parameters[i] > '9'))
			return false;
		count += separator;
		digits = separator ? 0 : digits + 1;
		if (count > MOST_PARAMETERS || digits > MOST_DIGITS)
			return false;
	}
	return true;
}

static bool keeps_sequence(const struct escape_filter *filter, unsigned char final)
{
	static const char *const finals[] = {[KEEP_TEXT] = "",
	                                     [KEEP_COLOURS] = "m",
	                                     [KEEP_LINE] = "mCDGK",
	                                     [KEEP_SCREEN] = "mABCDEFGHJKLMPSTXdf@n"};
	const char *parameters = filter->held + 2;
	size_t length = filter->held_length - 2;

	if (filter->held_length == LONGEST_SEQUENCE)
		return false;
	/* Application cursor keys, without which a program would get the wrong arrows. */
	if (length == 2 && memcmp(parameters, "?1", 2) == 0)
		return filter->policy == KEEP_SCREEN && (final == 'h' || final == 'l');
	return strchr(finals[filter->policy], final) && is_bounded(parameters, length);
}

static void read_sequence(struct escape_filter *filter, unsigned char byte, struct buffer *out)
{
	if (byte < ' ' || byte > '~') {
		read_text(filter, byte, out);
	} else if (byte < '@') {
		hold(filter, IN_SEQUENCE, byte);
	} else {
		if (keeps_sequence(filter, byte)) {
			buffer_append(out, filter->held, filter->held_length);
			buffer_putc(out, (char)byte);
		}
		filter->state = IN_TEXT;
	}
}

static void read_escape(struct escape_filter *filter, unsigned char byte, struct buffer *out)
{
	bool first = filter->held_length == 1;

	if (byte < ' ' || byte > '~')
		read_text(filter, byte, out);
	else if (first && byte == '[')
		hold(filter, IN_SEQUENCE, byte);
	else if (first && strchr("]PX^_", byte))
		filter->state = IN_STRING;
	else if (byte < '0')
		hold(filter, IN_ESCAPE, byte);
	else
		filter->state = IN_TEXT;
}

static void read_byte(struct escape_filter *filter, unsigned char byte, struct buffer *out)
{
	switch (filter->state) {
	case IN_CHARACTER:
		read_character(filter, byte, out);
		break;
	case IN_ESCAPE:
		read_escape(filter, byte, out);
		break;
	case IN_SEQUENCE:
		read_sequence(filter, byte, out);
		break;
	case IN_STRING:
		/* Any control ends a title or link, so one left open swallows a line at most. */
		if (byte < ' ')
			read_text(filter, byte, out);
		break;
	default:
		read_text(filter, byte, out);
	}
}

void escapes_filter(struct escape_filter *filter, const char *bytes, size_t length,
                    struct buffer *out)
{
	for (size_t at = 0; at < length;) {
		size_t end = at;

		while (filter->state == IN_TEXT && end < length && bytes[end] >= ' ' &&
		       bytes[end] <= '~')
			end++;
		if (keeps_text(filter))
			buffer_append(out, bytes + at, end - at);
		if (end < length)
			read_byte(filter, bytes[end], out);
		at = end + 1;
	}
}

void escapes_strip(const char *bytes, size_t length, struct buffer *out)
{
	struct escape_filter filter = {.policy = KEEP_TEXT};

	escapes_filter(&filter, bytes, length, out);
}

void escapes_feed(struct escape_filter *filter, const char *bytes, size_t length, VTerm *emulator)
{
	struct buffer safe = {0};

	for (size_t at = 0; at < length; at += FEED_SIZE) {
		buffer_truncate(&safe, 0);
		escapes_filter(filter, bytes + at, MIN(length - at, (size_t)FEED_SIZE), &safe);
		if (safe.length)
			vterm_input_write(emulator, safe.data, safe.length);
	}
	buffer_free(&safe);
}

/* libvterm 0.1 scrolls the cursor off the top when it shrinks, and then writes outside its rows. */
void emulator_resize(VTerm *emulator, int rows, int columns)
{
	static const char home[] = "\033[H";
	VTermPos cursor;

	vterm_set_size(emulator, rows, columns);
	vterm_state_get_cursorpos(vterm_obtain_state(emulator), &cursor);
	if (cursor.row < 0)
		vterm_input_write(emulator, home, strlen(home));
}
