/*
 * Decides which folders need go2cs, and whether it can run there without loss. go2cs refers to
 * another of the user's packages by a project beside its Go, so those folders are converted too.
 */
#include "backend/go2cs/go2cs.h"
#include "base/files.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static struct go2cs_folder *add_folder(struct go2cs_package *state, const char *source,
                                       const char *output, const char *library)
{
	struct go2cs_folder *folder = xmalloc(sizeof(*folder));
	char *real = realpath(source, NULL);

	*folder =
		(struct go2cs_folder){.owner = state,
	                              .source = xstrdup(text_equal(real, output) ? output : source),
	                              .output = xstrdup(output),
	                              .library = xstrdup(library)};
	*ARRAY_PUSH(state->folders, state->folder_count) = folder;
	free(real);
	return folder;
}

void go2cs_free_folders(struct go2cs_package *state)
{
	for (size_t i = 0; i < state->folder_count; i++) {
		struct go2cs_folder *folder = state->folders[i];

		strlist_free(&folder->edits);
		strlist_free(&folder->theirs);
		free(folder->source);
		free(folder->output);
		free(folder->library);
		free(folder->backup);
		free(folder->trial);
		free(folder);
	}
	free(state->folders);
}

/* Whether the Go side is built from a package of the user's in that folder. */
static bool is_imported(const struct go2cs_package *state, const char *folder)
{
	const struct input_sets *inputs = &state->order->planned->inputs[SIDE_GO];
	bool found = false;

	for (size_t i = 0; i < inputs->count; i++) {
		const struct strlist *folders = &inputs->sets[i]->folders;

		for (size_t j = 0; !found && j < folders->count; j++) {
			char *real = plan_is_fixed_source(state->shop->plan, folders->items[j])
			                     ? NULL
			                     : realpath(folders->items[j], NULL);

			found = text_equal(real, folder);
			free(real);
		}
	}
	return found;
}

/* NULL for a project that is built as it stands. */
static struct go2cs_folder *folder_of_project(struct go2cs_package *state, const char *project)
{
	char *parent = path_parent(project);
	struct go2cs_folder *folder = NULL;

	for (size_t i = 0; !folder && i < state->folder_count; i++)
		if (text_equal(state->folders[i]->output, parent))
			folder = state->folders[i];
	if (!folder && !package_of(state)->standard && is_imported(state, parent))
		folder = add_folder(state, parent, parent, project);
	free(parent);
	return folder;
}

static const char *project_in(const struct go2cs_folder *folder)
{
	return folder->library
	               ? folder->library
	               : map_get(&folder->owner->tree->projects, package_of(folder->owner)->path);
}

/* The test project lists Go files as content, under testdata too, and a clone has none. */
static bool supply_go_files(const struct go2cs_folder *folder, struct error *err)
{
	struct strlist names = {0};
	bool ok = true;

	go2cs_project_content(project_in(folder), &names);
	for (size_t i = 0; ok && i < names.count; i++) {
		char *source = path_join(folder->source, names.items[i]),
		     *copy = path_join(folder->output, names.items[i]);

		if (text_ends_with(copy, ".go") && file_exists(source) && !file_exists(copy))
			ok = file_copy(source, copy, err);
		free(copy);
		free(source);
	}
	strlist_free(&names);
	return ok;
}

static void note_unverified(const struct go2cs_folder *folder)
{
	char *manifest = path_join(folder->output, GO2CS_MANIFEST);

	if (folder->library)
		package_complain(
			package_of(folder->owner), SIDE_CS, CATEGORY_UNVERIFIED,
			"nothing says what the C# in %s was converted from; put go2cs on PATH",
			folder->output);
	else
		package_complain(package_of(folder->owner), SIDE_CS, CATEGORY_UNVERIFIED,
		                 "%s; --force converts it again",
		                 file_exists(manifest)
		                         ? GO2CS_MANIFEST
		                         " is damaged, or its schemaVersion is not 1"
		                         : "no manifest says what the C# was converted from");
	free(manifest);
}

static bool use_as_it_is(const struct go2cs_folder *folder,
                         const struct go2cs_provenance *provenance, struct error *err)
{
	struct package *package = package_of(folder->owner);

	package->edited |= provenance->edited.count > 0;
	for (size_t i = 0; i < provenance->edited.count; i++)
		package_complain(
			package, SIDE_CS, CATEGORY_EDITED,
			"%s%s%s %s, so the package cannot be validated; --force converts it again",
			folder->library ? folder->output : "", folder->library ? "/" : "",
			provenance->edited.items[i],
			provenance->recorded ? "was edited by hand"
					     : "is newer than go2cs's manifest");
	if (provenance->known)
		return true;
	note_unverified(folder);
	return folder->library || !goal_runs_tests(folder->owner->goal) ||
	       supply_go_files(folder, err);
}

static bool may_convert(const struct go2cs_package *state)
{
	return state->goal != GOAL_TEST_CONVERTED && state->goal != GOAL_INSPECT;
}

/* Why go2cs cannot run at all, or NULL. The caller frees it. */
static char *find_hindrance(const struct go2cs_package *state)
{
	if (!state->tree->converter)
		return xstrdup("go2cs is not on PATH");
	return go2cs_tree_other_go(state->tree, state->shop->plan->go_version);
}

/* Why a folder that needs converting cannot have it, or NULL. The caller frees it. */
static char *find_obstacle(const struct go2cs_package *state,
                           const struct go2cs_provenance *provenance)
{
	char *hindrance = may_convert(state) ? find_hindrance(state)
	                                     : xstrdup("heddle convert brings it up to date");

	if (hindrance || state->shop->settings->force ||
	    (provenance->known && provenance->edited.count == 0))
		return hindrance;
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
	if (doubtful && state->shop->settings->force && may_convert(state))
		return "--force was given";
	return !provenance->known && state->goal == GOAL_CONVERT ? "it has no manifest" : NULL;
}

/*
 * The user's own second run of go2cs leaves the C# newer than the manifest, and a library has no
 * manifest. Only go2cs can tell those from an edit.
 */
static bool needs_trial(const struct go2cs_folder *folder,
                        const struct go2cs_provenance *provenance)
{
	const struct go2cs_package *state = folder->owner;
	char *hindrance = find_hindrance(state);
	bool doubtful = folder->library ? !provenance->known : provenance->edited.count > 0;
	bool possible = !hindrance && !folder->tried && state->goal != GOAL_INSPECT;

	free(hindrance);
	return possible && doubtful && !provenance->recorded && !provenance->outdated &&
	       !(state->shop->settings->force && may_convert(state));
}

static bool give_up(struct go2cs_package *state, struct error *err)
{
	if (err->message)
		package_complain(package_of(state), SIDE_CS, CATEGORY_INFRASTRUCTURE, "%s",
		                 err->message);
	error_clear(err);
	order_give_up(state->order, ENDED_UNSTARTED);
	return false;
}

/* This and the next two are true when go2cs has been started. */
static bool treat(struct go2cs_folder *folder, const struct go2cs_provenance *provenance)
{
	struct go2cs_package *state = folder->owner;
	const char *reason = reason_to_convert(state, provenance);
	struct error err = {0};

	if (needs_trial(folder, provenance)) {
		folder->tried = true;
		return go2cs_start_trial(folder, &err) || give_up(state, &err);
	}
	folder->treated = true;
	if (!reason)
		return !use_as_it_is(folder, provenance, &err) && give_up(state, &err);
	char *obstacle = find_obstacle(state, provenance);
	bool started = !obstacle && go2cs_start_conversion(folder, provenance, &err);

	if (obstacle)
		package_complain(package_of(state), SIDE_CS, CATEGORY_STALE,
		                 "%s needs converting, as %s, but %s", folder->output, reason,
		                 obstacle);
	free(obstacle);
	return started || give_up(state, &err);
}

/* go2cs reads the C# of what a package imports, which the first conversion did not have. */
static bool convert_again(struct go2cs_folder *folder, const struct go2cs_provenance *provenance)
{
	struct error err = {0};

	return go2cs_start_conversion(folder, provenance, &err) || give_up(folder->owner, &err);
}

/* What it imports comes first, as far as its project is there to say. */
static bool visit(struct go2cs_folder *folder)
{
	struct go2cs_package *state = folder->owner;
	struct strlist projects = {0};
	bool started = false, overtaken = false;

	folder->visiting = true;
	go2cs_project_closure(state->tree, project_in(folder), &projects);
	for (size_t i = 0; !started && !state->order->cannot_run && i < projects.count; i++) {
		struct go2cs_folder *imported = folder_of_project(state, projects.items[i]);

		started = imported && !imported->visiting && visit(imported);
		overtaken |= imported && imported->converted_at > folder->converted_at;
	}
	strlist_free(&projects);
	if (started || state->order->cannot_run ||
	    (folder->treated && !(overtaken && folder->times_converted == 1)))
		return started;
	struct go2cs_provenance provenance = go2cs_provenance_read(folder);

	started = folder->treated ? convert_again(folder, &provenance) : treat(folder, &provenance);
	go2cs_provenance_free(&provenance);
	return started;
}

void go2cs_convert_next(struct go2cs_package *state)
{
	for (size_t i = 0; i < state->folder_count; i++)
		state->folders[i]->visiting = false;
	if (state->order->cannot_run || work_is_cancelled(state->work) || !visit(state->folders[0]))
		job_finish(state->job);
}

void go2cs_convert(struct job *job)
{
	struct go2cs_package *state = job->data;
	struct package *package = package_of(state);

	state->job = job;
	package->edited = false;
	if (!state->has_tests) {
		job_finish(job);
		return;
	}
	add_folder(state, package->dir, package->converted_dir, NULL);
	go2cs_convert_next(state);
}
