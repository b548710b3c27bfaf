#include "run/changes.h"

#include "base/files.h"
#include "base/places.h"
#include "base/text.h"
#include "process/changed_files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MOST_NAMED 20

static void append_path(struct buffer *out, const char *path, const char *package_dir)
{
	char *real = realpath(package_dir, NULL);
	const char *inside = real ? path_within(path, real) : NULL;
	char *line = text_replace(inside && *inside ? inside : path, "\n", "\\n");

	buffer_puts(out, line);
	free(line);
	free(real);
}

static void describe(struct buffer *out, const struct changed_files *changes,
                     const char *package_dir)
{
	for (size_t i = 0; i < changes->count && i < MOST_NAMED; i++) {
		const struct changed_file *change = &changes->items[i];

		buffer_puts(out, i > 0 ? ", " : "");
		if (i == 0 || change->kind != change[-1].kind)
			buffer_printf(out, "%s ", change_kind_name(change->kind));
		append_path(out, change->path, package_dir);
		buffer_puts(out, S_ISDIR(change->mode) ? "/" : "");
		buffer_puts(out, text_equal(change->stamp, STAMP_NOT_KEPT) ? " (not kept)" : "");
	}
	if (changes->count > MOST_NAMED)
		buffer_printf(out, " and %zu more", changes->count - MOST_NAMED);
}

void changes_note(struct package *package, enum side side, const char *name)
{
	char *area = place_in_cache(CHANGES_AREA), *folder = path_join(area, name);
	struct changed_files changes = {0};
	struct buffer message = {0};
	struct error err = {0};

	buffer_printf(&message, "the isolated %s tests ", side_label(side));
	if (changed_files_read(&changes, folder, &err))
		describe(&message, &changes, package->dir);
	else
		buffer_printf(&message, "changed files, but %s", err.message);
	package_add_diagnostic(package, &(struct diagnostic){.side = side,
	                                                     .category = CATEGORY_CHANGED_FILES,
	                                                     .message = message.data,
	                                                     .file = folder});
	error_clear(&err);
	buffer_free(&message);
	changed_files_free(&changes);
	free(folder);
	free(area);
}

/* Saved results can name any folder, and only one that a sandbox filled is to be trusted. */
static bool names_go_changes(const struct diagnostic *diagnostic)
{
	if (diagnostic->category != CATEGORY_CHANGED_FILES || diagnostic->side != SIDE_GO ||
	    !diagnostic->file)
		return false;
	char *area = place_in_cache(CHANGES_AREA), *parent = path_parent(diagnostic->file);
	bool ours = text_equal(parent, area);

	free(parent);
	free(area);
	return ours;
}

bool changes_can_apply(const struct package *package)
{
	for (size_t i = 0; i < package->diagnostic_count; i++)
		if (names_go_changes(&package->diagnostics[i]))
			return true;
	return false;
}

static bool is_in_effect(const struct changed_file *change, const char *content,
                         const struct stat *now)
{
	if (change->kind == CHANGE_REMOVED) /* perhaps to make way for something else */
		return !now || S_ISDIR(now->st_mode) != S_ISDIR(change->mode);
	if (!now || ((change->mode & ~S_IFMT) && now->st_mode != change->mode))
		return false;
	return S_ISDIR(change->mode) ? S_ISDIR(now->st_mode) : same_content(content, change->path);
}

static bool is_reached_directly(const char *path)
{
	char *parent = path_parent(path), *real = realpath(parent, NULL);
	bool direct = text_equal(real, parent);

	free(real);
	free(parent);
	return direct;
}

static const char *obstacle(const struct changed_file *change, const struct stat *now)
{
	struct changed_file current;

	if (text_equal(change->stamp, STAMP_PROTECTED))
		return "heddle does not write to GOROOT, the module cache or .git";
	if (text_equal(change->stamp, STAMP_NOT_KEPT))
		return "it was not kept; run the tests with --side go";
	changed_file_stamp(&current, now);
	if (!text_equal(current.stamp, change->stamp))
		return "it has changed since the tests saw it";
	return is_reached_directly(change->path) ? NULL : "its folder has been moved or removed";
}

static bool put_link(const char *content, const char *path)
{
	char *text = link_text(content);
	bool ok = text && (unlink(path) == 0 || errno == ENOENT) && symlink(text, path) == 0;

	free(text);
	return ok;
}

static bool carry_out(const struct changed_file *change, const char *content,
                      const struct stat *now, struct error *err)
{
	const char *path = change->path;
	mode_t permissions = change->mode & 0777;

	if (change->kind == CHANGE_REMOVED)
		return remove(path) == 0 || error_errno(err, "cannot remove it");
	if (S_ISLNK(change->mode))
		return put_link(content, path) || error_errno(err, "cannot make the link");
	if (!S_ISDIR(change->mode) && now && S_ISLNK(now->st_mode) && file_exists(content))
		unlink(path); /* or else its target would be written */
	if (S_ISDIR(change->mode) ? !folder_make(path, err) : !file_copy(content, path, err))
		return false;
	if (S_ISDIR(change->mode) && change->kind == CHANGE_ADDED)
		permissions |= S_IRWXU; /* it has yet to be filled */
	return !permissions || chmod(path, permissions) == 0 ||
	       error_errno(err, "cannot set its permissions");
}

/* Unless is_safe, a removal could lose the only copy of a file that the tests moved. */
static void apply_change(const struct changed_file *change, const char *folder, bool is_safe,
                         struct strlist *applied, struct strlist *refused)
{
	char *content = changed_file_content(change, folder);
	struct stat status;
	const struct stat *now = lstat(change->path, &status) == 0 ? &status : NULL;
	const char *why = is_safe ? obstacle(change, now)
	                          : "the tests may have moved it to a file that was not applied";
	struct error err = {0};

	if (is_in_effect(change, content, now))
		;
	else if (!why && carry_out(change, content, now, &err))
		strlist_add(applied, change->path);
	else
		strlist_addf(refused, "%s: %s", change->path, why ? why : err.message);
	error_clear(&err);
	free(content);
}

/* A file that gave way to a folder, or a folder and its contents that gave way to a file. */
static bool makes_way(const struct changed_file *removal, const struct map *added)
{
	char *path = xstrdup(removal->path);
	bool found = false;

	for (char *end = path + strlen(path); !found && end; end = strrchr(path, '/')) {
		*end = '\0';
		found = map_get(added, path) != NULL;
	}
	free(path);
	return found;
}

static void apply_all(const struct changed_files *changes, const char *folder,
                      struct strlist *applied, struct strlist *refused)
{
	const struct changed_file *items = changes->items;
	size_t refused_before = refused->count;
	struct map added = {0};
	bool all_kept = true;

	for (size_t i = 0; i < changes->count; i++) {
		all_kept = all_kept && !text_equal(items[i].stamp, STAMP_NOT_KEPT);
		if (items[i].kind == CHANGE_ADDED)
			map_put(&added, items[i].path, items[i].path);
	}
	for (size_t i = changes->count; i-- > 0;)
		if (items[i].kind == CHANGE_REMOVED && makes_way(&items[i], &added))
			apply_change(&items[i], folder, all_kept, applied, refused);
	for (size_t i = 0; i < changes->count; i++)
		if (items[i].kind != CHANGE_REMOVED)
			apply_change(&items[i], folder, true, applied, refused);
	bool all_applied = refused->count == refused_before;

	for (size_t i = changes->count; i-- > 0;)
		if (items[i].kind == CHANGE_REMOVED && !makes_way(&items[i], &added))
			apply_change(&items[i], folder, all_applied, applied, refused);
	map_free(&added, NULL);
}

/* After retries a package has several, and the latest comes first. */
void changes_apply(const struct package *package, struct strlist *applied, struct strlist *refused)
{
	for (size_t i = 0; i < package->diagnostic_count; i++) {
		const char *folder = package->diagnostics[i].file;
		struct changed_files changes = {0};
		struct error err = {0};

		if (!names_go_changes(&package->diagnostics[i]))
			continue;
		if (changed_files_read(&changes, folder, &err))
			apply_all(&changes, folder, applied, refused);
		else
			strlist_addf(refused, "the changes of %s are no longer kept: %s",
			             package->path, err.message);
		changed_files_free(&changes);
		error_clear(&err);
	}
}
