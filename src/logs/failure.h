/* Picks, from all that a failed test or package printed, what went wrong and where. */
#ifndef HEDDLE_LOGS_FAILURE_H
#define HEDDLE_LOGS_FAILURE_H

#include "logs/sources.h"

/* For each of these, a NULL test means the package itself. */
enum side failure_side(const struct package *package, const struct test *test);
/* One line, without its file:line. The caller frees it. */
char *failure_message(const struct package *package, const struct test *test);
bool failure_site(const struct package *package, const struct test *test,
                  struct location *location);
/* That, or failing that where it is declared. */
bool failure_location(const struct package *package, const struct test *test,
                      struct location *location);

#endif
