/* Runs one side's test program in the sandbox, within its time limits. */
#include "base/files.h"
#include "base/json.h"
#include "base/lines.h"
#include "base/places.h"
#include "base/text.h"
#include "events/go_frames.h"
#include "run/run.h"
#include "run/selection.h"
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
	uv_timer_t watch;
	uint64_t started_ms;
	bool reported; /* the sandbox has said how the program ended */
	int overruns;  /* how many checks in a row found a limit passed */
};

static void add_selection(const struct package_run *owner, struct strlist *argv)
{
	const struct settings *settings = owner->run->session->settings;
	char *run = owner->whole ? xstrdup(settings->run)
	                         : selection_pattern(owner->selected, owner->selected_count, false);
	char *bench = owner->whole
	                      ? xstrdup(settings->bench)
	                      : selection_pattern(owner->selected, owner->selected_count, true);

	if (run || !owner->whole)
		strlist_addf(argv, "-test.run=%s", run ? run : "^$");
	if (bench)
		strlist_addf(argv, "-test.bench=%s", bench);
	if (settings->skip)
		strlist_addf(argv, "-test.skip=%s", settings->skip);
	free(bench);
	free(run);
}

static void add_go_flags(const struct side_run *side, struct strlist *argv)
{
	const struct run *run = side->owner->run;
	const struct settings *settings = run->session->settings;
	bool attached = run->goal == GOAL_ATTACH;

	strlist_add_all(argv, attached ? "-test.v=true" : "-test.v=test2json", "-test.paniconexit0",
	                NULL);
	strlist_addf(argv, "-test.timeout=%.9fs", attached ? 0 : settings->timeout);
	add_selection(side->owner, argv);
	if (settings->count)
		strlist_addf(argv, "-test.count=%d", settings->count);
	if (settings->parallel)
		strlist_addf(argv, "-test.parallel=%d", settings->parallel);
	if (run->shuffle_seed)
		strlist_addf(argv, "-test.shuffle=%s", run->shuffle_seed);
	if (settings->short_mode)
		strlist_add(argv, "-test.short");
}

static void build_argv(const struct side_run *side, struct strlist *argv)
{
	const struct session *session = side->owner->run->session;
	const struct package *package = side->owner->package;
	const char *module = json_text(json_member(side->owner->planned, "module"), "dir");

	strlist_add_owned(argv, place_of_helper("heddle-sandbox"));
	strlist_add_all(argv, side->owner->run->goal == GOAL_ATTACH ? "foreground" : "background",
	                session->plan.goroot,
	                path_within(package->dir, module) && *module ? module : package->dir,
	                package->dir, NULL);
	weaving_add_wrapper(side, argv);
	strlist_extend(argv, &side->program.argv);
	if (side->side == SIDE_CS && session->backend->flags)
		session->backend->flags(side, argv);
	else
		add_go_flags(side, argv);
	strlist_extend(argv, &session->settings->test_arguments);
}

/* Tests see the user's environment, as under `go test`, less what makes the sides differ. */
static void build_environment(const struct side_run *side, struct strlist *environment)
{
	const struct session *session = side->owner->run->session;
	const char *zone = getenv_or("TZ", "UTC");
	char *path = xasprintf("%s/bin:%s", session->plan.goroot, getenv_or("PATH", ""));

	environment_copy(environment);
	environment_drop_prefix(environment, "LC_");
	environment_drop_prefix(environment, "DOTNET_");
	environment_drop_prefix(environment, "COMPlus_");
	environment_set(environment, "HEDDLE_EVENTS_FD", NULL);
	environment_set(environment, "LANGUAGE", NULL);
	environment_set(environment, "LANG", "C.UTF-8");
	environment_set(environment, "TZ", zone);
	environment_set(environment, "PATH", path);
	environment_overlay(environment, &side->program.environment);
	model_set_environment(session->model, "timezone", zone);
	model_set_environment(session->model, "culture", "invariant");
	free(path);
}

static void output_line(void *context, const char *text, size_t length)
{
	struct launch *launch = context;

	if (launch->side->side == SIDE_GO)
		go_frames_line(&launch->frames, text, length);
	else
		launch->side->owner->run->session->backend->output_line(launch->side, text, length);
}

static void event_line(void *context, const char *text, size_t length)
{
	struct launch *launch = context;

	launch->side->owner->run->session->backend->event_line(launch->side, text, length);
}

static void note_ending(struct launch *launch, enum ending_kind kind, const char *code)
{
	launch->reported = true;
	if (launch->side->ending.kind == ENDED_BY_EXIT)
		launch->side->ending =
			(struct ending){.kind = kind, .code = (int)strtol(code, NULL, 10)};
}

static void report_line(void *context, const char *text, size_t length)
{
	struct launch *launch = context;
	struct package *package = launch->side->owner->package;
	char *line = xstrndup(text, length - 1);
	const char *rest;

	if ((rest = text_after(line, "exit "))) {
		note_ending(launch, ENDED_BY_EXIT, rest);
	} else if ((rest = text_after(line, "signal "))) {
		note_ending(launch, ENDED_BY_SIGNAL, rest);
	} else if ((rest = text_after(line, "isolation "))) {
		model_set_environment(package->model, "isolation", rest);
	} else if ((rest = text_after(line, "leak "))) {
		package_complain(package, launch->side->side, CATEGORY_LEAK,
		                 "the tests left a process running, which heddle ended: %s", rest);
	} else if ((rest = text_after(line, "error "))) {
		package_complain(package, launch->side->side, CATEGORY_INFRASTRUCTURE, "%s", rest);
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
	const struct settings *settings = side->owner->run->session->settings;
	const struct test *slowest = tracker_slowest(&side->tracker);
	uint64_t now = uv_now(watch->loop);
	bool hung = settings->test_timeout > 0 && slowest && slowest->kind != KIND_BENCHMARK &&
	            (double)(now - test_peek_detail(slowest, side->side)->started_ms) / 1000 >
	                    settings->test_timeout;
	bool overdue = settings->timeout > 0 && !settings->bench &&
	               (double)(now - launch->started_ms) / 1000 > settings->timeout * 1.1 + 5;

	/* If heddle was stopped, its timers run before it has read what the program did meanwhile.
	 */
	launch->overruns = hung || overdue ? launch->overruns + 1 : 0;
	if (launch->reported || launch->overruns < 2)
		return;
	side->ending = (struct ending){.kind = ENDED_BY_TIMEOUT, .hung = hung ? slowest : NULL};
	child_signal(launch->child, SIGUSR1); /* the sandbox asks the program for its stacks */
	uv_timer_start(watch, end_after_dump, STACK_DUMP_MS, 0);
}

static void reject_bad_pattern(struct side_run *side)
{
	static const char complaint[] = "testing: invalid regexp";
	struct package *package = side->owner->package;
	struct buffer log = {0};
	struct error err = {0};

	log_excerpt(package->model->logs, &package->sides[side->side].log, 4096, &log);
	const char *found = strstr(buffer_text(&log), complaint);
	if (found) {
		found += strlen("testing: ");
		error_set(&err, "%.*s", (int)strcspn(found, "\n"), found);
		run_abort(side->owner->run, &err);
	}
	buffer_free(&log);
}

static void end_side(struct side_run *side, struct job *job)
{
	const struct run *run = side->owner->run;

	if (package_run_has_filter(side->owner) && side->tracker.summary)
		tracker_expect_no_more(&side->tracker);
	if (run->goal == GOAL_ATTACH && !side->cannot_run) {
		tracker_expect_no_more(&side->tracker);
		side->tracker.started++;
		side->tracker.summary = VERDICT_PASS;
	}
	tracker_finish(&side->tracker, &side->ending);
	job_finish(job);
}

static void free_launch(uv_handle_t *watch)
{
	struct launch *launch = watch->data;

	end_side(launch->side, launch->job);
	free(launch);
}

static void launched_program_ended(void *context, const struct child_exit *exit)
{
	struct launch *launch = context;
	struct side_run *side = launch->side;
	struct package *package = side->owner->package;

	lines_finish(&launch->events);
	lines_finish(&launch->output);
	lines_finish(&launch->report);
	go_frames_free(&launch->frames);
	weaving_finish(&launch->weaving);
	package->sides[side->side].elapsed =
		(float)(uv_now(launch->watch.loop) - launch->started_ms) / 1000;
	/* A cancel can reach a program that has not yet left the sandbox's process group. */
	if (side->owner->run->cancelled &&
	    (!launch->reported || side->ending.kind == ENDED_BY_SIGNAL)) {
		side->ending.kind = ENDED_BY_CANCEL;
	} else if (exit->failure) {
		package_complain(package, side->side, CATEGORY_INFRASTRUCTURE, "%s", exit->failure);
		side->ending.kind = ENDED_UNSTARTED;
	} else if (!launch->reported && side->ending.kind != ENDED_BY_TIMEOUT) {
		side->ending = (struct ending){.kind = ENDED_BY_SIGNAL,
		                               .code = exit->signal ? exit->signal : SIGTERM};
	}
	if (side->tracker.started == 0 && side->ending.code == 1)
		reject_bad_pattern(side);
	uv_close((uv_handle_t *)&launch->watch, free_launch);
}

static void spawn(struct launch *launch)
{
	struct side_run *side = launch->side;
	struct run *run = side->owner->run;
	struct strlist argv = {0}, environment = {0};
	struct child_spec spec = {
		.readers = {[SANDBOX_REPORT_FD] = read_report},
		.on_terminal = run->goal == GOAL_ATTACH,
		.done = launched_program_ended,
		.context = launch,
	};

	build_argv(side, &argv);
	build_environment(side, &environment);
	if (!spec.on_terminal) {
		spec.readers[1] = read_output;
		uv_timer_start(&launch->watch, check_limits, WATCH_MS, WATCH_MS);
	}
	if (!spec.on_terminal && side->side == SIDE_CS && run->session->backend->events_on_output) {
		spec.readers[1] = read_events;
		spec.readers[2] = read_output;
	} else if (!spec.on_terminal && side->side == SIDE_CS) {
		spec.readers[HOST_EVENTS_FD] = read_events;
		strlist_addf(&environment, "HEDDLE_EVENTS_FD=%d", HOST_EVENTS_FD);
	}
	if (weaving_start(&launch->weaving, side, &environment))
		spec.readers[WEAVE_EVENTS_FD] = read_weaving;
	spec.argv = argv.items;
	spec.environment = environment.items;
	launch->child = child_spawn(&run->children, &spec);
	strlist_free(&environment);
	strlist_free(&argv);
}

void launch_side(struct job *job)
{
	struct side_run *side = job->data;
	struct run *run = side->owner->run;
	struct package *package = side->owner->package;

	if (side->side == SIDE_CS)
		replace_string(&package->sides[SIDE_CS].inputs,
		               session_digest_inputs(run->session, package, SIDE_BIT(SIDE_CS)).hex);
	if (run->cancelled)
		side_run_give_up(side, ENDED_BY_CANCEL);
	if (side->cannot_run || side->program.argv.count == 0) {
		end_side(side, job);
		return;
	}
	struct launch *launch = xmalloc(sizeof(*launch));

	uv_update_time(run->session->loop);
	*launch = (struct launch){
		.side = side,
		.job = job,
		.output = {.line = output_line, .context = launch},
		.events = {.line = event_line, .context = launch},
		.report = {.line = report_line, .context = launch},
		.frames = {.tracker = &side->tracker,
	                   .escapes = strverscmp(plan_go(&run->session->plan, "version"),
	                                         "go1.27") >= 0},
		.started_ms = uv_now(run->session->loop),
	};
	uv_timer_init(run->session->loop, &launch->watch);
	launch->watch.data = launch;
	package->sides[side->side].verdict = VERDICT_RUNNING;
	side_run_set_stage(side, STAGE_RUN);
	run_set_activity(run, "run %s in %s", package->path, side_label(side->side));
	spawn(launch);
}
