/* Reads the events of `go test -json` into the Go side of a model. */
#ifndef HEDDLE_EVENTS_GO_JSON_H
#define HEDDLE_EVENTS_GO_JSON_H

#include "events/go_event.h"
#include "model/model.h"

struct go_json;

struct go_json *go_json_new(struct model *model);
void go_json_event(struct go_json *reader, const struct go_event *line);
/* Reads a line that holds no event. True when it reports that a package did not build. */
bool go_json_text(struct go_json *reader, const char *line);
/* Ends the packages that the stream left open. Another stream may follow. */
void go_json_cut_off(struct go_json *reader);
bool go_json_saw(const struct go_json *reader, const struct package *package);
void go_json_free(struct go_json *reader);

#endif
