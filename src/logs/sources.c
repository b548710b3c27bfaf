#include "logs/sources.h"

#include "base/files.h"
#include "base/text.h"
#include "logs/go_folders.h"
#include "logs/line_table.h"

#include <stdlib.h>
#include <string.h>

#define COMPANION_SUFFIX "_impl.cs"

/* Gives back a path that exists, and frees one that does not. */
static char *if_present(char *path)
{
	if (file_exists(path))
		return path;
	free(path);
	return NULL;
}

static char *find_in(const char *folder, const char *name)
{
	return folder ? if_present(path_join(folder, name)) : NULL;
}

char *source_find(const struct package *package, const char *name)
{
	const char *folder = go_folder_of(package), *base = path_base(name);
	char *path = name[0] == '/' ? if_present(xstrdup(name)) : find_in(folder, name);

	if (!path)
		path = if_present(path_absolute(name));
	if (!path)
		path = find_in(folder, base);
	return path ? path : find_in(package->converted_dir, base);
}

static const char *next_line(const char *line)
{
	const char *end = strchrnul(line, '\n');

	return *end ? end + 1 : end;
}

/* The line that names the function after func or static, and before its parameters, or 0. */
static int find_definition(const char *path, const char *qualified_name)
{
	const char *keyword = text_ends_with(path, ".go") ? "func " : "static ";
	const char *dot = strrchr(qualified_name, '.'), *name = dot ? dot + 1 : qualified_name;
	char *wanted = xasprintf(" %s(", name);
	struct buffer text = {0};
	int number = 1, found = 0;

	file_read(path, &text, NULL);
	for (const char *line = buffer_text(&text); *line && !found;
	     line = next_line(line), number++) {
		const char *at = memmem(line, next_line(line) - line, wanted, strlen(wanted));

		if (at && memmem(line, at + 1 - line, keyword, strlen(keyword)))
			found = number;
	}
	buffer_free(&text);
	free(wanted);
	return found;
}

static bool search_files(const char *folder, const char *suffix, const char *name,
                         struct location *location)
{
	struct strlist names = {0};

	if (folder)
		folder_list(folder, &names, NULL);
	for (size_t i = 0; i < names.count && !location->file; i++) {
		char *path = path_join(folder, names.items[i]);

		location->line = text_ends_with(path, suffix) ? find_definition(path, name) : 0;
		replace_string(&location->file, location->line ? path : NULL);
		free(path);
	}
	strlist_free(&names);
	return location->file != NULL;
}

bool source_find_companion(const struct package *package, const struct external *external,
                           struct location *location)
{
	*location = (struct location){0};
	return search_files(package->dir, COMPANION_SUFFIX, external->name, location) ||
	       search_files(package->converted_dir, COMPANION_SUFFIX, external->name, location);
}

bool source_find_test(const struct test *test, struct location *location)
{
	char *function = xstrndup(test->name, strcspn(test->name, "/"));

	*location = (struct location){0};
	search_files(go_folder_of(test->package), "_test.go", function, location);
	free(function);
	return location->file != NULL;
}

/* A companion stands for the Go declaration whose implementation is nearest above the line. */
static void pair_companion(struct source_map *map, const struct package *package, int line)
{
	const struct external *nearest = NULL;
	int start = 0;

	for (size_t i = 0; i < package->external_count; i++) {
		int at = find_definition(map->files[SIDE_CS], package->externals[i].name);

		if (at && (!nearest || (at <= line && (at > start || start > line)))) {
			nearest = &package->externals[i];
			start = at;
		}
	}
	if (!nearest)
		return;
	map->files[SIDE_GO] = source_find(package, nearest->file);
	map->cs_line_count = start;
	map->go_lines = xcalloc(start, sizeof(*map->go_lines));
	map->go_lines[start - 1] = nearest->line;
}

/* The package whose folder on that side holds the file, for a stack frame may be another's. */
static const struct package *owner_of(const struct package *near, enum side side, const char *file)
{
	const struct model *model = near->model;
	char *folder = path_parent(file);
	const struct package *owner = NULL;

	for (size_t i = 0; i < model->package_count && !owner; i++) {
		const struct package *package = model->packages[i];

		if (text_equal(folder, side == SIDE_GO ? package->dir : package->converted_dir))
			owner = package;
	}
	free(folder);
	return owner;
}

static char *counterpart(const struct package *owner, enum side side, const char *file)
{
	const char *base = path_base(file), *dot = strrchr(base, '.');

	if (!owner || !dot)
		return NULL;
	char *name = xasprintf("%.*s.%s", (int)(dot - base), base, side == SIDE_GO ? "cs" : "go");
	char *path = find_in(side == SIDE_GO ? owner->converted_dir : owner->dir, name);
	if (!path && side == SIDE_GO && owner->converted_dir && owner->log_ops->other_place)
		path = if_present(owner->log_ops->other_place(owner, name));
	free(name);
	return path;
}

/* A position map names a Go file in full, from GOROOT's src, or bare when it is beside the C#. */
static char *find_mapped_go(const struct package *near, const char *cs_file, const char *name)
{
	const struct package *owner = owner_of(near, SIDE_CS, cs_file);
	char *path = owner ? find_in(owner->dir, path_base(name)) : NULL;

	if (!path && *name == '/')
		path = if_present(xstrdup(name));
	if (!path && strchr(name, '/')) {
		struct package holder = {.path = path_parent(name)};

		path = find_in(go_folder_of(&holder), path_base(name));
		free(holder.path);
	}
	if (!path) {
		char *folder = path_parent(cs_file);

		path = find_in(folder, path_base(name));
		free(folder);
	}
	return path;
}

static void read_position_map(struct source_map *map, const struct package *near)
{
	char *name = near->log_ops->read_positions(map);

	if (name && !map->files[SIDE_GO])
		map->files[SIDE_GO] = find_mapped_go(near, map->files[SIDE_CS], name);
	free(name);
}

enum side source_map_open(struct source_map *map, const struct package *package,
                          const struct location *location)
{
	enum side side = text_ends_with(location->file, ".cs") ? SIDE_CS : SIDE_GO;

	*map = (struct source_map){0};
	map->files[side] = xstrdup(location->file);
	if (text_ends_with(location->file, COMPANION_SUFFIX)) {
		pair_companion(map, package, location->line);
	} else if (side == SIDE_CS || text_ends_with(location->file, ".go")) {
		map->files[!side] =
			counterpart(owner_of(package, side, location->file), side, location->file);
		if (map->files[SIDE_CS] && package->log_ops->read_positions)
			read_position_map(map, package);
		else if (map->files[!side])
			line_table_read(map);
	}
	return side;
}

void source_map_free(struct source_map *map)
{
	free(map->files[SIDE_GO]);
	free(map->files[SIDE_CS]);
	free(map->go_lines);
	*map = (struct source_map){0};
}

int source_map_translate(const struct source_map *map, enum side from, int line)
{
	int best = 0, best_distance = 0;

	for (size_t i = 0; i < map->cs_line_count; i++) {
		int pair[SIDE_COUNT] = {map->go_lines[i], (int)i + 1};
		/* A function's heading has no C# of its own, so a line below beats one above. */
		int distance =
			pair[from] >= line ? 2 * (pair[from] - line) : 2 * (line - pair[from]) + 1;

		if (pair[SIDE_GO] && (!best || distance < best_distance)) {
			best = pair[!from];
			best_distance = distance;
		}
	}
	return best;
}
