#include "events/saved_runs.h"

#include "model/status.h"

#include <stdlib.h>
#include <string.h>

static bool is_open(const struct tracker *tracker)
{
	return tracker->package->sides[tracker->side].stage == STAGE_RUN;
}

static void begin_run(struct tracker *tracker)
{
	struct package_side *side = &tracker->package->sides[tracker->side];

	side->previous = side->verdict;
	side->verdict = VERDICT_RUNNING;
	side->stage = STAGE_RUN;
	/* Nothing shows that the two sides' streams came from the same sources and options. */
	side->run = tracker->side;
	tracker->package->status = STATUS_NONE;
	package_touch(tracker->package);
}

struct tracker *saved_runs_enter(struct saved_runs *runs, const char *path)
{
	bool same = runs->latest && strcmp(runs->latest->package->path, path) == 0;
	struct tracker *tracker = same ? runs->latest : map_get(&runs->trackers, path);

	if (!tracker) {
		tracker = xmalloc(sizeof(*tracker));
		tracker_start(tracker, model_get(runs->model, path), runs->side);
		map_put(&runs->trackers, path, tracker);
	}
	if (!is_open(tracker))
		begin_run(tracker);
	return runs->latest = tracker;
}

struct tracker *saved_runs_find_open(const struct saved_runs *runs, const char *path)
{
	struct tracker *tracker = map_get(&runs->trackers, path);

	return tracker && is_open(tracker) ? tracker : NULL;
}

bool saved_runs_saw(const struct saved_runs *runs, const struct package *package)
{
	return map_get(&runs->trackers, package->path) != NULL;
}

/* The tracker is kept, so that a package's second run cannot hide a failure. */
void saved_run_end(struct tracker *tracker, const struct ending *ending)
{
	struct package_side *side = &tracker->package->sides[tracker->side];

	tracker_finish(tracker, ending);
	if (verdict_is_bad(side->previous) && !verdict_is_bad(side->verdict))
		side->verdict = side->previous;
	tracker->summary = VERDICT_NONE;
	tracker->timed_out = false;
	buffer_free(&tracker->crash);
	package_judge(tracker->package);
}

static void free_tracker(void *tracker)
{
	tracker_free(tracker);
	free(tracker);
}

void saved_runs_free(struct saved_runs *runs)
{
	map_free(&runs->trackers, free_tracker);
}
