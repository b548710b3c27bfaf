/* Looks for a schedule with the same finding and fewer switches between goroutines. */
#ifndef HEDDLE_WEAVE_SHRINK_H
#define HEDDLE_WEAVE_SHRINK_H

#include "weave/crew.h"
#include "weave/options.h"

/* Improves the deviations in place, as far as it can. */
void shrink(struct crew *crew, const struct search_options *options, enum outcome finding,
            struct words *deviations);

#endif
