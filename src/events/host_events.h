/* Reads the events of heddle's C# test host, as doc/protocols.md defines them. */
#ifndef HEDDLE_EVENTS_HOST_EVENTS_H
#define HEDDLE_EVENTS_HOST_EVENTS_H

#include "events/tracker.h"

#include <cJSON.h>

/* False when the object is none of the host's events. */
bool host_event(struct tracker *tracker, const cJSON *event);
void host_events_line(struct tracker *tracker, const char *text, size_t length);

#endif
