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
	struct targets targets;
};

struct runs {
	struct app *app;
	struct settings settings;
	struct strlist *old_words; /* of earlier settings, which an inquiry may still be using */
	size_t old_word_count;
	struct session *session; /* NULL until saved results are first run again */
	struct watch *watch;
	unsigned sides;
	char *cs_missing;

	bool discovering, cancelled;
	struct order current, next;
	unsigned round;
	uint64_t began_ms;
};

/* runs.c */
void runs_open_session(struct runs *runs);
/* Makes sure of a session, or says why there can be none yet. */
bool runs_prepare(struct runs *runs);
/* Starts runs->next as soon as it can be. */
void runs_place_next(struct runs *runs);

/* modes.c */
void runs_arm_watch(struct runs *runs);

/* wording.c */
void runs_report(struct runs *runs, struct summary summary);

#endif
