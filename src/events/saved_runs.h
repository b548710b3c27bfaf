/* The runs of one side's packages in saved streams, where a package may run more than once. */
#ifndef HEDDLE_EVENTS_SAVED_RUNS_H
#define HEDDLE_EVENTS_SAVED_RUNS_H

#include "events/tracker.h"

/* Starts as zero but for the model and the side. */
struct saved_runs {
	struct model *model;
	enum side side;
	struct map trackers; /* by package */
	struct tracker *latest;
};

/* The package's tracker. A run begins if none is open. */
struct tracker *saved_runs_enter(struct saved_runs *runs, const char *path);
/* The tracker of the package's open run, or NULL. */
struct tracker *saved_runs_find_open(const struct saved_runs *runs, const char *path);
bool saved_runs_saw(const struct saved_runs *runs, const struct package *package);
/* Judges the package by the worst of all its runs. */
void saved_run_end(struct tracker *tracker, const struct ending *ending);
void saved_runs_free(struct saved_runs *runs);

#endif
