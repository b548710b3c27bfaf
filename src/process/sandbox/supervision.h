/* Follows the program to its end, and tells heddle. */
#ifndef HEDDLE_PROCESS_SANDBOX_SUPERVISION_H
#define HEDDLE_PROCESS_SANDBOX_SUPERVISION_H

#include "base/memory.h"

#include <sys/types.h>

PRINTF_LIKE(1) void report(const char *format, ...);
/* Returns when the program and all that it started have ended. Every signal must be blocked. */
void supervise_program(pid_t program);

#endif
