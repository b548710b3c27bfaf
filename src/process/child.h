/* Child processes, each in its own process group. */
#ifndef HEDDLE_PROCESS_CHILD_H
#define HEDDLE_PROCESS_CHILD_H

#include "base/buffer.h"
#include "base/environment.h"

#include <uv.h>

#define CHILD_DESCRIPTORS 8

struct child;

/* The children that are alive, so that they can all be ended. */
struct children {
	uv_loop_t *loop;
	struct child *first;
};

struct child_exit {
	int status;
	int signal;
	const char *failure; /* why it could not be started, or NULL */
};

typedef void child_reader(void *context, const char *bytes, size_t length);

/* Nothing here but context need outlive child_spawn. */
struct child_spec {
	char **argv;
	char **environment; /* NULL for ours */
	const char *folder; /* NULL for ours */
	const char *input;  /* the text of its standard input, or NULL */
	/* A pipe for each descriptor that has a reader. With none for 2, it shares that of 1. */
	child_reader *readers[CHILD_DESCRIPTORS];
	bool on_terminal; /* it gets our descriptors 0 to 2, and stays in our process group */
	/* Called from the loop, after both the exit and the end of all output. */
	void (*done)(void *context, const struct child_exit *exit);
	void *context;
};

/* The child frees itself after `done`. */
struct child *child_spawn(struct children *children, const struct child_spec *spec);
void child_signal(struct child *child, int signal);
/* SIGTERM to its group, and SIGKILL if that is not enough. */
void child_end(struct child *child);
void children_end(struct children *children);

/* Runs a tool and hands over all that it printed on descriptors 1 and 2. */
typedef void child_collected(void *context, const struct child_exit *exit, const char *output);
void child_collect(struct children *children, const struct child_spec *spec, child_collected *done);
/* The same for a tool whose reply on descriptor 1 is data. */
typedef void child_answered(void *context, const struct child_exit *exit,
                            const struct buffer *reply, const char *complaint);
void child_ask(struct children *children, const struct child_spec *spec, child_answered *done);
bool child_succeeded(const struct child_exit *exit);

#endif
