/* The sources of a plan as inputs, and those that it does not list. */
#ifndef HEDDLE_CACHE_SOURCES_H
#define HEDDLE_CACHE_SOURCES_H

#include "cache/digests.h"
#include "cache/plan.h"

/* Adds the files under the package's testdata, relative to the package. */
void package_fixtures(const struct package *package, struct strlist *names);
/* Whether a source file that the plan may lack has appeared in the folder since that time. */
bool folder_has_new_source(struct digests *digests, const char *folder, bool with_tests,
                           const struct timespec *since);
/* A file of GOROOT or the module cache is not read: its identity stands for it on this machine. */
void hasher_add_source(struct hasher *hasher, struct digests *digests, const struct plan *plan,
                       const char *path);

#endif
