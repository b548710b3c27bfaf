/*
 * Discovers, converts, builds and runs packages on a libuv loop, and records it all in a model.
 * The explorer and --batch both drive this. No call waits for a child, and no listener is called
 * before the call that caused it has returned.
 */
#ifndef HEDDLE_RUN_SESSION_H
#define HEDDLE_RUN_SESSION_H

#include "base/digest.h"
#include "model/model.h"
#include "model/settings.h"

#include <uv.h>

struct session;

/* Any of these may be NULL. */
struct session_listener {
	/* The model or the progress changed. At most once for each turn of the loop. */
	void (*changed)(void *context);
	/* A package has its status for this run. */
	void (*package_done)(void *context, struct package *package);
	/* The request has ended and the next may start. failure says why it could not be tried. */
	void (*finished)(void *context, const char *failure);
	void *context;
};

struct target {
	struct package *package;
	struct test *test; /* with its subtests; NULL for the whole package */
};

struct request {
	enum goal goal;
	unsigned sides;               /* 0 for those of the settings */
	const struct target *targets; /* copied; none for every package */
	size_t target_count;
	struct test *fuzzed; /* the one target, if it is to be fuzzed whatever --fuzz says */
	int samples;         /* run each test at least this often, whatever --count says */
	bool partial;        /* other requests have the rest, so --run need match nothing here */
};

struct progress {
	bool busy;
	bool discovering;
	size_t packages_done, packages_total;
	size_t converted, to_convert; /* units, dependencies included */
	size_t compiled, to_compile;
	const char *activity;       /* such as "compile fmt", or NULL; good until the loop turns */
	const char *fuzzing;        /* the fuzzer's latest counts, or NULL; good for as long */
	const struct test *slowest; /* the top-level test that has run for longest, or NULL */
	enum side slowest_side;
	double slowest_seconds;
	double seconds; /* since the request began */
};

/* settings and model must outlive the session. */
struct session *session_new(uv_loop_t *loop, const struct settings *settings, struct model *model,
                            const struct session_listener *listener);
/* Cancels, and frees the session once its children are gone: run the loop until it is empty. */
void session_close(struct session *session);

/* Every request begins by looking for changed sources. False while another is under way. */
bool session_start(struct session *session, const struct request *request);
/* Ends every child. What had not ended is interrupted or not-run, and `finished` follows. */
void session_cancel(struct session *session);
/* Ends only the fuzzing, which then passes. False when there is none to end. */
bool session_stop_fuzzing(struct session *session);
void session_progress(const struct session *session, struct progress *progress);

/* Why a side cannot run here, with the remedy, or NULL. A request for it fails with this text. */
const char *session_side_missing(struct session *session, enum side side);
/*
 * Adds the files that the package's verdicts on these sides depend on, and the folders whose
 * listing they depend on. GOROOT and the module cache are left out of its dependencies.
 */
void session_inputs(struct session *session, const struct package *package, unsigned sides,
                    struct strlist *files, struct strlist *folders);
/* Whether results with these sides came from the discovered package's inputs of today. */
bool session_is_current(struct session *session, const struct package *package,
                        const struct package_side sides[SIDE_COUNT]);
/* Of all that the user wrote for the package. It is the same wherever the checkout is. */
struct digest session_digest_sources(struct session *session, const struct package *package);
/* Whether a digest from package_side.inputs is that of the inputs at the latest request. */
bool session_inputs_are(struct session *session, const struct package *package, enum side side,
                        const char *digest);
/* Sets `stale` on each side whose results came from other inputs than today's. */
void session_mark_stale(struct session *session);

/* The shell command that repeats the request in batch mode. The caller frees it. */
char *session_command(const struct settings *settings, const struct request *request);
/* The argv that builds one target and runs it on the caller's terminal. */
void session_terminal_command(const struct settings *settings, const struct target *target,
                              enum side side, struct strlist *argv);
/* The argv that builds a package's Go tests for a debugger, and the arguments that run one test. */
void session_debug_build_command(const struct settings *settings, const struct package *package,
                                 const char *binary, const struct strlist *more_flags,
                                 struct strlist *argv);
void session_debug_arguments(const struct settings *settings, struct test *test,
                             struct strlist *argv);

#endif
