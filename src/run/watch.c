#include "run/watch.h"

#include "base/files.h"
#include "base/text.h"
#include "platform/platform.h"

#include <stdlib.h>
#include <string.h>

enum {
	QUIET_MS = 120 /* an editor or formatter saves in several steps */
};

struct dependent {
	struct package *package;
	bool uses_code; /* of this folder, and not only its go.mod */
	bool lists;     /* any name counts, and not only those of inputs */
};

/* Folders are watched, not files, since editors save by renaming. */
struct folder {
	uv_fs_event_t event;
	struct watch *watch;
	char *path;
	struct dependent *dependents;
	size_t dependent_count;
};

struct watch {
	uv_timer_t timer;
	struct watch_listener listener;
	struct map folders; /* by path */
	struct map inputs;  /* their paths, and those of the missing folders that lead to them */
};

static bool is_code(const char *name)
{
	static const char *const endings[] = {".go", ".cs", ".s", ".waivers"};

	for (size_t i = 0; i < COUNT_OF(endings); i++)
		if (text_ends_with(name, endings[i]))
			return name[0] != '.' && name[0] != '_';
	return false;
}

static bool looks_like_scratch(const char *name)
{
	return name[0] == '.' || name[0] == '#' || text_ends_with(name, "~");
}

static void on_quiet(uv_timer_t *timer)
{
	struct watch *watch = timer->data;

	watch->listener.settled(watch->listener.context);
}

static bool is_being_written(const struct folder *folder, const struct package *package)
{
	enum stage stage = package->sides[SIDE_CS].stage;

	return text_equal(folder->path, package->converted_dir) && stage != STAGE_IDLE &&
	       stage != STAGE_RUN;
}

static bool is_code_of(const struct folder *folder, const char *name, struct dependent dependent)
{
	if (text_equal(name, "go.mod") || text_equal(name, "go.work"))
		return true;
	if (text_ends_with(name, "_test.go") && !text_equal(folder->path, dependent.package->dir))
		return false;
	return dependent.uses_code && is_code(name);
}

static void on_event(uv_fs_event_t *event, const char *name, int events, int status)
{
	struct folder *folder = event->data;
	struct watch *watch = folder->watch;

	(void)events;
	if (status != 0 || !name)
		return;
	char *path = path_join(folder->path, name);
	bool is_input = map_get(&watch->inputs, path) != NULL;

	for (size_t i = 0; i < folder->dependent_count; i++) {
		struct dependent dependent = folder->dependents[i];

		/* Busy folders, such as /tmp, are watched for a go.work that could appear there. */
		if ((!is_input && (!dependent.lists || looks_like_scratch(name))) ||
		    is_being_written(folder, dependent.package))
			continue;
		watch->listener.changed(watch->listener.context, dependent.package, name,
		                        is_code_of(folder, name, dependent));
		uv_timer_start(&watch->timer, on_quiet, QUIET_MS, 0);
	}
	free(path);
}

static void on_folder_closed(uv_handle_t *handle)
{
	struct folder *folder = handle->data;

	free(folder->dependents);
	free(folder->path);
	free(folder);
}

static void close_folder(void *folder)
{
	uv_close((uv_handle_t *)&((struct folder *)folder)->event, on_folder_closed);
}

static bool add_dependent(struct watch *watch, const char *path, struct dependent dependent,
                          struct error *err)
{
	struct folder *folder = map_get(&watch->folders, path);
	int code = 0;

	if (!folder) {
		folder = xcalloc(1, sizeof(*folder));
		uv_fs_event_init(watch->timer.loop, &folder->event);
		folder->event.data = folder;
		folder->watch = watch;
		folder->path = xstrdup(path);
		map_put(&watch->folders, path, folder);
		code = uv_fs_event_start(&folder->event, on_event, path, 0);
	}
	*ARRAY_PUSH(folder->dependents, folder->dependent_count) = dependent;
	if (code == UV_ENOSPC)
		return error_set(err, "cannot watch %s: %s", path, platform_watch_remedy);
	return code == 0 || code == UV_ENOENT ||
	       error_set(err, "cannot watch %s: %s", path, uv_strerror(code));
}

/* What does not exist yet would first appear in the nearest folder above it that does. */
static char *folder_to_watch_for(struct watch *watch, const char *input)
{
	char *folder = path_parent(input);

	map_put(&watch->inputs, input, watch);
	if (*folder != '/' || folder_exists(folder))
		return folder;
	char *above = folder_to_watch_for(watch, folder);

	free(folder);
	return above;
}

static bool add_package(struct watch *watch, struct session *session, struct package *package,
                        unsigned sides, struct error *err)
{
	struct strlist files = {0}, listed = {0}, folders = {0}, code_folders = {0};
	bool ok = true;

	session_inputs(session, package, sides, &files, &listed);
	for (size_t i = 0; i < files.count; i++) {
		if (is_code(path_base(files.items[i])))
			strlist_add_owned(&code_folders, path_parent(files.items[i]));
		strlist_add_owned(&folders, folder_to_watch_for(watch, files.items[i]));
	}
	for (size_t i = 0; i < listed.count; i++)
		strlist_add_owned(&folders, folder_exists(listed.items[i])
		                                    ? xstrdup(listed.items[i])
		                                    : folder_to_watch_for(watch, listed.items[i]));
	if (package->dir)
		strlist_add(&code_folders, package->dir);
	strlist_sort_unique(&code_folders);
	strlist_extend(&folders, &code_folders);
	strlist_sort_unique(&folders);
	for (size_t i = 0; i < folders.count; i++) {
		const char *path = folders.items[i];
		bool uses_code = strlist_contains(&code_folders, path);
		bool lists = uses_code || strlist_contains(&listed, path);

		ok &= add_dependent(watch, path, (struct dependent){package, uses_code, lists},
		                    err);
	}
	strlist_free(&files);
	strlist_free(&listed);
	strlist_free(&folders);
	strlist_free(&code_folders);
	return ok;
}

bool watch_arm(struct watch *watch, struct session *session, const struct model *model,
               unsigned sides, struct error *err)
{
	struct map old = watch->folders; /* closed last, so that no save falls between the two */
	bool ok = true;

	watch->folders = (struct map){0};
	for (size_t i = 0; i < model->package_count; i++)
		ok &= add_package(watch, session, model->packages[i], sides, err);
	/* A folder that is new may have been filled before it was watched. */
	for (size_t i = 0; old.count && i < watch->folders.capacity; i++)
		if (watch->folders.entries[i].key && !map_get(&old, watch->folders.entries[i].key))
			uv_timer_start(&watch->timer, on_quiet, QUIET_MS, 0);
	map_free(&old, close_folder);
	return ok;
}

struct watch *watch_new(uv_loop_t *loop, const struct watch_listener *listener)
{
	struct watch *watch = xcalloc(1, sizeof(*watch));

	watch->listener = *listener;
	uv_timer_init(loop, &watch->timer);
	watch->timer.data = watch;
	return watch;
}

static void on_watch_closed(uv_handle_t *handle)
{
	free(handle->data);
}

void watch_close(struct watch *watch)
{
	map_free(&watch->folders, close_folder);
	map_free(&watch->inputs, NULL);
	uv_close((uv_handle_t *)&watch->timer, on_watch_closed);
}
