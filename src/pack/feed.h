/*
 * A folder of NuGet packages. NuGet reads an id and version once, and keeps what it got for every
 * later restore, so the code of a package that is in the feed is never replaced.
 */
#ifndef HEDDLE_PACK_FEED_H
#define HEDDLE_PACK_FEED_H

#include "pack/bundle.h"

struct feed {
	const char *folder;
	const char *version; /* for the modules that were asked for, or NULL for their own */
	const char *go_version;
};

/* Gives a filled bundle its version and final archive. Those that it needs are settled already. */
bool feed_settle(const struct feed *feed, struct bundle *bundle, struct error *err);
bool feed_write(const struct feed *feed, const struct bundle *bundle, struct error *err);

#endif
