/* Runs a test program as its parent, and examines each model that it comes to. */
#ifndef HEDDLE_WEAVE_SUPERVISE_H
#define HEDDLE_WEAVE_SUPERVISE_H

#include "base/error.h"

/* What heddle tells the search, beside the user's options. All may be absent. */
#define WEAVE_RUN_VARIABLE "HEDDLE_WEAVE_RUN"           /* one word that names the run */
#define WEAVE_PACKAGE_VARIABLE "HEDDLE_WEAVE_PACKAGE"   /* its folder, outside the sandbox */
#define WEAVE_QUESTION_VARIABLE "HEDDLE_WEAVE_QUESTION" /* see examine_question */
/* The program has started the search itself, and is at the other end of descriptor 3. */
#define WEAVE_ATTACHED_VARIABLE "HEDDLE_WEAVE_ATTACHED"
/* A command with the two marks in it, and the folder that it runs in if it lacks a package. */
#define WEAVE_REPRODUCE_VARIABLE "HEDDLE_WEAVE_REPRODUCE"
#define WEAVE_ORIGIN_VARIABLE "HEDDLE_WEAVE_ORIGIN"
#define WEAVE_SEED_MARK "\001"
#define WEAVE_PATTERN_MARK "\002"

/*
 * With a run, this descriptor gets lines of JSON: {test, schedules, strategy, rate} during a
 * search, and then {test, schedules, outcome, sampled, reason, message, seed, trace}. The reader
 * then has to record the seeds, since what a sandbox writes may not last.
 */
#define WEAVE_EVENTS_FD 5

/* Gives the program's status as waitpid does. */
bool supervise(char *const *argv, int *status, struct error *err);

#endif
