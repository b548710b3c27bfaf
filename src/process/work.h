/* The jobs and children of one request, which are counted and cancelled together. */
#ifndef HEDDLE_PROCESS_WORK_H
#define HEDDLE_PROCESS_WORK_H

#include "base/error.h"
#include "process/child.h"
#include "process/jobs.h"

struct work;

struct work_counts {
	size_t converted, to_convert; /* units, dependencies included */
	size_t compiled, to_compile;
};

/* `drained` is called when every job has finished. */
struct work *work_new(uv_loop_t *loop, int slots, void (*drained)(void *context), void *context);
void work_free(struct work *work);

struct job_graph *work_graph(struct work *work);
struct children *work_children(struct work *work);
struct work_counts *work_counts(struct work *work);
/* When it began, by the clock that stamps files. */
const struct timespec *work_began(const struct work *work);

/* Ends every child. Jobs still start, and should then finish at once. */
void work_cancel(struct work *work);
bool work_is_cancelled(const struct work *work);
/* For the one part of the work that is not a child process. */
void work_on_cancel(struct work *work, void (*cancel)(void *context), void *context);
/* Cancels it for a cause that no package is to blame for. Clears err. */
void work_abort(struct work *work, struct error *err);
/* The cause of the abort that cancelled it, or NULL. */
const char *work_failure(const struct work *work);

#endif
