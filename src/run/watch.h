/* Notices saved source files, and says which packages they affect. */
#ifndef HEDDLE_RUN_WATCH_H
#define HEDDLE_RUN_WATCH_H

#include "run/session.h"

struct watch;

/* `affected` is called for each package, then `settled`, once a burst of saves is over. */
struct watch_listener {
	void (*affected)(void *context, struct package *package);
	void (*settled)(void *context, const char *last_file);
	void *context;
};

struct watch *watch_new(uv_loop_t *loop, const struct watch_listener *listener);
/* Watches today's inputs of every package. Call it again after each run, which may find others. */
bool watch_arm(struct watch *watch, struct session *session, const struct model *model,
               unsigned sides, struct error *err);
/* Frees the watch once the loop has turned. */
void watch_close(struct watch *watch);

#endif
