/* How much weave's searches showed. */
#ifndef HEDDLE_MODEL_SEARCHES_H
#define HEDDLE_MODEL_SEARCHES_H

#include "model/model.h"

/* From the least to the most that can be said against a test. */
enum search_extent {
	SEARCH_NONE,
	SEARCH_REPLAYED,
	SEARCH_EXHAUSTED,
	SEARCH_SAMPLED, /* it passed, and schedules were left out */
	SEARCH_NOT_EXPLORED,
	SEARCH_FAILED,
	SEARCH_EXTENT_COUNT
};

struct search_counts {
	size_t tests[SEARCH_EXTENT_COUNT];
};

enum search_extent search_extent_of(const struct weave_result *weave);
const char *search_extent_name(enum search_extent extent);
/* That of the side with the greater extent. */
const struct weave_result *test_search(const struct test *test);

void package_count_searches(const struct package *package, struct search_counts *counts);
/* As in "3 exhausted, 1 sampled, 0 not explored", or NULL if there was no search. Free it. */
char *model_describe_searches(const struct model *model);

#endif
