/* A test process, Go's or C#'s, and the socket to the scheduler in it. Every call blocks. */
#ifndef HEDDLE_WEAVE_HOST_H
#define HEDDLE_WEAVE_HOST_H

#include "base/error.h"
#include "base/strlist.h"
#include "weave/execution.h"

#include <sys/types.h>

enum host_verdict {
	HOST_PASS,
	HOST_FAIL,
	HOST_SKIP,
	HOST_LEAVE /* the rest of the test is not wanted */
};

/* One call of weave.Test or synctest.Test. */
struct model_name {
	char *test;
	uint32_t ordinal; /* among those of its test */
};

struct host {
	pid_t pid;
	int socket;
	struct words in, out;
	struct frame frame;

	/* The model that it is waiting in. */
	struct model_name model;
	char *obstacle; /* why the model cannot be explored, or "" */
	bool is_stuck;  /* it can run no more schedules */
	bool has_ended;
};

/* The main host has heddle's standard files. Any other is silent, and dies with heddle. */
bool host_start(struct host *host, char *const *argv, bool is_main, struct error *err);
/* False once the process has no more models. */
bool host_await_model(struct host *host);
/* For a host that is waiting for an answer, and so has nothing to say. */
bool host_is_alive(struct host *host);
void host_send_scripts(struct host *host, const struct script *scripts, size_t count);
/* Afterwards, host->frame has one execution for each script. */
bool host_await_results(struct host *host, struct error *err);
/* Ends the model. The report goes to its test's log. */
void host_send_verdict(struct host *host, enum host_verdict verdict, const char *report);
/* Both release the host. The first returns the status that waitpid gives. */
int host_wait(struct host *host);
void host_kill(struct host *host);

/* The pattern for -run that selects a test and no other. The caller frees it. */
char *run_pattern(const char *test);
/* The host's command line, for running once without side effects, and only that test if given. */
void host_command(char *const *argv, const char *test, struct strlist *out);

#endif
