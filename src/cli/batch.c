/* heddle --batch and heddle run. */
#include "cli/commands.h"
#include "cli/driver.h"
#include "report/history.h"
#include "report/results.h"

static void package_done(struct driver *driver, struct package *package)
{
	console_package(&driver->console, package);
	history_save(package);
}

static int status_of(const struct model *model)
{
	for (size_t i = 0; i < model->package_count; i++)
		if (!status_is_good(model->packages[i]->status))
			return EXIT_NOT_GOOD;
	return EXIT_GOOD;
}

static int run_batch(struct invocation *invocation, enum goal goal)
{
	struct driver driver;
	struct progress progress;
	struct error err = {0};

	driver_open(&driver, invocation);
	driver.package_done = package_done;
	driver_run(&driver, &(struct request){.goal = goal});
	int status = status_of(driver.model);

	session_progress(driver.session, &progress);
	if (driver.model->package_count > 0) {
		console_summary(&driver.console, driver.model, &invocation->settings);
		console_printf(&driver.console, "%zu converted, %zu compiled, %.1fs\n", progress.converted,
		               progress.compiled, progress.seconds);
		if (invocation->json && !results_write(driver.model, invocation->json, &err))
			status = cli_fail("%s", err.message);
	}
	error_clear(&err);
	return driver_close(&driver, status);
}

int command_batch(struct invocation *invocation)
{
	return run_batch(invocation, GOAL_TEST);
}

int command_run(struct invocation *invocation)
{
	return run_batch(invocation, GOAL_TEST_CONVERTED);
}
