/*
 * What heddle and heddle-sandbox agree on.
 *
 *   heddle-sandbox OPTIONS -- PROGRAM [ARGS]
 *
 *   --package DIR    where the program starts, as go names it
 *   --module DIR     the package's module
 *   --goroot DIR, --modcache DIR
 *   --tree DIR       a tree of which the program gets a private copy; any number of them
 *   --in-place       protect only GOROOT and the module cache
 *   --foreground     leave the program in the caller's process group
 *
 * It reports in lines on SANDBOX_REPORT_FD:
 *
 *   isolation WAY
 *   mirror DIR       the program sees the trees at their absolute paths below this folder
 *   exit STATUS, signal NUMBER, leak PROCESS, error MESSAGE
 *   changed NAME     of a folder of process/changed_files.h
 *
 * SIGTERM ends the program's whole process tree, SIGUSR1 asks the program for its stacks, and
 * SIGUSR2 interrupts it as Ctrl-C would.
 */
#ifndef HEDDLE_PROCESS_SANDBOX_PROTOCOL_H
#define HEDDLE_PROCESS_SANDBOX_PROTOCOL_H

#define SANDBOX_REPORT_FD 4
#define ISOLATION_NONE "none"

#endif
