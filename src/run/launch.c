#include "run/launch.h"

#include "base/lines.h"
#include "base/text.h"
#include "events/go_frames.h"
#include "process/sandbox/protocol.h"
#include "run/changes.h"
#include "run/covering.h"
#include "run/expectation.h"
#include "run/fuzzing.h"
#include "run/inputs.h"
#include "run/observation.h"
#include "run/test_command.h"
#include "run/weaving.h"

#include <stdlib.h>
#include <string.h>

enum {
	WATCH_MS = 100,
	STACK_DUMP_MS = 3000
};

struct launch {
	struct side_run *side;
	struct job *job;
	struct child *child;
	struct line_splitter output, events, report;
	struct go_frames frames;
	struct weaving weaving;
	struct observation observation;
	struct ending ending;
	uv_timer_t watch;
	uint64_t started_ms;
	bool reported; /* the sandbox has said how the program ended */
	int overruns;  /* how many checks in a row found a limit passed */
};

static void output_line(void *context, const char *text, size_t length)
{
	struct launch *launch = context;

	fuzzing_read_line(launch->side->fuzzing, launch->child, text, length);
	if (launch->side->order.side == SIDE_GO)
		go_frames_line(&launch->frames, text, length);
	else
		tracker_stray_output(&launch->side->tracker, text, length);
}

static void event_line(void *context, const char *text, size_t length)
{
	struct side_run *side = ((struct launch *)context)->side;

	side->run->backend->ops->event_line(&side->order, &side->tracker, text, length);
}

static void note_ending(struct launch *launch, enum ending_kind kind, const char *code)
{
	launch->reported = true;
	if (launch->ending.kind == ENDED_BY_EXIT)
		launch->ending = (struct ending){.kind = kind, .code = (int)strtol(code, NULL, 10)};
}

static void report_line(void *context, const char *text, size_t length)
{
	struct launch *launch = context;
	struct package *package = launch->side->order.package;
	char *line = xstrndup(text, length - 1);
	const char *rest;

	if ((rest = text_after(line, "exit "))) {
		note_ending(launch, ENDED_BY_EXIT, rest);
	} else if ((rest = text_after(line, "signal "))) {
		note_ending(launch, ENDED_BY_SIGNAL, rest);
	} else if ((rest = text_after(line, "isolation "))) {
		if (!text_equal(model_environment(package->model, "isolation"), ISOLATION_NONE) ||
		    !settings_run_in_place(launch->side->run->shop->settings))
			model_set_environment(package->model, "isolation", rest);
	} else if ((rest = text_after(line, "changed "))) {
		changes_note(package, launch->side->order.side, rest);
		launch->observation.may_be_kept = false; /* a reused pass would not name them */
	} else if ((rest = text_after(line, "mirror "))) {
		replace_string(&launch->observation.mirror, rest);
	} else if ((rest = text_after(line, "leak "))) {
		package_complain(package, launch->side->order.side, CATEGORY_LEAK,
		                 "the tests left a process running, which heddle ended: %s", rest);
	} else if ((rest = text_after(line, "error "))) {
		package_complain(package, launch->side->order.side, CATEGORY_INFRASTRUCTURE, "%s",
		                 rest);
		note_ending(launch, ENDED_UNSTARTED, "0");
	}
	free(line);
}

static void feed(struct launch *launch, struct line_splitter *lines, const char *bytes,
                 size_t length)
{
	launch->side->tracker.now_ms = uv_now(launch->watch.loop);
	lines_feed(lines, bytes, length);
}

static void read_output(void *context, const char *bytes, size_t length)
{
	observation_add_output(&((struct launch *)context)->observation, bytes, length);
	feed(context, &((struct launch *)context)->output, bytes, length);
}

static void read_events(void *context, const char *bytes, size_t length)
{
	feed(context, &((struct launch *)context)->events, bytes, length);
}

static void read_report(void *context, const char *bytes, size_t length)
{
	feed(context, &((struct launch *)context)->report, bytes, length);
}

static void read_weaving(void *context, const char *bytes, size_t length)
{
	weaving_read(&((struct launch *)context)->weaving, bytes, length);
}

static void end_after_dump(uv_timer_t *watch)
{
	child_end(((struct launch *)watch->data)->child);
}

/* The program enforces --timeout itself; this catches one that hangs before or after its tests. */
static void check_limits(uv_timer_t *watch)
{
	struct launch *launch = watch->data;
	struct side_run *side = launch->side;
	const struct settings *settings = side->run->shop->settings;
	const struct test *slowest = tracker_slowest(&side->tracker);
	uint64_t now = uv_now(watch->loop);
	bool hung = settings->test_timeout > 0 && slowest && slowest->kind != KIND_BENCHMARK &&
	            (double)(now - test_peek_detail(slowest, side->order.side)->started_ms) / 1000 >
	                    settings->test_timeout;
	bool overdue = settings->timeout > 0 && !settings->bench &&
	               (double)(now - launch->started_ms) / 1000 > settings->timeout * 1.1 + 5;

	/* If heddle was stopped, its timers run before it has read what the program did meanwhile.
	 */
	launch->overruns = hung || overdue ? launch->overruns + 1 : 0;
	if (launch->reported || launch->overruns < 2 || fuzzing_has_begun(side->fuzzing))
		return;
	launch->ending = (struct ending){.kind = ENDED_BY_TIMEOUT, .hung = hung ? slowest : NULL};
	child_signal(launch->child, SIGUSR1); /* the sandbox asks the program for its stacks */
	uv_timer_start(watch, end_after_dump, STACK_DUMP_MS, 0);
}

static void reject_bad_pattern(struct side_run *side)
{
	static const char complaint[] = "testing: invalid regexp";
	struct package *package = side->order.package;
	struct buffer log = {0};
	struct error err = {0};

	log_excerpt(package->model->logs, &package->sides[side->order.side].log, 4096, &log);
	const char *found = strstr(buffer_text(&log), complaint);
	if (found) {
		found += strlen("testing: ");
		error_set(&err, "%.*s", (int)strcspn(found, "\n"), found);
		work_abort(side->run->work, &err);
	}
	buffer_free(&log);
}

static void end_side(struct side_run *side, const struct ending *ending)
{
	if (side_run_has_filter(side) && side->tracker.summary)
		tracker_expect_no_more(&side->tracker);
	if (side->run->goal == GOAL_ATTACH && !side->order.cannot_run) {
		tracker_expect_no_more(&side->tracker);
		side->tracker.started++;
		side->tracker.summary = VERDICT_PASS;
	}
	tracker_finish(&side->tracker, ending);
}

static void free_launch(uv_handle_t *watch)
{
	struct launch *launch = watch->data;

	end_side(launch->side, &launch->ending);
	observation_finish(&launch->observation);
	job_finish(launch->job);
	free(launch);
}

static void launched_program_ended(void *context, const struct child_exit *exit)
{
	struct launch *launch = context;
	struct side_run *side = launch->side;
	struct package *package = side->order.package;

	lines_finish(&launch->events);
	lines_finish(&launch->output);
	lines_finish(&launch->report);
	fuzzing_program_ended(side->fuzzing);
	go_frames_free(&launch->frames);
	weaving_finish(&launch->weaving);
	package->sides[side->order.side].elapsed =
		(float)(uv_now(launch->watch.loop) - launch->started_ms) / 1000;
	/* A cancel can reach a program that has not yet left the sandbox's process group. */
	if (work_is_cancelled(side->run->work) &&
	    (!launch->reported || launch->ending.kind == ENDED_BY_SIGNAL)) {
		launch->ending.kind = ENDED_BY_CANCEL;
	} else if (exit->failure) {
		package_complain(package, side->order.side, CATEGORY_INFRASTRUCTURE, "%s",
		                 exit->failure);
		launch->ending.kind = ENDED_UNSTARTED;
	} else if (!launch->reported && launch->ending.kind != ENDED_BY_TIMEOUT) {
		launch->ending = (struct ending){.kind = ENDED_BY_SIGNAL,
		                                 .code = exit->signal ? exit->signal : SIGTERM};
	}
	if (side->tracker.started == 0 && launch->ending.code == 1)
		reject_bad_pattern(side);
	uv_close((uv_handle_t *)&launch->watch, free_launch);
}

static void replay_pass(struct launch *launch)
{
	const struct buffer *output = &launch->observation.output;

	feed(launch, &launch->output, buffer_text(output), output->length);
	launch->reported = true;
	uv_timer_stop(&launch->watch);
	launched_program_ended(launch, &(struct child_exit){0});
}

static void spawn(struct launch *launch)
{
	struct side_run *side = launch->side;
	const struct run *run = side->run;
	struct strlist argv = {0}, environment = {0};
	struct child_spec spec = {
		.readers = {[SANDBOX_REPORT_FD] = read_report},
		.on_terminal = run->goal == GOAL_ATTACH,
		.done = launched_program_ended,
		.context = launch,
	};

	covering_begin(side);
	test_command_argv(side, &argv);
	test_command_environment(side, &environment);
	if (!spec.on_terminal) {
		spec.readers[1] = read_output;
		uv_timer_start(&launch->watch, check_limits, WATCH_MS, WATCH_MS);
	}
	if (!spec.on_terminal && side->order.side == SIDE_CS &&
	    run->backend->ops->events_on_output) {
		spec.readers[1] = read_events;
		spec.readers[2] = read_output;
	} else if (!spec.on_terminal && side->order.side == SIDE_CS) {
		spec.readers[HOST_EVENTS_FD] = read_events;
		strlist_addf(&environment, "HEDDLE_EVENTS_FD=%d", HOST_EVENTS_FD);
	}
	if (weaving_start(&launch->weaving, side, &environment))
		spec.readers[WEAVE_EVENTS_FD] = read_weaving;
	if (observation_start(&launch->observation, side, &argv, &environment)) {
		replay_pass(launch);
	} else {
		spec.argv = argv.items;
		spec.environment = environment.items;
		launch->child = child_spawn(work_children(run->work), &spec);
	}
	strlist_free(&environment);
	strlist_free(&argv);
}

static void start(struct job *job)
{
	struct side_run *side = job->data;
	const struct run *run = side->run;
	struct package *package = side->order.package;
	uv_loop_t *loop = work_children(run->work)->loop;

	if (side->order.side == SIDE_CS)
		replace_string(&package->sides[SIDE_CS].inputs,
		               inputs_digest(run->backend, package, SIDE_CS).hex);
	if (side->selection->abandoned) {
		expectation_abandon(side);
		job_finish(job);
		return;
	}
	if (work_is_cancelled(run->work))
		order_give_up(&side->order, ENDED_BY_CANCEL);
	if (side->order.cannot_run || side->order.program.argv.count == 0) {
		end_side(side, &(struct ending){.kind = side->order.ending});
		job_finish(job);
		return;
	}
	struct launch *launch = xmalloc(sizeof(*launch));

	uv_update_time(loop);
	*launch = (struct launch){
		.side = side,
		.job = job,
		.output = {.line = output_line, .context = launch},
		.events = {.line = event_line, .context = launch},
		.report = {.line = report_line, .context = launch},
		.frames = {.tracker = &side->tracker,
	                   .escapes = strverscmp(run->shop->plan->go_version, "go1.27") >= 0},
		.started_ms = uv_now(loop),
	};
	uv_timer_init(loop, &launch->watch);
	launch->watch.data = launch;
	package->sides[side->order.side].verdict = VERDICT_RUNNING;
	order_set_stage(&side->order, STAGE_RUN);
	job_describe(job, "run %s in %s", package->path, side_label(side->order.side));
	spawn(launch);
}

struct job *launch_add_job(struct side_run *side)
{
	struct job *job = job_new(work_graph(side->run->work), JOB_TEST, start, side);

	job_needs(job, side->order.built);
	return job;
}
