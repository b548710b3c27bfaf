/* The words for sides, verdicts and statuses. */
#ifndef HEDDLE_MODEL_VERDICT_H
#define HEDDLE_MODEL_VERDICT_H

#include <stdbool.h>

enum side {
	SIDE_GO,
	SIDE_CS,
	SIDE_COUNT
};

/* Sets of sides. */
#define SIDE_BIT(side) (1u << (side))
#define SIDES_BOTH (SIDE_BIT(SIDE_GO) | SIDE_BIT(SIDE_CS))

enum verdict {
	VERDICT_NONE, /* this side was not asked for */
	VERDICT_QUEUED,
	VERDICT_RUNNING,
	VERDICT_PAUSED, /* waiting in t.Parallel */
	VERDICT_PASS,
	VERDICT_SKIP,
	VERDICT_EXCLUDED,
	VERDICT_NOT_RUN,
	VERDICT_INTERRUPTED, /* another test took the process down */
	VERDICT_FAIL,
	VERDICT_TIMEOUT,
	VERDICT_UNSUPPORTED,
	VERDICT_INFRASTRUCTURE_ERROR,
	VERDICT_BUILD_FAILED, /* of a package only */
	VERDICT_COUNT
};

enum status {
	STATUS_NONE, /* not run yet, or running */
	STATUS_VALIDATED,
	STATUS_PASSING,
	STATUS_NOT_APPLICABLE,
	STATUS_FAILING,
	STATUS_CONVERSION_BLOCKED,
	STATUS_INFRASTRUCTURE_BLOCKED,
	STATUS_COUNT
};

const char *side_name(enum side side);  /* "go", "cs" */
const char *side_label(enum side side); /* "Go", "C#" */
const char *verdict_name(enum verdict verdict);
/* As reports have it: what has not ended is not-run. */
const char *verdict_final_name(enum verdict verdict);
const char *status_name(enum status status);
bool verdict_parse(const char *name, enum verdict *verdict);
bool status_parse(const char *name, enum status *status);

/* Queued, running or paused. */
bool verdict_is_pending(enum verdict verdict);
bool verdict_is_final(enum verdict verdict);
/* Final, and neither pass, skip nor excluded. */
bool verdict_is_bad(enum verdict verdict);
/* Validated, passing or not applicable: what exit status 0 needs. */
bool status_is_good(enum status status);

#endif
