#include "process/sandbox/mirror.h"

#include "base/files.h"
#include "process/changed_files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/sendfile.h>
#include <unistd.h>

void mirror_start(struct mirror *mirror, const struct layout *layout, enum way way,
                  bool in_user_namespace)
{
	*mirror = (struct mirror){.layout = layout,
	                          .way = way,
	                          .in_user_namespace = in_user_namespace,
	                          .root = path_join(layout->scratch, "root")};
}

void mirror_free(struct mirror *mirror)
{
	for (size_t i = 0; i < mirror->entry_count; i++) {
		free(mirror->entries[i]->path);
		free(mirror->entries[i]);
	}
	free(mirror->entries);
	map_free(&mirror->by_path, NULL);
	strlist_free(&mirror->trees);
	strlist_free(&mirror->joined);
	free(mirror->home);
	free(mirror->top);
	free(mirror->root);
	*mirror = (struct mirror){0};
}

char *mirror_path(const struct mirror *mirror, const char *original)
{
	return path_join(mirror->root, original + 1);
}

bool copy_bytes(const char *from, const char *to, mode_t mode)
{
	int source = open(from, O_RDONLY | O_CLOEXEC);
	int target = source < 0 ? -1 : open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
	ssize_t sent = 0;

	while (target >= 0 && (sent = sendfile(target, source, NULL, INT_MAX)) > 0)
		;
	if (source >= 0)
		close(source);
	return target >= 0 && close(target) == 0 && sent == 0;
}

static bool copy_link(const char *from, const char *to)
{
	char *text = link_text(from);
	bool ok = text && symlink(text, to) == 0;

	free(text);
	return ok;
}

static bool make_entry(const struct mirror *mirror, const char *path, mode_t type, enum role role)
{
	char *copy = mirror_path(mirror, path);
	bool ok;

	if (role >= ROLE_LAYERED && !way_mounts(mirror->way))
		ok = symlink(path, copy) == 0;
	else if (S_ISDIR(type))
		ok = folder_make(copy, NULL);
	else if (role != ROLE_COPY)
		ok = mknod(copy, S_IFREG | 0600, 0) == 0;
	else
		ok = S_ISLNK(type) ? copy_link(path, copy) : copy_bytes(path, copy, 0600);
	free(copy);
	return ok;
}

bool mirror_add(struct mirror *mirror, const char *path, const struct stat *status, enum role role,
                struct error *err)
{
	if (!make_entry(mirror, path, status->st_mode, role))
		return errno == ENOENT || /* the original has just been removed */
		       error_errno(err, "cannot copy %s into %s for the tests", path,
		                   mirror->layout->scratch);
	struct mirrored *entry = xmalloc(sizeof(*entry));

	*entry = (struct mirrored){.path = xstrdup(path), .role = role, .original = *status};
	*ARRAY_PUSH(mirror->entries, mirror->entry_count) = entry;
	map_put(&mirror->by_path, path, entry);
	return true;
}

/* Without mounts, a link that leads to something mirrored has to lead to the mirror's. */
static void redirect_link(const struct mirror *mirror, const char *path, const char *copy)
{
	char *target = realpath(path, NULL), *found = realpath(copy, NULL);
	const struct mirrored *entry = target ? map_get(&mirror->by_path, target) : NULL;
	char *wanted = entry && entry->role <= ROLE_ABOVE ? mirror_path(mirror, target) : NULL;

	if (wanted && !(found && path_within(found, wanted)) && unlink(copy) == 0)
		(void)!symlink(wanted, copy);
	free(wanted);
	free(found);
	free(target);
}

/* A copy that is ours, of a file that is not, allows its owner what the original allows us. */
static mode_t permissions(const struct mirror *mirror, const struct mirrored *entry,
                          const char *copy)
{
	const struct stat *original = &entry->original;
	mode_t mode = original->st_mode & (S_ISDIR(original->st_mode) ? 07777 : 0777);

	if (original->st_uid == geteuid() ||
	    (!mirror->in_user_namespace && lchown(copy, original->st_uid, original->st_gid) == 0))
		return mode;
	return (mode & ~S_IRWXU) | (access(entry->path, R_OK) == 0 ? S_IRUSR : 0) |
	       (access(entry->path, W_OK) == 0 ? S_IWUSR : 0) |
	       (access(entry->path, X_OK) == 0 ? S_IXUSR : 0);
}

static void seal_entry(const struct mirror *mirror, struct mirrored *entry)
{
	char *copy = mirror_path(mirror, entry->path);
	const struct timespec times[] = {entry->original.st_atim, entry->original.st_mtim};

	if (entry->role < ROLE_LAYERED && !S_ISLNK(entry->original.st_mode)) {
		chmod(copy, permissions(mirror, entry, copy));
		utimensat(AT_FDCWD, copy, times, 0);
	}
	lstat(copy, &entry->sealed);
	free(copy);
}

void mirror_seal(struct mirror *mirror)
{
	for (size_t i = 0; i < mirror->entry_count && !way_mounts(mirror->way); i++) {
		char *copy = mirror_path(mirror, mirror->entries[i]->path);

		if (S_ISLNK(mirror->entries[i]->original.st_mode))
			redirect_link(mirror, mirror->entries[i]->path, copy);
		free(copy);
	}
	for (size_t i = mirror->entry_count; i-- > 0;)
		seal_entry(mirror, mirror->entries[i]);
}
