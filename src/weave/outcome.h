/* How a schedule, or a whole search, ended. */
#ifndef HEDDLE_WEAVE_OUTCOME_H
#define HEDDLE_WEAVE_OUTCOME_H

#include <stdbool.h>

/* The scheduler sends the values up to OUTCOME_ERROR. */
enum outcome {
	OUTCOME_PASS, /* of one schedule */
	OUTCOME_SKIP,
	OUTCOME_ASSERTION,
	OUTCOME_PANIC,
	OUTCOME_DEADLOCK,
	OUTCOME_LEAK,
	OUTCOME_INCOMPLETE,
	OUTCOME_DIVERGED,
	OUTCOME_ERROR, /* the test cannot be explored, for a reason that the message gives */
	OUTCOME_RACE,
	OUTCOME_EXHAUSTED,
	OUTCOME_UNEXPLORED, /* an ordinary test, which has run in the usual way only */
	OUTCOME_COUNT
};

const char *outcome_name(enum outcome outcome);
bool outcome_parse(const char *name, enum outcome *outcome);
/* An assertion, panic, deadlock, leak or race: a fault of the code under test. */
bool outcome_is_finding(enum outcome outcome);

#endif
