#include "run/reads.h"

#include "base/files.h"
#include "base/places.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define IN_DOUBT "?" /* before a digest, which then matches none */

static char *path_of(const struct package *package, const char *entry)
{
	const char *name = strchr(entry, ' ') ? strchr(entry, ' ') + 1 : entry;

	return *name == '/'            ? xstrdup(name)
	       : text_equal(name, ".") ? xstrdup(package->dir)
	                               : path_join(package->dir, name);
}

/* From the package's folder where it can be, so that the results hold in another checkout. */
static char *name_of(const struct order *order, const char *path)
{
	char *folder = xstrdup(order->package->dir);
	struct buffer name = {0};

	if (!*order->planned->module_dir || !path_within(path, order->planned->module_dir)) {
		free(folder);
		return xstrdup(path);
	}
	while (!path_within(path, folder)) {
		char *parent = path_parent(folder);

		free(folder);
		folder = parent;
		buffer_puts(&name, "../");
	}
	buffer_puts(&name, *path_within(path, folder) ? path_within(path, folder) : ".");
	free(folder);
	return buffer_take(&name);
}

/* Outside the module, only a file that the run left alone: the rest is scratch, or the kernel's. */
static bool is_input(const struct workshop *shop, const struct order *order, const char *path,
                     bool opened, const struct timespec *began)
{
	char *cache = place_in_cache("");
	struct stat status = {0};
	bool exists = stat(path, &status) == 0, in_cache = path_within(path, cache);

	free(cache);
	if (in_cache || plan_is_fixed_source(shop->plan, path) ||
	    (S_ISDIR(status.st_mode) && !opened))
		return false;
	if (*order->planned->module_dir && path_within(path, order->planned->module_dir))
		return !exists || S_ISREG(status.st_mode) || S_ISDIR(status.st_mode);
	return opened && S_ISREG(status.st_mode) && status.st_size > 0 &&
	       !path_within(path, "/sys") && !file_changed_since(path, began);
}

static void add_inputs(const struct workshop *shop, const struct order *order,
                       const struct strlist *paths, bool opened, const struct timespec *began,
                       struct strlist *names)
{
	for (size_t i = 0; i < paths->count; i++)
		if (is_input(shop, order, paths->items[i], opened, began))
			strlist_add_owned(names, name_of(order, paths->items[i]));
}

static void add_names(const struct package_side *state, struct strlist *names)
{
	for (size_t i = 0; i < state->reads.count; i++)
		if (strchr(state->reads.items[i], ' '))
			strlist_add(names, strchr(state->reads.items[i], ' ') + 1);
}

/*
 * Takes the names. Nobody knows what the tests saw of a file that changed while they ran, unless
 * it is as the run before left it, like one that they write themselves.
 */
static void take_digests(struct digests *digests, struct package *package, enum side side,
                         const struct timespec *began, struct strlist *names)
{
	struct strlist *reads = &package->sides[side].reads;
	struct map before = {0};

	for (size_t i = 0; i < reads->count; i++)
		map_put(&before, reads->items[i] + (*reads->items[i] == *IN_DOUBT), reads);
	strlist_sort_unique(names);
	strlist_free(reads);
	for (size_t i = 0; i < names->count; i++) {
		char *name = xasprintf(" %s", names->items[i]), *path = path_of(package, name);
		char *entry = xasprintf("%.16s%s", digest_now(digests, path), name);
		bool in_doubt = file_changed_since(path, began) && !map_get(&before, entry);

		strlist_addf(reads, "%s%s", in_doubt ? IN_DOUBT : "", entry);
		free(entry);
		free(path);
		free(name);
	}
	map_free(&before, NULL);
	strlist_free(names);
}

void reads_record(const struct workshop *shop, const struct order *order,
                  const struct test_log *log, bool of_all, const struct timespec *began)
{
	const struct package_side *state = &order->package->sides[SIDE_GO];
	struct strlist names = {0};

	if (!of_all)
		add_names(state, &names);
	add_inputs(shop, order, &log->opened, true, began, &names);
	add_inputs(shop, order, &log->examined, false, began, &names);
	take_digests(shop->digests, order->package, SIDE_GO, began, &names);
}

void reads_follow_go(const struct workshop *shop, struct package *package,
                     const struct timespec *began)
{
	struct strlist names = {0};

	add_names(&package->sides[SIDE_GO], &names);
	take_digests(shop->digests, package, SIDE_CS, began, &names);
}

bool reads_hold(struct digests *digests, const struct package *package,
                const struct package_side *state)
{
	bool hold = true;

	for (size_t i = 0; hold && package->dir && i < state->reads.count; i++) {
		const char *entry = state->reads.items[i];
		char *path = path_of(package, entry);

		hold = strncmp(digest_now(digests, path), entry, strcspn(entry, " ")) == 0;
		free(path);
	}
	return hold;
}

void reads_list(const struct package *package, const struct package_side *state,
                struct strlist *files, struct strlist *folders)
{
	for (size_t i = 0; i < state->reads.count; i++) {
		char *path = path_of(package, state->reads.items[i]);

		strlist_add_owned(folder_exists(path) ? folders : files, path);
	}
}
