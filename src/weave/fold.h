/* Chooses which steps of a long schedule a report shows. */
#ifndef HEDDLE_WEAVE_FOLD_H
#define HEDDLE_WEAVE_FOLD_H

#include "weave/trace.h"

enum fold {
	FOLD_NONE,
	FOLD_LIBRARY, /* inside the standard library */
	FOLD_LOOP,    /* a turn that repeats the one before it */
	FOLD_LENGTH
};

/* One for each step. The caller frees it. */
enum fold *fold_steps(const struct trace *trace);

#endif
