/* The gate: what the verdicts of a package add up to. */
#ifndef HEDDLE_MODEL_STATUS_H
#define HEDDLE_MODEL_STATUS_H

#include "model/model.h"

/* Applies the waivers, then sets the status and its reason, and which externals are proven. */
void package_judge(struct package *package);
/* Whether a diagnostic keeps its package from a good status. */
bool diagnostic_blocks(const struct diagnostic *diagnostic);

#endif
