/* Keeps the cache within a bound. Companions, waivers, backups and hand edits are never removed. */
#ifndef HEDDLE_CACHE_CLEAN_H
#define HEDDLE_CACHE_CLEAN_H

#include "base/strlist.h"

#include <stdint.h>

/* In each converted folder: what heddle last wrote there, and from which inputs. */
#define FOLDER_STATE_NAME ".heddle_state.json"

struct cleaning {
	uint64_t removed;    /* bytes */
	struct strlist kept; /* the user's files in the cache's converted folders */
};

void cache_clean(struct cleaning *cleaning);
/* Removes the least recently used, but nothing used in the last spared_seconds. */
void cache_trim(uint64_t limit, int spared_seconds, struct cleaning *cleaning);
/* At most once a day, trims the cache to its default bound. */
void cache_trim_when_due(void);

#endif
