/* Brings the plan up to date: from the cache, or else from heddle-go. */
#ifndef HEDDLE_RUN_PLANNING_H
#define HEDDLE_RUN_PLANNING_H

#include "backend/backend.h"
#include "cache/plan_file.h"

struct planning {
	const struct workshop *shop;
	const char *go;
	struct plan *plan;
	struct work *work;
	/* Called from the loop. Unless the work is cancelled, the plan and `toolchain` are current.
	 */
	void (*done)(struct planning *planning);

	struct digest toolchain;
	char *launcher; /* from go_foreign_launcher, for `done` to take */
};

/* The fields that every request to heddle-go has. The caller frees it. */
cJSON *plan_request(const struct settings *settings, struct backend *backend);
/* Names the question that a plan answers: the request and the current folder. */
struct digest plan_question(const cJSON *request);
void planning_start(struct planning *planning);

#endif
