/* Runs one side's test program in the sandbox, within its time limits. */
#ifndef HEDDLE_RUN_LAUNCH_H
#define HEDDLE_RUN_LAUNCH_H

#include "run/side_run.h"

/* Adds the job that runs it once it is built, and gives its tests their final verdicts. */
struct job *launch_add_job(struct side_run *side);

#endif
