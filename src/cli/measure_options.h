/* What the options of coverage and fuzzing imply, and what they cannot go with. */
#ifndef HEDDLE_CLI_MEASURE_OPTIONS_H
#define HEDDLE_CLI_MEASURE_OPTIONS_H

#include "cli/cli.h"

/* For a command that runs tests, once all its options are read. */
bool measure_options_settle(struct invocation *invocation, struct error *err);

#endif
