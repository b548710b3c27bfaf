/*
 * Where heddle's own tags swap production files, neither side runs what `go test` would. Those
 * packages run once more in Go without the tags, in a model of their own, and a failure counts.
 */
#ifndef HEDDLE_RUN_UNTAGGED_H
#define HEDDLE_RUN_UNTAGGED_H

#include "run/side_run.h"

struct untagged;

/* Names the swapped files, and takes note of the package if it has any. *untagged starts as NULL.
 */
void untagged_add(struct untagged **untagged, struct side_run *tagged);
/* Adds the jobs that build them all. These three do nothing with NULL. */
void untagged_build(struct untagged *untagged);
/* Adds the jobs that follow the tagged run, and returns the last of them; or else `launched`. */
struct job *untagged_follow(struct untagged *untagged, const struct side_run *tagged,
                            struct job *launched);
void untagged_free(struct untagged *untagged);

#endif
