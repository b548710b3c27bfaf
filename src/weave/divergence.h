/* Shows where a model that is not deterministic parts from itself. */
#ifndef HEDDLE_WEAVE_DIVERGENCE_H
#define HEDDLE_WEAVE_DIVERGENCE_H

#include "weave/replay.h"

/* Runs the schedule a few times, and appends the first step that two runs did not share. */
void divergence_show(struct crew *crew, const struct search_options *options,
                     const struct words *deviations, struct buffer *out);

#endif
