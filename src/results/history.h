/* Each package's latest results, kept under the XDG state folder. Losing them does no harm. */
#ifndef HEDDLE_RESULTS_HISTORY_H
#define HEDDLE_RESULTS_HISTORY_H

#include "model/model.h"

void history_save(const struct package *package);
/* For a package that has been discovered and not run. False when there is nothing to restore. */
bool history_restore(struct package *package, unsigned sides);

#endif
