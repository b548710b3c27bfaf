/*
 * Asks a weave test for one trace, by building it if need be and running it again.
 * An inquiry leaves the model alone, and may run beside a session's request and other inquiries.
 */
#ifndef HEDDLE_RUN_INQUIRY_H
#define HEDDLE_RUN_INQUIRY_H

#include "model/model.h"
#include "model/settings.h"
#include "weave/trace.h"

#include <uv.h>

enum question {
	QUESTION_REPLAY,    /* the seed's own schedule */
	QUESTION_BRANCH,    /* the steps before `step`, then `goroutine` with its `choice` */
	QUESTION_SEARCH_ON, /* a failure that begins with the steps up to and including `step` */
	QUESTION_NEAREST    /* the passing schedule that leaves the seed's last */
};

struct inquiry_request {
	const struct test *test;
	enum side side;
	enum question question;
	const char *seed;
	int step;
	int goroutine;
	int choice;
};

/*
 * Gets a trace, which the callee frees, or else NULL and a sentence that says why there is none,
 * such as "every schedule from here passes (12 explored)".
 */
typedef void inquiry_done(void *context, struct trace *trace, const char *failure);

struct inquiry;

/*
 * done is called once, from the loop, unless the inquiry is cancelled. Then it is freed. What the
 * settings point to must last until then. NULL when the seed or the settings cannot be used.
 */
struct inquiry *inquiry_start(uv_loop_t *loop, const struct settings *settings,
                              const struct inquiry_request *request, inquiry_done *done,
                              void *context, struct error *err);
void inquiry_cancel(struct inquiry *inquiry);

/* The trace that came with the test's result, or NULL. The caller frees it. */
struct trace *trace_of_result(const struct test *test, enum side side, struct error *err);
/* Adds the seeds kept in the package's testdata, and those that failed here before. */
void recorded_seeds(const struct test *test, struct strlist *seeds);

#endif
