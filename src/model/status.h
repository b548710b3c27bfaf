/* The gate: what the verdicts of a package add up to. */
#ifndef HEDDLE_MODEL_STATUS_H
#define HEDDLE_MODEL_STATUS_H

#include "model/model.h"

/* How saved results, too, show a package whose run was cut short. */
#define REASON_NOT_RUN "not run"
#define FAULT_CANCELLED "cancelled"
#define FAULT_CUT_OFF "the stream ends before the package does"
/* A fault of each side, or a problem of the whole when the run was in parts. */
#define FAULT_NO_MATCH "the filter matches no test"

/* Whether its status comes from a run that was let finish. */
bool package_has_ended(const struct package *package);
/* Applies the waivers, then sets the status and its reason, and which externals are proven. */
void package_judge(struct package *package);
/* Whether a diagnostic keeps its package from a good status. */
bool diagnostic_blocks(const struct diagnostic *diagnostic);

#endif
