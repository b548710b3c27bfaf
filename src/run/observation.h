/* Follows what a Go test binary looks at: to tell when its results are stale, and for --cached. */
#ifndef HEDDLE_RUN_OBSERVATION_H
#define HEDDLE_RUN_OBSERVATION_H

#include "cache/passes.h"
#include "run/side_run.h"

/* Zero observes nothing. */
struct observation {
	struct side_run *side;
	char *log_path;
	char *mirror; /* what the sandbox puts before each path of the tree, or NULL */
	bool may_be_kept;
	struct digest key;
	struct strlist environment;
	struct buffer log, output;
};

/* Amends the command. True when it need not run, since `output` has an earlier pass. */
bool observation_start(struct observation *observation, struct side_run *side, struct strlist *argv,
                       const struct strlist *environment);
void observation_add_output(struct observation *observation, const char *bytes, size_t length);
/* Call it once the side has its verdict. */
void observation_finish(struct observation *observation);

#endif
