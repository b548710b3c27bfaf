/*
 * Passing runs of Go test binaries, for --cached. As with go test, one is reused while the binary,
 * its flags, and the variables and files of its module that the tests looked at are the same.
 */
#ifndef HEDDLE_CACHE_PASSES_H
#define HEDDLE_CACHE_PASSES_H

#include "base/buffer.h"
#include "base/strlist.h"
#include "cache/digests.h"

struct pass {
	struct digest key; /* of the binary and how it is called */
	const char *folder, *module;
	const struct strlist *environment;
};

/* Appends the test log and all that the binary printed. */
bool pass_find(const struct pass *pass, struct buffer *log, struct buffer *output);
/* Keeps nothing if a file that the tests looked at has changed since they began. */
void pass_keep(const struct pass *pass, const char *log, const struct buffer *output,
               const struct timespec *began);

#endif
