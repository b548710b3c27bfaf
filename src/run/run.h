/* The inside of a session, shared by the files of run/ and the back ends. */
#ifndef HEDDLE_RUN_RUN_H
#define HEDDLE_RUN_RUN_H

#include "backend/backend.h"
#include "cache/store.h"
#include "events/tracker.h"
#include "process/child.h"
#include "run/jobs.h"
#include "run/plan.h"
#include "run/session.h"

struct session {
	uv_loop_t *loop;
	const struct settings *settings;
	struct model *model;
	struct session_listener listener;

	const struct backend *backend;
	void *backend_state;
	struct strlist tags;
	char *go; /* the go command, or NULL */
	struct error go_missing;
	char *data_dir;
	char *output_root; /* --out, or its default */
	struct digests *digests;
	struct store store;
	struct plan plan;

	struct run *run; /* the request under way, or NULL */
	uint64_t runs;
	struct progress last_progress;
	uv_timer_t step; /* begins and ends a run from the top of the loop */
	uv_timer_t tick;
	uv_prepare_t notifier;
	uint64_t notified_changes;
	bool progress_changed;
	bool closing;
	int open_handles;
};

/* How to start a side's test program. */
struct program {
	struct strlist argv;        /* empty when the package has no test files */
	struct strlist environment; /* NAME=value, on top of the common environment */
};

/* One side of one package, in one request. */
struct side_run {
	struct package_run *owner;
	enum side side;
	bool asked;
	struct tracker tracker;
	struct job *built; /* finishes once program or `ending` is set */
	struct program program;
	bool cannot_run;
	struct ending ending;
};

struct package_run {
	struct run *run;
	struct package *package;
	const cJSON *planned; /* its object in the plan */
	bool whole;
	struct test **selected; /* when not whole */
	size_t selected_count;
	struct side_run sides[SIDE_COUNT];
	bool awaits_match; /* the filter matched nothing here, but may in another package */
};

/* One request. */
struct run {
	struct session *session;
	enum goal goal;
	unsigned sides;
	struct target *targets;
	size_t target_count;

	struct package_run *packages;
	size_t package_count;
	struct job_graph graph;
	struct children children;
	void *backend_state;
	char *shuffle_seed;
	struct filter *run_filter, *skip_filter, *bench_filter;
	bool filter_matched;
	bool cancelled;
	struct error failure;

	struct timespec began; /* by the clock that stamps files */
	uint64_t started_ms;
	struct progress progress;
	char *activity;
};

static inline bool goal_runs_tests(enum goal goal)
{
	return goal >= GOAL_TEST;
}

/* session.c */
PRINTF_LIKE(2) void run_set_activity(struct run *run, const char *format, ...);
/* Ends the whole request, for a cause that no package is to blame for. Clears err. */
void run_abort(struct run *run, struct error *err);

/* schedule.c */
void run_schedule(struct run *run);
void run_conclude(struct run *run);
/* Whether --run or --skip applies to it. */
bool package_run_has_filter(const struct package_run *owner);
void run_free_packages(struct run *run);
void side_run_set_stage(struct side_run *side, enum stage stage);
/* The side will not run: kind is ENDED_UNBUILT or ENDED_UNSTARTED. Add a diagnostic too. */
void side_run_give_up(struct side_run *side, enum ending_kind kind);

/* discover.c */
void run_discover(struct run *run);
/* A wrong file becomes a diagnostic on the C# side. */
void package_read_waivers(struct package *package);
char *session_converted_dir(const struct session *session, const char *import_path);

/* inputs.c */
struct digest session_digest_inputs(struct session *session, const struct package *package,
                                    unsigned sides);
/* Adds the files under the package's testdata, relative to the package. */
void package_fixtures(const struct package *package, struct strlist *names);
/* Whether a source file that the plan may lack has appeared in the folder during the run. */
bool run_finds_new_source(const struct run *run, const char *folder, bool with_tests);
/* GOROOT and the module cache are taken not to change while heddle runs. */
bool session_is_fixed_source(const struct session *session, const char *path);

/* One of heddle's own overlays or companions, which the Go side never reads. */
bool session_is_library(const struct session *session, const char *path);

/* go_side.c */
void go_side_prepare(struct side_run *side);

/* launch.c: the start function of the job that runs a side_run's program. */
void launch_side(struct job *job);

#endif
