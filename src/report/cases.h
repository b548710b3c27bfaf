/*
 * The model as the flat list of cases that CI tools show: a case for each test with both sides in
 * it, for each test that was left out, and for whatever else is wrong. A run that is not good
 * always has a failed case or an error.
 */
#ifndef HEDDLE_REPORT_CASES_H
#define HEDDLE_REPORT_CASES_H

#include "model/model.h"

/* Readers refuse a text of 10 MB, and each byte of either side's log may be spelled as four. */
#define CASE_LOG_LIMIT ((size_t)1 << 20)

enum case_result {
	CASE_PASSED,
	CASE_SKIPPED,
	CASE_FAILED,
	CASE_ERROR, /* it has no verdict of its own */
	CASE_RESULT_COUNT
};

struct test_case {
	const char *suite;
	const char *name;
	enum case_result result;
	double seconds;
	struct package *package; /* NULL for a problem of the whole run */
	struct test *test;       /* NULL for the package itself, or a test that was left out */
	const struct exclusion *exclusion;
};

struct case_counts {
	size_t total;
	size_t results[CASE_RESULT_COUNT];
};

typedef void case_visitor(void *context, const struct test_case *test_case);

/* Suites are numbered as the packages are; one more follows when the model has problems. */
size_t suite_count(const struct model *model);
const char *suite_name(const struct model *model, size_t suite);
double suite_seconds(const struct model *model, size_t suite);
void suite_walk(const struct model *model, size_t suite, case_visitor *visit, void *context);
/* Every suite, for a report that has room for only the first failures. */
void cases_walk_causes_first(const struct model *model, case_visitor *visit, void *context);
/* Adds to counts. */
void suite_count_cases(const struct model *model, size_t suite, struct case_counts *counts);

/* One word for why it did not pass: a verdict, a status, `differs`, `waived` or `incomplete`. */
const char *case_type(const struct test_case *test_case);
/* Each replaces the text in out: with one line, and with both sides' logs. */
void case_message(const struct test_case *test_case, struct buffer *out);
void case_log(const struct test_case *test_case, struct buffer *out);

/* Whether a report should show it as a failure in its own right, not only through its subtests. */
bool test_needs_showing(const struct test *test);
/* All that is wrong with it is that it did not run, or was interrupted. */
bool test_is_consequence(const struct test *test);
/* As log_excerpt, without the sequences that set colours. */
void append_log(const struct model *model, const struct log *log, size_t limit, struct buffer *out);

#endif
