#include "cli/driver.h"

#include "cli/outputs.h"

#include <stdlib.h>
#include <unistd.h>

static void changed(void *context)
{
	struct driver *driver = context;
	struct progress progress;

	if (driver->changed)
		driver->changed(driver);
	session_progress(driver->session, &progress);
	if (driver->quiet_while_running && progress.packages_total > 0 &&
	    progress.compiled == progress.to_compile)
		console_clear_progress(&driver->console);
	else
		console_progress(&driver->console, &progress);
}

static void package_done(void *context, struct package *package)
{
	struct driver *driver = context;

	if (driver->package_done)
		driver->package_done(driver, package);
}

static void finished(void *context, const char *failure)
{
	if (failure)
		replace_string(&((struct driver *)context)->failure, failure);
}

/* Children have their own process groups, so a terminal's signals reach only us. */
static void interrupted(uv_signal_t *handle, int signal)
{
	struct driver *driver = handle->data;

	if (signal == SIGINT && session_stop_fuzzing(driver->session))
		return;
	driver->signal = signal;
	session_cancel(driver->session);
}

static void open_session(struct driver *driver)
{
	const struct session_listener listener = {changed, package_done, finished, driver};

	driver->session =
		session_new(&driver->loop, &driver->invocation->settings, driver->model, &listener);
}

void driver_open(struct driver *driver, struct invocation *invocation)
{
	static const int signals[COUNT_OF(driver->signals)] = {SIGINT, SIGTERM, SIGHUP};

	*driver = (struct driver){.invocation = invocation, .model = model_new()};
	uv_loop_init(&driver->loop);
	console_open(&driver->console, outputs_console(invocation), invocation->verbose);
	open_session(driver);
	for (size_t i = 0; i < COUNT_OF(signals); i++) {
		struct sigaction inherited;

		uv_signal_init(&driver->loop, &driver->signals[i]);
		driver->signals[i].data = driver;
		sigaction(signals[i], NULL, &inherited);
		if (signals[i] != SIGHUP || inherited.sa_handler != SIG_IGN) /* as under nohup */
			uv_signal_start(&driver->signals[i], interrupted, signals[i]);
		uv_unref((uv_handle_t *)&driver->signals[i]);
	}
}

bool driver_run(struct driver *driver, const struct request *request)
{
	driver->console.last_progress = 0;
	if (!driver->signal && session_start(driver->session, request))
		uv_run(&driver->loop, UV_RUN_DEFAULT);
	console_clear_progress(&driver->console);
	return !driver->failure && !driver->signal;
}

void driver_abort(struct driver *driver, const char *failure)
{
	replace_string(&driver->failure, failure);
	session_cancel(driver->session);
}

void driver_start_over(struct driver *driver)
{
	struct model *old = driver->model;

	session_close(driver->session);
	driver->model = model_new();
	for (size_t i = 0; i < old->environment_count; i++)
		model_set_environment(driver->model, old->environment[i].key,
		                      old->environment[i].value);
	open_session(driver);
	uv_run(&driver->loop, UV_RUN_DEFAULT);
	model_free(old);
}

bool driver_enter(struct driver *driver, const char *folder, struct error *err)
{
	if (chdir(folder) != 0 || setenv("PWD", folder, 1) != 0)
		return error_errno(err, "cannot change to %s", folder);
	session_close(driver->session);
	open_session(driver);
	uv_run(&driver->loop, UV_RUN_DEFAULT);
	return true;
}

int driver_close(struct driver *driver, int status)
{
	fflush(driver->console.out);
	if (driver->failure) {
		status = cli_fail("%s", driver->failure);
	} else if (driver->signal) {
		cli_fail("interrupted");
		status = EXIT_NOT_GOOD;
	}
	session_close(driver->session);
	for (size_t i = 0; i < COUNT_OF(driver->signals); i++)
		uv_close((uv_handle_t *)&driver->signals[i], NULL);
	uv_run(&driver->loop, UV_RUN_DEFAULT);
	uv_loop_close(&driver->loop);
	model_free(driver->model);
	free(driver->failure);
	return status;
}
