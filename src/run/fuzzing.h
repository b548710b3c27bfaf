/* Has the Go side fuzz one target after its tests, and keeps what the fuzzer finds. */
#ifndef HEDDLE_RUN_FUZZING_H
#define HEDDLE_RUN_FUZZING_H

#include "run/side_run.h"

struct fuzzing;

/*
 * For a package's sides, of which C#'s may be NULL. The target is `chosen`, or else the one that
 * --fuzz matches. NULL with no error when there is nothing to fuzz in this selection.
 */
struct fuzzing *fuzzing_new(struct side_run *const sides[SIDE_COUNT], struct test *chosen,
                            struct error *err);
void fuzzing_free(struct fuzzing *fuzzing);

/* These take a side's launch, Go's first, and return its last job. `fuzzing` may be NULL. */
struct job *fuzzing_follow(struct fuzzing *fuzzing, enum side side, struct job *launched);

/* A line that the Go side's program has printed. Its process may be signalled until it has ended.
 */
void fuzzing_read_line(struct fuzzing *fuzzing, struct child *child, const char *text,
                       size_t length);
void fuzzing_program_ended(struct fuzzing *fuzzing);
/* From then on no time limit holds, as under go test. */
bool fuzzing_has_begun(const struct fuzzing *fuzzing);
/* The target and the fuzzer's latest counts while it runs, or else NULL. */
const char *fuzzing_progress(const struct fuzzing *fuzzing);
/* Ends the fuzzing and lets the run go on. False when there is none, or it is already ending. */
bool fuzzing_stop(struct fuzzing *fuzzing);

#endif
