/* Reads what go2cs's test host prints under --json. See doc/go2cs.md. */
#ifndef HEDDLE_EVENTS_GO2CS_EVENTS_H
#define HEDDLE_EVENTS_GO2CS_EVENTS_H

#include "events/tracker.h"

#include <cJSON.h>

bool is_go2cs_event(const cJSON *event);
/* False for an action that is unknown, and so may be a failure. */
bool go2cs_event(struct tracker *tracker, const cJSON *event);
/* Reads a line of the host's output. True when an event in it followed a test's own text. */
bool go2cs_events_line(struct tracker *tracker, const char *text, size_t length);
/* Gives the verdict `excluded` to the examples and fuzz targets that the host did not run. */
void go2cs_exclude_examples(struct package *package);

#endif
