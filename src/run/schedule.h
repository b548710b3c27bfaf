/* Turns a request into jobs for each package, and concludes each package when its sides end. */
#ifndef HEDDLE_RUN_SCHEDULE_H
#define HEDDLE_RUN_SCHEDULE_H

#include "run/session.h"
#include "run/side_run.h"

struct schedule;

/* Adds the jobs to run->work, or aborts it. The request's sides are set. All three outlive it. */
struct schedule *schedule_new(const struct run *run, const struct request *request,
                              const struct session_listener *listener);
/* Sets the counts of packages and the slowest test. */
void schedule_progress(const struct schedule *schedule, uint64_t now_ms, struct progress *progress);
bool schedule_stop_fuzzing(struct schedule *schedule);
/* When the work has drained: concludes the packages that waited for the rest. */
void schedule_conclude(struct schedule *schedule);
void schedule_free(struct schedule *schedule);

#endif
