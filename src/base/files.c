#include "base/files.h"

#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

char *path_join(const char *folder, const char *name)
{
	return xasprintf("%s%s%s", folder, !*name || text_ends_with(folder, "/") ? "" : "/", name);
}

char *path_parent(const char *path)
{
	const char *slash = strrchr(path, '/');

	return slash ? xstrndup(path, slash == path ? 1 : slash - path) : xstrndup(".", 1);
}

char *path_absolute(const char *path)
{
	char *folder = path[0] == '/' ? NULL : getcwd(NULL, 0);
	char *absolute = folder ? path_join(folder, path) : xstrdup(path);

	free(folder);
	return absolute;
}

char *path_find_above(const char *folder, const char *name)
{
	char *marker = path_join(folder, name), *parent = path_parent(folder), *found = NULL;

	if (file_exists(marker))
		found = xstrdup(folder);
	else if (strcmp(parent, folder) != 0)
		found = path_find_above(parent, name);
	free(parent);
	free(marker);
	return found;
}

const char *path_base(const char *path)
{
	const char *slash = strrchr(path, '/');

	return slash ? slash + 1 : path;
}

const char *path_within(const char *path, const char *folder)
{
	const char *rest = text_after(path, folder);

	if (!rest || !*rest || text_ends_with(folder, "/"))
		return rest;
	return *rest == '/' ? rest + 1 : NULL;
}

bool file_exists(const char *path)
{
	return access(path, F_OK) == 0;
}

bool folder_exists(const char *path)
{
	struct stat status;

	return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_is_stream(const char *path)
{
	struct stat status;

	return text_starts_with(path, "/dev/std") || text_starts_with(path, "/dev/fd/") ||
	       (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

bool file_read(const char *path, struct buffer *out, struct error *err)
{
	char chunk[64 * 1024];
	ssize_t length;
	int fd = open(path, O_RDONLY | O_CLOEXEC);

	if (fd < 0)
		return error_errno(err, "cannot read %s", path);
	do {
		length = read(fd, chunk, sizeof(chunk));
		if (length >= 0)
			buffer_append(out, chunk, length);
	} while (length > 0 || (length < 0 && errno == EINTR));
	if (length < 0)
		error_errno(err, "cannot read %s", path);
	close(fd);
	return length == 0;
}

bool atomic_file_open(struct atomic_file *file, const char *path, struct error *err)
{
	static unsigned serial;
	struct stat status;

	*file = (struct atomic_file){0};
	if (path_is_stream(path)) {
		file->path = xstrdup(path);
		file->stream = fopen(path, "ae");
	} else {
		char *target = realpath(path, NULL); /* a link stays a link */

		file->path = target ? target : xstrdup(path);
		char *parent = path_parent(file->path);
		file->temporary = xasprintf("%s/.heddle-%d-%u", parent, (int)getpid(), serial++);
		unlink(file->temporary);
		if (folder_make(parent, NULL))
			file->stream = fopen(file->temporary, "wxe");
		if (file->stream && stat(path, &status) == 0) /* a private file stays private */
			fchmod(fileno(file->stream), status.st_mode & 0777);
		free(parent);
	}
	if (file->stream)
		return true;
	error_errno(err, "cannot write %s", path);
	atomic_file_abandon(file);
	return false;
}

bool atomic_file_commit(struct atomic_file *file, struct error *err)
{
	bool ok = !ferror(file->stream);

	ok = fclose(file->stream) == 0 && ok;
	file->stream = NULL;
	if (ok && (!file->temporary || rename(file->temporary, file->path) == 0))
		replace_string(&file->temporary, NULL);
	else
		ok = error_errno(err, "cannot write %s", file->path);
	atomic_file_abandon(file);
	return ok;
}

void atomic_file_abandon(struct atomic_file *file)
{
	if (file->stream)
		fclose(file->stream);
	if (file->temporary)
		unlink(file->temporary);
	free(file->temporary);
	free(file->path);
	*file = (struct atomic_file){0};
}

bool file_write(const char *path, const void *bytes, size_t length, struct error *err)
{
	struct atomic_file file;

	if (!atomic_file_open(&file, path, err))
		return false;
	if (length > 0)
		fwrite(bytes, 1, length, file.stream);
	return atomic_file_commit(&file, err);
}

bool file_update(const char *path, const void *bytes, size_t length, struct error *err)
{
	struct buffer old = {0};
	bool same = file_read(path, &old, NULL) && old.length == length &&
	            (length == 0 || memcmp(buffer_text(&old), bytes, length) == 0);

	buffer_free(&old);
	return same || file_write(path, bytes, length, err);
}

bool file_copy(const char *from, const char *to, struct error *err)
{
	struct buffer bytes = {0};
	bool ok = file_read(from, &bytes, err) && file_update(to, bytes.data, bytes.length, err);

	buffer_free(&bytes);
	return ok;
}

bool folder_make(const char *path, struct error *err)
{
	if (mkdir(path, 0777) == 0 || (errno == EEXIST && folder_exists(path)))
		return true;
	if (errno == ENOENT) {
		char *parent = path_parent(path);
		bool made = strcmp(parent, path) != 0 && folder_make(parent, NULL);

		free(parent);
		if (made && (mkdir(path, 0777) == 0 || errno == EEXIST))
			return true;
	}
	if (errno == EEXIST)
		errno = ENOTDIR;
	return error_errno(err, "cannot make the folder %s", path);
}

char *folder_make_private(const char *parent, const char *prefix, struct error *err)
{
	if (!folder_make(parent, err))
		return NULL;
	char *path = xasprintf("%s/%sXXXXXX", parent, prefix);
	if (mkdtemp(path))
		return path;
	error_errno(err, "cannot make a folder in %s", parent);
	free(path);
	return NULL;
}

bool folder_list(const char *path, struct strlist *names, struct error *err)
{
	DIR *folder = opendir(path);

	if (!folder)
		return error_errno(err, "cannot list %s", path);
	for (struct dirent *entry; (entry = readdir(folder));)
		if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
			strlist_add(names, entry->d_name);
	closedir(folder);
	strlist_sort_unique(names);
	return true;
}

static void list_below(const char *folder, const char *prefix, struct strlist *paths)
{
	struct strlist names = {0};

	folder_list(folder, &names, NULL);
	for (size_t i = 0; i < names.count; i++) {
		char *path = path_join(folder, names.items[i]);
		char *relative = xasprintf("%s%s%s", prefix, *prefix ? "/" : "", names.items[i]);
		struct stat status;

		if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode))
			list_below(path, relative, paths);
		else
			strlist_add(paths, relative);
		free(relative);
		free(path);
	}
	strlist_free(&names);
}

void tree_list(const char *root, struct strlist *paths)
{
	list_below(root, "", paths);
}

static void remove_at(int parent, const char *name)
{
	if (unlinkat(parent, name, 0) == 0 || errno != EISDIR ||
	    unlinkat(parent, name, AT_REMOVEDIR) == 0 || errno == EBUSY) /* a mount point */
		return;
	fchmodat(parent, name, 0700, 0);
	int fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
	DIR *folder = fd < 0 ? NULL : fdopendir(fd);
	if (!folder)
		return;
	for (struct dirent *entry; (entry = readdir(folder));)
		if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
			remove_at(fd, entry->d_name);
	closedir(folder);
	unlinkat(parent, name, AT_REMOVEDIR);
}

void tree_remove(const char *path)
{
	remove_at(AT_FDCWD, path);
}
