/*
 * The test tree. Read fields freely, but change them through these functions, which keep the
 * tallies and revisions right. A test lives as long as its model, so pointers to it stay good.
 */
#ifndef HEDDLE_MODEL_TEST_H
#define HEDDLE_MODEL_TEST_H

#include "base/strlist.h"
#include "model/log.h"
#include "model/verdict.h"

struct package;

/* A parent is sought among this many of the last slashes in a name. */
#define PARENT_SEARCH_LIMIT 256

enum test_kind {
	KIND_TEST,
	KIND_EXAMPLE,
	KIND_FUZZ,
	KIND_BENCHMARK /* outside the gate: never makes a difference between the sides */
};

/* Counts of all tests below a node, at every depth. Absent tests are not counted. */
struct tally {
	uint32_t tests;
	uint32_t failing;
	uint32_t differing;
	uint32_t failing_alike; /* failing, and not differing */
	uint32_t passing;       /* on every side that ran */
	uint32_t waived;
	uint32_t verdicts[SIDE_COUNT][VERDICT_COUNT];
};

struct branch {
	struct test **tests; /* in the order first seen */
	size_t count;
	struct tally tally;
};

struct result {
	struct log log; /* without Go's "=== RUN" and "--- PASS" lines */
	float elapsed;  /* seconds */
	uint8_t verdict;
	uint8_t previous; /* the final verdict before the latest run, or VERDICT_NONE */
	bool held_back;   /* not-run, for a cause that counts once: see held_back.h */
	bool flaky;       /* it failed, then passed on a retry */
};

/* A result that a retry replaced. */
struct attempt {
	enum verdict verdict;
	float elapsed;
	struct log log;
};

struct weave_result {
	char *outcome; /* NULL unless weave ran the test */
	uint64_t schedules;
	bool sampled; /* it passed, and schedules were left out */
	char *reason; /* why it is sampled or unexplored */
	char *seed;
	struct log trace;     /* JSON, for trace_parse */
	const char *strategy; /* while the search runs: "dpor", "pct", "random" or "shrink" */
	float rate;           /* schedules a second, while it runs */
};

struct attribute {
	char *key;
	char *value;
};

/* What few results have. Everything in it is owned by the model, and reset by a rerun. */
struct result_detail {
	char *reason; /* why it is unsupported, excluded, interrupted or not run */
	char *file;   /* where it first complained, when the host said so */
	int line;
	/* What heddle's own host adds, for waivers to answer for: */
	struct strlist failed_at; /* each file:line that failed it */
	char *stopped_by;         /* what ended one of its goroutines with code left to run */
	uint64_t started_ms;      /* uv_now() when a top-level test began */
	uint32_t runs, failures;  /* 0 unless it ended more than once, as under --count */
	struct attempt *attempts;
	size_t attempt_count;
	struct attribute *attributes;
	size_t attribute_count;
	struct weave_result weave;
};

struct test_detail {
	char *file; /* of the declaration, relative to the package's folder */
	int line;
	struct result_detail sides[SIDE_COUNT];
};

struct test {
	const char *name; /* in full, as Go reports it */
	struct package *package;
	struct test *parent;        /* NULL at the top */
	struct branch *children;    /* NULL for a leaf */
	struct test_detail *detail; /* NULL until something needs it */
	struct result results[SIDE_COUNT];
	uint32_t index; /* in package->tests */
	uint8_t kind;
	bool declared; /* found in the source, not only in a run */
	bool waived;
	uint8_t view_flags; /* the explorer's; the model never reads them */
};

struct test *test_find(const struct package *package, const char *name, size_t length);
/* Finds or adds a test. Its parent is the longest known name that it extends by a slash. */
struct test *test_get(struct package *package, const char *name, size_t length);
/* The same, for a reader that knows the parent: a slash in a name need not mean nesting. */
struct test *test_get_under(struct package *package, struct test *parent, const char *name,
                            size_t length);

void test_set_verdict(struct test *test, enum side side, enum verdict verdict);
/* Until its next verdict. */
void test_hold_back(struct test *test, enum side side);
void test_set_declared(struct test *test, bool declared);
void test_set_waived(struct test *test, bool waived);
void test_set_reason(struct test *test, enum side side, const char *reason);
void test_log(struct test *test, enum side side, const char *bytes, size_t length);
/* Forgets the result, but for its verdict as `previous`. */
void test_reset(struct test *test, enum side side);
/* Moves the result to the attempts, before a retry. */
void test_keep_attempt(struct test *test, enum side side);

/* These make the detail when it is missing; the peek never does, and never gives NULL. */
struct test_detail *test_detail(struct test *test);
struct result_detail *test_result_detail(struct test *test, enum side side);
const struct result_detail *test_peek_detail(const struct test *test, enum side side);

/* The name without the parent's. */
const char *test_short_name(const struct test *test);
/* Whether test is ancestor or lies below it. */
bool test_is_within(const struct test *test, const struct test *ancestor);
/* Not declared and not in the latest run: views and reports leave it out. */
bool test_is_absent(const struct test *test);
/* A side's verdict is bad, no waiver covers it, and it was not held back. */
bool test_is_failing(const struct test *test);
/* It counts in the gate: it is no benchmark, nor something that C# is known to leave out. */
bool test_is_compared(const struct test *test);
/* Both sides have ended, with different verdicts, and it is neither waived nor held back. */
bool test_differs(const struct test *test);

/* Its verdict on this side is bad, and no subtest's is. */
bool test_is_bad_itself(const struct test *test, enum side side);
/* Such as "pass in Go, fail in C#". */
void describe_verdicts(const struct test *test, struct buffer *out);

void tally_add(struct tally *sum, const struct tally *more);
/* Frees the package's tests; for the model's own use. */
void tests_free(struct package *package);

#endif
