/* Shows the mirror at the originals' paths, in a mount namespace of the calling process. */
#ifndef HEDDLE_PROCESS_SANDBOX_MOUNTS_H
#define HEDDLE_PROCESS_SANDBOX_MOUNTS_H

#include "process/sandbox/mirror.h"

enum namespace_kind {
	NAMESPACE_NONE,
	NAMESPACE_MOUNT,
	NAMESPACE_USER_AND_MOUNT
};

/* What a child would be allowed. */
enum namespace_kind namespace_available(void);
/* After a failure the process must not be used. */
bool mounts_enter(const struct mirror *mirror);

/* Whether a test could write to GOROOT or the module cache, and so a namespace has work to do. */
bool fixed_trees_are_writable(const struct layout *layout);
/* Where an overlay on the tree puts what is written. The caller frees it. */
char *upper_layer(const struct layout *layout, const char *tree);
void list_mount_points(struct strlist *paths);

#endif
