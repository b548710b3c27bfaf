/* Reads the JSON forms that heddle-go's replies, manifests and results files have in common. */
#ifndef HEDDLE_MODEL_NOTES_H
#define HEDDLE_MODEL_NOTES_H

#include "model/model.h"

#include <cJSON.h>

/* Its strings point into the object. */
struct diagnostic diagnostic_from_json(const cJSON *object, enum side side);
void package_read_diagnostic(struct package *package, const cJSON *object, enum side side);
struct exclusion *package_read_exclusion(struct package *package, const cJSON *object);
/* Replaces the package's externals. */
void package_read_externals(struct package *package, const cJSON *array);

#endif
