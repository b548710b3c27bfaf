/* Runs one package's test program on the terminal, for tests that read keys or draw. */
#include "cli/commands/commands.h"
#include "cli/driver.h"

int command_exec(struct invocation *invocation)
{
	struct driver driver;
	int status = EXIT_NOT_GOOD;

	if (invocation->settings.sides == SIDES_BOTH)
		return cli_fail("exec runs one side; add --side go or --side cs");
	driver_open(&driver, invocation);
	driver.quiet_while_running = true;
	/* Rubbing out a progress line could come after the test has begun to write. */
	driver.console.redraws = false;
	if (driver_run(&driver, &(struct request){.goal = GOAL_ATTACH})) {
		console_notes(&driver.console, driver.model->packages[0]);
		if (status_is_good(driver.model->packages[0]->status))
			status = EXIT_GOOD;
	}
	return driver_close(&driver, status);
}
