/* A graph of jobs. Each starts once all that it needs have finished and a slot is free. */
#ifndef HEDDLE_PROCESS_JOBS_H
#define HEDDLE_PROCESS_JOBS_H

#include "base/memory.h"

#include <stdbool.h>

/* In the order they are served. */
enum job_kind {
	JOB_LIGHT, /* takes no slot */
	JOB_TEST,
	JOB_BUILD,
	JOB_KIND_COUNT
};

struct job {
	struct job_graph *graph;
	enum job_kind kind;
	/* Must lead to job_finish, at once or later. A job fails only in its data. */
	void (*start)(struct job *job);
	void *data;
	size_t unfinished_needs;
	struct job **dependents;
	size_t dependent_count;
	size_t rank, number;
	char *activity;
	bool finished;
};

/* A heap, with the job of the lowest rank first. */
struct job_queue {
	struct job **jobs;
	size_t count;
};

/* Zero but for the first three fields is an empty graph. */
struct job_graph {
	int free_slots;
	void (*drained)(void *context); /* every job has finished */
	void *context;

	size_t rank; /* of the jobs made from now on; of each kind, the lowest start first */
	struct job **jobs;
	size_t count, released, finished;
	struct job_queue ready[JOB_KIND_COUNT];
	struct job **described; /* the unfinished jobs that have an activity, oldest first */
	size_t described_count;
	bool advancing;
};

/* The job is held until the graph next advances, so give it its needs before that. */
struct job *job_new(struct job_graph *graph, enum job_kind kind, void (*start)(struct job *),
                    void *data);
/* needed may be NULL. */
void job_needs(struct job *job, struct job *needed);
/* Says what a job that has started is doing, until it finishes. */
PRINTF_LIKE(2) void job_describe(struct job *job, const char *format, ...);
void job_finish(struct job *job);
void job_graph_advance(struct job_graph *graph);
/* What the job that was described last, of those under way, is doing; or NULL. */
const char *job_graph_activity(const struct job_graph *graph);
void job_graph_free(struct job_graph *graph);

#endif
