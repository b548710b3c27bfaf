/* Reads the events of `go test -json` into the Go side of a model. */
#ifndef HEDDLE_EVENTS_GO_JSON_H
#define HEDDLE_EVENTS_GO_JSON_H

#include "events/go_event.h"
#include "events/saved_runs.h"

struct go_json;

/* runs must outlive the reader. */
struct go_json *go_json_new(struct saved_runs *runs);
void go_json_event(struct go_json *reader, const struct go_event *line);
/* Reads a line that holds no event. True when it reports that a package did not build. */
bool go_json_text(struct go_json *reader, const char *line);
void go_json_end_file(struct go_json *reader);
void go_json_free(struct go_json *reader);

#endif
