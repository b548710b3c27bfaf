#include "run/go_build.h"

#include "base/files.h"
#include "base/text.h"
#include "cache/go_binary.h"
#include "events/build_log.h"
#include "run/covering.h"
#include "run/go_test_call.h"
#include "run/weaving.h"

#include <stdlib.h>
#include <string.h>

struct binary {
	struct go_build *build;
	struct order *order;
	struct digest key;
	bool cacheable;
	char *staged;      /* its folder, until it is in the cache */
	struct job *alone; /* the job of a go command for it alone, if it has one */
};

struct go_build {
	const struct run *run;
	struct go_binaries cache;
	bool is_planned; /* its tags are the plan's */
	struct strlist flags;
	struct binary *binaries;
	size_t count;
	struct map awaited; /* binaries, by import path */
	struct job *together;
	char *call_folder;
};

static void choose_flags(struct go_build *build, const char *tags)
{
	const struct settings *settings = build->run->shop->settings;

	strlist_addf(&build->flags, "-tags=%s", tags ? tags : build->run->shop->tags);
	settings_build_flags(settings, &build->flags);
	go_binaries_start(&build->cache, &build->run->toolchain, &build->flags);
	if (settings->jobs)
		strlist_addf(&build->flags, "-p=%d", settings->jobs);
}

/* heddle has taken go test's flags out of GOFLAGS. An empty value would bring back go's own file.
 */
static void make_environment(const struct go_build *build, struct strlist *environment)
{
	const struct workshop *shop = build->run->shop;
	char *foreign = strlist_join(&shop->settings->foreign_flags, " ");

	environment_copy(environment);
	environment_set(environment, "GOFLAGS", *foreign ? foreign : " ");
	if (shop->settings->goos)
		environment_set(environment, "GOOS", shop->settings->goos);
	if (shop->settings->goarch)
		environment_set(environment, "GOARCH", shop->settings->goarch);
	if (!strlist_contains(&build->flags, "-work=true"))
		environment_set(environment, "GOTMPDIR", shop->store->scratch);
	free(foreign);
}

static void add_package(const struct binary *binary, struct strlist *arguments)
{
	const char *path = binary->order->package->path;

	if (text_equal(path, FILES_PACKAGE))
		strlist_extend(arguments, &binary->build->run->shop->settings->patterns);
	else
		strlist_add(arguments, path);
}

static char *path_in(const struct binary *binary, const char *folder)
{
	return xasprintf("%s/%s.test", folder, path_base(binary->order->package->path));
}

/* A package with no test files is only compiled. */
static void finish(struct binary *binary, const char *folder)
{
	char *path = folder ? path_in(binary, folder) : NULL;

	if (path && file_exists(path))
		strlist_add(&binary->order->program.argv, path);
	free(path);
	replace_string(&binary->order->program.folder, folder);
	map_put(&binary->build->awaited, binary->order->package->path, NULL);
	order_set_stage(binary->order, STAGE_QUEUED);
	job_finish(binary->order->built);
}

/* The binary, if there is one, is in its staged folder. `failure` is go's output, or NULL. */
static void conclude(struct binary *binary, const char *failure)
{
	const struct run *run = binary->build->run;
	struct order *order = binary->order;
	const char *changed =
		go_binary_changed_input(&binary->build->cache, order->planned, &binary->cacheable);
	struct store_entry entry = {0};
	struct error err = {0};

	work_counts(run->work)->compiled++;
	if (changed) {
		package_complain(order->package, SIDE_GO, CATEGORY_STALE,
		                 "%s changed while it was being built; run again", changed);
		order_give_up(order, ENDED_UNSTARTED);
	} else if (failure) {
		if (!work_is_cancelled(run->work))
			build_log_read_go(order->package, failure);
		order_give_up(order, ENDED_UNBUILT);
	} else if (binary->cacheable &&
	           !store_commit(run->shop->store, binary->staged, &binary->key, &entry, &err)) {
		work_abort(run->work, &err);
	}
	finish(binary, entry.path ? entry.path : binary->staged);
	store_entry_free(&entry);
}

static void built_together(void *context, const char *package, const char *path,
                           const char *remarks)
{
	struct go_build *build = context;
	struct binary *binary = map_get(&build->awaited, package);

	if (!binary)
		return;
	char *target = path_in(binary, binary->staged);
	char *said = covering_filter_remarks(build->run->shop, remarks);

	package_log(binary->order->package, SIDE_GO, said, strlen(said));
	free(said);
	covering_keep(build->call_folder, package, path, binary->staged);
	conclude(binary,
	         !path || rename(path, target) == 0 ? NULL : "heddle cannot take the test binary");
	free(target);
}

static void failed_together(void *context, const char *package, const char *output)
{
	struct binary *binary = map_get(&((struct go_build *)context)->awaited, package);

	if (binary)
		conclude(binary, output);
}

static void built_alone(void *context, const struct child_exit *exit, const char *output)
{
	struct binary *binary = context;

	conclude(binary, child_succeeded(exit) ? NULL : output);
	job_finish(binary->alone);
}

static void start_alone(struct job *job)
{
	struct binary *binary = job->data;
	const struct run *run = binary->build->run;
	struct strlist argv = {0}, environment = {0};

	if (work_is_cancelled(run->work)) {
		finish(binary, NULL);
		job_finish(job);
		return;
	}
	if (weaving_builds(run->shop->settings, binary->order->planned))
		weaving_add_go_test(run->shop->settings, &argv);
	else
		strlist_add_all(&argv, run->go, "test", NULL);
	/* As go test links a binary that it runs itself. The user's own -ldflags come later, and
	 * win. */
	strlist_add(&argv, "-ldflags=-s -w");
	strlist_extend(&argv, &binary->build->flags);
	strlist_add_all(&argv, "-c", "-o", NULL);
	strlist_add_owned(&argv, path_in(binary, binary->staged));
	add_package(binary, &argv);
	make_environment(binary->build, &environment);
	job_describe(job, "build %s in Go", binary->order->package->path);
	child_collect(work_children(run->work),
	              &(struct child_spec){.argv = argv.items,
	                                   .environment = environment.items,
	                                   .context = binary},
	              built_alone);
	strlist_free(&environment);
	strlist_free(&argv);
}

static void build_alone(struct binary *binary)
{
	struct job_graph *graph = work_graph(binary->build->run->work);

	binary->cacheable = false;
	map_put(&binary->build->awaited, binary->order->package->path, NULL);
	graph->rank = binary->order->rank;
	binary->alone = job_new(graph, JOB_BUILD, start_alone, binary);
}

/* go can give up on all packages for a fault of one, so each that is left gets a call of its own.
 */
static void ended_together(void *context)
{
	struct go_build *build = context;

	for (size_t i = 0; i < build->count; i++)
		if (map_get(&build->awaited, build->binaries[i].order->package->path))
			build_alone(&build->binaries[i]);
	job_finish(build->together);
}

/* True when the go command has to build it. */
static bool find_or_stage(struct binary *binary)
{
	const struct run *run = binary->build->run;
	struct store_entry entry = {0};
	struct error err = {0};

	/* The key does not cover weave's own sources. */
	binary->cacheable =
		go_binary_key(&binary->build->cache, binary->order->planned, &binary->key) &&
		binary->build->is_planned &&
		!weaving_builds(run->shop->settings, binary->order->planned);
	if (!work_is_cancelled(run->work) &&
	    !(binary->cacheable && store_find(run->shop->store, &binary->key, &entry)) &&
	    !(binary->staged = store_stage(run->shop->store, &err)))
		work_abort(run->work, &err);
	if (!binary->staged)
		finish(binary, entry.path);
	store_entry_free(&entry);
	return binary->staged != NULL;
}

static void call_go(struct go_build *build, const struct strlist *packages, const char *folder)
{
	struct strlist flags = {0}, environment = {0};

	build->call_folder = xstrdup(folder);
	strlist_extend(&flags, &build->flags);
	covering_add_build_flags(build->run->shop->settings, folder, &flags);
	make_environment(build, &environment);
	if (packages->count == 1)
		job_describe(build->together, "build %s in Go", packages->items[0]);
	else
		job_describe(build->together, "build %zu packages in Go", packages->count);
	go_test_call(work_children(build->run->work),
	             &(struct go_test_call_spec){.go = build->run->go,
	                                         .flags = &flags,
	                                         .packages = packages,
	                                         .environment = &environment,
	                                         .folder = folder,
	                                         .built = built_together,
	                                         .failed = failed_together,
	                                         .ended = ended_together,
	                                         .context = build});
	strlist_free(&environment);
	strlist_free(&flags);
}

/* It takes no slot, so that tests run while go builds the rest. */
static void start_together(struct job *job)
{
	struct go_build *build = job->data;
	const struct run *run = build->run;
	struct strlist packages = {0};
	struct error err = {0};

	for (struct binary *binary = build->binaries; binary < build->binaries + build->count;
	     binary++) {
		if (!find_or_stage(binary))
			continue;
		work_counts(run->work)->to_compile++;
		order_set_stage(binary->order, STAGE_COMPILE);
		map_put(&build->awaited, binary->order->package->path, binary);
		if (weaving_builds(run->shop->settings, binary->order->planned))
			build_alone(binary);
		else
			add_package(binary, &packages);
	}
	char *folder = packages.count && !work_is_cancelled(run->work)
	                       ? store_stage(run->shop->store, &err)
	                       : NULL;

	if (err.message)
		work_abort(run->work, &err);
	if (folder)
		call_go(build, &packages, folder);
	else
		ended_together(build);
	free(folder);
	strlist_free(&packages);
}

static void await_binary(struct job *job)
{
	(void)job;
}

struct go_build *go_build_new(const struct run *run, const struct orders *orders, const char *tags)
{
	struct go_build *build = xmalloc(sizeof(*build));
	struct job_graph *graph = work_graph(run->work);

	*build = (struct go_build){
		.run = run,
		.cache = {.plan = run->shop->plan,
	                  .digests = run->shop->digests,
	                  .since = work_began(run->work)},
		.is_planned = !tags,
		.binaries = xcalloc(orders->count, sizeof(struct binary)),
		.count = orders->count,
	};
	if (orders->for_fuzzing)
		strlist_add(&build->flags, "-fuzz=.");
	choose_flags(build, tags);
	for (size_t i = 0; i < orders->count; i++) {
		build->binaries[i] = (struct binary){.build = build, .order = orders->items[i]};
		orders->items[i]->built = job_new(graph, JOB_LIGHT, await_binary, NULL);
	}
	build->together = job_new(graph, JOB_LIGHT, start_together, build);
	return build;
}

void go_build_free(struct go_build *build)
{
	if (!build)
		return;
	for (size_t i = 0; i < build->count; i++)
		free(build->binaries[i].staged);
	free(build->binaries);
	free(build->call_folder);
	go_binaries_free(&build->cache);
	strlist_free(&build->flags);
	map_free(&build->awaited, NULL);
	free(build);
}
