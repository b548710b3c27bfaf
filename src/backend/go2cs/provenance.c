/*
 * Whether a converted folder is current, and whether it is as go2cs wrote it. go2cs's manifest has
 * no digest of its output, so heddle keeps its own record of each conversion that it asks for.
 */
#include "backend/go2cs/go2cs.h"
#include "base/files.h"
#include "base/json.h"
#include "base/places.h"
#include "base/text.h"
#include "cache/sources.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static char *record_path(const struct go2cs_folder *folder)
{
	char *name = xasprintf("go2cs/%.32s.json",
	                       digest_bytes(folder->output, strlen(folder->output)).hex);
	char *path = place_in_state(name);

	free(name);
	return path;
}

cJSON *go2cs_provenance_load(const struct go2cs_folder *folder)
{
	char *path = record_path(folder);
	cJSON *record = json_read_file(path, NULL);

	free(path);
	return record;
}

static struct digest digest_in(const struct go2cs_package *state, const char *folder,
                               const char *name)
{
	char *path = path_join(folder, name);
	struct digest digest;

	snprintf(digest.hex, sizeof(digest.hex), "%s", digest_now(state->shop->digests, path));
	free(path);
	return digest;
}

bool go2cs_is_output(const char *name)
{
	return (text_ends_with(name, ".cs") || text_ends_with(name, ".csproj")) &&
	       !text_ends_with(name, "_impl.cs") && !text_ends_with(name, "_impl_test.cs") &&
	       !text_starts_with(name, "testdata/");
}

static void list_outputs(const char *folder, struct strlist *outputs)
{
	struct strlist names = {0};

	go2cs_list_folder(folder, &names);
	for (size_t i = 0; i < names.count; i++)
		if (go2cs_is_output(names.items[i]))
			strlist_add(outputs, names.items[i]);
	strlist_free(&names);
}

static void list_production_go(const char *folder, struct strlist *names)
{
	struct strlist all = {0};

	folder_list(folder, &all, NULL);
	for (size_t i = 0; i < all.count; i++)
		if (text_ends_with(all.items[i], ".go") &&
		    !text_ends_with(all.items[i], "_test.go"))
			strlist_add(names, all.items[i]);
	strlist_free(&all);
}

static void add_sources_of(const struct go2cs_package *state, const char *folder,
                           struct hasher *hasher)
{
	struct strlist names = {0};

	list_production_go(folder, &names);
	for (size_t i = 0; i < names.count; i++) {
		hasher_add(hasher, names.items[i]);
		hasher_add(hasher, digest_in(state, folder, names.items[i]).hex);
	}
	strlist_free(&names);
}

/* The plan has no digest for a package that is only imported. */
static struct digest digest_library(const struct go2cs_folder *folder)
{
	const struct go2cs_package *state = folder->owner;
	struct strlist names = {0}, projects = {0};
	struct hasher hasher;

	hasher_start(&hasher);
	hasher_add(&hasher, state->shop->plan->goos);
	hasher_add(&hasher, state->shop->plan->goarch);
	hasher_add(&hasher, state->shop->tags);
	list_outputs(folder->output, &names);
	for (size_t i = 0; i < names.count; i++) {
		char *path = path_join(folder->output, names.items[i]);

		if (text_ends_with(path, ".csproj") && !text_ends_with(path, GO2CS_PROJECT_SUFFIX))
			go2cs_project_closure(state->tree, path, &projects);
		free(path);
	}
	for (size_t i = 0; i < projects.count; i++) {
		char *parent = path_parent(projects.items[i]);

		if (!path_within(parent, state->tree->root) || text_equal(parent, folder->source))
			add_sources_of(state, parent, &hasher);
		free(parent);
	}
	strlist_free(&projects);
	strlist_free(&names);
	return hasher_finish(&hasher);
}

static char *describe_sources(const struct go2cs_package *state)
{
	const struct plan *plan = state->shop->plan;

	return xasprintf("%s/%s %s", plan->goos, plan->goarch, package_of(state)->input_digest);
}

static struct digest identity_of(const struct go2cs_folder *folder, const char *name)
{
	char *path = path_join(folder->output, name);
	struct hasher hasher;

	hasher_start(&hasher);
	hasher_add_identity(&hasher, path);
	free(path);
	return hasher_finish(&hasher);
}

/* go2cs writes a project file only if it differs, but each of its own .cs files every time. */
void go2cs_provenance_note_edits(struct go2cs_folder *folder, const struct strlist *edited)
{
	for (size_t i = 0; i < edited->count; i++)
		if (text_ends_with(edited->items[i], ".cs"))
			strlist_add(&folder->edits, identity_of(folder, edited->items[i]).hex);
}

static struct digest digest_output(const struct go2cs_folder *folder, const char *name)
{
	if (strlist_contains(&folder->edits, identity_of(folder, name).hex))
		return (struct digest){"edited"};
	return digest_in(folder->owner, folder->output, name);
}

bool go2cs_provenance_covers(const struct go2cs_folder *folder, const cJSON *record,
                             const char *name)
{
	return text_equal(json_string(json_member(record, "others"), name),
	                  digest_in(folder->owner, folder->output, name).hex);
}

static void record_files(const struct go2cs_folder *folder, cJSON *record)
{
	cJSON *files = cJSON_AddObjectToObject(record, "files"),
	      *others = cJSON_AddObjectToObject(record, "others");
	struct strlist names = {0};

	list_outputs(folder->output, &names);
	for (size_t i = 0; i < names.count; i++)
		cJSON_AddStringToObject(files, names.items[i],
		                        digest_output(folder, names.items[i]).hex);
	strlist_free(&names);
	go2cs_list_others(folder, &names);
	for (size_t i = 0; i < names.count; i++)
		if (!strlist_contains(&folder->theirs, names.items[i]))
			cJSON_AddStringToObject(
				others, names.items[i],
				digest_in(folder->owner, folder->output, names.items[i]).hex);
	strlist_free(&names);
}

void go2cs_provenance_record(const struct go2cs_folder *folder, bool complete)
{
	const struct go2cs_package *state = folder->owner;
	char *path = record_path(folder), *sources = describe_sources(state);
	cJSON *record = cJSON_CreateObject();

	record_files(folder, record);
	cJSON_AddStringToObject(record, "manifest",
	                        digest_in(state, folder->output, GO2CS_MANIFEST).hex);
	cJSON_AddStringToObject(record, "sources", complete && !folder->library ? sources : "");
	cJSON_AddStringToObject(record, "library", complete ? digest_library(folder).hex : "");
	cJSON_AddStringToObject(record, "converter",
	                        digest_in(state, state->tree->converter, "").hex);
	json_write_file(path, record, NULL); /* without it, the manifest's own evidence is used */
	cJSON_Delete(record);
	free(sources);
	free(path);
}

/* A position map names a Go file in full, unless that is beside the C#. NULL for no such file. */
static char *read_placeless(const struct go2cs_folder *folder, const char *place, const char *name)
{
	char *path = path_join(place, name), *prefix = xasprintf("%s/", folder->source);
	struct buffer text = {0};
	char *placeless =
		file_read(path, &text, NULL) ? text_replace(buffer_text(&text), prefix, "") : NULL;

	buffer_free(&text);
	free(prefix);
	free(path);
	return placeless;
}

/* A library's project names others by their way from its folder, so no trial can vouch for it. */
void go2cs_provenance_settle(struct go2cs_folder *folder)
{
	struct go2cs_provenance before = go2cs_provenance_read(folder);
	const struct strlist *doubtful = folder->library ? &before.outputs : &before.edited;

	for (size_t i = 0; i < doubtful->count; i++) {
		const char *name = doubtful->items[i];
		char *found = read_placeless(folder, folder->output, name),
		     *made = read_placeless(folder, folder->trial, name);

		if (!text_equal(found, made) && (!folder->library || text_ends_with(name, ".cs")))
			strlist_add(&folder->edits, identity_of(folder, name).hex);
		free(made);
		free(found);
	}
	go2cs_find_theirs(folder);
	go2cs_provenance_record(folder, true);
	go2cs_provenance_free(&before);
}

static void judge_by_record(const struct go2cs_folder *folder, const cJSON *record,
                            struct go2cs_provenance *provenance)
{
	const struct go2cs_package *state = folder->owner;
	const char *converter = state->tree->converter;
	const cJSON *files = json_member(record, "files"), *file;
	char *sources =
		folder->library ? xstrdup(digest_library(folder).hex) : describe_sources(state);

	for (size_t i = 0; i < provenance->outputs.count; i++) {
		const char *name = provenance->outputs.items[i];

		if (!text_equal(json_string(files, name),
		                digest_in(state, folder->output, name).hex))
			strlist_add(&provenance->edited, name);
	}
	if (!text_equal(json_string(record, folder->library ? "library" : "sources"), sources))
		provenance->outdated = xstrdup("the Go or the options have changed");
	else if (converter &&
	         !text_equal(json_string(record, "converter"), digest_in(state, converter, "").hex))
		provenance->outdated = xstrdup("go2cs has changed");
	cJSON_ArrayForEach (file, files)
		if (!provenance->outdated && file->string &&
		    !strlist_contains(&provenance->outputs, file->string))
			provenance->outdated = xasprintf("%s is missing", file->string);
	free(sources);
}

static struct timespec time_of(const char *folder, const char *name)
{
	char *path = path_join(folder, name);
	struct stat status = {0};

	stat(path, &status);
	free(path);
	return status.st_mtim;
}

static bool is_later(struct timespec time, struct timespec than)
{
	return time.tv_sec > than.tv_sec ||
	       (time.tv_sec == than.tv_sec && time.tv_nsec > than.tv_nsec);
}

/* A folder that holds the Go itself has no copies to compare that with. */
static char *find_newer_source(const struct go2cs_folder *folder, const struct strlist *outputs)
{
	struct strlist names = {0};
	char *change = NULL;

	folder_list(folder->source, &names, NULL);
	for (size_t i = 0; i < names.count && !change; i++) {
		const char *name = names.items[i];
		bool newest = text_ends_with(name, ".go") &&
		              !(folder->library && text_ends_with(name, "_test.go"));

		for (size_t j = 0; newest && j < outputs->count; j++)
			newest = is_later(time_of(folder->source, name),
			                  time_of(folder->output, outputs->items[j]));
		if (newest)
			change = xasprintf("%s has changed", name);
	}
	strlist_free(&names);
	return change;
}

static void add_go_files(struct strlist *names, const struct strlist *paths, const char *folder)
{
	for (size_t i = 0; i < paths->count; i++) {
		const char *name = path_within(paths->items[i], folder);

		if (name && text_ends_with(name, ".go") && !strchr(name, '/'))
			strlist_add(names, name);
	}
}

/* go2cs leaves a copy of each Go file and fixture beside its output. */
static char *find_changed_source(const struct go2cs_package *state, const cJSON *manifest)
{
	const struct package *package = package_of(state);
	const struct input_sets *inputs = &state->order->planned->inputs[SIDE_GO];
	struct strlist names = {0};
	char *change = NULL;

	json_strings(manifest, "fixtures", &names);
	package_fixtures(package, &names);
	for (size_t i = 0; i < inputs->count; i++)
		add_go_files(&names, &inputs->sets[i]->files, package->dir);
	for (size_t i = 0; i < names.count && !change; i++) {
		const char *name = names.items[i];

		if (!text_starts_with(name, "../") &&
		    !text_equal(digest_in(state, package->dir, name).hex,
		                digest_in(state, package->converted_dir, name).hex))
			change = xasprintf("%s has changed", name);
	}
	strlist_free(&names);
	return change;
}

static char *find_other_setting(const struct go2cs_package *state, const cJSON *manifest)
{
	const struct workshop *shop = state->shop;
	const char *goos = json_text(manifest, "targetGOOS"),
		   *goarch = json_text(manifest, "targetGOARCH");
	const char *revision = text_after(json_text(manifest, "converterRevision"), "exe-");

	if (!text_equal(goos, shop->plan->goos) || !text_equal(goarch, shop->plan->goarch))
		return xasprintf("it was converted for %s/%s", goos, goarch);
	if (strchr(shop->tags, ','))
		return xstrdup("the manifest does not say which build tags were used");
	if (state->tree->converter && revision &&
	    !text_starts_with(digest_in(state, state->tree->converter, "").hex, revision))
		return xstrdup("go2cs has changed");
	return NULL;
}

/* The manifest is the last file that a conversion writes, if that changes it. */
static void judge_by_manifest(const struct go2cs_folder *folder, const cJSON *manifest,
                              struct go2cs_provenance *provenance)
{
	struct timespec converted = time_of(folder->output, GO2CS_MANIFEST);
	struct strlist just_manifest = {0};

	for (size_t i = 0; i < provenance->outputs.count; i++)
		if (is_later(time_of(folder->output, provenance->outputs.items[i]), converted))
			strlist_add(&provenance->edited, provenance->outputs.items[i]);
	strlist_add(&just_manifest, GO2CS_MANIFEST);
	provenance->outdated = find_other_setting(folder->owner, manifest);
	if (!provenance->outdated)
		provenance->outdated = text_equal(folder->source, folder->output)
		                               ? find_newer_source(folder, &just_manifest)
		                               : find_changed_source(folder->owner, manifest);
	strlist_free(&just_manifest);
}

struct go2cs_provenance go2cs_provenance_read(const struct go2cs_folder *folder)
{
	const struct go2cs_package *state = folder->owner;
	const struct package *package = package_of(state);
	struct go2cs_provenance provenance = {0};
	cJSON *record = go2cs_provenance_load(folder),
	      *manifest = folder->library ? NULL : go2cs_manifest_read(package);

	list_outputs(folder->output, &provenance.outputs);
	provenance.recorded = text_equal(json_string(record, "manifest"),
	                                 digest_in(state, folder->output, GO2CS_MANIFEST).hex);
	provenance.known = provenance.recorded || manifest || provenance.outputs.count == 0;
	if (provenance.recorded)
		judge_by_record(folder, record, &provenance);
	else if (manifest)
		judge_by_manifest(folder, manifest, &provenance);
	else if (folder->library && !provenance.known)
		provenance.outdated = find_newer_source(folder, &provenance.outputs);
	if (!provenance.outdated && folder->library && !file_exists(folder->library))
		provenance.outdated = xasprintf("%s imports it", package->path);
	if (!provenance.outdated && !folder->library &&
	    !map_get(&state->tree->projects, package->path))
		provenance.outdated = xstrdup("it has no test project");
	cJSON_Delete(manifest);
	cJSON_Delete(record);
	return provenance;
}

void go2cs_provenance_free(struct go2cs_provenance *provenance)
{
	strlist_free(&provenance->outputs);
	strlist_free(&provenance->edited);
	free(provenance->outdated);
}
