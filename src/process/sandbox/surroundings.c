#include "process/sandbox/surroundings.h"

#include "base/files.h"
#include "base/places.h"
#include "base/text.h"

#include <stdlib.h>
#include <unistd.h>

static char *common_folder(const struct strlist *paths)
{
	char *common = xstrdup(paths->items[0]);

	for (size_t i = 1; i < paths->count; i++)
		while (!path_within(paths->items[i], common)) {
			char *parent = path_parent(common);

			free(common);
			common = parent;
		}
	return common;
}

static bool can_list_way(const char *top, const char *place)
{
	if (text_equal(place, top))
		return true;
	char *parent = path_parent(place);
	bool ok = access(parent, R_OK) == 0 && can_list_way(top, parent);

	free(parent);
	return ok;
}

/* Only what is on the package's file system is on one mount with it under go test. */
static void choose_joined(struct mirror *mirror)
{
	const struct layout *layout = mirror->layout;
	struct strlist wanted = mirror->joined;
	bool possible = !layout_is_fixed(layout, layout->package);

	mirror->joined = (struct strlist){0};
	if (!within_any(layout->temporary, &mirror->trees))
		strlist_add(&wanted, layout->temporary);
	for (size_t i = 0; i < wanted.count; i++)
		if (on_one_device(wanted.items[i], layout->package))
			strlist_add(&mirror->joined, wanted.items[i]);
	strlist_free(&wanted);
	char *top = mirror->joined.count > 1 ? common_folder(&mirror->joined) : NULL;

	for (size_t i = 0; top && i < mirror->joined.count; i++)
		possible = possible && can_list_way(top, mirror->joined.items[i]);
	if (top && possible)
		mirror->top = xstrdup(top);
	else
		strlist_free(&mirror->joined);
	free(top);
}

/* Landlock lets nothing be made in a folder above a guarded tree, so such a HOME is replaced. */
static void choose_linked(struct mirror *mirror)
{
	const char *goroot = mirror->layout->goroot;
	char *home = realpath(getenv_or("HOME", ""), NULL);

	strlist_free(&mirror->joined);
	strlist_extend(&mirror->joined, &mirror->trees);
	if (home && mirror->way == WAY_GUARDED_COPY &&
	    (holds_any(home, &mirror->trees) || within_any(home, &mirror->trees) ||
	     (goroot && path_within(goroot, home)))) {
		mirror->home = xstrdup(home);
		strlist_add(&mirror->joined, home);
	}
	if (mirror->joined.count > 0)
		mirror->top = xstrdup("/");
	free(home);
}

static bool add_way(struct mirror *mirror, const char *path, struct error *err)
{
	struct strlist names = {0};
	struct stat status;

	if (map_get(&mirror->by_path, path) || lstat(path, &status) != 0)
		return true;
	if (S_ISLNK(status.st_mode))
		return mirror_add(mirror, path, &status, ROLE_COPY, err);
	if (!holds_any(path, &mirror->joined))
		return mirror_add(mirror, path, &status, ROLE_BESIDE, err);
	if (text_equal(path, mirror->layout->temporary))
		return mirror_add(mirror, path, &status, ROLE_TEMPORARY, err);
	bool ok = mirror_add(mirror, path, &status, ROLE_ABOVE, err);

	list_with_ways(path, &mirror->joined, &names);
	for (size_t i = 0; ok && i < names.count; i++) {
		char *inner = path_join(path, names.items[i]);

		ok = add_way(mirror, inner, err);
		free(inner);
	}
	strlist_free(&names);
	return ok;
}

char *surroundings_tmpdir(const struct mirror *mirror)
{
	const struct layout *layout = mirror->layout;
	bool follows_copy = !way_mounts(mirror->way) && mirror->trees.count > 0 &&
	                    on_one_device(layout->temporary, layout->package) &&
	                    !on_one_device(layout->temporary, layout->scratch);

	return path_join(follows_copy ? layout->scratch : layout->temporary, "tmp");
}

/* Outside, a link leads to the mirror's, so that a server can open what a test names to it. */
static bool make_tmpdir(const struct mirror *mirror, struct error *err)
{
	char *tmpdir = surroundings_tmpdir(mirror), *copy = mirror_path(mirror, tmpdir);
	bool joined = strlist_contains(&mirror->joined, mirror->layout->temporary);

	tree_remove(tmpdir); /* from a way that was tried before */
	bool ok = folder_make(joined ? copy : tmpdir, err) &&
	          (!joined || symlink(copy, tmpdir) == 0 ||
	           error_errno(err, "cannot make %s", tmpdir));

	free(copy);
	free(tmpdir);
	return ok;
}

bool surroundings_build(struct mirror *mirror, struct error *err)
{
	if (way_mounts(mirror->way))
		choose_joined(mirror);
	else
		choose_linked(mirror);
	return (!mirror->top || add_way(mirror, mirror->top, err)) && make_tmpdir(mirror, err);
}
