/* A graph of jobs. Each starts once all that it needs have finished and a slot is free. */
#ifndef HEDDLE_RUN_JOBS_H
#define HEDDLE_RUN_JOBS_H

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
	struct job *next_ready;
	bool finished;
};

/* Zero but for the first three fields is an empty graph. */
struct job_graph {
	int free_slots;
	void (*drained)(void *context); /* every job has finished */
	void *context;

	struct job **jobs;
	size_t count, released, finished;
	struct job *first_ready[JOB_KIND_COUNT], *last_ready[JOB_KIND_COUNT];
	bool advancing;
};

/* The job is held until the graph next advances, so give it its needs before that. */
struct job *job_new(struct job_graph *graph, enum job_kind kind, void (*start)(struct job *),
                    void *data);
/* needed may be NULL. */
void job_needs(struct job *job, struct job *needed);
void job_finish(struct job *job);
void job_graph_advance(struct job_graph *graph);
void job_graph_free(struct job_graph *graph);

#endif
