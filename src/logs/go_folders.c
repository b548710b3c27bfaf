#include "logs/go_folders.h"

#include "base/files.h"
#include "process/child.h"

#include <stdlib.h>
#include <string.h>

enum {
	MOST_PATHS_AT_ONCE = 256
};

static struct {
	struct map folders; /* by import path; empty for a package that has none */
	struct strlist asked, waiting;
	struct buffer reply;
	struct children children;
	void (*named)(void *context);
	void *context;
} lookup;

static void ask(void);

static void read_reply(void *context, const char *bytes, size_t length)
{
	(void)context;
	buffer_append(&lookup.reply, bytes, length);
}

static void ignore(void *context, const char *bytes, size_t length)
{
	(void)context, (void)bytes, (void)length;
}

static void keep_answers(void)
{
	struct strlist lines = {0};

	strlist_split(&lines, buffer_text(&lookup.reply), "\n");
	for (size_t i = 0; i < lines.count; i++) {
		char *tab = strchr(lines.items[i], '\t');

		if (!tab)
			continue;
		*tab = '\0';
		if (!map_get(&lookup.folders, lines.items[i]))
			map_put(&lookup.folders, lines.items[i], xstrdup(tab + 1));
	}
	for (size_t i = 0; i < lookup.asked.count; i++)
		if (!map_get(&lookup.folders, lookup.asked.items[i]))
			map_put(&lookup.folders, lookup.asked.items[i], xstrdup(""));
	strlist_free(&lines);
	strlist_free(&lookup.asked);
	buffer_free(&lookup.reply);
}

static void answered(void *context, const struct child_exit *exit)
{
	(void)context, (void)exit;
	keep_answers();
	if (!lookup.named)
		return;
	ask();
	lookup.named(lookup.context);
}

/* One go command at a time answers for all that has been wanted meanwhile. */
static void ask(void)
{
	struct strlist argv = {0}, environment = {0}, later = {0};

	if (lookup.asked.count || !lookup.waiting.count)
		return;
	for (size_t i = 0; i < lookup.waiting.count; i++)
		strlist_add(i < MOST_PATHS_AT_ONCE ? &lookup.asked : &later,
		            lookup.waiting.items[i]);
	strlist_free(&lookup.waiting);
	lookup.waiting = later;
	strlist_add_all(&argv, "go", "list", "-e", "-find", "-f", "{{.ImportPath}}\t{{.Dir}}", "--",
	                NULL);
	strlist_extend(&argv, &lookup.asked);
	environment_copy(&environment);
	environment_set(&environment, "GOPROXY", "off");
	child_spawn(&lookup.children,
	            &(struct child_spec){.argv = argv.items,
	                                 .environment = environment.items,
	                                 .readers = {[1] = read_reply, [2] = ignore},
	                                 .done = answered});
	strlist_free(&environment);
	strlist_free(&argv);
}

static void ask_and_wait(void)
{
	uv_loop_t loop;

	uv_loop_init(&loop);
	lookup.children.loop = &loop;
	ask();
	uv_run(&loop, UV_RUN_DEFAULT);
	uv_loop_close(&loop);
	lookup.children.loop = NULL;
}

/* NULL while go has not answered. */
static const char *find(const struct package *package)
{
	const char *path = package->path;

	if (package->dir && folder_exists(package->dir))
		return package->dir;
	if (!map_get(&lookup.folders, path) && !strlist_contains(&lookup.asked, path) &&
	    !strlist_contains(&lookup.waiting, path)) {
		strlist_add(&lookup.waiting, path);
		if (lookup.named)
			ask();
		else
			ask_and_wait();
	}
	return map_get(&lookup.folders, path);
}

const char *go_folder_of(const struct package *package)
{
	const char *folder = find(package);

	return folder && *folder ? folder : NULL;
}

bool go_folder_is_awaited(const struct package *package)
{
	return find(package) == NULL;
}

size_t go_folders_known(void)
{
	return lookup.folders.count;
}

void go_folders_defer(uv_loop_t *loop, void (*named)(void *context), void *context)
{
	lookup.children.loop = loop;
	lookup.named = named;
	lookup.context = context;
}

void go_folders_cancel(void)
{
	lookup.named = NULL;
	strlist_free(&lookup.waiting);
	children_end(&lookup.children);
}
