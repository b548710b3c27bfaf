/* Picks, from all that a failed test or package printed, what went wrong and where. */
#ifndef HEDDLE_UI_FAILURE_H
#define HEDDLE_UI_FAILURE_H

#include "run/sources.h"
#include "ui/tree/item.h"

/* One line, without its file:line. The caller frees it. */
char *failure_message(struct item item);
/* Where it failed, or failing that where it is declared. */
bool failure_location(struct item item, struct location *location);

#endif
