/* Builds a go2cs test project with dotnet, unless nothing has changed since heddle last did. */
#include "backend/go2cs/go2cs.h"
#include "base/files.h"
#include "base/places.h"
#include "base/text.h"
#include "events/build_log.h"

#include <stdlib.h>
#include <string.h>

static const char *project_of(const struct go2cs_package *state)
{
	return map_get(&state->tree->projects, package_of(state)->path);
}

static struct digest digest_inputs(const struct go2cs_package *state)
{
	const struct workshop *shop = state->shop;
	struct strlist files = {0};
	struct hasher hasher;

	hasher_start(&hasher);
	if (!go2cs_tree_inputs(state->tree, package_of(state), &files)) {
		uint64_t now = uv_hrtime(); /* only MSBuild can tell, so no key comes twice */

		hasher_add_bytes(&hasher, &now, sizeof(now));
	}
	hasher_add(&hasher, shop->plan->goos);
	hasher_add_identity(&hasher, state->tree->dotnet);
	for (size_t i = 0; i < files.count; i++) {
		hasher_add(&hasher, files.items[i]);
		hasher_add(&hasher, digest_now(shop->digests, files.items[i]));
	}
	strlist_free(&files);
	return hasher_finish(&hasher);
}

/* The native launcher in bin/tests/Debug/<framework>/, or NULL. The caller frees it. */
static char *find_host(const struct go2cs_package *state, struct error *err)
{
	char *folder = path_join(package_of(state)->converted_dir, "bin/tests/Debug");
	struct strlist names = {0}, hosts = {0};

	tree_list(folder, &names);
	for (size_t i = 0; i < names.count; i++)
		if (text_ends_with(names.items[i], ".tests") &&
		    strchr(names.items[i], '/') == strrchr(names.items[i], '/'))
			strlist_add_owned(&hosts, path_join(folder, names.items[i]));
	char *host = hosts.count == 1 ? xstrdup(hosts.items[0]) : NULL;
	if (!host)
		error_set(err,
		          hosts.count ? "%s has several test programs; remove the folder, so that "
		                        "the build makes one"
		                      : "the build left no test program in %s",
		          folder);
	strlist_free(&hosts);
	strlist_free(&names);
	free(folder);
	return host;
}

/* It covers the output too, which the user's own `dotnet build` may have made for Windows. */
static struct digest make_stamp(const struct go2cs_package *state, const char *host)
{
	char *folder = path_parent(host);
	struct strlist names = {0};
	struct hasher hasher;

	tree_list(folder, &names);
	hasher_start(&hasher);
	hasher_add(&hasher, state->build_key.hex);
	for (size_t i = 0; i < names.count; i++) {
		char *path = path_join(folder, names.items[i]);

		hasher_add_identity(&hasher, path);
		free(path);
	}
	strlist_free(&names);
	free(folder);
	return hasher_finish(&hasher);
}

static char *stamp_path(const struct go2cs_package *state)
{
	const char *project = project_of(state);
	char *name = xasprintf("index/%.32s.go2cs", digest_bytes(project, strlen(project)).hex);
	char *path = place_in_cache(name);

	free(name);
	return path;
}

static bool is_up_to_date(const struct go2cs_package *state, const char *host)
{
	char *path = stamp_path(state);
	struct buffer stamp = {0};
	bool current = host && file_read(path, &stamp, NULL) &&
	               text_equal(buffer_text(&stamp), make_stamp(state, host).hex);

	buffer_free(&stamp);
	free(path);
	return current;
}

static void use_host(const struct go2cs_package *state, const char *host)
{
	const struct plan *plan = state->shop->plan;
	struct program *program = &state->order->program;
	char *dotnet = realpath(state->tree->dotnet, NULL),
	     *root = path_parent(dotnet ? dotnet : "");
	char *conda_root = path_join(root, "../lib/dotnet"); /* its dotnet is a wrapper in bin/ */
	char *host_library = path_join(root, "host");

	strlist_add(&program->argv, host);
	environment_set(&program->environment, "DOTNET_ROOT",
	                !folder_exists(host_library) && folder_exists(conda_root) ? conda_root
	                                                                          : root);
	environment_set(&program->environment, "GOROOT", plan->goroot);
	environment_set(&program->environment, "GOOS", plan->goos);
	environment_set(&program->environment, "GOARCH", plan->goarch);
	free(host_library);
	free(conda_root);
	free(root);
	free(dotnet);
}

/* MSBuild ends each message with its project in brackets. */
static void read_errors(struct package *package, const char *output)
{
	struct strlist lines = {0};
	struct buffer errors = {0};

	strlist_split(&lines, output, "\r\n");
	for (size_t i = 0; i < lines.count; i++) {
		char *line = text_trim(lines.items[i]), *project = strrchr(line, '[');

		if (project && text_ends_with(project, "proj]"))
			*project = '\0';
		if (strstr(line, "error "))
			buffer_printf(&errors, "%s\n", line);
	}
	build_log_read_cs(package, errors.length ? errors.data : output, package->converted_dir);
	buffer_free(&errors);
	strlist_free(&lines);
}

static void built(void *context, const struct child_exit *exit, const char *output)
{
	struct go2cs_package *state = context;
	struct error err = {0};
	char *host = child_succeeded(exit) ? find_host(state, &err) : NULL;

	work_counts(state->work)->compiled++;
	if (host) {
		char *path = stamp_path(state);
		struct digest stamp = make_stamp(state, host);

		file_write(path, stamp.hex, strlen(stamp.hex), NULL);
		use_host(state, host);
		free(path);
	} else if (err.message || exit->failure) {
		package_complain(package_of(state), SIDE_CS, CATEGORY_INFRASTRUCTURE, "%s",
		                 err.message ? err.message : exit->failure);
		order_give_up(state->order, ENDED_UNSTARTED);
	} else {
		if (!work_is_cancelled(state->work))
			read_errors(package_of(state), output);
		order_give_up(state->order, ENDED_UNBUILT);
	}
	error_clear(&err);
	free(host);
	job_finish(state->job);
}

/* In a property, MSBuild takes a comma or semicolon to start the next. */
static void add_root_property(struct strlist *argv, const char *root)
{
	struct buffer word = {0};

	buffer_puts(&word, "-p:go2csPath=");
	for (; *root; root++)
		buffer_printf(&word, strchr(",;%", *root) ? "%%%02X" : "%c", *root);
	buffer_putc(&word, '/');
	strlist_add_owned(argv, buffer_take(&word));
}

static void run_dotnet(struct go2cs_package *state)
{
	struct strlist argv = {0}, environment = {0};

	strlist_add_all(&argv, state->tree->dotnet, "build", project_of(state),
	                "--disable-build-servers", NULL);
	strlist_addf(&argv, "-p:GoTargetOS=%s", state->shop->plan->goos);
	add_root_property(&argv, state->tree->root);
	go2cs_tool_environment(state, &environment);
	order_set_stage(state->order, STAGE_COMPILE);
	job_describe(state->job, "build %s with dotnet", package_of(state)->path);
	work_counts(state->work)->to_compile++;
	/* The folder decides which global.json, and so which SDK, applies. */
	child_collect(work_children(state->work),
	              &(struct child_spec){.argv = argv.items,
	                                   .environment = environment.items,
	                                   .folder = package_of(state)->converted_dir,
	                                   .context = state},
	              built);
	strlist_free(&environment);
	strlist_free(&argv);
}

/* MSBuild only warns of a project that is not there, and then fails on each of its names. */
static void check_projects(const struct go2cs_package *state)
{
	struct strlist projects = {0};

	if (!project_of(state)) {
		package_complain(package_of(state), SIDE_CS, CATEGORY_CONVERTER_FAULT,
		                 "go2cs wrote no test project");
		order_give_up(state->order, ENDED_UNBUILT);
	}
	go2cs_project_closure(state->tree, project_of(state), &projects);
	for (size_t i = 0; i < projects.count; i++) {
		const char *project = projects.items[i],
			   *in_tree = path_within(project, state->tree->root);

		/* The tree's own standard library has references that lead nowhere, and builds. */
		if (file_exists(project) || strpbrk(project, "$*") ||
		    (in_tree && path_within(in_tree, "core")))
			continue;
		package_complain(
			package_of(state), SIDE_CS, CATEGORY_STALE,
			"it refers to %s, which is missing; convert that package there with go2cs",
			project);
		order_give_up(state->order, ENDED_UNSTARTED);
	}
	strlist_free(&projects);
}

void go2cs_build(struct job *job)
{
	struct go2cs_package *state = job->data;

	state->job = job;
	if (state->has_tests && !state->order->cannot_run && !work_is_cancelled(state->work))
		check_projects(state);
	if (!state->has_tests || state->order->cannot_run || work_is_cancelled(state->work)) {
		job_finish(job);
		return;
	}
	char *host = find_host(state, NULL);

	state->build_key = digest_inputs(state);
	if (is_up_to_date(state, host)) {
		use_host(state, host);
		job_finish(job);
	} else {
		run_dotnet(state);
	}
	free(host);
}
