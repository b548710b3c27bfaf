/* Drives a session to its end for the commands that have no screen. */
#ifndef HEDDLE_CLI_DRIVER_H
#define HEDDLE_CLI_DRIVER_H

#include "cli/cli.h"
#include "report/console.h"

struct driver {
	struct invocation *invocation;
	uv_loop_t loop;
	struct model *model;
	struct session *session;
	struct console console;
	uv_signal_t signals[3];
	void (*package_done)(struct driver *driver, struct package *package); /* or NULL */
	void (*changed)(struct driver *driver);                               /* or NULL */
	void *context;
	bool quiet_while_running; /* a test has the terminal */
	char *failure;            /* why the latest request could not be carried out in full */
	int signal;               /* that cancelled it, or 0 */
};

void driver_open(struct driver *driver, struct invocation *invocation);
/* Returns when the request has ended. False after a failure or a signal. */
bool driver_run(struct driver *driver, const struct request *request);
/* Cancels the request, which then has failed for this reason. */
void driver_abort(struct driver *driver, const char *failure);
/* Between requests: a new session, for settings that have changed. Only the environment is kept. */
void driver_start_over(struct driver *driver);
/* Goes on with the same model and a new session, in that absolute folder. */
bool driver_enter(struct driver *driver, const char *folder, struct error *err);
/* Prints the failure, if any, frees all, and returns the exit status that fits. */
int driver_close(struct driver *driver, int status);

#endif
