/* The life of a session and of each request in it. */
#include "run/session.h"

#include "base/files.h"
#include "base/places.h"
#include "base/text.h"
#include "cache/clean.h"
#include "process/toolchain.h"
#include "run/discover.h"
#include "run/inputs.h"
#include "run/planning.h"
#include "run/reads.h"
#include "run/schedule.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define TICK_MS 250

struct session {
	uv_loop_t *loop;
	struct session_listener listener;
	struct workshop shop;
	struct backend *backend;
	struct plan plan;
	struct store store;
	char *tags, *output_root;
	cJSON *go_request;
	char *go; /* the go command, or NULL */
	struct error go_missing;

	/* Of the request under way, if run.work is set: */
	struct request request;
	struct run run;
	struct planning planning;
	struct schedule *schedule;
	bool discovering;
	struct error not_found; /* which does not stop the other packages */

	struct progress last_progress;
	uv_timer_t step; /* begins and ends a run from the top of the loop */
	uv_timer_t tick;
	uv_prepare_t notifier;
	uint64_t notified_changes;
	bool progress_changed;
	bool closing;
	int open_handles;
};

/* Sessions can share a model, where sides with one number count as having run together. */
static uint64_t runs_begun;

static void notify(uv_prepare_t *notifier)
{
	struct session *session = notifier->data;

	if (!session->progress_changed && session->notified_changes == session->shop.model->changes)
		return;
	session->progress_changed = false;
	session->notified_changes = session->shop.model->changes;
	if (session->listener.changed)
		session->listener.changed(session->listener.context);
}

static void tick(uv_timer_t *timer)
{
	((struct session *)timer->data)->progress_changed = true;
}

/* The back end's default packages can change between requests. */
static void renew_go_request(struct session *session)
{
	cJSON_Delete(session->go_request);
	session->shop.go_request = session->go_request =
		plan_request(session->shop.settings, session->backend);
}

static void open_workshop(struct session *session, const struct settings *settings,
                          struct model *model)
{
	struct strlist tags = {0};

	settings_tags(settings, &tags);
	session->tags = strlist_join(&tags, ",");
	session->output_root = settings_output_root(settings);
	session->shop = (struct workshop){.settings = settings,
	                                  .model = model,
	                                  .plan = &session->plan,
	                                  .store = &session->store,
	                                  .tags = session->tags};
	session->backend = backend_choose(settings)->open(&session->shop, &session->output_root);
	session->shop.output_root = session->output_root;
	renew_go_request(session);

	char *name = xstrndup(plan_question(session->go_request).hex, 32);

	session->shop.digests = session->store.digests = digests_open(name);
	free(name);
	strlist_free(&tags);
}

struct session *session_new(uv_loop_t *loop, const struct settings *settings, struct model *model,
                            const struct session_listener *listener)
{
	struct session *session = xmalloc(sizeof(*session));

	*session = (struct session){.loop = loop, .listener = *listener};
	session->go = go_find(&session->go_missing);
	open_workshop(session, settings, model);
	uv_timer_init(loop, &session->step);
	uv_timer_init(loop, &session->tick);
	uv_prepare_init(loop, &session->notifier);
	session->step.data = session->tick.data = session->notifier.data = session;
	session->open_handles = 3;
	uv_prepare_start(&session->notifier, notify);
	uv_unref((uv_handle_t *)&session->notifier);
	return session;
}

static void handle_closed(uv_handle_t *handle)
{
	struct session *session = handle->data;

	if (--session->open_handles > 0)
		return;
	session->backend->ops->close(session->backend);
	plan_free(&session->plan);
	digests_close(session->shop.digests);
	cJSON_Delete(session->go_request);
	error_clear(&session->go_missing);
	free(session->output_root);
	free(session->tags);
	free(session->go);
	free(session);
}

static void close_handles(struct session *session)
{
	uv_close((uv_handle_t *)&session->step, handle_closed);
	uv_close((uv_handle_t *)&session->tick, handle_closed);
	uv_close((uv_handle_t *)&session->notifier, handle_closed);
}

void session_close(struct session *session)
{
	session->closing = true;
	session->listener = (struct session_listener){0};
	if (session->run.work)
		session_cancel(session);
	else
		close_handles(session);
}

static void forget_request(struct session *session)
{
	if (session->schedule)
		schedule_free(session->schedule);
	session->schedule = NULL;
	free(session->run.shuffle_seed);
	free(session->run.launcher);
	free((void *)session->request.targets);
	session->run = (struct run){0};
	store_close(&session->store);
	digests_save(session->shop.digests);
}

static void end_run(uv_timer_t *step)
{
	struct session *session = step->data;
	struct work *work = session->run.work;
	const char *failure = work_failure(work) ? work_failure(work) : session->not_found.message;

	if (work_children(work)->first) { /* one that no job waits for, and that is about to end */
		uv_timer_start(step, end_run, 1, 0);
		return;
	}
	if (session->schedule)
		schedule_conclude(session->schedule);
	session->discovering = false;
	session_progress(session, &session->last_progress);
	session->last_progress.busy = false;
	forget_request(session);
	if (work_counts(work)->compiled > 0)
		cache_trim_when_due();
	uv_timer_stop(&session->tick);
	session->progress_changed = true;
	if (session->closing)
		close_handles(session);
	else if (session->listener.finished)
		session->listener.finished(session->listener.context, failure);
	error_clear(&session->not_found);
	work_free(work);
}

static void drained(void *context)
{
	uv_timer_start(&((struct session *)context)->step, end_run, 0, 0);
}

/* HEDDLE_MAP_SEED repeats the order of an earlier run. */
static void choose_seeds(struct run *run)
{
	const char *shuffle = run->shop->settings->shuffle,
		   *map_seed = getenv_or("HEDDLE_MAP_SEED", NULL);
	uint64_t fresh = uv_hrtime() % 1000000000;

	run->shuffle_seed =
		text_equal(shuffle, "on") ? xasprintf("%" PRIu64, fresh) : xstrdup(shuffle);
	snprintf(run->map_seed, sizeof(run->map_seed), "%" PRIu64,
	         map_seed ? (uint64_t)strtoull(map_seed, NULL, 10) : fresh);
}

static void record_options(const struct run *run, unsigned sides)
{
	const struct settings *settings = run->shop->settings;
	struct model *model = run->shop->model;

	model_set_environment(model, "seed", run->shuffle_seed ? run->shuffle_seed : "off");
	if (sides & SIDE_BIT(SIDE_CS))
		model_set_environment(model, "map_seed", run->map_seed);
	model_set_environment(model, "run", settings->run);
	model_set_environment(model, "skip", settings->skip);
	model_set_environment(model, "short", settings->short_mode ? "true" : "false");
	model_set_environment(model, "failfast", settings->failfast ? "true" : "false");
	model_set_environment(model, "race", settings->race ? "true" : "false");
}

/* Only Go's side can be sent elsewhere. */
static void refuse_other_system(struct session *session)
{
	const struct run *run = &session->run;
	const char *goos = run->shop->plan->goos;
	struct error err = {0};

	if (!goal_runs_tests(run->goal) || text_equal(goos, "linux") ||
	    ((run->launcher || run->shop->settings->exec) &&
	     !(session->request.sides & SIDE_BIT(SIDE_CS))))
		return;
	error_set(&err,
	          "tests for %s cannot run on this machine; use heddle convert or heddle list, "
	          "or --side go with -exec",
	          goos);
	work_abort(run->work, &err);
}

static void planned(struct planning *planning)
{
	struct session *session = CONTAINER_OF(planning, struct session, planning);
	struct run *run = &session->run;

	session->discovering = false;
	session->progress_changed = true;
	run->toolchain = planning->toolchain;
	run->launcher = planning->launcher;
	if (!work_is_cancelled(run->work))
		refuse_other_system(session);
	if (!work_is_cancelled(run->work) &&
	    !discover_packages(session->backend, &session->not_found))
		work_abort(run->work, &session->not_found);
	if (!work_is_cancelled(run->work) && run->goal != GOAL_DISCOVER) {
		choose_seeds(run);
		if (goal_runs_tests(run->goal))
			record_options(run, session->request.sides);
		session->schedule = schedule_new(run, &session->request, &session->listener);
	}
	job_graph_advance(work_graph(run->work));
}

const char *session_side_missing(struct session *session, enum side side)
{
	if (!session->go || side == SIDE_GO)
		return session->go_missing.message;
	if (!(session->shop.settings->sides & SIDE_BIT(SIDE_CS)))
		return "heddle was started with --side go";
	return session->backend->ops->missing(session->backend);
}

static bool is_writable(const char *folder, const char *remedy, struct error *err)
{
	if (folder_make(folder, err) &&
	    (access(folder, W_OK | X_OK) == 0 || error_errno(err, "cannot write in %s", folder)))
		return true;
	return error_set(err, "%s; %s", err->message, remedy);
}

static bool can_begin(struct session *session, struct error *err)
{
	const struct settings *settings = session->shop.settings;
	bool with_cs = session->request.sides & SIDE_BIT(SIDE_CS),
	     runs = goal_runs_tests(session->run.goal);
	const char *missing = session_side_missing(session, with_cs && runs ? SIDE_CS : SIDE_GO);

	if (runs && settings->needs_go_alone && (settings->sides & SIDE_BIT(SIDE_CS)))
		return error_set(err, "--%s has no meaning in C#; add --side go",
		                 settings->needs_go_alone);
	if (missing)
		return error_set(err, "%s", missing);
	char *cache = place_in_cache("");
	bool ok = is_writable(cache, "set XDG_CACHE_HOME to a folder that you can write", err);

	free(cache);
	if (!settings->out) /* for `heddle clean` */
		utimensat(AT_FDCWD, session->output_root, NULL, 0);
	return ok &&
	       (!with_cs || session->run.goal < GOAL_CONVERT ||
	        is_writable(session->output_root, "give --out a folder that you can write", err));
}

static void begin_run(uv_timer_t *step)
{
	struct session *session = step->data;
	struct work *work = session->run.work;
	struct error err = {0};

	if (!can_begin(session, &err))
		work_abort(work, &err);
	if (work_is_cancelled(work)) {
		drained(session);
		return;
	}
	renew_go_request(session);
	session->planning = (struct planning){.shop = &session->shop,
	                                      .go = session->go,
	                                      .plan = &session->plan,
	                                      .work = work,
	                                      .done = planned};
	planning_start(&session->planning);
}

bool session_start(struct session *session, const struct request *request)
{
	int jobs = session->shop.settings->jobs;

	if (session->run.work)
		return false;
	struct target *targets = xcalloc(request->target_count, sizeof(*targets));

	for (size_t i = 0; i < request->target_count; i++)
		targets[i] = request->targets[i];
	session->request = *request;
	session->request.targets = targets;
	if (!request->sides)
		session->request.sides = session->shop.settings->sides;
	uv_update_time(session->loop);
	session->run = (struct run){
		.shop = &session->shop,
		.backend = session->backend,
		.work = work_new(session->loop, jobs ? jobs : (int)uv_available_parallelism(),
	                         drained, session),
		.goal = request->goal,
		.samples = request->samples,
		.go = session->go,
		.number = ++runs_begun,
		.started_ms = uv_now(session->loop),
	};
	session->discovering = session->progress_changed = true;
	uv_timer_start(&session->step, begin_run, 0, 0);
	uv_timer_start(&session->tick, tick, TICK_MS, TICK_MS);
	return true;
}

void session_cancel(struct session *session)
{
	if (session->run.work)
		work_cancel(session->run.work);
}

bool session_stop_fuzzing(struct session *session)
{
	return session->schedule && schedule_stop_fuzzing(session->schedule);
}

void session_progress(const struct session *session, struct progress *progress)
{
	struct work *work = session->run.work;
	uint64_t now = uv_now(session->loop);

	if (!work) {
		*progress = session->last_progress;
		return;
	}
	const struct work_counts *counts = work_counts(work);

	*progress = (struct progress){
		.busy = true,
		.discovering = session->discovering,
		.converted = counts->converted,
		.to_convert = counts->to_convert,
		.compiled = counts->compiled,
		.to_compile = counts->to_compile,
		.activity = session->discovering ? "list packages"
	                                         : job_graph_activity(work_graph(work)),
		.seconds = (double)(now - session->run.started_ms) / 1000,
	};
	if (session->schedule)
		schedule_progress(session->schedule, now, progress);
}

void session_inputs(struct session *session, const struct package *package, unsigned sides,
                    struct strlist *files, struct strlist *folders)
{
	for (enum side side = 0; package->dir && side < SIDE_COUNT; side++)
		if (sides & SIDE_BIT(side))
			reads_list(package, &package->sides[side], files, folders);
	inputs_list(session->backend, package, sides, files, folders);
}

bool session_inputs_are(struct session *session, const struct package *package, enum side side,
                        const char *digest)
{
	return text_equal(digest, inputs_digest(session->backend, package, side).hex);
}

/* No digest covers the hidden inputs of a build, so such results are never known to be current. */
bool session_is_current(struct session *session, const struct package *package,
                        const struct package_side sides[SIDE_COUNT])
{
	const struct planned_package *planned = plan_find(&session->plan, package->path);

	for (enum side side = 0; side < SIDE_COUNT; side++)
		if ((session->shop.settings->sides & SIDE_BIT(side)) &&
		    (!session_inputs_are(session, package, side, sides[side].inputs) ||
		     !reads_hold(session->shop.digests, package, &sides[side])))
			return false;
	return planned &&
	       (!planned->hidden_inputs || sides[SIDE_GO].verdict == VERDICT_BUILD_FAILED);
}

struct digest session_digest_sources(struct session *session, const struct package *package)
{
	return inputs_digest_sources(session->backend, package);
}

void session_mark_stale(struct session *session)
{
	if (!session->run.work)
		digests_forget_sightings(session->shop.digests);
	inputs_mark_stale(session->backend);
}
