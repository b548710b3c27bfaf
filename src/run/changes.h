/* The files that isolated tests changed: naming them with the result, and applying Go's. */
#ifndef HEDDLE_RUN_CHANGES_H
#define HEDDLE_RUN_CHANGES_H

#include "model/model.h"

/* Adds a diagnostic of CATEGORY_CHANGED_FILES, for a folder that the sandbox has reported. */
void changes_note(struct package *package, enum side side, const char *name);
bool changes_can_apply(const struct package *package);
/*
 * Makes the Go side's changes to the real files, but never to one that has changed since the
 * tests saw it. Adds each path that it wrote or removed, and a line for each change that it left.
 */
void changes_apply(const struct package *package, struct strlist *applied, struct strlist *refused);

#endif
