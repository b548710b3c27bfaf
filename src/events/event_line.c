#include "events/event_line.h"

#include "base/json.h"
#include "base/text.h"

#include <string.h>

/* Trying every brace of a long line of other JSON would take quadratic time. */
#define MOST_TRIES 8

static bool holds(const char *text, size_t length, const char *part)
{
	return memmem(text, length, part, strlen(part)) != NULL;
}

/* Other programs' JSON has an "Action" too. A later go may add actions, but for a package. */
static bool is_event(const cJSON *object)
{
	static const char *const actions[] = {"start", "run",  "pause", "cont",   "pass",
	                                      "bench", "fail", "skip",  "output", "attr"};
	const char *action = json_string(object, "Action");

	if (!action)
		return json_string(object, "action") && json_string(object, "package");
	for (size_t i = 0; i < COUNT_OF(actions); i++)
		if (text_equal(action, actions[i]))
			return true;
	return json_string(object, "Package") || json_string(object, "ImportPath");
}

static bool is_results(const cJSON *object)
{
	return (json_member(object, "format") && json_member(object, "packages")) ||
	       (json_member(object, "schemaVersion") && json_member(object, "events"));
}

/* A key in an event's own text has a backslash before its closing quote, so it is not seen here. */
static bool has_part_of_event(const char *text, size_t length)
{
	static const char *const actions[] = {"run", "pass", "fail", "skip", "start", "output"};
	const char *action = memmem(text, length, "ction\":\"", 8);

	if (holds(text, length, "{\"Time\":\"") || holds(text, length, "{\"ImportPath\":\"") ||
	    holds(text, length, "\"Action\":\"") || holds(text, length, "{\"package\":\""))
		return true;
	for (size_t i = 0; action && i < COUNT_OF(actions); i++) {
		size_t left = length - (action + 8 - text);

		if (left >= strlen(actions[i]) &&
		    !memcmp(action + 8, actions[i], strlen(actions[i])))
			return true;
	}
	return false;
}

struct event_line event_line_parse(const char *text, size_t length)
{
	const char *limit = text + length, *start = text;
	bool broken = false, results = false;

	for (int tries = 0; (start = memchr(start, '{', limit - start)); tries++) {
		const char *end = start + 1;

		if (end == limit || (*end != '"' && *end != ' ')) {
			tries--;
		} else if (tries == MOST_TRIES) {
			broken = true;
			break;
		} else {
			cJSON *object = json_parse_prefix(start, limit - start, &end);

			if (is_event(object))
				return (struct event_line){
					object, start - text, end - text,
					broken && has_part_of_event(text, start - text), results};
			if (!object)
				end = start + 1;
			broken |= !object;
			results |= is_results(object);
			cJSON_Delete(object);
		}
		start = end;
	}
	/* The last clause is for an event that has lost its beginning. */
	return (struct event_line){
		.damaged = (broken && has_part_of_event(text, length)) ||
	                   (!memchr(text, '{', length) && holds(text, length, "\",\"Action\":\"")),
		.has_results = results};
}
