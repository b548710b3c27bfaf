/* Which tests a run selects, in the pattern language of `go test -run`. */
#ifndef HEDDLE_MODEL_SELECTION_H
#define HEDDLE_MODEL_SELECTION_H

#include "model/test.h"

/* The tests of one package that a request names. */
struct selection {
	bool whole;
	struct test **tests; /* when not whole; each with its subtests */
	size_t count;
	bool abandoned; /* by --failfast, before it began */
};

/*
 * The pattern that selects exactly these tests, of benchmarks or of all else, or NULL for none.
 * One too long for an argument selects more. The caller frees it.
 */
char *selection_pattern(struct test *const *tests, size_t count, bool benchmarks);

/* A guess at what Go will make of a user's pattern, by PCRE2. Only Go's own answer counts. */
struct filter;

/* NULL for NULL. */
struct filter *filter_new(const char *pattern);
void filter_free(struct filter *filter);
/* Whether -run would start this top-level test, and whether -skip would leave all of it out. */
bool filter_admits(const struct filter *filter, const char *name);
bool filter_covers(const struct filter *filter, const char *name);
/* Whether a test that ran is a match, and not only a parent that was searched for one. */
bool filter_is_met_by(const struct filter *filter, const char *name);

#endif
