/* Waivers: reading their files, and deciding which failures they cover. See doc/waivers.md. */
#ifndef HEDDLE_MODEL_WAIVER_H
#define HEDDLE_MODEL_WAIVER_H

#include "model/model.h"

#define WAIVER_CLASSES "allocation-count, collector-liveness, go-toolchain or unspecified"

#define WAIVER_FILE_NAME "heddle.waivers"

/* Adds a file's waivers, and marks the exclusions that it expects. A wrong file adds nothing. */
bool waivers_parse(struct package *package, const char *path, const char *text, size_t length,
                   struct error *err);
bool waiver_class_exists(const char *name);

/* Sets each test's `waived` and each waiver's `use` from the verdicts and logs. */
void waivers_apply(struct package *package);
/* Why no waiver can cover the test's C# failure, or NULL. The caller frees this and the next. */
char *waiver_obstacle(const struct test *test);
/* Why a mismatched waiver did not apply, as a sentence about its test. */
char *waiver_mismatch(const struct package *package, const struct waiver *waiver);
/* An entry for the test's C# failure, for the user to finish. The caller frees it. */
char *waiver_draft(const struct test *test);

#endif
