/* What the program changed, and the keeping of it. */
#ifndef HEDDLE_PROCESS_SANDBOX_FINDINGS_H
#define HEDDLE_PROCESS_SANDBOX_FINDINGS_H

#include "process/changed_files.h"
#include "process/sandbox/mirror.h"

struct findings {
	const struct layout *layout;
	struct changed_files changes;
	struct strlist contents; /* for each change, the file in the scratch folder, or "" */
};

/* A NULL original is one that did not exist. A removal has no content. */
struct changed_file *findings_add(struct findings *findings, enum change_kind kind,
                                  const char *path, mode_t mode, const struct stat *original,
                                  const char *content);
/* Lists a folder of the scratch folder, whatever permissions the program left it with. */
void list_own_folder(const char *path, struct strlist *names);

/* Compares the mirror with what it was. What was made outside the trees goes to its real place. */
void find_in_mirror(struct findings *findings, struct mirror *mirror);
/* Reads the upper layer of the tree's overlay, if it had one. */
void find_in_layer(struct findings *findings, const char *tree);

/* Moves them to a new folder of the cache and returns its path, or NULL. The caller frees it. */
char *findings_keep(struct findings *findings, struct error *err);
void findings_free(struct findings *findings);

#endif
