/* Paths, whole files and folder trees. The caller frees every returned string. */
#ifndef HEDDLE_BASE_FILES_H
#define HEDDLE_BASE_FILES_H

#include "base/buffer.h"
#include "base/error.h"
#include "base/strlist.h"

#include <stdio.h>

char *path_join(const char *folder, const char *name);
char *path_parent(const char *path);
char *path_absolute(const char *path);
/* The nearest of folder and those above it that holds name, or NULL. folder is absolute. */
char *path_find_above(const char *folder, const char *name);
/* These two point into path. path_within gives "" for folder itself and NULL outside it. */
const char *path_base(const char *path);
const char *path_within(const char *path, const char *folder);

bool file_exists(const char *path);
bool folder_exists(const char *path);
/* A device, a pipe or a descriptor's name: it can be added to, but not replaced. */
bool path_is_stream(const char *path);
/* Appends the file to out. */
bool file_read(const char *path, struct buffer *out, struct error *err);
/* A reader sees the old file or the new one, never a part. Missing folders are made. */
bool file_write(const char *path, const void *bytes, size_t length, struct error *err);
/* Leaves a file that already holds these bytes untouched. */
bool file_update(const char *path, const void *bytes, size_t length, struct error *err);
bool file_copy(const char *from, const char *to, struct error *err);

/* A file that replaces path only when committed. A stream is written directly. */
struct atomic_file {
	FILE *stream;
	char *path;
	char *temporary;
};

bool atomic_file_open(struct atomic_file *file, const char *path, struct error *err);
/* Either call releases the file, whatever the outcome. */
bool atomic_file_commit(struct atomic_file *file, struct error *err);
void atomic_file_abandon(struct atomic_file *file);

bool folder_make(const char *path, struct error *err);
/* A new folder inside parent that only its owner can enter, or NULL. */
char *folder_make_private(const char *parent, const char *prefix, struct error *err);
/* Adds the sorted names in a folder. */
bool folder_list(const char *path, struct strlist *names, struct error *err);
/* Adds the path, relative to root, of everything but folders below it. Links are not followed. */
void tree_list(const char *root, struct strlist *paths);
/* Removes what it can, read-only folders too. Links and mounts are not followed. */
void tree_remove(const char *path);

#endif
