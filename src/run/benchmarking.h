/* Gives benchmarks the machine to themselves, and records their figures. */
#ifndef HEDDLE_RUN_BENCHMARKING_H
#define HEDDLE_RUN_BENCHMARKING_H

#include "run/side_run.h"

/* Whether a benchmark may run in this selection. */
bool benchmarking_is_asked(const struct settings *settings, const struct selection *selection);
/* A job that finishes after all that the graph has so far. */
struct job *benchmarking_await_quiet(struct job_graph *graph);
/*
 * Returns a job after `ended` that records the figures of a package's sides, of which one may be
 * NULL. Call it while the array lasts.
 */
struct job *benchmarking_follow(struct side_run **sides, struct job *const ended[SIDE_COUNT]);

#endif
