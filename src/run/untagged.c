#include "run/untagged.h"

#include "base/lines.h"
#include "model/status.h"
#include "run/benchmarking.h"
#include "run/go_build.h"
#include "run/launch.h"

#include <stdlib.h>
#include <string.h>

#define WITHOUT_TAGS "without heddle's build tags"

struct twin {
	struct side_run side;
	struct side_run *tagged;
};

struct untagged {
	const struct run *run;
	struct model *model;
	struct orders orders;
	struct go_build *build;
	struct map twins; /* by import path */
};

static void name_swapped_files(const struct side_run *tagged)
{
	char *files = strlist_join(&tagged->order.planned->swapped, ", ");

	package_complain(
		tagged->order.package, SIDE_GO, CATEGORY_SWAPPED,
		"heddle's build tags bring in or leave out %s, so Go also runs without them",
		files);
	free(files);
}

void untagged_add(struct untagged **untagged, struct side_run *tagged)
{
	const struct run *run = tagged->run;

	/* A seed is for one form of the code, and the terminal for one program. */
	if (tagged->order.planned->swapped.count == 0 || run->goal == GOAL_ATTACH ||
	    run->shop->settings->replay)
		return;
	name_swapped_files(tagged);
	if (!*untagged) {
		*untagged = xmalloc(sizeof(**untagged));
		**untagged = (struct untagged){.run = run,
		                               .model = model_new(),
		                               .orders = {.work = run->work, .goal = run->goal}};
	}
	struct twin *twin = xmalloc(sizeof(*twin));
	struct package *package = model_get((*untagged)->model, tagged->order.package->path);

	replace_string(&package->dir, tagged->order.package->dir);
	*twin = (struct twin){
		.side = {.run = run, .selection = tagged->selection, .order = tagged->order},
		.tagged = tagged};
	twin->side.order.package = package;
	if (benchmarking_is_asked(run->shop->settings, tagged->selection))
		strlist_add(&twin->side.flags, "-test.bench=");
	tracker_start(&twin->side.tracker, package, SIDE_GO);
	map_put(&(*untagged)->twins, package->path, twin);
	*ARRAY_PUSH((*untagged)->orders.items, (*untagged)->orders.count) = &twin->side.order;
}

void untagged_build(struct untagged *untagged)
{
	if (!untagged)
		return;
	const char *tags = untagged->run->shop->settings->tags;

	untagged->build = go_build_new(untagged->run, &untagged->orders, tags ? tags : "");
}

static void copy_log(const struct package *from, const struct log *log, struct package *to,
                     struct log *target)
{
	struct buffer text = {0};

	buffer_puts(&text, WITHOUT_TAGS ":\n");
	log_excerpt(from->model->logs, log, LINE_LIMIT, &text);
	log_append(to->model->logs, target, text.data, text.length);
	buffer_free(&text);
}

static void copy_failure(const struct test *failed, struct package *package)
{
	struct test *test = test_get(package, failed->name, strlen(failed->name));

	if (verdict_is_bad(test->results[SIDE_GO].verdict))
		return;
	test_set_verdict(test, SIDE_GO, failed->results[SIDE_GO].verdict);
	test_set_reason(test, SIDE_GO, "it fails " WITHOUT_TAGS);
	copy_log(failed->package, &failed->results[SIDE_GO].log, package,
	         &test->results[SIDE_GO].log);
}

static void fold(struct job *job)
{
	const struct twin *twin = job->data;
	const struct package *plain = twin->side.order.package;
	const struct package_side *found = &plain->sides[SIDE_GO];
	struct package *package = twin->tagged->order.package;
	struct package_side *state = &package->sides[SIDE_GO];

	for (size_t i = 0; i < plain->test_count; i++) {
		enum verdict verdict = plain->tests[i]->results[SIDE_GO].verdict;

		if (verdict == VERDICT_FAIL || verdict == VERDICT_TIMEOUT)
			copy_failure(plain->tests[i], package);
	}
	if (verdict_is_bad(found->verdict) && !verdict_is_bad(state->verdict)) {
		state->verdict = VERDICT_FAIL;
		copy_log(plain, &found->log, package, &state->log);
		if (work_is_cancelled(twin->side.run->work))
			replace_string(&state->fault, FAULT_CANCELLED);
		else if (!state->fault && (found->fault || plain->top.tally.failing == 0))
			state->fault = xasprintf(WITHOUT_TAGS ": %s",
			                         found->fault ? found->fault
			                                      : verdict_name(found->verdict));
	}
	job_finish(job);
}

struct job *untagged_follow(struct untagged *untagged, const struct side_run *tagged,
                            struct job *launched)
{
	struct twin *twin =
		untagged ? map_get(&untagged->twins, tagged->order.package->path) : NULL;

	if (!twin)
		return launched;
	struct job *again = launch_add_job(&twin->side);
	struct job *folded = job_new(work_graph(untagged->run->work), JOB_LIGHT, fold, twin);

	job_needs(again, launched);
	job_needs(folded, again);
	return folded;
}

static void free_twin(void *twin)
{
	struct side_run *side = &((struct twin *)twin)->side;

	tracker_free(&side->tracker);
	side_run_free(side);
	free(twin);
}

void untagged_free(struct untagged *untagged)
{
	if (!untagged)
		return;
	go_build_free(untagged->build);
	map_free(&untagged->twins, free_twin);
	free(untagged->orders.items);
	model_free(untagged->model);
	free(untagged);
}
