/*
 * A bundle is one NuGet package: the runtime, one standard package, or what is needed of one Go
 * module. The standard library has one for each package, so that ports which were packed apart
 * and use different parts of it still share what they have in common.
 */
#ifndef HEDDLE_PACK_BUNDLE_H
#define HEDDLE_PACK_BUNDLE_H

#include "base/map.h"
#include "model/library.h"
#include "pack/archive.h"

enum bundle_kind {
	BUNDLE_RUNTIME,
	BUNDLE_STANDARD,
	BUNDLE_MODULE
};

struct bundle {
	enum bundle_kind kind;
	char *id;
	const char *origin;               /* its module, or its standard package */
	const struct library **libraries; /* by import path */
	size_t library_count;
	struct bundle **needs; /* by id */
	size_t need_count;
	bool asked; /* it holds a package that was validated */

	char *version;
	struct archive archive;
	bool in_feed; /* the feed has it as it is */
};

/* Zero is none. */
struct bundles {
	struct bundle **items; /* dependencies first */
	size_t count;
	struct map by_library; /* by import path */
};

/* Takes the roots and all that they import. The libraries, by import path, must outlive it. */
bool bundles_gather(struct bundles *bundles, const struct map *libraries,
                    const struct strlist *roots, struct error *err);
void bundles_free(struct bundles *bundles);

#endif
