/* One side of one package, in one request: what is built, started and followed. */
#ifndef HEDDLE_RUN_SIDE_RUN_H
#define HEDDLE_RUN_SIDE_RUN_H

#include "backend/backend.h"

#include <stdlib.h>

/* What all of a request's test programs share. */
struct run {
	const struct workshop *shop;
	struct backend *backend;
	struct work *work;
	enum goal goal;
	const char *go;          /* the go command */
	struct digest toolchain; /* from digest_toolchain */
	char *launcher;          /* of another system's binaries, or NULL */
	uint64_t number;         /* among the session's requests */
	uint64_t started_ms;
	char *shuffle_seed; /* or NULL */
	char map_seed[24];
	int samples; /* as in the request */
};

struct side_run {
	const struct run *run;
	const struct selection *selection;
	struct order order;
	struct tracker tracker;
	struct strlist flags; /* for a test program that takes Go's; they override the settings' */
	char *cover_folder;   /* where it writes its counts, or NULL */
	struct strlist wrapper;  /* a command that starts it, inside the sandbox */
	struct fuzzing *fuzzing; /* if it fuzzes */
};

static inline void side_run_free(struct side_run *side)
{
	order_free(&side->order);
	strlist_free(&side->flags);
	strlist_free(&side->wrapper);
	free(side->cover_folder);
}

/* Whether --run or --skip applies to it. */
static inline bool side_run_has_filter(const struct side_run *side)
{
	const struct settings *settings = side->run->shop->settings;

	return (side->selection->whole && settings->run) || settings->skip;
}

#endif
