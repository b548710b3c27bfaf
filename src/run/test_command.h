/* The command line and environment of a test program, with the sandbox in front. */
#ifndef HEDDLE_RUN_TEST_COMMAND_H
#define HEDDLE_RUN_TEST_COMMAND_H

#include "run/side_run.h"

void test_command_argv(const struct side_run *side, struct strlist *argv);
void test_command_environment(const struct side_run *side, struct strlist *environment);

#endif
