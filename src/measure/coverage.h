/* What the tests of one package reached, on the Go side. */
#ifndef HEDDLE_MEASURE_COVERAGE_H
#define HEDDLE_MEASURE_COVERAGE_H

#include "base/strlist.h"
#include "measure/profile.h"

#include <cJSON.h>

/* An exported function, or such a method of an exported type. */
struct exported_function {
	char *name;
	char *file; /* as the profile names it */
	int line;
	bool reached;
};

struct coverage {
	struct strlist tests; /* those that were chosen to run; none for the whole package */
	char *inputs;         /* the digest of the sources that were measured */
	bool incomplete;      /* a test process ended before it wrote its counts */
	struct profile profile;
	struct exported_function *functions;
	size_t function_count;
	struct share all, own; /* statements: of the profile, and of the package's own files */
};

/* The latest for the whole package, and for each choice of its tests. Zero is none. */
struct coverages {
	struct coverage **items;
	size_t count;
};

/* The newest that a run of this test gave, or with NULL that of the whole package; or NULL. */
struct coverage *coverages_find(const struct coverages *coverages, const char *test);
/* Forgets what came from other inputs, and what the same choice of tests gave. */
void coverages_outdate(struct coverages *coverages, const char *inputs,
                       const struct strlist *tests);
struct coverage *coverages_add(struct coverages *coverages);
void coverages_free(struct coverages *coverages);

/* Whether a file of a profile belongs to the package with this import path. */
bool coverage_file_is_in(const char *name, const char *package);
/* Call after changing the profile. */
void coverage_count(struct coverage *coverage, const char *package);
/* Replaces the functions with those of heddle-go's reply, or of a results file. */
void coverage_read_functions(struct coverage *coverage, const cJSON *functions);
struct share coverage_of_functions(const struct coverage *coverage);
/* Such as "66.7% of statements, 1 of 2 exported functions". */
void coverage_describe(const struct coverage *coverage, struct buffer *out);

#endif
