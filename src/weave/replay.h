/* Runs one schedule with the tracer on, and completes the trace with what only the search knows. */
#ifndef HEDDLE_WEAVE_REPLAY_H
#define HEDDLE_WEAVE_REPLAY_H

#include "base/json.h"
#include "weave/crew.h"
#include "weave/options.h"
#include "weave/seed.h"

struct replay {
	enum outcome outcome;
	char *seed;
	cJSON *trace;
};

/* On failure these leave the replay empty. */
bool replay_schedule(struct replay *replay, struct crew *crew, const struct search_options *options,
                     const struct words *deviations, struct error *err);
/* A seed that does not fit gives OUTCOME_DIVERGED, with the steps before the misfit. */
bool replay_seed(struct replay *replay, struct crew *crew, const struct search_options *options,
                 const struct seed *seed, struct error *err);
void replay_free(struct replay *replay);

#endif
