/*
 * Files of seeds, with a test's name and a seed on each line. A package has two: the one that its
 * authors keep in testdata, and heddle's own record of what has failed on this machine.
 */
#ifndef HEDDLE_WEAVE_SEED_FILE_H
#define HEDDLE_WEAVE_SEED_FILE_H

#include "base/error.h"
#include "base/strlist.h"

#define KEPT_SEEDS "testdata/weave.seeds"

/* A malformed line is an error, whichever test it is for. */
bool kept_seeds_read(const char *package_dir, const char *test, struct strlist *seeds,
                     struct error *err);
bool kept_seeds_add(const char *package_dir, const char *test, const char *seed, struct error *err);

/*
 * Newest first. What the same run recorded is left out, unless run is NULL, so that its two sides
 * start alike. The record is a convenience, and failing to read or write it is no error.
 */
void recorded_seeds_read(const char *package_dir, const char *test, const char *run,
                         struct strlist *seeds);
void recorded_seeds_add(const char *package_dir, const char *test, const char *run,
                        const char *seed);
void recorded_seeds_forget(const char *package_dir, const char *test);

#endif
