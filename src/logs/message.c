#include "logs/message.h"

#include "base/text.h"
#include "logs/links.h"

#include <string.h>

#define GINKGO_VERDICT "^\\s*\\[(?:FAILED|PANICKED|TIMEDOUT)\\] (?!in \\[)"
/* testify's labels are padded, and followed by a tab. */
#define TESTIFY_LABEL "^\\s*[A-Z][A-Za-z ]*: *\\t"

enum {
	LONGEST_MESSAGE = 400
};

static size_t indent_of(const char *line)
{
	return strspn(line, " \t");
}

static const char *text_of(const char *line)
{
	return line + indent_of(line);
}

static bool is_ginkgo_verdict(const char *line)
{
	static struct pattern *pattern;

	return pattern_matches(pattern_builtin(&pattern, GINKGO_VERDICT), line, strlen(line));
}

static bool has_testify_label(const char *line)
{
	static struct pattern *pattern;

	return pattern_matches(pattern_builtin(&pattern, TESTIFY_LABEL), line, strlen(line));
}

size_t message_find_verdict(const struct strlist *lines)
{
	const char *schedule = NULL;
	bool weave_found = false;

	for (size_t i = 0; i < lines->count; i++) {
		const char *line = lines->items[i];

		if (is_ginkgo_verdict(line))
			return i;
		if (i > 0 && !weave_found && text_starts_with(text_of(line), "Error Trace:"))
			return i - 1;
		/* weave's outcome is the heading that follows the schedule's steps. */
		if (schedule && indent_of(line) == indent_of(schedule) && *text_of(line))
			return i;
		weave_found |= text_starts_with(text_of(line), "weave: ");
		if (weave_found && text_equal(text_of(line), "schedule:"))
			schedule = line;
	}
	return lines->count;
}

static const char *without_site(const char *line)
{
	struct link link = {0};

	line = text_of(line);
	if (text_starts_with(line, "assertion: "))
		line = text_of(strchr(line, ' '));
	if (link_next(line, &link) && link.whole.start == 0)
		line += link.whole.end + strspn(line + link.whole.end, ": ");
	return line;
}

/* Leaves out the padding that lines up columns. */
static void append_line(struct buffer *message, const char *separator, const char *line)
{
	const char *text = text_of(line);
	size_t length = strlen(text);

	while (length > 0 && strchr(" \t", text[length - 1]))
		length--;
	if (length == 0 || message->length > LONGEST_MESSAGE)
		return;
	if (message->length > 0)
		buffer_puts(message, message->data[message->length - 1] == ':' ? " " : separator);
	if (text_starts_with(text, "actual  :")) {
		buffer_puts(message, "actual");
		length -= strlen("actual  ");
		text += strlen("actual  ");
	}
	buffer_append(message, text, length);
}

/* Its error with the values and the caller's own message, but not the trace or the diff. */
static void join_testify(const struct strlist *lines, size_t start, struct buffer *message)
{
	bool wanted = false;

	for (size_t i = start + 1; i < lines->count; i++) {
		const char *text = text_of(lines->items[i]), *separator = ", ";

		if (indent_of(lines->items[i]) < indent_of(lines->items[start]))
			break;
		if (indent_of(lines->items[i]) == indent_of(lines->items[start]) &&
		    has_testify_label(text)) {
			wanted = text_starts_with(text, "Error:") ||
			         text_starts_with(text, "Messages:");
			text = strchr(text, '\t');
			separator = "; ";
		}
		wanted &= !text_equal(text, "Diff:");
		if (wanted)
			append_line(message, separator, text);
	}
}

static void join_ginkgo(const struct strlist *lines, size_t start, struct buffer *message)
{
	append_line(message, " ", strchr(lines->items[start], ']') + 1);
	for (size_t i = start + 1; i < lines->count; i++) {
		const char *text = text_of(lines->items[i]);

		if (text_starts_with(text, "In [")) {
			/* A panic's value follows its place. */
			if (strstr(lines->items[start], "[PANICKED]") && i + 1 < lines->count)
				append_line(message, ": ", lines->items[i + 1]);
			break;
		}
		append_line(message, " ", text);
	}
}

/* A first line that only introduces those below it is not enough. */
static void join_plain(const struct strlist *lines, size_t start, struct buffer *message)
{
	append_line(message, " ", without_site(lines->items[start]));
	bool goes_on = message->length == 0 || text_ends_with(message->data, ":") ||
	               text_starts_with(message->data, "race: ");

	for (size_t i = start + 1; goes_on && i < lines->count; i++) {
		if (indent_of(lines->items[i]) > indent_of(lines->items[start]))
			append_line(message, " ", lines->items[i]);
		else if (message->length == 0)
			append_line(message, " ", without_site(lines->items[start = i]));
		else
			break;
	}
}

char *message_at(const struct strlist *lines, size_t start)
{
	struct buffer message = {0};

	if (start >= lines->count)
		return NULL;
	size_t body = start + (!*without_site(lines->items[start]) && start + 1 < lines->count);

	if (text_starts_with(text_of(lines->items[body]), "Error Trace:"))
		join_testify(lines, body, &message);
	else if (is_ginkgo_verdict(lines->items[start]))
		join_ginkgo(lines, start, &message);
	if (message.length == 0)
		join_plain(lines, start, &message);
	if (message.length > 0)
		return buffer_take(&message);
	buffer_free(&message);
	return NULL;
}
