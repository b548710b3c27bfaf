/* Which of its dependencies' lacks a package's production code can reach. */
#ifndef HEDDLE_MODEL_REACH_H
#define HEDDLE_MODEL_REACH_H

#include "model/model.h"

/* Stands between a lack and its call path, in a message. */
#define REACHED_BY "\n      reached by "

/* A converted package. Its strings are the caller's. */
struct reach_source {
	const char *converted_dir; /* holds its graph, which doc/protocols.md describes */
	const char *dir;           /* of its Go */
};

/* False for a package that is not in the build. */
typedef bool reach_finder(void *context, const char *path, struct reach_source *source);

/* Adds a diagnostic, with a call path, for each lack. Only the standard library's do not block. */
void package_add_reached_lacks(struct package *package, reach_finder *find, void *context);

#endif
