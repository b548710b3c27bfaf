/*
 * Plans the requests that run failed tests again, and folds their results into the first run's.
 * The unit is a top-level test on one side: a subtest may depend on those before it.
 */
#ifndef HEDDLE_RUN_RETRY_H
#define HEDDLE_RUN_RETRY_H

#include "run/session.h"

struct retrier;

/* A test that fails is run up to `limit` more times. */
struct retrier *retrier_new(struct model *model, const struct settings *settings, int limit);
void retrier_free(struct retrier *retrier);

/*
 * Queues the next tests and sets the request's sides and targets, or returns false when nothing is
 * left to try. Until retrier_fold, the statuses of the targets' packages mean nothing.
 */
bool retrier_next(struct retrier *retrier, struct request *request);
/* Call when the request has ended, in whatever way. `done` gets each package that it changed. */
void retrier_fold(struct retrier *retrier, void (*done)(void *context, struct package *package),
                  void *context);

#endif
