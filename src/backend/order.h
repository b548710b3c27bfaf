/* What a session asks of whatever builds a test program, and what it lends for the job. */
#ifndef HEDDLE_BACKEND_ORDER_H
#define HEDDLE_BACKEND_ORDER_H

#include "cache/plan.h"
#include "cache/store.h"
#include "events/tracker.h"
#include "model/settings.h"
#include "process/work.h"

/* It lasts as long as the session. The plan is current during a request. */
struct workshop {
	const struct settings *settings;
	struct model *model;
	const struct plan *plan;
	struct digests *digests;
	struct store *store;
	const char *tags;        /* of both sides, joined by commas */
	const char *output_root; /* where converted packages go */
	const cJSON *go_request; /* the fields that every request to heddle-go has */
};

/* How to start a test program. */
struct program {
	struct strlist argv;        /* empty when the package has no test files */
	struct strlist environment; /* NAME=value, on top of the common environment */
	char *folder;               /* of what go built, even if that is no program; or NULL */
};

/* One side of one package, to be built. */
struct order {
	struct package *package;
	const struct planned_package *planned;
	enum side side;
	size_t rank; /* for its jobs, so that packages finish one after another */

	struct job *built; /* finishes once there is a program, or it has given up; may be NULL */
	struct program program;
	bool cannot_run;
	enum ending_kind ending; /* why not */
	void *builder_data;
};

/* The orders of one request, for one side. */
struct orders {
	struct work *work;
	enum goal goal;
	bool for_fuzzing;
	struct order **items;
	size_t count;
};

void order_set_stage(struct order *order, enum stage stage);
/* The side will not run: why is ENDED_UNBUILT or ENDED_UNSTARTED. Add a diagnostic too. */
void order_give_up(struct order *order, enum ending_kind why);
void order_free(struct order *order);

#endif
