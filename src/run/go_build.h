/* Gives each order its Go test binary: from the cache where that is sure to be right, or from go.
 */
#ifndef HEDDLE_RUN_GO_BUILD_H
#define HEDDLE_RUN_GO_BUILD_H

#include "run/side_run.h"

struct go_build;

/* `tags` are NULL for the plan's own. With others, the plan does not say what a build reads. */
struct go_build *go_build_new(const struct run *run, const struct orders *orders, const char *tags);
/* When the work has drained. */
void go_build_free(struct go_build *build);

#endif
