/* A test process, Go's or C#'s, and the socket to the scheduler in it. Every call blocks. */
#ifndef HEDDLE_WEAVE_HOST_H
#define HEDDLE_WEAVE_HOST_H

#include "base/error.h"
#include "base/strlist.h"
#include "weave/execution.h"

#include <sys/types.h>

/* What a host is told in its environment. */
#define HOST_ALL_VARIABLE "HEDDLE_WEAVE_ALL"     /* offer ordinary tests */
#define HOST_DEPTH_VARIABLE "HEDDLE_WEAVE_DEPTH" /* only those at this depth, from 1 */
#define HOST_TEST_VARIABLE "HEDDLE_WEAVE_TEST"   /* model this one, and run no other */

enum host_verdict {
	HOST_PASS,
	HOST_FAIL,
	HOST_SKIP,
	HOST_LEAVE, /* the rest of the test is not wanted */
	HOST_UNEXPLORED
};

enum hello_flag {
	HELLO_IS_STUCK = 1 << 0,
	HELLO_HAS_RUN = 1 << 1, /* it is an ordinary test, which other processes have to model */
	HELLO_HAS_FAILED = 1 << 2
};

/* One call of weave.Test or synctest.Test, or an ordinary test. */
struct model_name {
	char *test;
	uint32_t ordinal; /* among those of its test; for an ordinary test, its depth */
};

struct host {
	pid_t pid;
	int socket;
	struct words in, out;
	struct frame frame;

	/* The model that it is waiting in. */
	struct model_name model;
	char *subject; /* the test that a replay was asked of: the model's, or one below it */
	uint32_t flags;
	uint32_t seconds_left; /* until the process times out, or 0 */
	char *obstacle;        /* why the model cannot be explored, or "" */
	struct strlist party;  /* parallel tests to model together, from the model's own on */
	struct words party_sites;
	bool is_stuck; /* it can run no more schedules */
	bool has_ended;
};

/* The main host has heddle's standard files. Any other is silent, and dies with heddle.
 * It is told to model the ordinary test, if one is given. */
bool host_start(struct host *host, char *const *argv, bool is_main,
                const struct model_name *ordinary, struct error *err);
/* For a host that has started heddle, and waits to be told the seed's HEDDLE_WEAVE_DEPTH. */
void host_attach(struct host *host, uint32_t depth);
/* Whether it has something to say, or has ended, within that time. */
bool host_stirs(struct host *host, int milliseconds);
/* False once the process has no more models. */
bool host_await_model(struct host *host);
/* For a host that is waiting for an answer, and so has nothing to say. */
bool host_is_alive(struct host *host);
void host_send_scripts(struct host *host, const struct script *scripts, size_t count);
/* Afterwards, host->frame has one execution for each script. */
bool host_await_results(struct host *host, struct error *err);
/* Ends the model. The report goes to its test's log, or that of the blamed one below it. */
void host_send_verdict(struct host *host, enum host_verdict verdict, const char *report,
                       const char *blamed);
/* Both release the host. The first returns the status that waitpid gives. */
int host_wait(struct host *host);
void host_kill(struct host *host);

/* The pattern for -run that selects a test and no other. The caller frees it. */
char *run_pattern(const char *test);
/* The host's command line, for running once without side effects, and only that test if given. */
void host_command(char *const *argv, const char *test, struct strlist *out);

#endif
