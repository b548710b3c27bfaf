/* What the two halves of the tracker share: following events, and judging the end. */
#ifndef HEDDLE_EVENTS_TRACKER_STATE_H
#define HEDDLE_EVENTS_TRACKER_STATE_H

#include "events/tracker.h"

struct test_state {
	uint32_t runs, failures;
	uint8_t worst; /* of the verdicts so far, as a test may run many times */
	uint8_t phase; /* VERDICT_RUNNING, VERDICT_PAUSED or VERDICT_NONE */
	bool expected;
	bool required;
	bool seen;
};

/* Good until the next call. */
struct test_state *tracker_state(struct tracker *tracker, const struct test *test);
/* Ends the test with the worse of this verdict and its earlier ones. */
void tracker_settle(struct tracker *tracker, struct test *test, enum verdict verdict);

/* The CLR prints this and a stack, while other tests go on, and then aborts. */
#define CLR_STACK_OVERFLOW "Stack overflow.\n"
bool tracker_saw_overflow(const struct tracker *tracker);

#endif
