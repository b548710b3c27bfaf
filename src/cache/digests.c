#include "cache/digests.h"

#include "base/files.h"
#include "base/map.h"
#include "base/places.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define NANOSECONDS 1000000000LL
/* Beyond this, entries that the latest run did not use are dropped. */
#define SPARE_ENTRIES 1000

struct identity {
	int64_t device, inode, size, modified, changed;
};

/* The file holds these as they are, each followed by its path and a NUL. */
struct record {
	struct identity identity;
	struct digest digest;
};

struct entry {
	struct record record;
	bool trusted; /* a later change would show in the identity */
	bool used;
	unsigned sighted_in;
	struct record sighting;
};

struct digests {
	char *path;
	struct map entries;
	struct arena arena;
	unsigned epoch;
	size_t used;
	bool dirty;
};

static int64_t nanoseconds(const struct timespec *time)
{
	return time->tv_sec * NANOSECONDS + time->tv_nsec;
}

static struct identity identity_of(const struct stat *status)
{
	return (struct identity){(int64_t)status->st_dev, (int64_t)status->st_ino, status->st_size,
	                         nanoseconds(&status->st_mtim), nanoseconds(&status->st_ctim)};
}

static struct entry *entry_of(struct digests *digests, const char *path)
{
	struct entry *entry = map_get(&digests->entries, path);

	if (!entry) {
		entry = arena_alloc(&digests->arena, sizeof(*entry));
		map_put(&digests->entries, path, entry);
	}
	return entry;
}

/* The file ends with the digest of the rest, so a damaged one is ignored. */
static void load(struct digests *digests, const struct buffer *file)
{
	if (file->length < sizeof(struct digest))
		return;
	const char *next = file->data, *end = next + file->length - sizeof(struct digest);
	struct digest check = digest_bytes(next, end - next);

	if (memcmp(&check, end, sizeof(check)) != 0)
		return;
	while (next + sizeof(struct record) < end) {
		const char *path = next + sizeof(struct record);
		struct entry *entry = entry_of(digests, path);

		memcpy(&entry->record, next, sizeof(struct record));
		entry->trusted = true;
		next = path + strlen(path) + 1;
	}
}

struct digests *digests_open(const char *name)
{
	struct digests *digests = xcalloc(1, sizeof(*digests));
	char *relative = xasprintf("index/%s.digests", name);
	struct buffer file = {0};

	digests->path = place_in_cache(relative);
	digests->epoch = 1;
	if (file_read(digests->path, &file, NULL))
		load(digests, &file);
	buffer_free(&file);
	free(relative);
	return digests;
}

void digests_save(struct digests *digests)
{
	bool crowded = digests->entries.count > digests->used + SPARE_ENTRIES;
	struct buffer file = {0};

	if (!digests->dirty)
		return;
	for (size_t i = 0; i < digests->entries.capacity; i++) {
		const char *path = digests->entries.entries[i].key;
		const struct entry *entry = digests->entries.entries[i].value;

		if (!entry || !entry->trusted || (crowded && !entry->used))
			continue;
		buffer_append(&file, &entry->record, sizeof(entry->record));
		buffer_append(&file, path, strlen(path) + 1);
	}
	struct digest check = digest_bytes(file.data, file.length);
	buffer_append(&file, &check, sizeof(check));
	file_write(digests->path, file.data, file.length, NULL);
	buffer_free(&file);
	digests->dirty = false;
}

void digests_close(struct digests *digests)
{
	digests_save(digests);
	map_free(&digests->entries, NULL);
	arena_free(&digests->arena);
	free(digests->path);
	free(digests);
}

static bool digest_folder(const char *path, struct digest *digest)
{
	struct strlist names = {0};
	struct hasher hasher;
	bool listed = folder_list(path, &names, NULL);

	hasher_start(&hasher);
	hasher_add(&hasher, "folder");
	for (size_t i = 0; i < names.count; i++) {
		char *entry = path_join(path, names.items[i]);
		struct stat status = {0};

		lstat(entry,
		      &status); /* go embeds a file, and passes over a link of the same name */
		status.st_mode &= S_IFMT;
		hasher_add(&hasher, names.items[i]);
		hasher_add_bytes(&hasher, &status.st_mode, sizeof(status.st_mode));
		free(entry);
	}
	*digest = hasher_finish(&hasher);
	strlist_free(&names);
	return listed;
}

/* Stamps advance by the kernel's tick, or on some file systems by whole seconds. */
static bool is_settled(const struct stat *status)
{
	struct timespec now;
	int64_t margin = status->st_ctim.tv_nsec ? NANOSECONDS / 20 : 3 * NANOSECONDS;

	clock_gettime(CLOCK_REALTIME, &now);
	return nanoseconds(&status->st_ctim) + margin < nanoseconds(&now);
}

static void refresh(struct digests *digests, struct entry *entry, const char *path)
{
	struct record *record = &entry->record;
	struct stat status;

	digests->used += !entry->used;
	entry->used = true;
	if (stat(path, &status) != 0) {
		*record = (struct record){.digest = {DIGEST_OF_NOTHING}};
		entry->trusted = false;
		return;
	}
	struct identity identity = identity_of(&status);
	if (entry->trusted && memcmp(&identity, &record->identity, sizeof(identity)) == 0)
		return;
	bool settled = is_settled(&status);
	bool read = S_ISDIR(status.st_mode)
	                    ? digest_folder(path, &record->digest)
	                    : S_ISREG(status.st_mode) && digest_file(path, &record->digest, NULL);

	if (!read)
		record->digest = (struct digest){"unreadable"};
	record->identity = identity;
	entry->trusted = read && settled;
	digests->dirty |= entry->trusted;
}

const char *digest_now(struct digests *digests, const char *path)
{
	struct entry *entry = entry_of(digests, path);

	refresh(digests, entry, path);
	return entry->record.digest.hex;
}

static const struct record *sighting(struct digests *digests, const char *path)
{
	struct entry *entry = entry_of(digests, path);

	if (entry->sighted_in != digests->epoch) {
		refresh(digests, entry, path);
		entry->sighting = entry->record;
		entry->sighted_in = digests->epoch;
	}
	return &entry->sighting;
}

const char *digest_sighted(struct digests *digests, const char *path)
{
	return sighting(digests, path)->digest.hex;
}

void digests_forget_sightings(struct digests *digests)
{
	digests->epoch++;
}

bool digest_holds(struct digests *digests, const char *path)
{
	const struct record *then = sighting(digests, path);
	struct entry *entry = entry_of(digests, path);

	refresh(digests, entry, path);
	/* The identity catches an edit that was undone. */
	return strcmp(then->digest.hex, entry->record.digest.hex) == 0 &&
	       then->identity.modified == entry->record.identity.modified;
}

static bool is_since(int64_t changed, const struct timespec *time)
{
	return changed + (changed % NANOSECONDS ? 0 : 2 * NANOSECONDS) >= nanoseconds(time);
}

bool digest_changed_since(struct digests *digests, const char *path, const struct timespec *time)
{
	return is_since(sighting(digests, path)->identity.changed, time);
}

bool file_changed_since(const char *path, const struct timespec *time)
{
	struct stat status;

	return stat(path, &status) == 0 && is_since(nanoseconds(&status.st_ctim), time);
}

void hasher_add_identity(struct hasher *hasher, const char *path)
{
	struct identity identity = {0};
	struct stat status;

	if (path && stat(path, &status) == 0)
		identity = identity_of(&status);
	hasher_add(hasher, path);
	hasher_add_bytes(hasher, &identity, sizeof(identity));
}
