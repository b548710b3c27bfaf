/* When a Go test binary may be taken from the cache, and under which key. */
#ifndef HEDDLE_CACHE_GO_BINARY_H
#define HEDDLE_CACHE_GO_BINARY_H

#include "cache/digests.h"
#include "cache/plan.h"

/* What the binaries of one request have in common. */
struct go_binaries {
	const struct plan *plan;
	struct digests *digests;
	const struct timespec *since; /* the request began */
	struct digest settings;
	bool flags_are_plain;
	struct digest *set_digests; /* by the set's place in the plan; empty until needed */
};

/* `flags` are go build's, each as -name=value. */
void go_binaries_start(struct go_binaries *binaries, const struct digest *toolchain,
                       const struct strlist *flags);
void go_binaries_free(struct go_binaries *binaries);

/* False when something that heddle cannot see may go into the binary. */
bool go_binary_key(struct go_binaries *binaries, const struct planned_package *planned,
                   struct digest *key);
/*
 * After a build: a source that it may have read otherwise than the plan did, or NULL. Clears
 * *keepable when any of its folders has changed, which could also have changed what is embedded.
 */
const char *go_binary_changed_input(const struct go_binaries *binaries,
                                    const struct planned_package *planned, bool *keepable);

#endif
