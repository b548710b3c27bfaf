/* Reads `go test -json`, live or saved, into the Go side of a model. */
#ifndef HEDDLE_EVENTS_GO_JSON_H
#define HEDDLE_EVENTS_GO_JSON_H

#include "model/model.h"

struct go_json;

struct go_json *go_json_new(struct model *model);
void go_json_feed(struct go_json *reader, const char *bytes, size_t length);
/* Ends the packages that the stream left open, and frees the reader. False if it had no event. */
bool go_json_finish(struct go_json *reader);

#endif
