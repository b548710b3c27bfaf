/*
 * The program's private files. The scratch folder has one for each original, at root/<its absolute
 * path>: a copy, or something that stands for it. doc/isolation.md explains the ways.
 */
#ifndef HEDDLE_PROCESS_SANDBOX_MIRROR_H
#define HEDDLE_PROCESS_SANDBOX_MIRROR_H

#include "base/map.h"
#include "process/sandbox/layout.h"

#include <sys/stat.h>

enum way {
	WAY_OVERLAY,
	WAY_MOUNTED_COPY,
	WAY_GUARDED_COPY,
	WAY_COPY
};

static inline bool way_mounts(enum way way)
{
	return way <= WAY_MOUNTED_COPY;
}

/* Each from ROLE_LAYERED on is an empty mount point, or without mounts a link to the original. */
enum role {
	ROLE_COPY,
	ROLE_ABOVE,     /* a folder on the way to a tree */
	ROLE_TEMPORARY, /* the folder that holds TMPDIR */
	ROLE_LAYERED,   /* not copied: it is seen through an overlay */
	ROLE_READ_ONLY, /* not copied, and no overlay will do */
	ROLE_SHARED,    /* inside a tree, and real */
	ROLE_BESIDE     /* in a folder on the way, and real */
};

struct mirrored {
	char *path; /* the original's */
	enum role role;
	struct stat original, sealed;
	bool survives; /* it was found again after the run */
};

struct mirror {
	const struct layout *layout;
	enum way way;
	bool in_user_namespace;
	char *root;
	struct strlist trees;      /* the layout's, and then what their links lead to */
	struct strlist joined;     /* the places that must be on one mount */
	char *top;                 /* the outermost folder of ROLE_ABOVE, or NULL */
	char *home;                /* HOME, if it is one of them and must be replaced */
	struct mirrored **entries; /* a folder comes before what it holds */
	size_t entry_count;
	struct map by_path;
};

void mirror_start(struct mirror *mirror, const struct layout *layout, enum way way,
                  bool in_user_namespace);
void mirror_free(struct mirror *mirror);

/* Where the mirror has this original. The caller frees it. */
char *mirror_path(const struct mirror *mirror, const char *original);
/* Of a folder, this makes only the folder. */
bool mirror_add(struct mirror *mirror, const char *path, const struct stat *status, enum role role,
                struct error *err);
/* Gives each entry its original's permissions and times. Nothing is added afterwards. */
void mirror_seal(struct mirror *mirror);

/* The file must not exist yet. */
bool copy_bytes(const char *from, const char *to, mode_t mode);

#endif
