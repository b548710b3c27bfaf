/* The life of a session and of each request in it. */
#include "base/files.h"
#include "base/places.h"
#include "base/text.h"
#include "cache/clean.h"
#include "process/toolchain.h"
#include "run/run.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define TICK_MS 250

static void notify(uv_prepare_t *notifier)
{
	struct session *session = notifier->data;

	if (!session->progress_changed && session->notified_changes == session->model->changes)
		return;
	session->progress_changed = false;
	session->notified_changes = session->model->changes;
	if (session->listener.changed)
		session->listener.changed(session->listener.context);
}

static void tick(uv_timer_t *timer)
{
	((struct session *)timer->data)->progress_changed = true;
}

struct session *session_new(uv_loop_t *loop, const struct settings *settings, struct model *model,
                            const struct session_listener *listener)
{
	struct session *session = xmalloc(sizeof(*session));

	*session = (struct session){.loop = loop,
	                            .settings = settings,
	                            .model = model,
	                            .listener = *listener,
	                            .backend = settings->go2cs ? &go2cs_backend : &builtin_backend};
	settings_tags(settings, &session->tags);
	session->go = go_find(&session->go_missing);
	session->data_dir = place_of_data("");
	session->output_root = settings_output_root(settings);
	session->backend->open(session);

	char *name = xstrndup(plan_question(session).hex, 32);
	session->digests = session->store.digests = digests_open(name);
	free(name);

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
	session->backend->close(session);
	plan_free(&session->plan);
	digests_close(session->digests);
	strlist_free(&session->tags);
	error_clear(&session->go_missing);
	free(session->output_root);
	free(session->data_dir);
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
	if (session->run)
		session_cancel(session);
	else
		close_handles(session);
}

static void end_run(uv_timer_t *step)
{
	struct session *session = step->data;
	struct run *run = session->run;

	if (run->children.first) { /* one that no job waits for, and that is about to end */
		uv_timer_start(step, end_run, 1, 0);
		return;
	}
	run_conclude(run);
	if (run->backend_state)
		session->backend->release(run);
	run_free_packages(run);
	job_graph_free(&run->graph);
	store_close(&session->store);
	digests_save(session->digests);
	if (run->progress.compiled > 0)
		cache_trim_when_due();
	uv_timer_stop(&session->tick);
	session->last_progress = run->progress;
	session->last_progress.seconds = (double)(uv_now(session->loop) - run->started_ms) / 1000;
	session->run = NULL;
	session->progress_changed = true;
	if (session->closing)
		close_handles(session);
	else if (session->listener.finished)
		session->listener.finished(session->listener.context, run->failure.message);
	error_clear(&run->failure);
	free(run->shuffle_seed);
	free(run->activity);
	free(run->targets);
	free(run);
}

static void drained(void *context)
{
	uv_timer_start(&((struct run *)context)->session->step, end_run, 0, 0);
}

static void planned(struct run *run)
{
	run->progress.discovering = false;
	if (!run->failure.message && !run->cancelled) {
		run_discover(run);
		if (run->goal != GOAL_DISCOVER)
			run_schedule(run);
	}
	job_graph_advance(&run->graph);
}

const char *session_side_missing(struct session *session, enum side side)
{
	if (!session->go || side == SIDE_GO)
		return session->go_missing.message;
	if (!(session->settings->sides & SIDE_BIT(SIDE_CS)))
		return "heddle was started with --side go";
	return session->backend->missing(session);
}

static bool is_writable(const char *folder, const char *remedy, struct error *err)
{
	if (folder_make(folder, err) &&
	    (access(folder, W_OK | X_OK) == 0 || error_errno(err, "cannot write in %s", folder)))
		return true;
	return error_set(err, "%s; %s", err->message, remedy);
}

static bool can_begin(struct run *run)
{
	struct session *session = run->session;
	const char *goos = session->settings->goos;
	bool with_cs = run->sides & SIDE_BIT(SIDE_CS), runs = goal_runs_tests(run->goal);
	const char *missing = session_side_missing(session, with_cs && runs ? SIDE_CS : SIDE_GO);

	if (missing)
		return error_set(&run->failure, "%s", missing);
	if (runs && goos && !text_equal(goos, "linux"))
		return error_set(&run->failure,
		                 "tests for %s cannot run on this machine; use --goos "
		                 "with heddle convert or heddle list",
		                 goos);
	char *cache = place_in_cache("");
	bool ok = is_writable(cache, "set XDG_CACHE_HOME to a folder that you can write",
	                      &run->failure);

	free(cache);
	if (!session->settings->out) /* for `heddle clean` */
		utimensat(AT_FDCWD, session->output_root, NULL, 0);
	return ok && (!with_cs || run->goal < GOAL_CONVERT ||
	              is_writable(session->output_root, "give --out a folder that you can write",
	                          &run->failure));
}

static void begin_run(uv_timer_t *step)
{
	struct run *run = ((struct session *)step->data)->run;

	if (!run->cancelled && can_begin(run))
		plan_load(run, planned);
	else
		drained(run);
}

bool session_start(struct session *session, const struct request *request)
{
	if (session->run)
		return false;
	struct run *run = xmalloc(sizeof(*run));
	int jobs = session->settings->jobs;

	uv_update_time(session->loop);
	*run = (struct run){
		.session = session,
		.goal = request->goal,
		.filter_matched = request->partial,
		.sides = request->sides ? request->sides : session->settings->sides,
		.graph = {.free_slots = jobs ? jobs : (int)uv_available_parallelism(),
	                  .drained = drained,
	                  .context = run},
		.children = {.loop = session->loop},
		.started_ms = uv_now(session->loop),
		.progress = {.discovering = true},
	};
	for (size_t i = 0; i < request->target_count; i++)
		*ARRAY_PUSH(run->targets, run->target_count) = request->targets[i];
	clock_gettime(CLOCK_REALTIME_COARSE, &run->began);
	session->run = run;
	session->runs++;
	session->progress_changed = true;
	uv_timer_start(&session->step, begin_run, 0, 0);
	uv_timer_start(&session->tick, tick, TICK_MS, TICK_MS);
	return true;
}

void session_cancel(struct session *session)
{
	struct run *run = session->run;

	if (!run || run->cancelled)
		return;
	run->cancelled = true;
	children_end(&run->children);
	if (run->backend_state && session->backend->cancel)
		session->backend->cancel(run);
}

void run_abort(struct run *run, struct error *err)
{
	if (!run->cancelled)
		error_set(&run->failure, "%s", err->message);
	error_clear(err);
	session_cancel(run->session);
}

void run_set_activity(struct run *run, const char *format, ...)
{
	va_list arguments;

	free(run->activity);
	va_start(arguments, format);
	run->activity = xvasprintf(format, arguments);
	va_end(arguments);
	run->session->progress_changed = true;
}

static void find_slowest(const struct run *run, uint64_t now, struct progress *progress)
{
	for (size_t i = 0; i < run->package_count; i++) {
		for (enum side side = 0; side < SIDE_COUNT; side++) {
			const struct test *test =
				tracker_slowest(&run->packages[i].sides[side].tracker);

			if (!test)
				continue;
			double seconds =
				(double)(now - test_peek_detail(test, side)->started_ms) / 1000;
			if (!progress->slowest || seconds > progress->slowest_seconds) {
				progress->slowest = test;
				progress->slowest_side = side;
				progress->slowest_seconds = seconds;
			}
		}
	}
}

void session_progress(const struct session *session, struct progress *progress)
{
	const struct run *run = session->run;
	uint64_t now = uv_now(session->loop);

	*progress = run ? run->progress : session->last_progress;
	progress->busy = run != NULL;
	progress->discovering &= progress->busy;
	if (!run)
		return;
	progress->activity = run->activity;
	progress->seconds = (double)(now - run->started_ms) / 1000;
	find_slowest(run, now, progress);
}
