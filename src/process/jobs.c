#include "process/jobs.h"

#include <stdlib.h>

struct job *job_new(struct job_graph *graph, enum job_kind kind, void (*start)(struct job *),
                    void *data)
{
	struct job *job = xmalloc(sizeof(*job));

	/* Its one need is its release by job_graph_advance. */
	*job = (struct job){.graph = graph,
	                    .kind = kind,
	                    .start = start,
	                    .data = data,
	                    .unfinished_needs = 1,
	                    .rank = graph->rank,
	                    .number = graph->count};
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

static bool comes_before(const struct job *a, const struct job *b)
{
	return a->rank != b->rank ? a->rank < b->rank : a->number < b->number;
}

static void enqueue(struct job_queue *queue, struct job *job)
{
	size_t place = queue->count;

	*ARRAY_PUSH(queue->jobs, queue->count) = job;
	for (; place > 0 && comes_before(job, queue->jobs[(place - 1) / 2]);
	     place = (place - 1) / 2)
		queue->jobs[place] = queue->jobs[(place - 1) / 2];
	queue->jobs[place] = job;
}

static struct job *dequeue(struct job_queue *queue)
{
	struct job *first = queue->jobs[0], *last = queue->jobs[--queue->count];
	size_t place = 0;

	for (size_t child; (child = 2 * place + 1) < queue->count; place = child) {
		child += child + 1 < queue->count &&
		         comes_before(queue->jobs[child + 1], queue->jobs[child]);
		if (comes_before(last, queue->jobs[child]))
			break;
		queue->jobs[place] = queue->jobs[child];
	}
	queue->jobs[place] = last;
	return first;
}

static void meet_need(struct job *job)
{
	if (--job->unfinished_needs == 0)
		enqueue(&job->graph->ready[job->kind], job);
}

static struct job *take_ready(struct job_graph *graph)
{
	while (graph->released < graph->count)
		meet_need(graph->jobs[graph->released++]);
	for (enum job_kind kind = 0; kind < JOB_KIND_COUNT; kind++) {
		if (graph->ready[kind].count > 0 && (kind == JOB_LIGHT || graph->free_slots > 0)) {
			graph->free_slots -= kind != JOB_LIGHT;
			return dequeue(&graph->ready[kind]);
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

static void forget_activity(struct job *job)
{
	struct job_graph *graph = job->graph;
	size_t kept = 0;

	for (size_t i = 0; i < graph->described_count; i++)
		if (graph->described[i] != job)
			graph->described[kept++] = graph->described[i];
	graph->described_count = kept;
	replace_string(&job->activity, NULL);
}

void job_describe(struct job *job, const char *format, ...)
{
	va_list arguments;

	forget_activity(job);
	va_start(arguments, format);
	job->activity = xvasprintf(format, arguments);
	va_end(arguments);
	*ARRAY_PUSH(job->graph->described, job->graph->described_count) = job;
}

const char *job_graph_activity(const struct job_graph *graph)
{
	return graph->described_count ? graph->described[graph->described_count - 1]->activity
	                              : NULL;
}

void job_finish(struct job *job)
{
	forget_activity(job);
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
	for (enum job_kind kind = 0; kind < JOB_KIND_COUNT; kind++)
		free(graph->ready[kind].jobs);
	free(graph->described);
	free(graph->jobs);
}
