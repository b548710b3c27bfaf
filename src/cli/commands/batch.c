/* heddle --batch and heddle run. */
#include "base/files.h"
#include "base/text.h"
#include "cli/batch_scope.h"
#include "cli/commands/commands.h"
#include "cli/modules.h"
#include "cli/outputs.h"
#include "results/history.h"
#include "results/merge.h"
#include "run/retry.h"

#include <stdlib.h>

/* Rewriting the reports may take this long, and a twentieth of the run, so that it stays linear. */
#define FREE_CHECKPOINT_NS 250000000
#define RUN_PER_CHECKPOINT 20

struct batch {
	struct driver driver;
	struct outputs outputs;
	enum goal goal;
	struct progress totals;
	struct retrier *retrier; /* NULL until needed */
	bool unsaved;
	bool unwritable;
	size_t checkpoints;
	uint64_t started_ns, checkpoint_ns;
};

static void checkpoint(struct driver *driver)
{
	struct batch *batch = driver->context;
	uint64_t started = uv_hrtime();
	struct error err = {0};

	if (!batch->unsaved || driver->model->package_count == 0 ||
	    batch->checkpoint_ns >
	            FREE_CHECKPOINT_NS + (started - batch->started_ns) / RUN_PER_CHECKPOINT)
		return;
	batch->unsaved = false;
	/* A path that cannot be written is better known now. A disk that fills may empty again. */
	if (!outputs_checkpoint(&batch->outputs, driver->model, &err) && batch->checkpoints == 0) {
		batch->unwritable = true;
		driver_abort(driver, err.message);
	}
	batch->checkpoints++;
	batch->checkpoint_ns += uv_hrtime() - started;
	error_clear(&err);
}

static void package_done(struct driver *driver, struct package *package)
{
	((struct batch *)driver->context)->unsaved = true;
	checkpoint(driver);
	console_package(&driver->console, package);
	if (!driver->invocation->settings.replay) /* one schedule says less than the last run */
		history_save(package);
}

static void package_retried(void *driver, struct package *package)
{
	package_done(driver, package);
}

static bool run_request(struct batch *batch, const struct request *request)
{
	bool ok = driver_run(&batch->driver, request);
	struct progress progress;

	session_progress(batch->driver.session, &progress);
	batch->totals.converted += progress.converted;
	batch->totals.compiled += progress.compiled;
	batch->totals.seconds += progress.seconds;
	return ok;
}

static void retry_failures(struct batch *batch)
{
	struct driver *driver = &batch->driver;
	struct request request = {.goal = batch->goal, .partial = true};

	if (!batch->retrier)
		batch->retrier = retrier_new(driver->model, &driver->invocation->settings,
		                             driver->invocation->retry);
	driver->package_done = NULL;
	driver->changed = NULL;
	for (bool ok = true; ok && retrier_next(batch->retrier, &request);) {
		console_printf(&driver->console, "running %zu %s%s again in %s\n",
		               request.target_count, request.targets->test ? "test" : "package",
		               text_plural(request.target_count),
		               side_label(request.sides == SIDE_BIT(SIDE_GO) ? SIDE_GO : SIDE_CS));
		ok = run_request(batch, &request);
		retrier_fold(batch->retrier, package_retried, driver);
	}
}

static void run_and_retry(struct batch *batch, const struct request *request, bool idle)
{
	batch->outputs.report.model = batch->driver.model;
	batch->unsaved = true;
	batch->driver.changed = checkpoint;
	batch->driver.package_done = package_done;
	if ((idle || run_request(batch, request)) && batch->driver.invocation->retry)
		retry_failures(batch);
}

/* A module that cannot be run is a problem of the results, and does not stop the others. */
static void run_module(struct batch *batch, const char *folder)
{
	struct driver *driver = &batch->driver;
	struct error err = {0};

	if (driver_enter(driver, folder, &err))
		run_and_retry(batch, &(struct request){.goal = batch->goal, .partial = true},
		              false);
	if (err.message || (driver->failure && !batch->unwritable)) {
		strlist_addf(&driver->model->problems, "%s: %s", folder,
		             err.message ? err.message : driver->failure);
		replace_string(&driver->failure, NULL);
	}
	error_clear(&err);
}

static bool run_modules(struct batch *batch)
{
	struct driver *driver = &batch->driver;
	char *top = path_absolute("");
	struct strlist modules = {0};

	scope_record_options(driver);
	modules_find(top, &modules);
	for (size_t i = 0; i < modules.count && !driver->signal && !driver->failure; i++)
		run_module(batch, modules.items[i]);
	driver_enter(driver, top, NULL);
	if (driver->model->package_count == 0 && driver->model->problems.count == 0 &&
	    !driver->failure)
		driver->failure =
			xasprintf("no module at or below %s has a package that matches", top);
	else
		check_filter_matched(driver->model);
	strlist_free(&modules);
	free(top);
	return !driver->failure;
}

/* False when the run ended before it knew its packages, and so has nothing to report. */
static bool run_packages(struct batch *batch)
{
	struct driver *driver = &batch->driver;
	const struct invocation *invocation = driver->invocation;
	struct request request = {.goal = batch->goal};
	bool idle = false;

	scope_record_options(driver);
	if (invocation->shard && !scope_to_shard(driver, &idle, &request.partial))
		return false;
	bool is_part = request.partial;

	if (invocation->resume && !idle) {
		if (!scope_resume(driver, &request))
			return false;
		idle = request.target_count == 0;
		request.partial |= request.target_count < driver->model->package_count;
	}
	run_and_retry(batch, &request, idle);
	if (request.partial && !is_part)
		check_filter_matched(driver->model);
	free((void *)request.targets);
	return idle || driver->model->package_count > 0;
}

static int run_batch(struct invocation *invocation, enum goal goal)
{
	struct batch batch = {.goal = goal, .started_ns = uv_hrtime()};
	struct driver *driver = &batch.driver;
	struct error err = {0};
	int status = EXIT_NOT_GOOD;

	if (invocation->resume && (!invocation->json || text_equal(invocation->json, "-")))
		return cli_fail("--resume needs --json FILE, the results to go on from");
	if (invocation->timings && !invocation->shard)
		return cli_fail("--timings balances shards, so it needs --shard");
	if (invocation->settings.all_modules && (invocation->shard || invocation->resume))
		return cli_fail("--%s works within one module; leave out --all-modules",
		                invocation->shard ? "shard" : "resume");
	if (invocation->settings.all_modules)
		modules_anchor_paths(invocation);
	if (!outputs_open(&batch.outputs, invocation, &err)) {
		status = cli_fail("%s", err.message);
		error_clear(&err);
		return status;
	}
	batch.outputs.report.goal = goal;
	driver_open(driver, invocation);
	driver->context = &batch;
	if ((invocation->settings.all_modules ? run_modules(&batch) : run_packages(&batch)) &&
	    !batch.unwritable) {
		if (driver->failure || driver->signal)
			strlist_add(&driver->model->problems,
			            driver->failure ? driver->failure : "the run was interrupted");
		status = outputs_write(&batch.outputs, &driver->console);
		console_printf(&driver->console, "%zu converted, %zu compiled, %.1fs\n",
		               batch.totals.converted, batch.totals.compiled, batch.totals.seconds);
	}
	if (batch.retrier)
		retrier_free(batch.retrier);
	outputs_close(&batch.outputs);
	return driver_close(driver, status);
}

int command_batch(struct invocation *invocation)
{
	return run_batch(invocation, GOAL_TEST);
}

int command_run(struct invocation *invocation)
{
	return run_batch(invocation, GOAL_TEST_CONVERTED);
}
