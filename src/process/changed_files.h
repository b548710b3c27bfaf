/*
 * What a test program changed in its sandbox, kept in a folder of the cache: an index, and under
 * files/ each new content at its absolute path. heddle-sandbox writes it and heddle reads it.
 */
#ifndef HEDDLE_PROCESS_CHANGED_FILES_H
#define HEDDLE_PROCESS_CHANGED_FILES_H

#include "base/error.h"
#include "base/strlist.h"

#include <sys/stat.h>

#define CHANGES_AREA "changes" /* in the cache */

/* In place of a stamp, why a change can never be applied. */
#define STAMP_UNKNOWN "unknown"     /* the original changed while the tests ran */
#define STAMP_PROTECTED "protected" /* GOROOT, the module cache and .git */
#define STAMP_NOT_KEPT "not-kept"

enum change_kind {
	CHANGE_ADDED,
	CHANGE_MODIFIED,
	CHANGE_REMOVED
};

struct changed_file {
	enum change_kind kind;
	mode_t mode;    /* the type; with permissions if they are new */
	char stamp[96]; /* of the original that the tests saw */
	char *path;     /* absolute */
};

struct changed_files {
	struct changed_file *items;
	size_t count;
};

/* Text that any write to the file would alter. NULL stands for no file. */
void changed_file_stamp(struct changed_file *change, const struct stat *original);
/* Takes one of the STAMP_ texts. */
void changed_file_bar(struct changed_file *change, const char *stamp);
/* Where the folder has the file's new content. The caller frees it. */
char *changed_file_content(const struct changed_file *change, const char *folder);
const char *change_kind_name(enum change_kind kind);

bool changed_files_write(const struct changed_files *changes, const char *folder,
                         struct error *err);
bool changed_files_read(struct changed_files *changes, const char *folder, struct error *err);
void changed_files_free(struct changed_files *changes);

/* Whether both are files with the same bytes, or links with the same text. */
bool same_content(const char *left, const char *right);
/* The caller frees it. NULL if path is no link. */
char *link_text(const char *path);

#endif
