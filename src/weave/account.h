/* What a model's test logs: the outcome, the schedule, and the command that replays it. */
#ifndef HEDDLE_WEAVE_ACCOUNT_H
#define HEDDLE_WEAVE_ACCOUNT_H

#include "weave/examine.h"

/* The command runs that test. The caller frees the text. */
char *account_of(const struct examination *examination, const char *test);

#endif
