#include "process/work.h"

#include "platform/platform.h"

#include <stdlib.h>

struct work {
	struct job_graph graph;
	struct children children;
	struct work_counts counts;
	struct timespec began;
	bool cancelled;
	char *failure;
	void (*cancel)(void *context);
	void *cancel_context;
};

struct work *work_new(uv_loop_t *loop, int slots, void (*drained)(void *context), void *context)
{
	struct work *work = xmalloc(sizeof(*work));

	*work = (struct work){
		.graph = {.free_slots = slots, .drained = drained, .context = context},
		.children = {.loop = loop}};
	platform_file_time(&work->began);
	return work;
}

void work_free(struct work *work)
{
	job_graph_free(&work->graph);
	free(work->failure);
	free(work);
}

struct job_graph *work_graph(struct work *work)
{
	return &work->graph;
}

struct children *work_children(struct work *work)
{
	return &work->children;
}

struct work_counts *work_counts(struct work *work)
{
	return &work->counts;
}

const struct timespec *work_began(const struct work *work)
{
	return &work->began;
}

void work_cancel(struct work *work)
{
	if (work->cancelled)
		return;
	work->cancelled = true;
	children_end(&work->children);
	if (work->cancel)
		work->cancel(work->cancel_context);
}

bool work_is_cancelled(const struct work *work)
{
	return work->cancelled;
}

void work_on_cancel(struct work *work, void (*cancel)(void *context), void *context)
{
	work->cancel = cancel;
	work->cancel_context = context;
}

void work_abort(struct work *work, struct error *err)
{
	if (!work->cancelled)
		work->failure = xstrdup(err->message);
	error_clear(err);
	work_cancel(work);
}

const char *work_failure(const struct work *work)
{
	return work->failure;
}
