/* The log of an example that printed something else than it should. */
#ifndef HEDDLE_MODEL_EXAMPLE_H
#define HEDDLE_MODEL_EXAMPLE_H

#include "base/strlist.h"

/*
 * Adds the lines of both outputs from their first difference to their last.
 * If it is not plain where each starts, adds an empty line, which no signature matches.
 */
void example_add_differences(const char *log, struct strlist *differences);

#endif
