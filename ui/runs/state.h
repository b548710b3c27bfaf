/* What the files of this folder share. */
#ifndef HEDDLE_UI_RUNS_STATE_H
#define HEDDLE_UI_RUNS_STATE_H

#include "ui/runs/runs.h"
#include "ui/runs/targets.h"

struct order {
	bool placed;
	bool everything;
	bool until_failure;
	int samples;
	bool follows_echo;     /* only files that changed during the run before asked for it */
	bool is_update;        /* Go's tests are to rewrite their golden files */
	struct strlist update; /* the arguments for that */
	bool keeps_message;    /* which says why it runs */
	struct test *fuzzed;
	struct targets targets;
};

struct runs {
	struct app *app;
	struct settings settings;
	struct settings chosen; /* those of the next session, if has_chosen */
	bool has_chosen;
	struct settings upcoming; /* what runs_settings last gave */
	struct strlist *lists;    /* what settings have pointed to, as an inquiry's still may */
	size_t list_count;
	struct session *session; /* NULL until saved results are first run again */
	struct watch *watch;
	struct map noticed; /* why the watch may rerun a package, by its path */
	char *saved_file;
	size_t packages_known; /* a later one is new, and is run too */
	unsigned sides;
	bool began_with_go_alone;
	char *cs_missing;

	bool discovering, cancelled;
	bool wants_look, looking; /* for changed sources and new packages */
	struct map rates;         /* of the tests being repeated */
	struct order current, next;
	unsigned round;
	uint64_t began_ms;
};

/* runs.c */
void runs_open_session(struct runs *runs);
/* Starts runs->next as soon as it can be. */
void runs_place_next(struct runs *runs);

/* Starts what is waiting, unless something is under way. */
void runs_go_on(struct runs *runs);

/* watching.c */
void runs_arm_watch(struct runs *runs);
/* After a look: adds to the next run what the watch has noticed. */
void runs_order_noticed(struct runs *runs);

/* choices.c */
struct settings runs_next_settings(const struct runs *runs);
/* Takes the list, and frees it with the runs. */
struct strlist runs_keep(struct runs *runs, struct strlist list);
/* Replaces an option among those that a command repeats. A NULL value only removes it. */
void runs_respell(struct runs *runs, struct settings *settings, const char *option,
                  bool takes_value, const char *value);
/* A session's settings hold from its beginning, so this takes a new one. */
void runs_reopen_session(struct runs *runs, const struct settings *settings);
void runs_adopt_chosen(struct runs *runs);
/* Makes the package's results stale until it runs again. */
void package_outdate(struct package *package);

/* updating.c */
/* Takes over what the current order's tests wrote, and if they passed runs them as usual. */
void runs_end_update(struct runs *runs, bool passed);

/* rates.c */
/* Adds the round that the package has just ended to those before, in its tests' details. */
void rates_add_round(struct map *rates, const struct targets *targets, unsigned sides,
                     struct package *package);
/* Adds a sentence such as "TestX failed 1 of 7 runs", for the first of them that failed. */
void rates_describe(const struct targets *targets, const struct model *model, struct buffer *out);

/* wording.c */
void runs_report(struct runs *runs, struct summary summary);

#endif
