/* Lends the terminal to delve, on a test that has been built for it. */
#ifndef HEDDLE_UI_DEBUGGER_H
#define HEDDLE_UI_DEBUGGER_H

#include "ui/app/app.h"
#include "weave/trace.h"

/* The lists may be empty. */
struct debug_request {
	struct test *test;
	struct strlist build_flags; /* for heddle go test -c, after those of the settings */
	struct strlist environment; /* NAME=value */
	struct strlist
		commands;     /* delve's, to reach the place to stop; none for the test's start */
	const char *starlark; /* a program for delve to run after them, or NULL */
};

/* Says why not when it cannot. The request stays the caller's. */
void debug_test(struct app *app, const struct debug_request *request);
/* The top view's test, stopped at a line of Go: this one, the one that failed, or its first. */
void debug_subject(struct app *app, const struct location *line);
/* A schedule, stopped just before a step, in the frame that is at this place. */
void debug_step(struct app *app, struct test *test, const char *seed, int step,
                struct trace_place place);

#endif
