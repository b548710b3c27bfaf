/* Decides one model's outcome: from seeds, by a search, or in answer to the stepper. */
#ifndef HEDDLE_WEAVE_EXAMINE_H
#define HEDDLE_WEAVE_EXAMINE_H

#include "weave/replay.h"
#include "weave/search.h"

/* The caller fills in the fields above the gap, and leaves the rest zero. */
struct examination {
	const struct search_options *options;
	struct crew crew;
	const char *package_dir;
	const char *run; /* names the run of heddle, or is NULL */
	void (*progress)(void *context, uint64_t schedules, const char *strategy);
	void *context;

	enum outcome outcome;
	uint64_t schedules;
	bool is_sampled;      /* it passes, though schedules were left out */
	bool is_replay;       /* one given schedule was run */
	struct replay replay; /* has no trace unless there is one schedule to show */
	char *message;        /* why it is incomplete, diverged or an error */
	char *log;
	struct strlist notes;
};

/* Tries the package's seeds, and then searches. */
void examine_model(struct examination *examination);
void examine_seed(struct examination *examination, const struct seed *seed);
/* question is "branch STEP GOROUTINE CHOICE", "search STEP" or "nearest". */
void examine_question(struct examination *examination, const struct seed *seed,
                      const char *question);
void examination_free(struct examination *examination);

/* For those three. The first takes the message. */
void examination_fail(struct examination *examination, enum outcome outcome, char *message);
/* Every schedule keeps to the deviations for its first `fixed` steps. */
void examination_search(struct examination *examination, const struct words *deviations,
                        uint32_t fixed);

#endif
