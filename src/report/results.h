/* The results file, as doc/formats.md describes it. */
#ifndef HEDDLE_REPORT_RESULTS_H
#define HEDDLE_REPORT_RESULTS_H

#include "model/model.h"

#include <cJSON.h>
#include <stdio.h>

#define RESULTS_FORMAT 1
/* A longer log loses its middle in reports, and says so there. */
#define REPORT_LOG_LIMIT ((size_t)4 << 20)

void results_print(FILE *stream, const struct model *model);
/* Replaces path atomically; "-" is standard output. What has not ended is written as not-run. */
bool results_write(const struct model *model, const char *path, struct error *err);
/* The same for one package alone. */
bool results_write_package(const struct package *package, const char *path, struct error *err);

/* Adds the file's packages to the model, replacing the results of any that it already has. */
bool results_read_json(struct model *model, const cJSON *results, struct error *err);
/* The two steps of that: checking the format and reading all but the packages, then each one. */
bool results_read_header(struct model *model, const cJSON *results, struct error *err);
bool results_read_package(struct model *model, const cJSON *object, struct error *err);
/* Reads one package's verdicts, logs and status, and leaves what discovery found as it is. */
bool results_read_outcome(struct package *package, const cJSON *object, struct error *err);

#endif
