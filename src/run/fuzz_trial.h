/*
 * Runs the inputs that Go's fuzzer found interesting on both sides, as seeds in each one's private
 * tree and in a model of their own. One on which the sides differ becomes a real seed.
 */
#ifndef HEDDLE_RUN_FUZZ_TRIAL_H
#define HEDDLE_RUN_FUZZ_TRIAL_H

#include "run/side_run.h"

struct fuzz_trial;

/* `seeds` is the target's folder in testdata, from the package's. It outlives the trial. */
struct fuzz_trial *fuzz_trial_new(struct side_run *const sides[SIDE_COUNT], struct test *target,
                                  const char *seeds);
void fuzz_trial_free(struct fuzz_trial *trial);

/* The trial follows `after`, which follows the fuzzer's launch. Returns its last job. */
struct job *fuzz_trial_add_jobs(struct fuzz_trial *trial, struct job *fuzzer, struct job *after);
/* Makes C#'s own launch wait for the new seeds, and returns a job after it. */
struct job *fuzz_trial_surround(struct fuzz_trial *trial, struct job *launched);
/* Begins the trial of a folder of inputs. Call it from the job `after`, or there is no trial. */
void fuzz_trial_offer(struct fuzz_trial *trial, const char *corpus);

#endif
