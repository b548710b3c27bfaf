/* The places that a sandbox deals with. Each path has its links resolved, unless it says not. */
#ifndef HEDDLE_PROCESS_SANDBOX_LAYOUT_H
#define HEDDLE_PROCESS_SANDBOX_LAYOUT_H

#include "base/error.h"
#include "base/strlist.h"

#include <time.h>

struct layout {
	const char *package_as_named; /* which may lead through links */
	char *package, *module;
	char *goroot, *modcache; /* NULL when there is none */
	struct strlist trees;    /* none lies in another; the first holds the package */
	struct strlist shared;   /* these stay real, also inside a tree */
	char *scratch;           /* in the cache; NULL until it is made */
	int scratch_lock;
	char *temporary; /* a private folder that holds TMPDIR; NULL until it is made */
	struct timespec started;
	bool in_place, foreground;
	char **argv;
};

/* False if this is not the call of protocol.h. */
bool layout_parse(struct layout *layout, char **arguments);
bool layout_make_scratch(struct layout *layout, struct error *err);
/* With rebuilds, the folder that holds it will be one of the surroundings. */
bool layout_make_temporary(struct layout *layout, bool rebuilds, struct error *err);
/* Removes those two. */
void layout_free(struct layout *layout);

/* Whether the path lies in GOROOT or the module cache. */
bool layout_is_fixed(const struct layout *layout, const char *path);
bool within_any(const char *path, const struct strlist *folders);
bool holds_any(const char *folder, const struct strlist *paths);
/* Adds the folder's names, and those on the way to these paths even if it cannot be listed. */
void list_with_ways(const char *folder, const struct strlist *paths, struct strlist *names);
bool on_one_device(const char *left, const char *right);

#endif
