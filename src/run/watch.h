/* Notices changes in the folders of packages' inputs, and says which packages they may affect. */
#ifndef HEDDLE_RUN_WATCH_H
#define HEDDLE_RUN_WATCH_H

#include "run/session.h"

struct watch;

struct watch_listener {
	/* Of what is not code, only the package's digests can tell whether it matters. */
	void (*changed)(void *context, struct package *package, const char *file, bool is_code);
	/* A burst of changes is over. A package may have appeared in it. */
	void (*settled)(void *context);
	void *context;
};

struct watch *watch_new(uv_loop_t *loop, const struct watch_listener *listener);
/* Watches today's inputs of every package. Call it again after each run, which may find others. */
bool watch_arm(struct watch *watch, struct session *session, const struct model *model,
               unsigned sides, struct error *err);
/* Frees the watch once the loop has turned. */
void watch_close(struct watch *watch);

#endif
