/*
 * Everything known about a set of packages. Events change it; the screen and the reports read it.
 * The model owns all that it points to, and a package lives as long as the model.
 */
#ifndef HEDDLE_MODEL_MODEL_H
#define HEDDLE_MODEL_MODEL_H

#include "base/map.h"
#include "base/strlist.h"
#include "measure/coverage.h"
#include "measure/figures.h"
#include "model/category.h"
#include "model/log_ops.h"
#include "model/test.h"

enum stage {
	STAGE_IDLE,
	STAGE_QUEUED,
	STAGE_CONVERT,
	STAGE_COMPILE,
	STAGE_RUN
};

struct diagnostic {
	enum side side;
	enum category category;
	char *message;
	char *file; /* NULL, absolute, or relative to the package's folder */
	int line;
	int column;
	char *declaration; /* or NULL */
};

/* A test source that is not part of the run. */
struct exclusion {
	char *file;
	char *state; /* platform-excluded, unsupported or failed-to-convert */
	char *reason;
	struct strlist tests;
	bool expected;
	bool tests_other_form; /* of the package than is converted, so it can be expected */
};

enum waiver_use {
	WAIVER_UNTRIED,  /* its test did not run in C# */
	WAIVER_APPLIED,  /* its test failed as it says */
	WAIVER_UNNEEDED, /* its test passed */
	WAIVER_MISMATCHED
};

struct waiver {
	char *test;
	char *class_name;
	struct strlist signatures;
	char *reason;
	char *file;
	int line;
	enum waiver_use use;
};

enum external_state {
	EXTERNAL_MISSING,
	EXTERNAL_IMPLEMENTED, /* and no passing run has called it */
	EXTERNAL_PROVEN
};

/* A declaration with no Go body, which a companion must implement. */
struct external {
	char *name;
	char *file;
	int line;
	char *class_name; /* these two in C# */
	char *signature;
	enum external_state state;
	struct strlist callers; /* the tests that called it */
};

struct package_side {
	enum verdict verdict;
	enum verdict previous;
	enum stage stage;
	float elapsed;
	struct log log; /* build output, and whatever was printed outside a test */
	uint64_t run;   /* the run that last changed this side; equal for sides that ran together */
	char *fault;    /* how the process failed, when failing tests do not explain it */
	char *inputs;   /* a digest of the files that the results came from */
	struct strlist reads; /* what else its tests read, each as "digest path"; see run/reads.h */
	bool cached;          /* its results are those of an earlier run */
	bool filtered;        /* that run left tests out */
	bool stale;           /* an input has changed since */
};

struct package {
	struct model *model;
	char *path;
	char *dir;           /* NULL when only a saved stream names the package */
	char *converted_dir; /* NULL until known */
	char *waiver_file;   /* where a new waiver belongs; may not exist yet */
	char *input_digest;  /* of the sources that the results came from */
	char *revision;      /* the module's version or commit, when it has one */
	bool standard;
	const struct log_ops *log_ops;
	bool edited; /* converted files were changed by hand */

	enum status status;
	char *status_reason; /* one line, or NULL when the status says it all */
	struct package_side sides[SIDE_COUNT];

	struct branch top;
	struct test **tests; /* all of them; a parent comes before its children */
	size_t test_count;
	uint32_t *slots;
	size_t slot_count;

	struct diagnostic *diagnostics;
	size_t diagnostic_count;
	struct exclusion *exclusions;
	size_t exclusion_count;
	struct waiver *waivers;
	size_t waiver_count;
	struct external *externals;
	size_t external_count;
	struct coverages coverages;
	struct figures figures;

	uint64_t changes;       /* grows with every change to the package or its tests */
	uint64_t shape_changes; /* grows when a test appears or becomes absent */
	void *view_data;        /* the explorer's; the model never reads or frees it */
};

struct model {
	struct package **packages; /* in the order added */
	size_t package_count;
	struct map packages_by_path;
	struct map libraries; /* each struct library by import path, if the settings keep them */
	struct tally tally;
	struct attribute *environment; /* what section "environment" of the results records */
	size_t environment_count;
	struct strlist problems; /* why the results are incomplete; any one fails the run */
	struct log_store *logs;
	struct arena arena;
	uint64_t changes;
	uint64_t shape_changes;
};

struct model *model_new(void);
void model_free(struct model *model);
struct package *model_find(const struct model *model, const char *path);
/* Finds or adds a package. */
struct package *model_get(struct model *model, const char *path);
void model_set_environment(struct model *model, const char *key, const char *value);
const char *model_environment(const struct model *model, const char *key);

/* Call one of these after changing a package's fields directly. */
void package_touch(struct package *package);
void package_reshape(struct package *package);

void package_log(struct package *package, enum side side, const char *bytes, size_t length);
/* Copies the diagnostic, unless the package already has the same one. */
void package_add_diagnostic(struct package *package, const struct diagnostic *diagnostic);
/* Adds a diagnostic that has no place in a file. */
PRINTF_LIKE(4)
void package_complain(struct package *package, enum side side, enum category category,
                      const char *format, ...);
const struct diagnostic *package_find_diagnostic(const struct package *package,
                                                 enum category category);
/* The waiver that names the test or its nearest ancestor, whether or not it applied, or NULL. */
const struct waiver *package_find_waiver(const struct package *package, const struct test *test);

/* Visits each test that is not absent, a parent before its children. */
void package_walk(const struct package *package, void (*visit)(void *context, struct test *test),
                  void *context);

void package_clear_diagnostics(struct package *package, enum side side);
void package_clear_exclusions(struct package *package);
void package_clear_waivers(struct package *package);
void package_clear_externals(struct package *package);

const char *stage_name(enum stage stage);
const char *external_state_name(enum external_state state);
const char *waiver_use_name(enum waiver_use use);

#endif
