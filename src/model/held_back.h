/* Tests that were never started, for a cause that is reported once and is none of theirs. */
#ifndef HEDDLE_MODEL_HELD_BACK_H
#define HEDDLE_MODEL_HELD_BACK_H

#include "model/model.h"

/* "true" in the environment of a run that stops at its first failure. */
#define FAILFAST_KEY "failfast"

/* Gives the tests that -failfast left out their reason, by which saved results know them too. */
void package_note_failfast(struct package *package);
/* Marks the not-run tests of a side that did not build or start, and those left by -failfast. */
void package_hold_back(struct package *package);
bool test_is_held_back(const struct test *test);

#endif
