#include "process/sandbox/layout.h"

#include "base/files.h"
#include "base/places.h"
#include "base/text.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

bool within_any(const char *path, const struct strlist *folders)
{
	for (size_t i = 0; i < folders->count; i++)
		if (path_within(path, folders->items[i]))
			return true;
	return false;
}

bool holds_any(const char *folder, const struct strlist *paths)
{
	for (size_t i = 0; i < paths->count; i++)
		if (path_within(paths->items[i], folder))
			return true;
	return false;
}

void list_with_ways(const char *folder, const struct strlist *paths, struct strlist *names)
{
	folder_list(folder, names, NULL);
	for (size_t i = 0; i < paths->count; i++) {
		const char *below = path_within(paths->items[i], folder);

		if (below && *below)
			strlist_add_owned(names, xstrndup(below, strcspn(below, "/")));
	}
	strlist_sort_unique(names);
}

bool on_one_device(const char *left, const char *right)
{
	struct stat a, b;

	return stat(left, &a) == 0 && stat(right, &b) == 0 && a.st_dev == b.st_dev;
}

bool layout_is_fixed(const struct layout *layout, const char *path)
{
	return (layout->goroot && path_within(path, layout->goroot)) ||
	       (layout->modcache && path_within(path, layout->modcache));
}

/* Takes the path. */
static void add_resolved(struct strlist *paths, char *path)
{
	char *real = path ? realpath(path, NULL) : NULL;

	if (real)
		strlist_add_owned(paths, real);
	free(path);
}

static void choose_trees(struct layout *layout, struct strlist *given)
{
	struct strlist outermost = {0};

	strlist_sort_unique(given);
	for (size_t i = 0; i < given->count; i++)
		if (!within_any(given->items[i], &outermost))
			strlist_add(&outermost, given->items[i]);
	for (int own = 1; own >= 0; own--)
		for (size_t i = 0; i < outermost.count; i++)
			if ((path_within(layout->package, outermost.items[i]) != NULL) == own)
				strlist_add(&layout->trees, outermost.items[i]);
	strlist_free(&outermost);
}

/* heddle reads what a test writes in its cache, and the go command locks files in Go's. */
static void choose_shared(struct layout *layout)
{
	add_resolved(&layout->shared, place_in_cache(""));
	add_resolved(&layout->shared, place_in_cache("../go-build"));
	add_resolved(&layout->shared, xstrdup(getenv("GOCACHE")));
	add_resolved(&layout->shared, xstrdup(layout->goroot));
	add_resolved(&layout->shared, xstrdup(layout->modcache));
	if (layout->modcache)
		add_resolved(&layout->shared, path_join(layout->modcache, "cache"));
}

static void set_resolved(char **place, const char *path)
{
	free(*place);
	*place = realpath(path, NULL);
}

static bool parse_place(struct layout *layout, const char *option, const char *path,
                        struct strlist *trees)
{
	if (text_equal(option, "--module"))
		set_resolved(&layout->module, path);
	else if (text_equal(option, "--goroot"))
		set_resolved(&layout->goroot, path);
	else if (text_equal(option, "--modcache"))
		set_resolved(&layout->modcache, path);
	else if (text_equal(option, "--package"))
		layout->package_as_named = path;
	else if (text_equal(option, "--tree"))
		add_resolved(trees, xstrdup(path));
	else
		return false;
	return true;
}

bool layout_parse(struct layout *layout, char **arguments)
{
	struct strlist trees = {0};

	for (; *arguments; arguments++) {
		if (text_equal(*arguments, "--in-place"))
			layout->in_place = true;
		else if (text_equal(*arguments, "--foreground"))
			layout->foreground = true;
		else if (arguments[1] && parse_place(layout, arguments[0], arguments[1], &trees))
			arguments++;
		else
			break;
	}
	bool ok = text_equal(*arguments, "--") && arguments[1] && layout->package_as_named;

	if (ok) {
		layout->argv = arguments + 1;
		if (!(layout->package = realpath(layout->package_as_named, NULL)))
			layout->package = xstrdup(layout->package_as_named);
		/* A package's folder may be a link that leads out of its module. */
		if (!layout->module || !path_within(layout->package, layout->module))
			replace_string(&layout->module, layout->package);
		if (trees.count > 0)
			strlist_add(&trees, layout->module);
		choose_trees(layout, &trees);
		choose_shared(layout);
		clock_gettime(CLOCK_REALTIME_COARSE, &layout->started);
	}
	strlist_free(&trees);
	return ok;
}

static char *make_resolved(const char *parent, const char *prefix, struct error *err)
{
	char *made = folder_make_private(parent, prefix, err);
	char *real = made ? realpath(made, NULL) : NULL;

	if (made && !real)
		error_errno(err, "cannot find %s", made);
	free(made);
	return real;
}

bool layout_make_scratch(struct layout *layout, struct error *err)
{
	char *parent = place_in_cache("tmp");

	layout->scratch = make_resolved(parent, "box-", err);
	free(parent);
	if (!layout->scratch)
		return false;
	/* The store removes a scratch folder that nobody has locked. */
	layout->scratch_lock = open(layout->scratch, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	flock(layout->scratch_lock, LOCK_EX);
	add_resolved(&layout->shared, place_in_cache("")); /* it may be new */
	strlist_sort_unique(&layout->shared);
	return true;
}

/* Tests name files in /tmp outright, so it is better left as it is. */
static bool can_spare_tmp(const struct layout *layout)
{
	return layout->trees.count > 0 && !holds_any("/tmp", &layout->trees) &&
	       on_one_device("/tmp", layout->package) && on_one_device("/tmp", "/var/tmp") &&
	       access("/var/tmp", W_OK | R_OK) == 0;
}

bool layout_make_temporary(struct layout *layout, bool rebuilds, struct error *err)
{
	const char *parent = getenv_or("TMPDIR", "/tmp");

	if (rebuilds && text_equal(parent, "/tmp") && can_spare_tmp(layout))
		parent = "/var/tmp";
	layout->temporary = make_resolved(parent, "heddle-", err);
	if (!layout->temporary)
		return error_wrap(err, "set TMPDIR to a folder that you can write");
	if (within_any(layout->temporary, &layout->trees))
		strlist_add(&layout->shared, layout->temporary);
	return true;
}

/* This process never enters the program's namespace, so it finds nothing mounted in them. */
void layout_free(struct layout *layout)
{
	if (layout->temporary)
		tree_remove(layout->temporary);
	if (layout->scratch) {
		tree_remove(layout->scratch);
		close(layout->scratch_lock);
	}
	free(layout->temporary);
	free(layout->scratch);
	free(layout->package);
	free(layout->module);
	free(layout->goroot);
	free(layout->modcache);
	strlist_free(&layout->trees);
	strlist_free(&layout->shared);
}
