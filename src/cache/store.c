#include "cache/store.h"

#include "base/files.h"
#include "base/places.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define INDEX_NAME ".index"
#define INDEX_END "end"

static char *entry_path(const struct digest *key)
{
	char *name = xasprintf("store/%.40s", key->hex), *path = place_in_cache(name);

	free(name);
	return path;
}

/* Each line is a digest, a space and a name. The last is INDEX_END, to show a cut. */
static bool read_index(struct store_entry *entry)
{
	char *path = path_join(entry->path, INDEX_NAME);
	struct buffer text = {0};
	struct strlist lines = {0};

	file_read(path, &text, NULL);
	strlist_split(&lines, buffer_text(&text), "\n");
	bool whole = lines.count > 0 && text_equal(lines.items[lines.count - 1], INDEX_END);
	for (size_t i = 0; whole && i + 1 < lines.count; i++) {
		const char *space = strchr(lines.items[i], ' ');

		whole = space != NULL;
		if (whole) {
			strlist_add_owned(&entry->digests,
			                  xstrndup(lines.items[i], space - lines.items[i]));
			strlist_add(&entry->names, space + 1);
		}
	}
	strlist_free(&lines);
	buffer_free(&text);
	free(path);
	return whole;
}

static bool is_intact(struct store *store, const struct store_entry *entry)
{
	bool intact = true;

	for (size_t i = 0; intact && i < entry->names.count; i++) {
		char *path = path_join(entry->path, entry->names.items[i]);

		intact = text_equal(digest_now(store->digests, path), entry->digests.items[i]);
		free(path);
	}
	return intact;
}

bool store_find(struct store *store, const struct digest *key, struct store_entry *entry)
{
	struct stat status;

	*entry = (struct store_entry){.path = entry_path(key)};
	if (stat(entry->path, &status) == 0) {
		if (read_index(entry) && is_intact(store, entry)) {
			if (time(NULL) - status.st_mtime > 60) /* for `heddle clean` */
				utimensat(AT_FDCWD, entry->path, NULL, 0);
			return true;
		}
		tree_remove(entry->path);
	}
	store_entry_free(entry);
	return false;
}

static int lock_folder(const char *path)
{
	int fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

	if (fd >= 0 && flock(fd, LOCK_EX | LOCK_NB) != 0) {
		close(fd);
		return -1;
	}
	return fd;
}

void store_sweep_scratch(void)
{
	char *parent = place_in_cache("tmp");
	struct strlist names = {0};

	folder_list(parent, &names, NULL);
	for (size_t i = 0; i < names.count; i++) {
		char *path = path_join(parent, names.items[i]);
		struct stat status;
		/* A new folder may not be locked yet. */
		bool old = stat(path, &status) == 0 && time(NULL) - status.st_mtime > 60;
		int lock = old ? lock_folder(path) : -1;

		if (lock >= 0) {
			tree_remove(path);
			close(lock);
		}
		free(path);
	}
	strlist_free(&names);
	free(parent);
}

static bool make_scratch(struct store *store, struct error *err)
{
	char *parent = place_in_cache("tmp");

	store_sweep_scratch();
	store->scratch = folder_make_private(parent, "run-", err);
	free(parent);
	if (!store->scratch)
		return false;
	store->scratch_lock = lock_folder(store->scratch);
	return true;
}

char *store_stage(struct store *store, struct error *err)
{
	if (!store->scratch && !make_scratch(store, err))
		return NULL;
	char *path = xasprintf("%s/%u", store->scratch, store->serial++);

	if (folder_make(path, err))
		return path;
	free(path);
	return NULL;
}

static bool write_index(const char *staged, struct error *err)
{
	char *index_path = path_join(staged, INDEX_NAME);
	struct strlist names = {0};
	struct buffer index = {0};
	bool ok = true;

	tree_list(staged, &names);
	for (size_t i = 0; ok && i < names.count; i++) {
		char *path = path_join(staged, names.items[i]);
		struct digest digest;

		ok = digest_file(path, &digest, err);
		if (ok)
			buffer_printf(&index, "%s %s\n", digest.hex, names.items[i]);
		free(path);
	}
	buffer_puts(&index, INDEX_END "\n");
	ok = ok && file_write(index_path, index.data, index.length, err);
	buffer_free(&index);
	strlist_free(&names);
	free(index_path);
	return ok;
}

bool store_commit(struct store *store, const char *staged, const struct digest *key,
                  struct store_entry *entry, struct error *err)
{
	char *path = entry_path(key), *parent = path_parent(path);
	bool ok = write_index(staged, err) && folder_make(parent, err);
	bool is_ours = ok && rename(staged, path) == 0;

	/* If another heddle was first, its entry is as good, but has to be checked. */
	if (ok && !is_ours && errno != ENOTEMPTY && errno != EEXIST)
		ok = error_errno(err, "cannot write %s", path);
	if (is_ours)
		*entry = (struct store_entry){.path = xstrdup(path)};
	if (ok && !(is_ours ? read_index(entry) : store_find(store, key, entry)))
		ok = error_set(err, "%s was removed as it was written", path);
	free(parent);
	free(path);
	return ok;
}

void store_close(struct store *store)
{
	if (!store->scratch)
		return;
	tree_remove(store->scratch);
	if (store->scratch_lock >= 0)
		close(store->scratch_lock);
	replace_string(&store->scratch, NULL);
}

const char *store_entry_digest(const struct store_entry *entry, const char *name)
{
	for (size_t i = 0; i < entry->names.count; i++)
		if (text_equal(entry->names.items[i], name))
			return entry->digests.items[i];
	return NULL;
}

void store_entry_free(struct store_entry *entry)
{
	strlist_free(&entry->names);
	strlist_free(&entry->digests);
	replace_string(&entry->path, NULL);
}
