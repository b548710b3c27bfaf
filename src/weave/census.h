/* The line that ends a run of go test -weave: how much was shown, of how many tests. */
#ifndef HEDDLE_WEAVE_CENSUS_H
#define HEDDLE_WEAVE_CENSUS_H

#include "base/map.h"
#include "weave/examine.h"

#include <stdio.h>

/* Names a file to which each search appends its tests' letters, for heddle go to count. */
#define WEAVE_CENSUS_VARIABLE "HEDDLE_WEAVE_CENSUS"

/* by_test keeps the worst of each test's models. */
void census_add(struct map *by_test, const char *test, const struct examination *examination);
/* A letter for each test. The caller frees it. */
char *census_letters(const struct map *by_test);
void census_print(FILE *out, const char *letters, bool explores_all);

#endif
