/*
 * The converted folder. Its record, FOLDER_STATE_NAME, says what heddle last wrote there and from
 * which inputs, so that anything else is known to be the user's.
 */
#include "backend/builtin/builtin.h"
#include "base/files.h"
#include "base/json.h"
#include "base/text.h"
#include "cache/clean.h"
#include "cache/sources.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define LISTED_CHANGES 10

enum treatment {
	LEAVE,
	LEAVE_UNRECORDED, /* the user's, and the same as heddle would write */
	LEAVE_EDITED,
	REPLACE,
	REPLACE_EDITED
};

/* A file that heddle wants in the folder, or once wrote there. */
struct item {
	char *name;
	char *origin; /* NULL when it is no longer wanted */
	struct digest wanted;
	enum treatment treatment;
};

struct folder {
	struct unit *unit;
	const char *path;
	cJSON *state;
	struct map recorded; /* digests, by name */
	struct map wanted;
	struct item *items;
	size_t item_count;
};

static void folder_open(struct folder *folder, const char *path)
{
	char *state_path = path_join(path, FOLDER_STATE_NAME);
	const cJSON *file;

	*folder = (struct folder){.path = path, .state = json_read_file(state_path, NULL)};
	const cJSON *files = json_member(folder->state, "files");
	cJSON_ArrayForEach (file, files)
		if (file->string && cJSON_IsString(file) && *file->string != '/' &&
		    !text_starts_with(file->string, "../") && !strstr(file->string, "/../"))
			map_put(&folder->recorded, file->string, file->valuestring);
	free(state_path);
}

static void folder_close(struct folder *folder)
{
	for (size_t i = 0; i < folder->item_count; i++) {
		free(folder->items[i].name);
		free(folder->items[i].origin);
	}
	free(folder->items);
	map_free(&folder->wanted, NULL);
	map_free(&folder->recorded, NULL);
	cJSON_Delete(folder->state);
}

void folder_own_companions(const char *path, struct strlist *paths)
{
	struct strlist names = {0};
	struct folder folder = {0};

	folder_list(path, &names, NULL);
	for (size_t i = 0; i < names.count; i++) {
		if (!text_ends_with(names.items[i], "_impl.cs") || *names.items[i] == '.')
			continue;
		if (!folder.path)
			folder_open(&folder, path);
		if (!map_get(&folder.recorded, names.items[i]))
			strlist_add_owned(paths, path_join(path, names.items[i]));
	}
	folder_close(&folder);
	strlist_free(&names);
}

static struct digest on_disk(const struct folder *folder, const char *name)
{
	char *path = path_join(folder->path, name);
	struct digest digest;

	snprintf(digest.hex, sizeof(digest.hex), "%s",
	         digest_now(folder->unit->build->shop->digests, path));
	free(path);
	return digest;
}

static enum treatment choose_treatment(const struct folder *folder, const struct item *item)
{
	const char *recorded = map_get(&folder->recorded, item->name);
	struct digest found = on_disk(folder, item->name);
	bool generated = !text_starts_with(item->name, "testdata/") &&
	                 !text_ends_with(item->name, "_impl.cs");

	if (text_equal(found.hex, item->wanted.hex))
		return recorded || generated ? LEAVE : LEAVE_UNRECORDED;
	if (text_equal(found.hex, DIGEST_OF_NOTHING) || text_equal(found.hex, recorded))
		return REPLACE;
	bool forced = folder->unit->build->shop->settings->force;
	return text_equal(item->wanted.hex, recorded) && !forced ? LEAVE_EDITED : REPLACE_EDITED;
}

static void add_item(struct folder *folder, const char *name, char *origin, const char *digest)
{
	struct item *item = ARRAY_PUSH(folder->items, folder->item_count);

	item->name = xstrdup(name);
	item->origin = origin;
	snprintf(item->wanted.hex, sizeof(item->wanted.hex), "%s", digest);
	item->treatment = choose_treatment(folder, item);
	map_put(&folder->wanted, name, folder);
}

static bool is_own_companion(const struct unit *unit, const char *name)
{
	const cJSON *companions = json_member(unit->manifest, "companions"), *companion;

	cJSON_ArrayForEach (companion, companions)
		if (text_equal(json_string(companion, "file"), name))
			return text_equal(json_string(companion, "origin"), "output");
	return false;
}

static void list_items(struct folder *folder)
{
	const struct unit *unit = folder->unit;
	const struct store_entry *entry = &unit->conversion;
	const struct package *package = unit->order->package;
	struct strlist fixtures = {0};

	for (size_t i = 0; i < entry->names.count; i++)
		if (!is_own_companion(unit, entry->names.items[i]))
			add_item(folder, entry->names.items[i],
			         path_join(entry->path, entry->names.items[i]),
			         entry->digests.items[i]);
	if (unit->with_tests)
		package_fixtures(package, &fixtures);
	for (size_t i = 0; i < fixtures.count; i++) {
		char *path = path_join(package->dir, fixtures.items[i]);
		const char *digest = digest_sighted(unit->build->shop->digests, path);

		if (strlen(digest) + 1 == sizeof(struct digest) && !folder_exists(path))
			add_item(folder, fixtures.items[i], xstrdup(path), digest);
		free(path);
	}
	strlist_free(&fixtures);
	for (size_t i = 0; i < folder->recorded.capacity; i++) {
		const char *name = folder->recorded.entries[i].key;

		if (name && !map_get(&folder->wanted, name))
			add_item(folder, name, NULL, DIGEST_OF_NOTHING);
	}
}

static void note_edit(struct unit *unit, const char *name, const char *message)
{
	struct package *package = unit->order->package;
	char *path = path_join(package->converted_dir, name);

	package_add_diagnostic(package, &(struct diagnostic){.side = SIDE_CS,
	                                                     .category = CATEGORY_EDITED,
	                                                     .message = (char *)message,
	                                                     .file = path});
	free(path);
}

static void keep_edit(struct unit *unit, const char *name)
{
	unit->order->package->edited = true;
	note_edit(unit, name,
	          "edited by hand, so the package cannot be validated; --force converts it again");
}

static bool back_up(struct unit *unit, const char *path, const char *name, struct error *err)
{
	char *backup = xasprintf("%s.backup", path);

	for (int number = 2; file_exists(backup); number++) {
		free(backup);
		backup = xasprintf("%s.backup%d", path, number);
	}
	bool ok =
		rename(path, backup) == 0 || error_errno(err, "cannot make the backup %s", backup);
	char *message = xasprintf("converted again; your version is now %s", path_base(backup));

	if (ok)
		note_edit(unit, name, message);
	free(message);
	free(backup);
	return ok;
}

static void remove_with_empty_parents(const struct folder *folder, const char *path)
{
	char *parent = path_parent(path);

	if (remove(path) == 0 && strlen(parent) > strlen(folder->path))
		remove_with_empty_parents(folder, parent);
	free(parent);
}

static bool treat(struct folder *folder, const struct item *item, struct error *err)
{
	char *path = path_join(folder->path, item->name);
	bool ok = item->treatment != REPLACE_EDITED || back_up(folder->unit, path, item->name, err);

	if (item->treatment == LEAVE_EDITED)
		keep_edit(folder->unit, item->name);
	else if (ok && item->treatment >= REPLACE && item->origin)
		ok = file_copy(item->origin, path, err);
	else if (ok && item->treatment >= REPLACE)
		remove_with_empty_parents(folder, path);
	free(path);
	return ok;
}

static bool write_state(const struct folder *folder, struct error *err)
{
	char *path = path_join(folder->path, FOLDER_STATE_NAME);
	cJSON *state = cJSON_CreateObject();

	cJSON_AddNumberToObject(state, "format", 1);
	cJSON_AddStringToObject(state, "input_digest", folder->unit->key.hex);
	cJSON_AddItemReferenceToObject(state, "inputs", folder->unit->inputs);
	cJSON *files = cJSON_AddObjectToObject(state, "files");
	for (const struct item *item = folder->items; item < folder->items + folder->item_count;
	     item++)
		if (item->origin && item->treatment != LEAVE_UNRECORDED)
			cJSON_AddStringToObject(files, item->name, item->wanted.hex);
	bool ok = json_write_file(path, state, err);

	cJSON_Delete(state);
	free(path);
	return ok;
}

static bool refuses_to_overwrite(const struct folder *folder)
{
	for (size_t i = 0; !folder->unit->build->shop->settings->force && i < folder->item_count;
	     i++)
		if (folder->items[i].treatment == REPLACE_EDITED)
			unit_fail(folder->unit, CATEGORY_STALE,
			          "%s/%s was edited by hand and is now out of date; "
			          "--force converts it again and keeps a backup",
			          folder->path, folder->items[i].name);
	return folder->unit->culprit != NULL;
}

static bool apply(struct folder *folder, struct error *err)
{
	list_items(folder);
	if (refuses_to_overwrite(folder))
		return true;
	for (size_t i = 0; i < folder->item_count; i++)
		if (!treat(folder, &folder->items[i], err))
			return false;
	return write_state(folder, err);
}

void folder_update(struct unit *root)
{
	struct package *package = root->order->package;
	struct error err = {0};
	struct folder folder;

	folder_make(package->converted_dir, NULL); /* the first write says why not */
	int lock = open(package->converted_dir, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	if (lock >= 0)
		flock(lock, LOCK_EX);
	folder_open(&folder, package->converted_dir);
	folder.unit = root;
	if (!apply(&folder, &err)) {
		error_set(&err, "%s; give --out a folder that you can write", err.message);
		work_abort(root->build->work, &err);
	} else if (package->edited) {
		unit_use_sources(root, package->converted_dir);
	}
	folder_close(&folder);
	if (lock >= 0)
		close(lock);
}

static void find_changes(const cJSON *inputs, const cJSON *others, const char *if_missing,
                         bool if_different, struct strlist *changes)
{
	const cJSON *input;

	cJSON_ArrayForEach (input, inputs) {
		const char *other = input->string ? json_string(others, input->string) : "";

		if (!other)
			strlist_addf(changes, "%s %s", input->string, if_missing);
		else if (if_different && !text_equal(other, cJSON_GetStringValue(input)))
			strlist_addf(changes, "%s changed", input->string);
	}
}

/* A new converter or option changes every dependency too, so those are named as a last resort. */
static void report_stale(struct unit *root, const cJSON *recorded)
{
	struct strlist changes = {0};
	size_t listed = 0;

	find_changes(root->inputs, recorded, "is new", true, &changes);
	find_changes(recorded, root->inputs, "is gone", false, &changes);
	for (int pass = 0; pass < 2 && listed == 0; pass++)
		for (size_t i = 0; i < changes.count && listed < LISTED_CHANGES; i++)
			if (text_starts_with(changes.items[i], "dependency ") == pass) {
				unit_fail(root, CATEGORY_STALE,
				          "%s since it was converted; run heddle convert",
				          changes.items[i]);
				listed++;
			}
	if (listed == 0)
		unit_fail(root, CATEGORY_STALE, "%s is damaged; run heddle convert",
		          FOLDER_STATE_NAME);
	strlist_free(&changes);
}

static void check_files(struct folder *folder)
{
	for (size_t i = 0; i < folder->recorded.capacity; i++) {
		const struct map_entry *file = &folder->recorded.entries[i];

		if (!file->key)
			continue;
		struct digest found = on_disk(folder, file->key);
		if (text_equal(found.hex, DIGEST_OF_NOTHING))
			unit_fail(folder->unit, CATEGORY_STALE, "%s is missing; run heddle convert",
			          file->key);
		else if (!text_equal(found.hex, file->value))
			keep_edit(folder->unit, file->key);
	}
}

void folder_check(struct unit *root)
{
	struct folder folder;

	folder_open(&folder, root->order->package->converted_dir);
	folder.unit = root;
	if (!map_get(&folder.recorded, MANIFEST_NAME))
		unit_fail(root, CATEGORY_STALE,
		          "nothing has been converted into %s; run heddle convert", folder.path);
	else if (!text_equal(json_string(folder.state, "input_digest"), root->key.hex))
		report_stale(root, json_member(folder.state, "inputs"));
	else
		check_files(&folder);
	if (!root->culprit)
		unit_use_sources(root, folder.path);
	folder_close(&folder);
}
