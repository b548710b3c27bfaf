#include "process/sandbox/findings.h"

#include "base/files.h"
#include "base/places.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
	MOST_BYTES_KEPT = 64 << 20, /* from one process */
	FILE_OVERHEAD = 4096,
	MOST_FOLDERS = 8 /* for one package */
};

struct changed_file *findings_add(struct findings *findings, enum change_kind kind,
                                  const char *path, mode_t mode, const struct stat *original,
                                  const char *content)
{
	struct changed_file *change = ARRAY_PUSH(findings->changes.items, findings->changes.count);

	*change = (struct changed_file){.kind = kind, .mode = mode, .path = xstrdup(path)};
	changed_file_stamp(change, original);
	if (layout_is_fixed(findings->layout, path) || strstr(path, "/.git/"))
		changed_file_bar(change, STAMP_PROTECTED);
	strlist_add(&findings->contents, content ? content : "");
	return change;
}

void list_own_folder(const char *path, struct strlist *names)
{
	if (access(path, R_OK | W_OK | X_OK) != 0)
		chmod(path, 0700);
	folder_list(path, names, NULL);
}

static bool keep_content(const struct changed_file *change, const char *content, const char *folder,
                         off_t *room)
{
	struct stat status;

	if (lstat(content, &status) != 0 || status.st_size + FILE_OVERHEAD > *room ||
	    (!S_ISREG(status.st_mode) && !S_ISLNK(status.st_mode)))
		return false;
	char *kept = changed_file_content(change, folder), *parent = path_parent(kept);
	bool ok = folder_make(parent, NULL) && rename(content, kept) == 0;

	if (ok && S_ISREG(status.st_mode) && !(status.st_mode & S_IRUSR))
		chmod(kept, 0600);
	*room -= status.st_size + FILE_OVERHEAD;
	free(parent);
	free(kept);
	return ok;
}

/* Names begin with the package and the time, so they sort from old to new. */
static void forget_oldest(const char *area, const char *package)
{
	struct strlist names = {0};
	size_t newer = 0;

	folder_list(area, &names, NULL);
	for (size_t i = names.count; i-- > 0;) {
		char *path = path_join(area, names.items[i]);

		if (text_starts_with(names.items[i], package) && ++newer >= MOST_FOLDERS)
			tree_remove(path);
		free(path);
	}
	strlist_free(&names);
}

static char *make_folder(const struct layout *layout, struct error *err)
{
	uint32_t hash = (uint32_t)text_hash(layout->package, strlen(layout->package));
	char *area = place_in_cache(CHANGES_AREA), *package = xasprintf("%08" PRIx32 "-", hash);
	char *prefix = xasprintf("%s%jx%02lx-", package, (uintmax_t)layout->started.tv_sec,
	                         layout->started.tv_nsec >> 22);

	forget_oldest(area, package);
	char *folder = folder_make_private(area, prefix, err);

	free(prefix);
	free(package);
	free(area);
	return folder;
}

char *findings_keep(struct findings *findings, struct error *err)
{
	char *folder = make_folder(findings->layout, err);
	off_t room = MOST_BYTES_KEPT;

	for (size_t i = 0; folder && i < findings->changes.count; i++) {
		struct changed_file *change = &findings->changes.items[i];
		const char *content = findings->contents.items[i];

		if (*content && !S_ISDIR(change->mode) &&
		    !keep_content(change, content, folder, &room))
			changed_file_bar(change, STAMP_NOT_KEPT);
	}
	if (folder && !changed_files_write(&findings->changes, folder, err))
		replace_string(&folder, NULL);
	return folder;
}

void findings_free(struct findings *findings)
{
	changed_files_free(&findings->changes);
	strlist_free(&findings->contents);
}
