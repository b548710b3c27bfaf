/* Subtests whose names print a pointer, and so differ between the sides. */
#ifndef HEDDLE_MODEL_PAIRING_H
#define HEDDLE_MODEL_PAIRING_H

#include "model/model.h"

/*
 * Moves the result of each such C# subtest to Go's name for it. The two names must differ only
 * where C# has one of the runtime's addresses, and neither may match any other.
 */
void tests_pair_by_address(struct package *package);

#endif
