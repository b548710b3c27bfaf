/* Finds an event in a line that other text shares, such as a CI timestamp or a test's output. */
#ifndef HEDDLE_EVENTS_EVENT_LINE_H
#define HEDDLE_EVENTS_EVENT_LINE_H

#include <cJSON.h>
#include <stdbool.h>

struct event_line {
	cJSON *event;      /* the caller frees it; NULL when there is none */
	size_t start, end; /* of the event in the line */
	bool damaged;      /* a part of an event stands before it, or in its stead */
	bool has_results;  /* so does a whole results file */
};

/* Takes the first object that has go's "Action" or a test host's "action" and "package". */
struct event_line event_line_parse(const char *text, size_t length);

#endif
