/* A package's coverage and benchmarks, in the results file. */
#ifndef HEDDLE_RESULTS_MEASURES_H
#define HEDDLE_RESULTS_MEASURES_H

#include "model/model.h"
#include "results/json_writer.h"

/* Writes members of the package's object. */
void measures_put(struct json_writer *writer, const struct package *package);
/* Replaces what the package has with what its object holds. */
bool measures_read(struct package *package, const cJSON *object, struct error *err);

#endif
