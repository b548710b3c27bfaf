/* One event of `go test -json`. */
#ifndef HEDDLE_EVENTS_GO_EVENT_H
#define HEDDLE_EVENTS_GO_EVENT_H

#include "base/buffer.h"

#include <cJSON.h>
#include <stdbool.h>

/* A field that the event lacks is NULL. */
struct go_event {
	const char *action, *package, *test, *output;
	const char *key, *value;
	const char *import_path, *failed_build;
	double elapsed;
};

/* Never NULL: test2json names no package unless it is told one. */
const char *go_event_package(const struct go_event *event);
/* The fields point into the object. */
struct go_event go_event_from_json(const cJSON *object);
/*
 * Reads a line in the one plain form that nearly all of go's have, several times faster than cJSON.
 * False for any other line, which may still be an event. The fields point into scratch.
 */
bool go_event_scan(const char *line, size_t length, struct buffer *scratch, struct go_event *event);

#endif
