/* Each command lives in the file of its name, and returns the exit status. */
#ifndef HEDDLE_CLI_COMMANDS_H
#define HEDDLE_CLI_COMMANDS_H

#include "cli/cli.h"

#endif
