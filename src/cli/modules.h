/* The modules of a repository, for --all-modules. */
#ifndef HEDDLE_CLI_MODULES_H
#define HEDDLE_CLI_MODULES_H

#include "cli/cli.h"

/* Adds each folder, at or below this one, that has a go.mod and that ./... would enter. */
void modules_find(const char *folder, struct strlist *modules);
/* Makes the paths among the options absolute, since the run will change folder. */
void modules_anchor_paths(struct invocation *invocation);

#endif
