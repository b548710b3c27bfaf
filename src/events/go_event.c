#include "events/go_event.h"

#include "base/json.h"

#include <stdlib.h>
#include <string.h>

/* A tool that decodes the events and encodes them again may write the fields that go omits. */
static const char *unless_empty(const char *text)
{
	return text && *text ? text : NULL;
}

const char *go_event_package(const struct go_event *event)
{
	return event->package ? event->package : "(unnamed package)";
}

struct go_event go_event_from_json(const cJSON *object)
{
	return (struct go_event){
		.action = json_string(object, "Action"),
		.package = unless_empty(json_string(object, "Package")),
		.test = unless_empty(json_string(object, "Test")),
		.output = json_string(object, "Output"),
		.key = json_string(object, "Key"),
		.value = json_string(object, "Value"),
		.import_path = json_string(object, "ImportPath"),
		.failed_build = unless_empty(json_string(object, "FailedBuild")),
		.elapsed = json_number(object, "Elapsed"),
	};
}

struct cursor {
	char *next; /* NULL once the line has left the plain form */
	const char *end;
};

static inline bool skip(struct cursor *cursor, const char *word)
{
	size_t length = strlen(word);

	if (!cursor->next || (size_t)(cursor->end - cursor->next) < length ||
	    memcmp(cursor->next, word, length) != 0)
		return false;
	cursor->next += length;
	return true;
}

static char unescaped(char letter)
{
	switch (letter) {
	case 'n':
		return '\n';
	case 't':
		return '\t';
	case '"':
	case '\\':
		return letter;
	default:
		return '\0';
	}
}

/* Unescapes in place, up to the closing quote. */
static const char *read_string(struct cursor *cursor)
{
	char *start = cursor->next, *from = start + strcspn(start, "\"\\"), *to = from;

	while (*from == '\\' && (*to++ = unescaped(from[1]))) {
		size_t plain = strcspn(from + 2, "\"\\");

		memmove(to, from + 2, plain);
		to += plain;
		from += 2 + plain;
	}
	cursor->next = *from == '"' ? from + 1 : NULL;
	*to = '\0';
	return start;
}

static inline const char *read_field(struct cursor *cursor, const char *opening)
{
	return skip(cursor, opening) ? read_string(cursor) : NULL;
}

static double read_seconds(struct cursor *cursor)
{
	char *start = cursor->next, *end = start + strspn(start, "0123456789.");

	if (end == start + 1 && *start == '0' && *end == '}') {
		cursor->next = end;
		return 0;
	}
	double seconds = strtod(start, &cursor->next);
	if (cursor->next != end || end == start || *start == '.' || end - start > 32)
		cursor->next = NULL;
	return seconds;
}

bool go_event_scan(const char *line, size_t length, struct buffer *scratch, struct go_event *event)
{
	buffer_truncate(scratch, 0);
	buffer_append(scratch, line, length);
	struct cursor cursor = {scratch->data, scratch->data + length};

	*event = (struct go_event){0};
	if (!read_field(&cursor, "{\"Time\":\""))
		return false;
	event->action = read_field(&cursor, ",\"Action\":\"");
	event->package = unless_empty(read_field(&cursor, ",\"Package\":\""));
	event->test = unless_empty(read_field(&cursor, ",\"Test\":\""));
	event->output = read_field(&cursor, ",\"Output\":\"");
	read_field(&cursor, ",\"OutputType\":\"");
	if (skip(&cursor, ",\"Elapsed\":"))
		event->elapsed = read_seconds(&cursor);
	return event->action && (skip(&cursor, "}\n") || skip(&cursor, "}\r\n")) &&
	       cursor.next == cursor.end;
}
