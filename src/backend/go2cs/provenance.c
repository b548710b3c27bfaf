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

static char *record_path(const struct package *package)
{
	char *name =
		xasprintf("go2cs/%.32s.json",
	                  digest_bytes(package->converted_dir, strlen(package->converted_dir)).hex);
	char *path = place_in_state(name);

	free(name);
	return path;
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

static void list_outputs(const char *folder, struct strlist *outputs)
{
	static const char *const places[] = {"", "linux/", "windows/", "darwin/"};

	for (size_t i = 0; i < COUNT_OF(places); i++) {
		char *place = path_join(folder, places[i]);
		struct strlist names = {0};

		folder_list(place, &names, NULL);
		for (size_t j = 0; j < names.count; j++) {
			const char *name = names.items[j];

			if ((text_ends_with(name, ".cs") || text_ends_with(name, ".csproj")) &&
			    !text_ends_with(name, "_impl.cs") &&
			    !text_ends_with(name, "_impl_test.cs"))
				strlist_addf(outputs, "%s%s", places[i], name);
		}
		strlist_free(&names);
		free(place);
	}
}

static char *describe_sources(const struct go2cs_package *state)
{
	const struct plan *plan = state->shop->plan;

	return xasprintf("%s/%s %s", plan->goos, plan->goarch, package_of(state)->input_digest);
}

static struct digest identity_of(const struct go2cs_package *state, const char *name)
{
	char *path = path_join(package_of(state)->converted_dir, name);
	struct hasher hasher;

	hasher_start(&hasher);
	hasher_add_identity(&hasher, path);
	free(path);
	return hasher_finish(&hasher);
}

/* go2cs writes a project file only if it differs, but each of its own .cs files every time. */
void go2cs_provenance_note_edits(struct go2cs_package *state, const struct strlist *edited)
{
	for (size_t i = 0; i < edited->count; i++)
		if (text_ends_with(edited->items[i], ".cs"))
			strlist_add(&state->edits, identity_of(state, edited->items[i]).hex);
}

static struct digest digest_output(const struct go2cs_package *state, const char *name)
{
	if (strlist_contains(&state->edits, identity_of(state, name).hex))
		return (struct digest){"edited"};
	return digest_in(state, package_of(state)->converted_dir, name);
}

void go2cs_provenance_record(const struct go2cs_package *state, bool complete)
{
	const struct package *package = package_of(state);
	char *path = record_path(package), *sources = describe_sources(state);
	cJSON *record = cJSON_CreateObject(), *files = cJSON_AddObjectToObject(record, "files");
	struct strlist outputs = {0};

	list_outputs(package->converted_dir, &outputs);
	for (size_t i = 0; i < outputs.count; i++)
		cJSON_AddStringToObject(files, outputs.items[i],
		                        digest_output(state, outputs.items[i]).hex);
	cJSON_AddStringToObject(record, "manifest",
	                        digest_in(state, package->converted_dir, GO2CS_MANIFEST).hex);
	cJSON_AddStringToObject(record, "sources", complete ? sources : "");
	cJSON_AddStringToObject(record, "converter",
	                        digest_in(state, state->tree->converter, "").hex);
	json_write_file(path, record, NULL); /* without it, the manifest's own evidence is used */
	strlist_free(&outputs);
	cJSON_Delete(record);
	free(sources);
	free(path);
}

static void judge_by_record(const struct go2cs_package *state, const cJSON *record,
                            struct go2cs_provenance *provenance)
{
	const char *folder = package_of(state)->converted_dir, *converter = state->tree->converter;
	const cJSON *files = json_member(record, "files"), *file;
	char *sources = describe_sources(state);

	for (size_t i = 0; i < provenance->outputs.count; i++) {
		const char *name = provenance->outputs.items[i];

		if (!text_equal(json_string(files, name), digest_in(state, folder, name).hex))
			strlist_add(&provenance->edited, name);
	}
	if (!text_equal(json_string(record, "sources"), sources))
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

/* The manifest is the last file that a conversion writes. */
static void judge_by_manifest(const struct go2cs_package *state, const cJSON *manifest,
                              struct go2cs_provenance *provenance)
{
	const char *folder = package_of(state)->converted_dir;
	struct timespec converted = time_of(folder, GO2CS_MANIFEST);

	for (size_t i = 0; i < provenance->outputs.count; i++) {
		struct timespec written = time_of(folder, provenance->outputs.items[i]);

		if (written.tv_sec > converted.tv_sec ||
		    (written.tv_sec == converted.tv_sec && written.tv_nsec > converted.tv_nsec))
			strlist_add(&provenance->edited, provenance->outputs.items[i]);
	}
	provenance->outdated = find_other_setting(state, manifest);
	if (!provenance->outdated)
		provenance->outdated = find_changed_source(state, manifest);
}

struct go2cs_provenance go2cs_provenance_read(const struct go2cs_package *state)
{
	const struct package *package = package_of(state);
	struct go2cs_provenance provenance = {0};
	char *path = record_path(package);
	cJSON *record = json_read_file(path, NULL), *manifest = go2cs_manifest_read(package);

	list_outputs(package->converted_dir, &provenance.outputs);
	provenance.recorded =
		text_equal(json_string(record, "manifest"),
	                   digest_in(state, package->converted_dir, GO2CS_MANIFEST).hex);
	provenance.known = provenance.recorded || manifest || provenance.outputs.count == 0;
	if (provenance.recorded)
		judge_by_record(state, record, &provenance);
	else if (manifest)
		judge_by_manifest(state, manifest, &provenance);
	if (!provenance.outdated && !map_get(&state->tree->projects, package->path))
		provenance.outdated = xstrdup("it has no test project");
	cJSON_Delete(manifest);
	cJSON_Delete(record);
	free(path);
	return provenance;
}

void go2cs_provenance_free(struct go2cs_provenance *provenance)
{
	strlist_free(&provenance->outputs);
	strlist_free(&provenance->edited);
	free(provenance->outdated);
}
