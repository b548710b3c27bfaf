/* What --weave changes in a run: the Go side's build, and a search around each test program. */
#ifndef HEDDLE_RUN_WEAVING_H
#define HEDDLE_RUN_WEAVING_H

#include "base/json.h"
#include "model/settings.h"
#include "weave/supervise.h"

#define WEAVE_CACHE "weave" /* heddle-weave's folder in the cache */

struct planned_package;
struct side_run;

/* Any of weave's options turns it on. Checks what can be checked before anything is built. */
bool weaving_settle(struct settings *settings, struct error *err);

/* Whether the package's Go tests need weave's GOROOT. */
bool weaving_builds(const struct settings *settings, const struct planned_package *planned);
/* Adds what stands for "go test" then. */
void weaving_add_go_test(const struct settings *settings, struct strlist *argv);
void weaving_add_wrapper(const struct settings *settings, struct strlist *argv);

/* The search of one test program. Zero is one that never started. */
struct weaving {
	struct side_run *side;
	struct buffer line;
	cJSON *outcomes;
};

/* Returns whether there is a search, which then writes to WEAVE_EVENTS_FD. */
bool weaving_start(struct weaving *weaving, struct side_run *side, struct strlist *environment);
void weaving_read(struct weaving *weaving, const char *bytes, size_t length);
/* Call it when the program's own events have all been read. */
void weaving_finish(struct weaving *weaving);

#endif
