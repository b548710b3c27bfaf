/*
 * The digests of files, remembered between runs with each file's inode, size and change time.
 * A file that changed too lately for that time to tell is always read again.
 */
#ifndef HEDDLE_CACHE_DIGESTS_H
#define HEDDLE_CACHE_DIGESTS_H

#include "base/digest.h"

#include <time.h>

#define DIGEST_OF_NOTHING "absent"

struct digests;

/* name picks the file in the cache that keeps them. */
struct digests *digests_open(const char *name);
void digests_save(struct digests *digests);
void digests_close(struct digests *digests);

/*
 * Of a file's content or a folder's list of names; good until the next call. The first looks at
 * the disk now, and the second only once between calls of digests_forget_sightings.
 */
const char *digest_now(struct digests *digests, const char *path);
const char *digest_sighted(struct digests *digests, const char *path);
void digests_forget_sightings(struct digests *digests);
/* Whether the path is as it was when sighted. */
bool digest_holds(struct digests *digests, const char *path);
bool digest_changed_since(struct digests *digests, const char *path, const struct timespec *time);
/* The same, by the disk as it is now. */
bool file_changed_since(const char *path, const struct timespec *time);

/* Adds what identifies this very file, without reading it. For large tools. */
void hasher_add_identity(struct hasher *hasher, const char *path);

#endif
