/* Turns the events of one test process into verdicts, also where the events alone would mislead. */
#ifndef HEDDLE_EVENTS_TRACKER_H
#define HEDDLE_EVENTS_TRACKER_H

#include "model/model.h"

enum action {
	ACTION_RUN,
	ACTION_PAUSE,
	ACTION_CONT,
	ACTION_OUTPUT,
	ACTION_ATTR,
	ACTION_PASS,
	ACTION_FAIL,
	ACTION_SKIP,
	ACTION_TIMEOUT,
	ACTION_UNSUPPORTED,
	ACTION_INFRASTRUCTURE_ERROR,
	ACTION_CALLED,
	ACTION_FAILED,
	ACTION_STOPPED,
	ACTION_COUNT
};

/* Nothing in an event is kept after tracker_apply returns. */
struct event {
	enum action action;
	const char *test; /* NULL or "" for the package */
	const char *text; /* the output, reason, attribute value or called name */
	size_t length;    /* of output, which may hold NUL */
	const char *key;
	double elapsed;
	const char *file;
	int line;
};

enum ending_kind {
	ENDED_BY_EXIT,
	ENDED_BY_SIGNAL,
	ENDED_BY_TIMEOUT, /* heddle ended it */
	ENDED_BY_CANCEL,
	ENDED_CUT_OFF, /* a saved stream stops short */
	ENDED_UNBUILT,
	ENDED_UNSTARTED
};

struct ending {
	enum ending_kind kind;
	int code;                /* the exit status or signal */
	const struct test *hung; /* the one test that passed its limit, if that ended it */
};

struct tracker {
	struct package *package;
	enum side side;
	uint64_t now_ms; /* the caller keeps it current, or 0 for a saved stream */

	struct test_state *states; /* by test index */
	size_t state_count;
	struct test **running; /* top-level tests only */
	size_t running_count;
	struct test *latest;      /* the last test to start or go on */
	struct test *last_failed; /* the deepest of the failures that are the latest events */
	size_t started;
	uint64_t logged;
	enum verdict summary; /* what M.Run found */
	bool timed_out;
	struct buffer crash;
	struct test *crash_holder; /* whose log got the crash text */
};

bool action_parse(const char *name, enum action *action);

void tracker_start(struct tracker *tracker, struct package *package, enum side side);
/* Queues a test. If it never starts, it is not-run when required, and forgotten otherwise. */
void tracker_expect(struct tracker *tracker, struct test *test, bool required);
/* Stops requiring tests, for when a filter that only Go can judge has left some out. */
void tracker_expect_no_more(struct tracker *tracker);
void tracker_apply(struct tracker *tracker, const struct event *event);
/* Logs text of unknown origin under the test that started last, if it still runs. */
void tracker_stray_output(struct tracker *tracker, const char *text, size_t length);
bool tracker_saw(const struct tracker *tracker, const struct test *test);
/* The top-level test that has been running for longest, or NULL. */
struct test *tracker_slowest(const struct tracker *tracker);
/* Gives the package and every unfinished test a final verdict. */
void tracker_finish(struct tracker *tracker, const struct ending *ending);
void tracker_free(struct tracker *tracker);

#endif
