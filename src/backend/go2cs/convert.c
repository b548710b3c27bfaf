/* Runs go2cs on a package that needs it. go2cs overwrites without asking, so heddle asks for it. */
#include "backend/go2cs/go2cs.h"
#include "base/files.h"
#include "base/places.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

void go2cs_tool_environment(const struct go2cs_package *state, struct strlist *environment)
{
	const struct plan *plan = state->shop->plan;
	char *path = xasprintf("%s/bin:%s", plan->goroot, getenv("PATH"));

	/* MSBuild reads variables as properties, whatever their case. */
	for (char **entry = environ; *entry; entry++)
		if (strncasecmp(*entry, "go2csPath=", strlen("go2csPath=")) != 0 &&
		    strncasecmp(*entry, "GoTargetOS=", strlen("GoTargetOS=")) != 0)
			strlist_add(environment, *entry);
	environment_set(environment, "GoTargetOS", plan->goos);
	environment_set(environment, "GOROOT", plan->goroot);
	environment_set(environment, "PATH", path);
	environment_set(environment, "DOTNET_CLI_TELEMETRY_OPTOUT", "1");
	environment_set(environment, "DOTNET_CLI_UI_LANGUAGE", "en");
	environment_set(environment, "DOTNET_NOLOGO", "1");
	free(path);
}

static bool copy_between(const char *from, const char *to, const char *name, struct error *err)
{
	char *source = path_join(from, name), *target = path_join(to, name);
	bool ok = file_copy(source, target, err);

	free(target);
	free(source);
	return ok;
}

static bool back_up(struct go2cs_package *state, const struct strlist *names, struct error *err)
{
	char *backups = place_in_state("go2cs/backups");

	if (names->count > 0)
		state->backup = folder_make_private(backups, "", err);
	free(backups);
	for (size_t i = 0; i < names->count; i++)
		if (!state->backup || !copy_between(package_of(state)->converted_dir, state->backup,
		                                    names->items[i], err))
			return false;
	return true;
}

static void keep_what_was_replaced(struct go2cs_package *state)
{
	struct package *package = package_of(state);
	struct strlist names = {0};
	size_t kept = 0;

	tree_list(state->backup, &names);
	for (size_t i = 0; i < names.count; i++) {
		char *old = path_join(state->backup, names.items[i]);
		char *new = path_join(package->converted_dir, names.items[i]);
		struct digest before, after;

		if (digest_file(old, &before, NULL) && digest_file(new, &after, NULL) &&
		    text_equal(before.hex, after.hex))
			remove(old);
		else
			kept++;
		free(new);
		free(old);
	}
	if (kept > 0)
		package_complain(package, SIDE_CS, CATEGORY_EDITED,
		                 "converted again; the %zu file%s that changed %s kept in %s", kept,
		                 text_plural(kept), kept == 1 ? "is" : "are", state->backup);
	else
		tree_remove(state->backup);
	strlist_free(&names);
}

static void note_failure(struct package *package, const struct child_exit *exit, const char *output)
{
	char *text = xstrdup(exit->failure ? exit->failure : output), *last = text_trim(text);

	last = strrchr(last, '\n') ? strrchr(last, '\n') + 1 : last;
	package_log(package, SIDE_CS, output, strlen(output));
	package_complain(package, SIDE_CS, CATEGORY_CONVERTER_FAULT, "go2cs failed: %s",
	                 *last ? last : "it printed nothing");
	free(text);
}

static void converted(void *context, const struct child_exit *exit, const char *output)
{
	struct go2cs_package *state = context;
	bool ok = child_succeeded(exit);

	work_counts(state->work)->converted++;
	if (state->backup)
		keep_what_was_replaced(state);
	/* After a failure, a file that go2cs did not get to would pass for its output. */
	if (ok || !state->backup)
		go2cs_provenance_record(state, ok);
	if (!ok && !work_is_cancelled(state->work))
		note_failure(package_of(state), exit, output);
	if (!ok)
		order_give_up(state->order, ENDED_UNBUILT);
	job_finish(state->job);
}

static void run_converter(struct go2cs_package *state)
{
	const struct workshop *shop = state->shop;
	const struct package *package = package_of(state);
	struct strlist argv = {0}, environment = {0};

	strlist_add_all(&argv, state->tree->converter, "-tests", "-test-action", "convert",
	                "-go2cspath", state->tree->root, "-platforms", NULL);
	strlist_addf(&argv, "%s/%s", shop->plan->goos, shop->plan->goarch);
	if (strchr(shop->tags, ','))
		strlist_add_all(&argv, "-tags", shop->tags, NULL);
	strlist_add_all(&argv, package->dir, package->converted_dir, NULL);
	go2cs_tool_environment(state, &environment);
	order_set_stage(state->order, STAGE_CONVERT);
	job_describe(state->job, "convert %s with go2cs", package->path);
	work_counts(state->work)->to_convert++;
	child_collect(work_children(state->work),
	              &(struct child_spec){.argv = argv.items,
	                                   .environment = environment.items,
	                                   .context = state},
	              converted);
	strlist_free(&environment);
	strlist_free(&argv);
}

/* The test project lists the Go files as content, and a clone of the tree has none. */
static bool supply_go_files(const struct package *package, struct error *err)
{
	struct strlist names = {0};
	bool ok = true;

	folder_list(package->dir, &names, NULL);
	for (size_t i = 0; ok && i < names.count; i++) {
		char *copy = path_join(package->converted_dir, names.items[i]);

		if (text_ends_with(copy, ".go") && !file_exists(copy))
			ok = copy_between(package->dir, package->converted_dir, names.items[i],
			                  err);
		free(copy);
	}
	strlist_free(&names);
	return ok;
}

static bool use_as_it_is(struct go2cs_package *state, const struct go2cs_provenance *provenance,
                         struct error *err)
{
	struct package *package = package_of(state);

	package->edited = provenance->edited.count > 0;
	for (size_t i = 0; i < provenance->edited.count; i++)
		package_complain(
			package, SIDE_CS, CATEGORY_EDITED,
			"%s %s, so the package cannot be validated; --force converts it again",
			provenance->edited.items[i],
			provenance->recorded ? "was edited by hand"
					     : "is newer than go2cs's manifest");
	if (provenance->known)
		return true;
	char *manifest = path_join(package->converted_dir, GO2CS_MANIFEST);

	package_complain(package, SIDE_CS, CATEGORY_UNVERIFIED, "%s; --force converts it again",
	                 file_exists(manifest) ? GO2CS_MANIFEST
	                         " is damaged, or its schemaVersion is not 1"
	                                       : "no manifest says what the C# was converted from");
	free(manifest);
	return !goal_runs_tests(state->goal) || supply_go_files(package, err);
}

/* Why a folder that needs converting cannot have it, or NULL. The caller frees it. */
static char *find_obstacle(const struct go2cs_package *state,
                           const struct go2cs_provenance *provenance)
{

	if (state->goal == GOAL_TEST_CONVERTED || state->goal == GOAL_INSPECT)
		return xstrdup("heddle convert brings it up to date");
	if (!state->tree->converter)
		return xstrdup("go2cs is not on PATH");
	if (state->shop->settings->force || (provenance->known && provenance->edited.count == 0))
		return NULL;
	return xasprintf("%s %s edited by hand; --force converts it and keeps a backup",
	                 (provenance->known ? provenance->edited : provenance->outputs).items[0],
	                 provenance->recorded ? "was" : "may have been");
}

static const char *reason_to_convert(const struct go2cs_package *state,
                                     const struct go2cs_provenance *provenance)
{
	bool doubtful = !provenance->known || provenance->edited.count > 0;

	if (provenance->outdated)
		return provenance->outdated;
	if (doubtful && state->shop->settings->force && state->goal != GOAL_TEST_CONVERTED &&
	    state->goal != GOAL_INSPECT)
		return "--force was given";
	return !provenance->known && state->goal == GOAL_CONVERT ? "it has no manifest" : NULL;
}

/* True when the converter has been started. */
static bool treat(struct go2cs_package *state, const struct go2cs_provenance *provenance)
{
	struct package *package = package_of(state);
	const char *reason = reason_to_convert(state, provenance);
	char *obstacle = reason ? find_obstacle(state, provenance) : NULL;
	struct error err = {0};
	bool ok = !obstacle;

	package->edited = false;
	go2cs_provenance_note_edits(state, &provenance->edited);
	if (obstacle)
		package_complain(package, SIDE_CS, CATEGORY_STALE,
		                 "%s needs converting, as %s, but %s", package->converted_dir,
		                 reason, obstacle);
	else if (reason)
		ok = back_up(state,
		             provenance->recorded ? &provenance->edited : &provenance->outputs,
		             &err) &&
		     folder_make(package->converted_dir, &err);
	else
		ok = use_as_it_is(state, provenance, &err);
	if (err.message)
		package_complain(package, SIDE_CS, CATEGORY_INFRASTRUCTURE, "%s", err.message);
	if (!ok)
		order_give_up(state->order, ENDED_UNSTARTED);
	else if (reason)
		run_converter(state);
	error_clear(&err);
	free(obstacle);
	return ok && reason;
}

void go2cs_convert(struct job *job)
{
	struct go2cs_package *state = job->data;
	bool started = false;

	state->job = job;
	if (state->has_tests && !work_is_cancelled(state->work)) {
		struct go2cs_provenance provenance = go2cs_provenance_read(state);

		started = treat(state, &provenance);
		go2cs_provenance_free(&provenance);
	}
	if (!started)
		job_finish(job);
}
