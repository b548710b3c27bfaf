/* The processes that run one model's schedules. */
#ifndef HEDDLE_WEAVE_CREW_H
#define HEDDLE_WEAVE_CREW_H

#include "weave/host.h"

/* Fill in the first four, and leave the rest zero. */
struct crew {
	struct host *main;
	char *const *argv;
	bool is_isolated;       /* every schedule gets a process of its own */
	bool is_ordinary;       /* a new process has to be told which test to model */
	bool needs_other_tests; /* a new process runs the tests before the model's too */

	bool is_unreachable; /* a new process hangs before its tests */
	bool hangs_on_leaving;
	struct host
		deputy; /* runs schedules in place of a main host that has run its test as usual */
	struct host *helpers;
	size_t helper_count;
	struct execution execution;
	struct words fresh_frame;
};

/* Returns whether it wants more. The execution lasts until the crew next runs anything. */
typedef bool crew_listener(void *context, size_t index, const struct execution *execution);

/* Tells of the executions in the order of the scripts, however many processes share them. */
bool crew_run(struct crew *crew, const struct script *scripts, size_t count,
              crew_listener *listener, void *context, struct error *err);
/* NULL on failure. */
const struct execution *crew_run_one(struct crew *crew, const struct script *script,
                                     struct error *err);

/* Runs a model that is on the way to the wanted one once, in case the test needs what it does. */
void crew_pass_by(struct host *host);

/* The code after a model sees the effects of its last schedule, which this makes the usual one. */
void crew_leave_usual_state(struct crew *crew, const struct rules *rules, uint32_t step_limit);

/* Brings the crew up to this many processes, as far as they can be had. */
void crew_hire(struct crew *crew, size_t size);
void crew_dismiss_helpers(struct crew *crew);
void crew_free(struct crew *crew);

#endif
