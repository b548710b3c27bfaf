/* The results file, as doc/formats.md describes it. */
#ifndef HEDDLE_RESULTS_RESULTS_H
#define HEDDLE_RESULTS_RESULTS_H

#include "model/model.h"

#include <cJSON.h>
#include <stdio.h>

#define RESULTS_FORMAT 1

/* What has not ended is written as not-run. */
void results_print_model(FILE *out, const struct model *model);
/* Replaces path atomically with the results of one package alone. */
bool results_write_package(const struct package *package, const char *path, struct error *err);

/* The options that the results came from, as a key of their environment. */
#define OPTIONS_DIGEST_KEY "options_digest"

/* Checks the format, and reads all but the packages. */
bool results_read_header(struct model *model, const cJSON *results, struct error *err);
/* These two add to the tests that the package has. */
bool results_read_package(struct model *model, const cJSON *object, struct error *err);
bool results_read_test(struct package *package, const cJSON *object, struct error *err);
void results_forget_tests(struct package *package);
/* Replaces a package's verdicts, logs and status, and leaves what discovery found as it is. */
bool results_read_outcome(struct package *package, const cJSON *object, struct error *err);

#endif
