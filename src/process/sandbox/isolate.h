/* Gives a process a private view of the source tree. */
#ifndef HEDDLE_PROCESS_SANDBOX_ISOLATE_H
#define HEDDLE_PROCESS_SANDBOX_ISOLATE_H

#include "base/error.h"

struct trees {
	const char *goroot;
	const char *module;
	const char *package;
	const char *scratch; /* private, and removed afterwards */
};

/*
 * Each isolates the calling process and enters the package's folder. The first needs mount
 * namespaces and copies nothing; when it fails, the process must not be used.
 */
bool isolate_by_overlay(const struct trees *trees, struct error *err);
/* Sets *guarded when the kernel also refuses writes that name the originals. */
bool isolate_by_copy(const struct trees *trees, bool *guarded, struct error *err);

/* The repository that holds the module, or the module. The caller frees it. */
char *enclosing_tree(const char *module);

#endif
