/* The explorer's use of the session: what to run, in what order, again and again, or on a save. */
#ifndef HEDDLE_UI_RUNS_H
#define HEDDLE_UI_RUNS_H

#include "run/session.h"
#include "ui/app/app.h"

/* Begins to discover packages, unless the explorer is showing saved results. */
struct runs *runs_new(struct app *app);
/* Ends every child. Free it once the loop is empty. */
void runs_close(struct runs *runs);
void runs_free(struct runs *runs);

/* Makes sure of a session, or says why there can be none yet. */
bool runs_prepare(struct runs *runs);
/* Runs the items, or everything if there are none, as soon as what is under way has ended. */
void runs_order(struct runs *runs, const struct items *items, bool until_failure);
/* The same, with each run at least that many times. */
void runs_order_samples(struct runs *runs, const struct items *items, int samples);
/* Runs them in Go with these arguments too, and then as usual. */
void runs_order_update(struct runs *runs, const struct items *items, const char *arguments);
/* Takes into the user's tree the files that Go's tests of the items, or of all, changed. */
void runs_apply_changes(struct runs *runs, const struct items *items);
void runs_order_failures(struct runs *runs);
/* Stops the fuzzing under way, or else fuzzes the target that the test is or is in. */
void runs_toggle_fuzzing(struct runs *runs, struct test *test);
/* False when there was nothing to cancel. */
bool runs_cancel(struct runs *runs);
void runs_cycle_sides(struct runs *runs);
void runs_toggle_watch(struct runs *runs);
/* True when runs now explore schedules. */
bool runs_toggle_weave(struct runs *runs, bool all);
/* For when the user may have changed a file: finds new tests, and results that are stale. */
void runs_look_for_changes(struct runs *runs);

enum choice {
	CHOICE_RACE,
	CHOICE_SHORT,
	CHOICE_COVER,
	CHOICE_REPEATS,
	CHOICE_TAGS,
	CHOICE_ARGUMENTS,
	CHOICE_COUNT
};

const char *choice_name(enum choice choice);
bool choice_is_switch(enum choice choice);
/* As the next run will have it: a switch is "yes" or "no". The caller frees it. */
char *runs_choice(const struct runs *runs, enum choice choice);
/* It holds from the next run. A value that cannot be used changes nothing. */
bool runs_choose(struct runs *runs, enum choice choice, const char *value, struct error *err);

bool runs_are_busy(const struct runs *runs);
/* A set of SIDE_BIT. */
unsigned runs_sides(const struct runs *runs);
/* False while the user wants only Go, and no test has a result in C#. */
bool runs_show_cs(const struct runs *runs);
/* Why C# cannot run on this machine, or NULL. */
const char *runs_cs_missing(const struct runs *runs);
/* Those of the next run; good until the next call. */
const struct settings *runs_settings(struct runs *runs);
/* The shell command that runs the items, on a seed if one is given. The caller frees it. */
char *runs_command(struct runs *runs, const struct items *items, const char *seed);

void runs_describe_modes(const struct runs *runs, struct buffer *out);
void runs_describe_progress(const struct runs *runs, struct buffer *out);

#endif
