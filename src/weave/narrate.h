/* A trace as text. */
#ifndef HEDDLE_WEAVE_NARRATE_H
#define HEDDLE_WEAVE_NARRATE_H

#include "weave/trace.h"

/* The legend, the schedule and what went wrong. Unless whole, a long schedule loses its middle. */
void narrate_trace(const struct trace *trace, bool whole, struct buffer *out);
/* One line. */
void narrate_step(const struct trace *trace, int index, struct buffer *out);
/* Indents each line of text, and ends the last. */
void append_indented(struct buffer *out, int indent, const char *text);

#endif
