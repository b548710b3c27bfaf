/* Lists of NAME=value, for a child process. */
#ifndef HEDDLE_BASE_ENVIRONMENT_H
#define HEDDLE_BASE_ENVIRONMENT_H

#include "base/strlist.h"

void environment_copy(struct strlist *environment);
/* A NULL value removes the name. */
void environment_set(struct strlist *environment, const char *name, const char *value);
void environment_drop_prefix(struct strlist *environment, const char *prefix);
void environment_overlay(struct strlist *environment, const struct strlist *changes);

#endif
