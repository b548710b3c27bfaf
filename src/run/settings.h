/* What the user asked of a run. The strings belong to the caller, and are NULL when not given. */
#ifndef HEDDLE_RUN_SETTINGS_H
#define HEDDLE_RUN_SETTINGS_H

#include "base/strlist.h"

struct settings {
	struct strlist patterns;
	unsigned sides; /* a set of SIDE_BIT */

	const char *run;
	const char *skip;
	const char *bench;
	const char *shuffle;
	int count;
	int parallel;
	bool short_mode;
	bool race;
	double timeout;                /* seconds for a package; 0 for no limit */
	double test_timeout;           /* seconds for a top-level test; 0 for no limit */
	struct strlist test_arguments; /* a package's own flags */

	bool weave;
	int weave_schedules; /* these two are 0 when not given */
	double weave_time;
	bool weave_eager_timers;
	bool weave_keep;
	const char *replay;
	const char *weave_question; /* about the replayed seed, for examine_question */

	const char *tags;
	const char *goos;
	const char *goarch;
	int jobs;
	const char *out;
	const char *go2cs;
	bool force;    /* convert over hand edits, keeping a backup */
	bool no_tests; /* convert production code only */

	/* The options above as they were typed, less those that select tests or sides. */
	struct strlist repeatable;
};

/* The import path that Go gives a package named by its files. */
#define FILES_PACKAGE "command-line-arguments"

/* Adds the build tags: the user's, and with a C# side those that select pure Go. */
void settings_tags(const struct settings *settings, struct strlist *tags);
/* --out, or a folder in the cache for the current module. The caller frees it. */
char *settings_output_root(const struct settings *settings);
/* The folder of the nearest go.mod, or NULL. The caller frees it. */
char *current_module(void);

#endif
