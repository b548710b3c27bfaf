#include "run/jobs.h"

#include <stdlib.h>

struct job *job_new(struct job_graph *graph, enum job_kind kind, void (*start)(struct job *),
                    void *data)
{
	struct job *job = xmalloc(sizeof(*job));

	/* Its one need is its release by job_graph_advance. */
	*job = (struct job){
		.graph = graph, .kind = kind, .start = start, .data = data, .unfinished_needs = 1};
	*ARRAY_PUSH(graph->jobs, graph->count) = job;
	return job;
}

void job_needs(struct job *job, struct job *needed)
{
	if (!needed || needed->finished)
		return;
	job->unfinished_needs++;
	*ARRAY_PUSH(needed->dependents, needed->dependent_count) = job;
}

static void meet_need(struct job *job)
{
	struct job_graph *graph = job->graph;

	if (--job->unfinished_needs > 0)
		return;
	if (graph->first_ready[job->kind])
		graph->last_ready[job->kind]->next_ready = job;
	else
		graph->first_ready[job->kind] = job;
	graph->last_ready[job->kind] = job;
}

static struct job *take_ready(struct job_graph *graph)
{
	while (graph->released < graph->count)
		meet_need(graph->jobs[graph->released++]);
	for (enum job_kind kind = 0; kind < JOB_KIND_COUNT; kind++) {
		struct job *job = graph->first_ready[kind];

		if (job && (kind == JOB_LIGHT || graph->free_slots > 0)) {
			graph->first_ready[kind] = job->next_ready;
			graph->free_slots -= kind != JOB_LIGHT;
			return job;
		}
	}
	return NULL;
}

void job_graph_advance(struct job_graph *graph)
{
	if (graph->advancing)
		return;
	graph->advancing = true;
	for (struct job *job; (job = take_ready(graph));)
		job->start(job);
	graph->advancing = false;
	if (graph->finished == graph->count)
		graph->drained(graph->context);
}

void job_finish(struct job *job)
{
	job->finished = true;
	job->graph->finished++;
	job->graph->free_slots += job->kind != JOB_LIGHT;
	for (size_t i = 0; i < job->dependent_count; i++)
		meet_need(job->dependents[i]);
	job_graph_advance(job->graph);
}

void job_graph_free(struct job_graph *graph)
{
	for (size_t i = 0; i < graph->count; i++) {
		free(graph->jobs[i]->dependents);
		free(graph->jobs[i]);
	}
	free(graph->jobs);
}
