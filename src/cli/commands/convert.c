#include "cli/commands/commands.h"
#include "cli/driver.h"
#include "model/status.h"

static void package_done(struct driver *driver, struct package *package)
{
	bool complete = !driver->signal;

	for (size_t i = 0; i < package->diagnostic_count; i++)
		complete &= !diagnostic_blocks(&package->diagnostics[i]);
	if (!complete)
		*(int *)driver->context = EXIT_NOT_GOOD;
	console_printf(&driver->console, "%-10s %s  %s\n", complete ? "converted" : "incomplete",
	               package->path, package->converted_dir);
	console_notes(&driver->console, package);
}

int command_convert(struct invocation *invocation)
{
	struct driver driver;
	int status = EXIT_GOOD;

	driver_open(&driver, invocation);
	driver.package_done = package_done;
	driver.context = &status;
	if (driver_run(&driver, &(struct request){.goal = GOAL_CONVERT}) &&
	    session_side_missing(driver.session, SIDE_CS))
		cli_fail("lib/ was not filled, so the project files will not build: %s",
		         session_side_missing(driver.session, SIDE_CS));
	return driver_close(&driver, status);
}
