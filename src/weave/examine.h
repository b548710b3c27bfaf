/* Decides one model's outcome: from seeds, by a search, or in answer to the stepper. */
#ifndef HEDDLE_WEAVE_EXAMINE_H
#define HEDDLE_WEAVE_EXAMINE_H

#include "weave/replay.h"
#include "weave/search.h"

/* The caller fills in the fields above the gap, and leaves the rest zero. */
struct examination {
	struct search_options options; /* its rules change with what the search learns */
	struct crew crew;
	bool has_passed_as_usual; /* it is an ordinary test, which has just run */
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
	char *reason;         /* why it is sampled, if not for its budget, or unexplored */
	char *log;
	struct strlist notes;
};

/* Tries the package's seeds, and then searches. */
void examine_model(struct examination *examination);
/* Searches the schedules of the main host's party. */
void examine_party(struct examination *examination);
void examine_seed(struct examination *examination, const struct seed *seed);
/* question is "branch STEP GOROUTINE CHOICE", "search STEP" or "nearest". */
void examine_question(struct examination *examination, const struct seed *seed,
                      const char *question);
void examination_free(struct examination *examination);

/* For those. It takes the message. */
void examination_fail(struct examination *examination, enum outcome outcome, char *message);

#endif
