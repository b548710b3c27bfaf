#include "events/go_frames.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum {
	MARK_ERROR_END = 0x0E,
	MARK_ERROR_BEGIN = 0x0F,
	MARK_FRAME = 0x16,
	MARK_ESCAPE = 0x1B
};

static const struct frame_kind {
	const char *prefix;
	enum action action; /* ACTION_COUNT when it only says who speaks next */
	bool has_words;     /* after the name */
} frame_kinds[] = {
	{"=== RUN ", ACTION_RUN, false},    {"=== NAME", ACTION_COUNT, false},
	{"--- PASS: ", ACTION_PASS, false}, {"=== PAUSE ", ACTION_PAUSE, false},
	{"=== CONT ", ACTION_CONT, false},  {"--- FAIL: ", ACTION_FAIL, false},
	{"--- SKIP: ", ACTION_SKIP, false}, {"--- BENCH: ", ACTION_COUNT, false},
	{"=== ATTR ", ACTION_ATTR, true},   {"=== ARTIFACTS ", ACTION_COUNT, true},
};

static bool is_mark(char byte)
{
	return byte == MARK_ESCAPE || byte == MARK_FRAME || byte == MARK_ERROR_BEGIN ||
	       byte == MARK_ERROR_END;
}

static void emit_output(struct go_frames *reader, const char *text, size_t length)
{
	struct event event = {.action = ACTION_OUTPUT, .test = reader->speaker.data};

	if (reader->escapes) {
		buffer_truncate(&reader->scratch, 0);
		for (size_t start = 0, i = 0; start < length; start = i) {
			if (text[i] == MARK_ESCAPE && i + 1 < length && is_mark(text[i + 1]))
				start = ++i;
			else if (text[i] == MARK_ERROR_BEGIN || text[i] == MARK_ERROR_END)
				start++;
			for (i++; i < length && !is_mark(text[i]);)
				i++;
			buffer_append(&reader->scratch, text + start, i - start);
		}
		text = reader->scratch.data;
		length = reader->scratch.length;
	}
	event.text = text;
	event.length = length;
	if (length > 0)
		tracker_apply(reader->tracker, &event);
}

/* Ends the first word in place, and returns what follows it. */
static char *cut_word(char *text)
{
	char *rest = text + strcspn(text, " ");

	if (*rest)
		*rest++ = '\0';
	return rest;
}

/* A fuzz seed is named after its file, so a name may have spaces. The longest known one is it. */
static char *cut_name(const struct go_frames *reader, char *text)
{
	for (char *space = text + strlen(text); (space = memrchr(text, ' ', space - text));)
		if (test_find(reader->tracker->package, text, space - text))
			return cut_word(space);
	return cut_word(text);
}

/* Takes the " (0.12s)" off a verdict's name. */
static double cut_elapsed(char *text)
{
	char *last = strrchr(text, ' ');

	if (!last || last[1] != '(')
		return 0;
	*last = '\0';
	return strtod(last + 2, NULL);
}

static void emit_frame(struct go_frames *reader, const struct frame_kind *kind, char *name)
{
	enum action action = kind->action;
	struct event event = {.action = action, .test = name};

	if (kind->has_words) {
		char *rest = cut_name(reader, name);

		event.key = rest;
		event.text = cut_word(rest);
	} else if (*kind->prefix == '-') {
		event.elapsed = cut_elapsed(name);
	}
	buffer_truncate(&reader->speaker, 0);
	buffer_puts(&reader->speaker, name);
	if (action != ACTION_COUNT)
		tracker_apply(reader->tracker, &event);
}

static const struct frame_kind *find_kind(const char *text, size_t length)
{
	static const struct frame_kind summaries[] = {{"PASS\n", ACTION_PASS, false},
	                                              {"FAIL\n", ACTION_FAIL, false}};

	for (size_t i = 0; i < COUNT_OF(frame_kinds) + COUNT_OF(summaries); i++) {
		const struct frame_kind *kind = i < COUNT_OF(frame_kinds)
		                                        ? &frame_kinds[i]
		                                        : &summaries[i - COUNT_OF(frame_kinds)];
		size_t size = strlen(kind->prefix);

		if (length >= size && memcmp(text, kind->prefix, size) == 0)
			return kind;
	}
	return NULL;
}

static bool is_escaped(const char *line, const char *mark)
{
	const char *start = mark;

	while (start > line && start[-1] == MARK_ESCAPE)
		start--;
	return (mark - start) % 2 == 1;
}

/* A frame starts at its mark, which may follow text that a test left unfinished. */
void go_frames_line(struct go_frames *reader, const char *text, size_t length)
{
	const char *end = text + length, *mark = memrchr(text, MARK_FRAME, length);
	const struct frame_kind *kind = mark ? find_kind(mark + 1, end - mark - 1) : NULL;

	if (!kind || end[-1] != '\n' || (reader->escapes && is_escaped(text, mark))) {
		emit_output(reader, text, length);
		return;
	}
	emit_output(reader, text, mark - text);
	const char *name = mark + 1 + strlen(kind->prefix);
	buffer_truncate(&reader->scratch, 0);
	while (name < end && *name == ' ')
		name++;
	buffer_append(&reader->scratch, name, name < end ? end - name - 1 : 0);
	emit_frame(reader, kind, reader->scratch.data);
}

void go_frames_free(struct go_frames *reader)
{
	buffer_free(&reader->speaker);
	buffer_free(&reader->scratch);
}
