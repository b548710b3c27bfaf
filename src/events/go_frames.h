/*
 * Reads a Go test binary that runs with -test.v=test2json. Going without go's own test2json saves
 * a process, and keeps the long names and control bytes that it loses.
 */
#ifndef HEDDLE_EVENTS_GO_FRAMES_H
#define HEDDLE_EVENTS_GO_FRAMES_H

#include "events/tracker.h"

struct go_frames {
	struct tracker *tracker;
	bool escapes;          /* from Go 1.27, logs mark errors and escape the marks */
	struct buffer speaker; /* the test that unframed text belongs to */
	struct buffer scratch;
};

void go_frames_line(struct go_frames *reader, const char *text, size_t length);
void go_frames_free(struct go_frames *reader);

#endif
