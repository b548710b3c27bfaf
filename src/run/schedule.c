#include "run/schedule.h"

#include "model/pairing.h"
#include "model/status.h"
#include "run/benchmarking.h"
#include "run/covering.h"
#include "run/expectation.h"
#include "run/fuzzing.h"
#include "run/go_build.h"
#include "run/inputs.h"
#include "run/launch.h"
#include "run/reads.h"
#include "run/untagged.h"

#include <stdlib.h>

struct package_run {
	struct schedule *schedule;
	struct package *package;
	struct selection selection;
	struct side_run *sides[SIDE_COUNT]; /* NULL for one that was not asked for */
	bool awaits_match; /* the filter matched nothing here, but may in another package */
};

struct schedule {
	const struct run *run;
	const struct session_listener *listener;
	struct package_run *packages;
	size_t package_count, done_count;
	struct filters filters;
	bool filter_matched;
	struct orders orders[SIDE_COUNT];
	struct go_build *go_build;
	struct untagged *untagged;
	struct fuzzing *fuzzing;
	struct job *turn; /* with benchmarks, what the next test program waits for */
};

static void announce(struct package_run *owner)
{
	const struct session_listener *listener = owner->schedule->listener;

	owner->schedule->done_count++;
	if (listener->package_done)
		listener->package_done(listener->context, owner->package);
}

static void look_for_match(struct package_run *owner)
{
	struct schedule *schedule = owner->schedule;

	for (enum side side = 0; side < SIDE_COUNT && schedule->run->goal != GOAL_ATTACH; side++) {
		if (!owner->sides[side] || !side_run_has_filter(owner->sides[side]))
			continue;
		/* A package that broke may have held the match. */
		schedule->filter_matched |=
			expectation_is_met(owner->sides[side], &schedule->filters) ||
			!status_is_good(owner->package->status);
		owner->awaits_match = !schedule->filter_matched;
	}
}

static void abandon_the_rest(struct schedule *schedule)
{
	for (struct package_run *owner = schedule->packages;
	     owner < schedule->packages + schedule->package_count; owner++) {
		bool began = false;

		for (enum side side = 0; side < SIDE_COUNT; side++)
			began |= owner->sides[side] &&
			         owner->package->sides[side].verdict != VERDICT_QUEUED;
		owner->selection.abandoned |= !began;
	}
}

static void judge(struct package_run *owner)
{
	const struct backend_ops *backend = owner->schedule->run->backend->ops;
	const char *lost = log_store_failure(owner->package->model->logs);

	if (lost)
		package_complain(owner->package, !owner->sides[SIDE_GO], CATEGORY_INFRASTRUCTURE,
		                 "%s", lost);
	expectation_settle(owner->package, owner->sides);
	tests_pair_by_address(owner->package);
	if (owner->sides[SIDE_CS] && backend->conclude)
		backend->conclude(&owner->sides[SIDE_CS]->order, owner->sides[SIDE_GO] != NULL);
	if (owner->sides[SIDE_CS])
		reads_follow_go(owner->schedule->run->shop, owner->package,
		                work_began(owner->schedule->run->work));
	package_judge(owner->package);
	look_for_match(owner);
	if (owner->schedule->run->shop->settings->failfast &&
	    owner->package->status == STATUS_FAILING)
		abandon_the_rest(owner->schedule);
}

static void conclude_package(struct job *job)
{
	struct package_run *owner = job->data;

	if (goal_runs_tests(owner->schedule->run->goal))
		judge(owner);
	for (enum side side = 0; side < SIDE_COUNT; side++) {
		if (!owner->sides[side])
			continue;
		tracker_free(&owner->sides[side]->tracker);
		order_set_stage(&owner->sides[side]->order, STAGE_IDLE);
	}
	if (!owner->awaits_match)
		announce(owner);
	job_finish(job);
}

void schedule_conclude(struct schedule *schedule)
{
	for (size_t i = 0; i < schedule->package_count; i++) {
		struct package_run *owner = &schedule->packages[i];

		if (!owner->awaits_match)
			continue;
		for (enum side side = 0; side < SIDE_COUNT && !schedule->filter_matched; side++) {
			if (!owner->sides[side])
				continue;
			owner->package->sides[side].verdict = VERDICT_NOT_RUN;
			replace_string(&owner->package->sides[side].fault, FAULT_NO_MATCH);
		}
		package_judge(owner->package);
		announce(owner);
	}
}

static struct package_run *add_package(struct schedule *schedule, struct package *package,
                                       struct map *added)
{
	struct package_run *owner = map_get(added, package->path);
	const struct planned_package *planned = plan_find(schedule->run->shop->plan, package->path);

	if (owner || !planned || !*planned->dir)
		return owner;
	owner = &schedule->packages[schedule->package_count++];
	*owner = (struct package_run){.schedule = schedule, .package = package};
	map_put(added, package->path, owner);
	return owner;
}

static void add_packages(struct schedule *schedule, const struct request *request)
{
	const struct model *model = schedule->run->shop->model;
	size_t count = request->target_count ? request->target_count : model->package_count;
	struct map added = {0};

	schedule->packages = xcalloc(model->package_count, sizeof(*schedule->packages));
	for (size_t i = 0; i < count; i++) {
		struct target target = request->target_count
		                               ? request->targets[i]
		                               : (struct target){model->packages[i], NULL};
		struct package_run *owner = add_package(schedule, target.package, &added);

		if (owner && target.test)
			*ARRAY_PUSH(owner->selection.tests, owner->selection.count) = target.test;
		else if (owner)
			owner->selection.whole = true;
	}
	map_free(&added, NULL);
}

static bool can_take_them_all(const struct schedule *schedule, struct error *err)
{
	const char *option = schedule->run->shop->settings->needs_one_package;

	if (schedule->package_count > 1 && schedule->run->goal == GOAL_ATTACH)
		return error_set(err, "%zu packages match, and only one can have the terminal",
		                 schedule->package_count);
	if (schedule->package_count > 1 && option)
		return error_set(err, "%zu packages match, and --%s works on one",
		                 schedule->package_count, option);
	return true;
}

static void begin_side(struct package_run *owner, enum side which)
{
	struct schedule *schedule = owner->schedule;
	struct side_run *side = owner->sides[which] = xmalloc(sizeof(*side));
	struct orders *orders = &schedule->orders[which];

	*side = (struct side_run){
		.run = schedule->run,
		.selection = &owner->selection,
		.order = {.package = owner->package,
	                  .planned = plan_find(schedule->run->shop->plan, owner->package->path),
	                  .side = which,
	                  .rank = (size_t)(owner - schedule->packages)},
	};
	if (side->run->samples > side->run->shop->settings->count)
		strlist_addf(&side->flags, "-test.count=%d", side->run->samples);
	*ARRAY_PUSH(orders->items, orders->count) = &side->order;
	tracker_start(&side->tracker, owner->package, which);
	package_clear_diagnostics(owner->package, which);
	order_set_stage(&side->order, STAGE_QUEUED);
	if (goal_runs_tests(schedule->run->goal))
		expectation_queue(side, &schedule->filters);
}

static void record_inputs(struct package_run *owner)
{
	struct package *package = owner->package;
	struct digest sources = inputs_digest(owner->schedule->run->backend, package, SIDE_GO);

	replace_string(&package->input_digest, sources.hex);
	if (!package->revision)
		package->revision = xasprintf("sha256:%.16s", sources.hex);
	if (owner->sides[SIDE_GO])
		replace_string(&package->sides[SIDE_GO].inputs, sources.hex);
}

static void begin_package(struct package_run *owner, unsigned sides)
{
	const struct run *run = owner->schedule->run;

	if ((sides & SIDE_BIT(SIDE_GO)) && goal_runs_tests(run->goal)) {
		begin_side(owner, SIDE_GO);
		untagged_add(&owner->schedule->untagged, owner->sides[SIDE_GO]);
	}
	if (sides & SIDE_BIT(SIDE_CS)) {
		begin_side(owner, SIDE_CS);
		backend_read_waivers(run->backend, owner->package);
		if (run->backend->ops->adapt)
			run->backend->ops->adapt(&owner->selection,
			                         &owner->sides[SIDE_CS]->tracker);
	}
	record_inputs(owner);
}

/* Returns the last of the side's jobs. With benchmarks, test programs take turns. */
static struct job *add_side_jobs(struct schedule *schedule, struct side_run *side)
{
	if (!goal_runs_tests(schedule->run->goal))
		return side->order.built;
	struct job *last = launch_add_job(side);

	job_needs(last, schedule->turn);
	last = fuzzing_follow(schedule->fuzzing, side->order.side, last);
	if (side->order.side == SIDE_GO)
		last = untagged_follow(schedule->untagged, side, covering_follow(side, last));
	if (schedule->turn)
		schedule->turn = last;
	return last;
}

static void add_final_jobs(struct package_run *owner)
{
	struct schedule *schedule = owner->schedule;
	struct job_graph *graph = work_graph(schedule->run->work);
	struct job *ended[SIDE_COUNT] = {0};

	graph->rank = (size_t)(owner - schedule->packages);
	struct job *conclusion = job_new(graph, JOB_LIGHT, conclude_package, owner);

	for (enum side side = 0; side < SIDE_COUNT; side++)
		if (owner->sides[side])
			job_needs(conclusion,
			          ended[side] = add_side_jobs(schedule, owner->sides[side]));
	if (schedule->turn)
		job_needs(conclusion, schedule->turn = benchmarking_follow(owner->sides, ended));
}

static void begin_fuzzing(struct schedule *schedule, const struct request *request)
{
	struct error err = {0};

	if (schedule->package_count != 1 || !goal_runs_tests(schedule->run->goal))
		return;
	schedule->fuzzing = fuzzing_new(schedule->packages->sides, request->fuzzed, &err);
	schedule->orders[SIDE_GO].for_fuzzing = schedule->fuzzing != NULL;
	schedule->filter_matched |= schedule->fuzzing != NULL;
	if (err.message)
		work_abort(schedule->run->work, &err);
}

bool schedule_stop_fuzzing(struct schedule *schedule)
{
	return fuzzing_stop(schedule->fuzzing);
}

static bool runs_benchmarks(const struct schedule *schedule)
{
	for (size_t i = 0; i < schedule->package_count; i++)
		if (benchmarking_is_asked(schedule->run->shop->settings,
		                          &schedule->packages[i].selection))
			return goal_runs_tests(schedule->run->goal);
	return false;
}

struct schedule *schedule_new(const struct run *run, const struct request *request,
                              const struct session_listener *listener)
{
	const struct settings *settings = run->shop->settings;
	const struct orders none = {.work = run->work, .goal = run->goal};
	struct schedule *schedule = xmalloc(sizeof(*schedule));
	struct error err = {0};

	*schedule = (struct schedule){
		.run = run,
		.listener = listener,
		.filters = {filter_new(settings->run), filter_new(settings->skip),
	                    filter_new(settings->bench)},
		.filter_matched = request->partial,
		.orders = {none, none},
	};
	add_packages(schedule, request);
	if (!can_take_them_all(schedule, &err)) {
		work_abort(run->work, &err);
		return schedule;
	}
	for (size_t i = 0; i < schedule->package_count; i++)
		begin_package(&schedule->packages[i], request->sides);
	begin_fuzzing(schedule, request);
	if (schedule->orders[SIDE_GO].count > 0)
		schedule->go_build = go_build_new(run, &schedule->orders[SIDE_GO], NULL);
	untagged_build(schedule->untagged);
	if (schedule->orders[SIDE_CS].count > 0)
		run->backend->ops->prepare(run->backend, &schedule->orders[SIDE_CS]);
	if (runs_benchmarks(schedule))
		schedule->turn = benchmarking_await_quiet(work_graph(run->work));
	for (size_t i = 0; i < schedule->package_count; i++)
		add_final_jobs(&schedule->packages[i]);
	return schedule;
}

static void note_slowest(const struct side_run *side, uint64_t now_ms, struct progress *progress)
{
	const struct test *test = side ? tracker_slowest(&side->tracker) : NULL;

	if (!test)
		return;
	double seconds =
		(double)(now_ms - test_peek_detail(test, side->order.side)->started_ms) / 1000;

	if (!progress->slowest || seconds > progress->slowest_seconds) {
		progress->slowest = test;
		progress->slowest_side = side->order.side;
		progress->slowest_seconds = seconds;
	}
}

void schedule_progress(const struct schedule *schedule, uint64_t now_ms, struct progress *progress)
{
	progress->packages_done = schedule->done_count;
	progress->packages_total = schedule->package_count;
	progress->fuzzing = fuzzing_progress(schedule->fuzzing);
	for (size_t i = 0; i < schedule->package_count; i++)
		for (enum side side = 0; side < SIDE_COUNT; side++)
			note_slowest(schedule->packages[i].sides[side], now_ms, progress);
}

void schedule_free(struct schedule *schedule)
{
	if (schedule->orders[SIDE_CS].count > 0)
		schedule->run->backend->ops->release(schedule->run->backend);
	fuzzing_free(schedule->fuzzing);
	untagged_free(schedule->untagged);
	go_build_free(schedule->go_build);
	for (size_t i = 0; i < schedule->package_count; i++) {
		for (enum side side = 0; side < SIDE_COUNT; side++) {
			if (schedule->packages[i].sides[side])
				side_run_free(schedule->packages[i].sides[side]);
			free(schedule->packages[i].sides[side]);
		}
		free(schedule->packages[i].selection.tests);
	}
	for (enum side side = 0; side < SIDE_COUNT; side++)
		free(schedule->orders[side].items);
	free(schedule->packages);
	filter_free(schedule->filters.run);
	filter_free(schedule->filters.skip);
	filter_free(schedule->filters.bench);
	free(schedule);
}
