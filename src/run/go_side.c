/* Builds a package's Go test binary, or finds it in the cache without running the go command. */
#include "base/files.h"
#include "base/json.h"
#include "base/text.h"
#include "events/build_log.h"
#include "process/toolchain.h"
#include "run/run.h"
#include "run/weaving.h"

#include <stdlib.h>
#include <string.h>

struct go_build {
	struct side_run *side;
	struct strlist flags;
	struct strlist environment; /* on top of ours */
	struct digest key;
	char *staged;
	char *binary_name;
};

static bool user_gives_linker_flags(void)
{
	struct strlist flags = {0};
	bool given = false;

	go_flags(&flags);
	for (size_t i = 0; i < flags.count; i++)
		given |= strstr(flags.items[i], "-ldflags=") != NULL;
	strlist_free(&flags);
	return given;
}

static void choose_flags(struct go_build *build)
{
	const struct session *session = build->side->owner->run->session;
	const struct settings *settings = session->settings;
	const char *path = build->side->owner->package->path;

	strlist_addf(&build->flags, "-tags=%s", model_environment(session->model, "tags"));
	if (settings->race)
		strlist_add(&build->flags, "-race");
	/* As `go test` links a binary that it runs itself. Stack traces need neither table. */
	if (!user_gives_linker_flags())
		strlist_add(&build->flags, "-ldflags=-s -w");
	if (text_equal(path, FILES_PACKAGE))
		strlist_extend(&build->flags, &settings->patterns);
	else
		strlist_add(&build->flags, path);
	if (settings->goos)
		environment_set(&build->environment, "GOOS", settings->goos);
	if (settings->goarch)
		environment_set(&build->environment, "GOARCH", settings->goarch);
}

static struct digest compute_key(const struct go_build *build)
{
	struct session *session = build->side->owner->run->session;
	const cJSON *inputs = json_member(build->side->owner->planned, "go_inputs"), *input;
	struct hasher hasher;

	hasher_start(&hasher);
	hasher_add(&hasher, "go test binary");
	hasher_add(&hasher, session->plan.go_environment.hex);
	for (size_t i = 0; i < build->flags.count; i++)
		hasher_add(&hasher, build->flags.items[i]);
	for (size_t i = 0; i < build->environment.count; i++)
		hasher_add(&hasher, build->environment.items[i]);
	/* The plan is current, so its list of files already reflects each folder's listing. */
	cJSON_ArrayForEach (input, inputs) {
		if (!cJSON_IsString(input) || session_is_library(session, input->valuestring))
			continue;
		hasher_add(&hasher, input->valuestring);
		hasher_add(&hasher, digest_sighted(session->digests, input->valuestring));
	}
	return hasher_finish(&hasher);
}

static const char *input_changed_meanwhile(const struct go_build *build)
{
	struct session *session = build->side->owner->run->session;
	const cJSON *inputs = json_member(build->side->owner->planned, "go_inputs"), *input;

	cJSON_ArrayForEach (input, inputs) {
		const char *path = cJSON_GetStringValue(input);

		/* The go command may itself add to go.sum. */
		if (path && !session_is_library(session, path) && !text_ends_with(path, ".sum") &&
		    !digest_holds(session->digests, path))
			return path;
	}
	const struct package_run *owner = build->side->owner;
	const cJSON *folders = json_member(owner->planned, "go_input_dirs");

	cJSON_ArrayForEach (input, folders)
		if (run_finds_new_source(owner->run, input->valuestring,
		                         text_equal(input->valuestring, owner->package->dir)))
			return input->valuestring;
	return NULL;
}

static void finish(struct go_build *build, const char *folder)
{
	struct side_run *side = build->side;
	char *binary = folder ? path_join(folder, build->binary_name) : NULL;

	/* A package with no test files is only compiled. */
	if (binary && file_exists(binary))
		strlist_add(&side->program.argv, binary);
	free(binary);
	strlist_free(&build->flags);
	strlist_free(&build->environment);
	free(build->binary_name);
	free(build->staged);
	free(build);
	job_finish(side->built);
}

static bool plan_has_errors(const struct side_run *side)
{
	return cJSON_GetArraySize(json_member(side->owner->planned, "errors")) > 0;
}

/* The key does not cover weave's own sources. */
static bool is_cacheable(const struct side_run *side)
{
	return side->owner->run->session->plan.reusable && !plan_has_errors(side) &&
	       !weaving_builds(side->owner);
}

static void built(void *context, const struct child_exit *exit, const char *output)
{
	struct go_build *build = context;
	struct side_run *side = build->side;
	struct run *run = side->owner->run;
	struct store_entry entry = {0};
	struct error err = {0};
	const char *changed = input_changed_meanwhile(build);

	run->progress.compiled++;
	if (changed) {
		package_complain(side->owner->package, SIDE_GO, CATEGORY_STALE,
		                 "%s changed while it was being built; run again", changed);
		side_run_give_up(side, ENDED_UNSTARTED);
	} else if (!child_succeeded(exit)) {
		if (!run->cancelled)
			build_log_read_go(side->owner->package, output);
		side_run_give_up(side, ENDED_UNBUILT);
	} else if (is_cacheable(side) &&
	           !store_commit(&run->session->store, build->staged, &build->key, &entry, &err)) {
		run_abort(run, &err);
	}
	finish(build, entry.path ? entry.path : build->staged);
	store_entry_free(&entry);
}

static void run_go(struct go_build *build)
{
	struct run *run = build->side->owner->run;
	struct strlist argv = {0}, environment = {0};

	weaving_add_go_test(build->side->owner, &argv);
	strlist_add_all(&argv, "-c", "-o", NULL);
	strlist_add_owned(&argv, path_join(build->staged, build->binary_name));
	strlist_extend(&argv, &build->flags);
	environment_copy(&environment);
	environment_overlay(&environment, &build->environment);
	environment_set(&environment, "GOTMPDIR", run->session->store.scratch);
	side_run_set_stage(build->side, STAGE_COMPILE);
	run_set_activity(run, "build %s in Go", build->side->owner->package->path);
	run->progress.to_compile++;
	child_collect(&run->children,
	              &(struct child_spec){.argv = argv.items,
	                                   .environment = environment.items,
	                                   .context = build},
	              built);
	strlist_free(&environment);
	strlist_free(&argv);
}

static void start(struct job *job)
{
	struct side_run *side = job->data;
	struct run *run = side->owner->run;
	struct go_build *build = xcalloc(1, sizeof(*build));
	struct store_entry entry = {0};
	struct error err = {0};

	build->side = side;
	build->binary_name = xasprintf("%s.test", path_base(side->owner->package->path));
	if (run->cancelled || side->cannot_run) {
		finish(build, NULL);
		return;
	}
	choose_flags(build);
	build->key = compute_key(build);
	if (is_cacheable(side) && store_find(&run->session->store, &build->key, &entry)) {
		finish(build, entry.path);
	} else if ((build->staged = store_stage(&run->session->store, &err))) {
		run_go(build);
	} else {
		run_abort(run, &err);
		finish(build, NULL);
	}
	store_entry_free(&entry);
}

void go_side_prepare(struct side_run *side)
{
	side->built = job_new(&side->owner->run->graph, JOB_BUILD, start, side);
}
