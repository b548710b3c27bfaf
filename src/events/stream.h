/*
 * Reads event streams as people have saved them: go's, our host's and go2cs's, among other text.
 * Whatever may have lost an event becomes one of the model's problems, with its file and line.
 */
#ifndef HEDDLE_EVENTS_STREAM_H
#define HEDDLE_EVENTS_STREAM_H

#include "model/model.h"

#include <cJSON.h>

struct stream;

struct stream *stream_new(struct model *model);
/* For the packages whose events come from another converter's host. */
void stream_set_foreign_ops(struct stream *stream, const struct log_ops *ops);
/* Starts a file. The name is for messages, and must last until stream_end. */
void stream_begin(struct stream *stream, const char *name);
void stream_feed(struct stream *stream, const char *bytes, size_t length);
void stream_event(struct stream *stream, const cJSON *event);
/* How many events the file has had so far. */
size_t stream_event_count(const struct stream *stream);
/* Ends the file, and the packages that it left open. */
void stream_end(struct stream *stream);
/* Whether any file had events for the package. */
bool stream_saw(const struct stream *stream, const struct package *package);
void stream_free(struct stream *stream);

#endif
