/*
 * The content-addressed cache. An entry is a folder, named by the digest of all that went into
 * it. It appears by one rename, so any number of heddles may share the cache.
 */
#ifndef HEDDLE_CACHE_STORE_H
#define HEDDLE_CACHE_STORE_H

#include "base/strlist.h"
#include "cache/digests.h"

struct store {
	struct digests *digests;
	char *scratch; /* made when first needed, and locked while it is in use */
	int scratch_lock;
	unsigned serial;
};

struct store_entry {
	char *path; /* NULL when there is no entry */
	struct strlist names;
	struct strlist digests;
};

/* A damaged entry is removed, and so not found. */
bool store_find(struct store *store, const struct digest *key, struct store_entry *entry);
/* A new folder to fill, which store_close removes unless committed. The caller frees the path. */
char *store_stage(struct store *store, struct error *err);
bool store_commit(struct store *store, const char *staged, const struct digest *key,
                  struct store_entry *entry, struct error *err);
/* Removes what was staged and not committed. The store can be used again. */
void store_close(struct store *store);

/* NULL when the entry has no such file. */
const char *store_entry_digest(const struct store_entry *entry, const char *name);
void store_entry_free(struct store_entry *entry);

/* Removes the scratch folders of heddles that were killed. */
void store_sweep_scratch(void);

#endif
