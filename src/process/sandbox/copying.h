/* Decides how much of each tree is worth a real copy, and puts it in the mirror. */
#ifndef HEDDLE_PROCESS_SANDBOX_COPYING_H
#define HEDDLE_PROCESS_SANDBOX_COPYING_H

#include "process/sandbox/mirror.h"

bool copy_trees(struct mirror *mirror, struct error *err);

#endif
