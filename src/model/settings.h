/* What the user asked of a run. The strings belong to the caller, and are NULL when not given. */
#ifndef HEDDLE_MODEL_SETTINGS_H
#define HEDDLE_MODEL_SETTINGS_H

#include "base/strlist.h"

enum goal {
	GOAL_DISCOVER, /* packages, declared tests, exclusions and waivers */
	GOAL_INSPECT,  /* and diagnostics and externals, leaving the converted folder alone */
	GOAL_CONVERT,  /* and the converted folder, with its lib/ */
	GOAL_TEST,     /* and the tests' verdicts */
	GOAL_ATTACH,   /* as GOAL_TEST, but on our own terminal, with no verdict for each test */
	GOAL_TEST_CONVERTED /* as GOAL_TEST, but refuse stale output instead of converting */
};

static inline bool goal_runs_tests(enum goal goal)
{
	return goal >= GOAL_TEST;
}

/* Go's own flags are here whether they came from GOFLAGS or from the command line. */
struct settings {
	struct strlist patterns;
	bool all_modules; /* the model also has the packages of other sessions */
	unsigned sides;   /* a set of SIDE_BIT */

	const char *run;
	const char *skip;
	const char *bench;
	const char *fuzz;
	const char *shuffle;
	int count;
	int parallel;
	bool short_mode;
	bool race;
	bool failfast;
	bool cached; /* a pass of the Go side may be that of an earlier run */
	bool isolate;
	double timeout;                /* seconds for a package; 0 for no limit */
	double test_timeout;           /* seconds for a top-level test; 0 for no limit */
	struct strlist test_arguments; /* a package's own flags */
	struct strlist test_flags;     /* the rest of go test's, each as -test.name=value */
	const char *exec;              /* the command that runs the Go side's binary */
	const char *output_dir;        /* for profiles and artifacts */
	bool writes_output;
	const char *needs_one_package; /* these two name an option that was given, or are NULL */
	const char *needs_go_alone;

	bool weave;
	bool weave_all;
	int weave_schedules; /* these two are 0 when not given */
	double weave_time;
	bool weave_eager_timers;
	bool weave_keep;
	const char *replay;
	const char *weave_question; /* about the replayed seed, for examine_question */

	char *go_flags;               /* GOFLAGS, as it was when the settings were read */
	struct strlist build_flags;   /* the rest of go build's, each as -name=value */
	struct strlist foreign_flags; /* the words of GOFLAGS that go test does not have */
	const char *tags;
	const char *goos;
	const char *goarch;
	const char *instantiate;
	int jobs;
	const char *out;
	const char *go2cs;
	bool force;           /* convert over hand edits, keeping a backup */
	bool no_tests;        /* convert production code only */
	bool keeps_libraries; /* also compile each package without its tests, for model.libraries */

	/* The options above as they were typed, less those that select tests or sides. */
	struct strlist repeatable;
};

/* The import path that Go gives a package named by its files. */
#define FILES_PACKAGE "command-line-arguments"

/* Whether tests run as under go test: in the user's own folders and environment. */
bool settings_run_in_place(const struct settings *settings);
/* Adds the tags that heddle gives both sides to select pure Go, less those that the user gave. */
void settings_own_tags(const struct settings *settings, struct strlist *tags);
/* Adds those and the user's. */
void settings_tags(const struct settings *settings, struct strlist *tags);
/* Adds every flag for go build but -tags. */
void settings_build_flags(const struct settings *settings, struct strlist *flags);
/* Adds the value of each mention of one of them, in order. */
void settings_build_flag(const struct settings *settings, const char *name, struct strlist *values);
/* Whether the Go side is built for coverage. */
bool settings_covers(const struct settings *settings);
/* --out, or a folder in the cache for the current module. The caller frees it. */
char *settings_output_root(const struct settings *settings);
/* The folder of the nearest go.mod, or NULL. The caller frees it. */
char *current_module(void);

#endif
