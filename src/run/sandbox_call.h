/* Whether a test program is isolated, and from which trees. */
#ifndef HEDDLE_RUN_SANDBOX_CALL_H
#define HEDDLE_RUN_SANDBOX_CALL_H

#include "run/side_run.h"

bool side_runs_in_place(const struct side_run *side);
/* Adds heddle-sandbox and its options, for the program to follow. */
void sandbox_call_add(const struct side_run *side, struct strlist *argv);

#endif
