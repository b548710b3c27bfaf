/* Turns a request into jobs for each package, and concludes each package when its sides end. */
#include "base/json.h"
#include "base/text.h"
#include "model/pairing.h"
#include "model/status.h"
#include "run/run.h"
#include "run/selection.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void side_run_set_stage(struct side_run *side, enum stage stage)
{
	side->owner->package->sides[side->side].stage = stage;
	package_touch(side->owner->package);
}

void side_run_give_up(struct side_run *side, enum ending_kind kind)
{
	side->cannot_run = true;
	side->ending.kind = kind;
}

bool package_run_has_filter(const struct package_run *owner)
{
	const struct settings *settings = owner->run->session->settings;

	return (owner->whole && settings->run) || settings->skip;
}

static bool leaves_tests_out(const struct package_run *owner)
{
	const struct settings *settings = owner->run->session->settings;

	for (size_t i = 0; i < settings->test_arguments.count; i++)
		if (strstr(settings->test_arguments.items[i], "-test."))
			return true;
	return !owner->whole || package_run_has_filter(owner) || settings->short_mode;
}

static bool is_wanted(const struct package_run *owner, const struct test *test)
{
	const struct run *run = owner->run;

	if (!test->declared || filter_covers(run->skip_filter, test->name))
		return false;
	if (test->kind == KIND_BENCHMARK)
		return run->bench_filter && filter_admits(run->bench_filter, test->name);
	return filter_admits(run->run_filter, test->name);
}

static void expect_subtests(struct tracker *tracker, const struct test *parent)
{
	for (size_t i = 0; parent->children && i < parent->children->count; i++) {
		struct test *test = parent->children->tests[i];

		/* They stay in the tree while the test runs again. */
		if (test->results[tracker->side].verdict != VERDICT_NONE)
			tracker_expect(tracker, test, false);
		expect_subtests(tracker, test);
	}
}

static void expect_tests(struct side_run *side)
{
	const struct package_run *owner = side->owner;
	const struct branch *top = &owner->package->top;

	for (size_t i = 0; owner->whole && i < top->count; i++) {
		struct test *test = top->tests[i];

		if (is_wanted(owner, test))
			tracker_expect(&side->tracker, test, test->kind != KIND_BENCHMARK);
		else
			test_reset(test, side->side);
		expect_subtests(&side->tracker, test);
	}
	for (size_t i = 0; !owner->whole && i < owner->selected_count; i++) {
		tracker_expect(&side->tracker, owner->selected[i], true);
		expect_subtests(&side->tracker, owner->selected[i]);
	}
}

static void queue_side(struct side_run *side)
{
	struct session *session = side->owner->run->session;
	struct package *package = side->owner->package;
	struct package_side *state = &package->sides[side->side];

	if (verdict_is_final(state->verdict))
		state->previous = state->verdict;
	state->verdict = VERDICT_QUEUED;
	state->elapsed = 0;
	state->run = session->runs;
	state->filtered = leaves_tests_out(side->owner);
	state->stale = false;
	log_clear(session->model->logs, &state->log);
	replace_string(&state->fault, NULL);
	replace_string(&package->status_reason, NULL);
	package->status = STATUS_NONE;
	expect_tests(side);
}

static void record_inputs(struct package_run *owner)
{
	struct session *session = owner->run->session;
	struct package *package = owner->package;
	struct digest sources = session_digest_inputs(session, package, SIDE_BIT(SIDE_GO));

	replace_string(&package->input_digest, sources.hex);
	if (!package->revision)
		package->revision = xasprintf("sha256:%.16s", sources.hex);
	if (owner->sides[SIDE_GO].asked)
		replace_string(&package->sides[SIDE_GO].inputs, sources.hex);
}

/* A test that only one side started is not-run on the other. */
static void align_sides(struct package_run *owner)
{
	const struct package *package = owner->package;

	for (size_t i = 0; i < package->test_count; i++) {
		struct test *test = package->tests[i];

		for (enum side side = 0; side < SIDE_COUNT && test->kind != KIND_BENCHMARK;
		     side++) {
			if (owner->sides[side].asked &&
			    test->results[side].verdict == VERDICT_NONE &&
			    tracker_saw(&owner->sides[!side].tracker, test))
				test_set_verdict(test, side, VERDICT_NOT_RUN);
		}
	}
}

/* Go ran these, from a file that the C# side leaves out. */
static void mark_excluded(struct package *package)
{
	for (size_t i = 0; package->exclusion_count > 0 && i < package->test_count; i++) {
		struct test *test = package->tests[i];

		for (size_t j = 0; test->results[SIDE_CS].verdict == VERDICT_NOT_RUN &&
		                   j < package->exclusion_count;
		     j++) {
			const struct exclusion *exclusion = &package->exclusions[j];

			if (test->parent
			            ? test->parent->results[SIDE_CS].verdict != VERDICT_EXCLUDED
			            : !test->detail ||
			                      !text_equal(test->detail->file, exclusion->file))
				continue;
			test_set_verdict(test, SIDE_CS, VERDICT_EXCLUDED);
			if (!test->parent)
				test_set_reason(test, SIDE_CS, exclusion->reason);
		}
	}
}

static bool filter_matched_here(const struct package_run *owner)
{
	const struct package *package = owner->package;

	for (size_t i = 0; i < package->test_count; i++) {
		const struct test *test = package->tests[i];
		bool ran = tracker_saw(&owner->sides[SIDE_GO].tracker, test) ||
		           tracker_saw(&owner->sides[SIDE_CS].tracker, test);

		if (ran && (test->kind == KIND_BENCHMARK || !owner->whole ||
		            filter_is_met_by(owner->run->run_filter, test->name)))
			return true;
	}
	return false;
}

static void announce(struct package_run *owner)
{
	struct session *session = owner->run->session;

	owner->run->progress.packages_done++;
	session->progress_changed = true;
	if (session->listener.package_done)
		session->listener.package_done(session->listener.context, owner->package);
}

static void conclude_package(struct job *job)
{
	struct package_run *owner = job->data;
	struct run *run = owner->run;
	const char *lost = log_store_failure(run->session->model->logs);

	if (goal_runs_tests(run->goal)) {
		if (lost)
			package_complain(owner->package, !owner->sides[SIDE_GO].asked,
			                 CATEGORY_INFRASTRUCTURE, "%s", lost);
		align_sides(owner);
		mark_excluded(owner->package);
		tests_pair_by_address(owner->package);
		if (owner->sides[SIDE_CS].asked && run->session->backend->conclude)
			run->session->backend->conclude(owner);
		package_judge(owner->package);
		if (package_run_has_filter(owner) && run->goal != GOAL_ATTACH) {
			/* A package that broke may have held the match. */
			run->filter_matched |= filter_matched_here(owner) ||
			                       !status_is_good(owner->package->status);
			owner->awaits_match = !run->filter_matched;
		}
	}
	for (enum side side = 0; side < SIDE_COUNT; side++) {
		tracker_free(&owner->sides[side].tracker);
		side_run_set_stage(&owner->sides[side], STAGE_IDLE);
	}
	if (!owner->awaits_match)
		announce(owner);
	job_finish(job);
}

void run_conclude(struct run *run)
{
	for (size_t i = 0; i < run->package_count; i++) {
		struct package_run *owner = &run->packages[i];

		if (!owner->awaits_match)
			continue;
		for (enum side side = 0; side < SIDE_COUNT && !run->filter_matched; side++) {
			if (!owner->sides[side].asked)
				continue;
			owner->package->sides[side].verdict = VERDICT_NOT_RUN;
			replace_string(&owner->package->sides[side].fault, FAULT_NO_MATCH);
		}
		package_judge(owner->package);
		announce(owner);
	}
}

static struct package_run *add_package(struct run *run, struct package *package, struct map *added)
{
	struct package_run *owner = map_get(added, package->path);
	const cJSON *planned = map_get(&run->session->plan.packages, package->path);

	if (owner || !*json_text(planned, "dir"))
		return owner;
	owner = &run->packages[run->package_count++];
	*owner = (struct package_run){.run = run, .package = package, .planned = planned};
	map_put(added, package->path, owner);
	return owner;
}

static void add_packages(struct run *run)
{
	const struct model *model = run->session->model;
	size_t count = run->target_count ? run->target_count : model->package_count;
	struct map added = {0};

	run->packages = xcalloc(model->package_count, sizeof(*run->packages));
	for (size_t i = 0; i < count; i++) {
		struct target target = run->target_count
		                               ? run->targets[i]
		                               : (struct target){model->packages[i], NULL};
		struct package_run *owner = add_package(run, target.package, &added);

		if (owner && target.test)
			*ARRAY_PUSH(owner->selected, owner->selected_count) = target.test;
		else if (owner)
			owner->whole = true;
	}
	map_free(&added, NULL);
	run->progress.packages_total = run->package_count;
}

static void choose_options(struct run *run)
{
	const struct settings *settings = run->session->settings;
	struct model *model = run->session->model;

	run->run_filter = filter_new(settings->run);
	run->skip_filter = filter_new(settings->skip);
	run->bench_filter = filter_new(settings->bench);
	run->shuffle_seed = text_equal(settings->shuffle, "on")
	                            ? xasprintf("%" PRIu64, uv_hrtime() % 1000000000)
	                            : xstrdup(settings->shuffle);
	if (!goal_runs_tests(run->goal))
		return;
	model_set_environment(model, "seed", run->shuffle_seed ? run->shuffle_seed : "off");
	model_set_environment(model, "run", settings->run);
	model_set_environment(model, "skip", settings->skip);
	model_set_environment(model, "short", settings->short_mode ? "true" : "false");
	model_set_environment(model, "race", settings->race ? "true" : "false");
}

static void begin_package(struct package_run *owner)
{
	struct run *run = owner->run;

	for (enum side side = 0; side < SIDE_COUNT; side++) {
		struct side_run *state = &owner->sides[side];

		*state = (struct side_run){.owner = owner, .side = side};
		state->asked = (run->sides & SIDE_BIT(side)) &&
		               (side == SIDE_CS || goal_runs_tests(run->goal));
		tracker_start(&state->tracker, owner->package, side);
		if (!state->asked)
			continue;
		package_clear_diagnostics(owner->package, side);
		side_run_set_stage(state, STAGE_QUEUED);
		if (goal_runs_tests(run->goal))
			queue_side(state);
	}
	if (owner->sides[SIDE_CS].asked)
		package_read_waivers(owner->package);
	record_inputs(owner);
	if (owner->sides[SIDE_GO].asked)
		go_side_prepare(&owner->sides[SIDE_GO]);
}

static void add_final_jobs(struct package_run *owner)
{
	struct run *run = owner->run;
	struct job *conclusion = job_new(&run->graph, JOB_LIGHT, conclude_package, owner);

	for (enum side side = 0; side < SIDE_COUNT; side++) {
		struct job *last = owner->sides[side].built;

		if (owner->sides[side].asked && goal_runs_tests(run->goal)) {
			last = job_new(&run->graph, JOB_TEST, launch_side, &owner->sides[side]);
			job_needs(last, owner->sides[side].built);
		}
		job_needs(conclusion, last);
	}
}

void run_schedule(struct run *run)
{
	choose_options(run);
	add_packages(run);
	if (run->goal == GOAL_ATTACH && run->package_count > 1) {
		error_set(&run->failure, "%zu packages match, and only one can have the terminal",
		          run->package_count);
		return;
	}
	for (size_t i = 0; i < run->package_count; i++)
		begin_package(&run->packages[i]);
	if (run->sides & SIDE_BIT(SIDE_CS))
		run->session->backend->prepare(run);
	for (size_t i = 0; i < run->package_count; i++)
		add_final_jobs(&run->packages[i]);
}

void run_free_packages(struct run *run)
{
	for (size_t i = 0; i < run->package_count; i++) {
		for (enum side side = 0; side < SIDE_COUNT; side++) {
			strlist_free(&run->packages[i].sides[side].program.argv);
			strlist_free(&run->packages[i].sides[side].program.environment);
		}
		free(run->packages[i].selected);
	}
	free(run->packages);
	filter_free(run->run_filter);
	filter_free(run->skip_filter);
	filter_free(run->bench_filter);
}
