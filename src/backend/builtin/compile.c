/*
 * Compiles a unit against its dependencies' reference assemblies. Those hold no method bodies, so
 * a change to a body alone leaves the keys of all other units as they were.
 */
#include "backend/builtin/builtin.h"
#include "base/files.h"
#include "base/json.h"
#include "base/places.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

struct compilation {
	struct unit *unit;
	struct strlist arguments;
	struct strlist sources; /* absolute */
	struct hasher hasher;
	struct digest sources_digest;
	char *staged;
};

void runtime_sources(struct strlist *paths)
{
	char *folder = place_of_data("runtime-cs/core");
	struct strlist names = {0};

	tree_list(folder, &names);
	for (size_t i = 0; i < names.count; i++)
		if (text_ends_with(names.items[i], ".cs") &&
		    !text_starts_with(names.items[i], "obj/") && *path_base(names.items[i]) != '.')
			strlist_add_owned(paths, path_join(folder, names.items[i]));
	strlist_free(&names);
	free(folder);
}

static void list_sources(struct compilation *compilation)
{
	struct unit *unit = compilation->unit;
	struct strlist names = {0};

	if (!unit->path) {
		free(unit->source_dir);
		unit->source_dir = place_of_data("runtime-cs/core");
		runtime_sources(&compilation->sources);
		return;
	}
	json_strings(unit->manifest, "production_sources", &names);
	json_strings(unit->manifest, "test_sources", &names);
	for (size_t i = 0; i < names.count; i++)
		strlist_add_owned(&compilation->sources,
		                  path_join(unit->source_dir, names.items[i]));
	strlist_free(&names);
}

static struct digest digest_sources(const struct compilation *compilation)
{
	const struct unit *unit = compilation->unit;
	struct hasher hasher;

	hasher_start(&hasher);
	for (size_t i = 0; i < compilation->sources.count; i++) {
		const char *path = compilation->sources.items[i];

		hasher_add(&hasher, path_within(path, unit->source_dir));
		hasher_add(&hasher, digest_now(unit->build->shop->digests, path));
	}
	return hasher_finish(&hasher);
}

static void add_option(struct compilation *compilation, const char *option)
{
	strlist_add(&compilation->arguments, option);
	hasher_add(&compilation->hasher, option);
}

static void add_options(struct compilation *compilation)
{
	const struct unit *unit = compilation->unit;
	const struct workshop *shop = unit->build->shop;
	char *shared = place_of_data("runtime-cs/compiler.rsp");

	hasher_add(&compilation->hasher, unit->build->builtin->dotnet.sdk_version);
	hasher_add(&compilation->hasher, unit->assembly);
	hasher_add(&compilation->hasher, unit->path);
	hasher_add(&compilation->hasher, unit->order ? "dll pdb" : "dll pdb xml");
	hasher_add(&compilation->hasher, digest_sighted(shop->digests, shared));
	add_option(compilation, "-noconfig");
	strlist_addf(&compilation->arguments, "@\"%s\"", shared);
	add_option(compilation, unit->order ? "-target:exe" : "-target:library");
	add_option(compilation, "-warn:0");
	free(shared);
}

static void add_reference(struct compilation *compilation, const struct unit *library)
{
	char *name = xasprintf("ref/%s.dll", library->assembly);

	hasher_add(&compilation->hasher, store_entry_digest(&library->binary, name));
	strlist_addf(&compilation->arguments, "-r:\"%s/%s\"", library->binary.path, name);
	free(name);
}

static bool add_references(struct compilation *compilation)
{
	struct unit *unit = compilation->unit;
	struct strlist names = {0};

	if (unit->path)
		add_reference(compilation, &unit->build->runtime);
	bool has_host = unit->order && !unit_is_program(unit);

	json_strings(unit->manifest, has_host ? "test_references" : "references", &names);
	for (size_t i = 0; !unit->culprit && i < names.count; i++) {
		const struct unit *library = map_get(&unit->build->assemblies, names.items[i]);

		if (library && library->binary.path)
			add_reference(compilation, library);
		else
			unit_fail(unit, CATEGORY_CONVERTER_FAULT,
			          "%s refers to %s, which the plan lacks", MANIFEST_NAME,
			          names.items[i]);
	}
	strlist_free(&names);
	return !unit->culprit;
}

/* In -pathmap, a comma or equals sign is written twice. */
static void append_mapped(struct buffer *out, const char *path)
{
	for (; *path; path++) {
		if (strchr(",=", *path))
			buffer_putc(out, *path);
		buffer_putc(out, *path);
	}
}

/* The assembly and its stack traces name files by import path, wherever they were compiled. */
static void add_places(struct compilation *compilation)
{
	const struct unit *unit = compilation->unit;
	const char *const folders[] = {unit->source_dir, compilation->staged};
	struct buffer map = {0};

	for (size_t i = 0; i < COUNT_OF(folders); i++) {
		buffer_puts(&map, i ? "," : "-pathmap:\"");
		append_mapped(&map, folders[i]);
		buffer_putc(&map, '=');
		append_mapped(&map, unit->path ? unit->path : RUNTIME_ASSEMBLY);
	}
	buffer_putc(&map, '"');
	strlist_add_owned(&compilation->arguments, buffer_take(&map));
	strlist_addf(&compilation->arguments, "-out:\"%s/%s.dll\"", compilation->staged,
	             unit->assembly);
	if (!unit->order) {
		strlist_addf(&compilation->arguments, "-refout:\"%s/ref/%s.dll\"",
		             compilation->staged, unit->assembly);
		strlist_addf(&compilation->arguments, "-doc:\"%s/%s.xml\"", compilation->staged,
		             unit->assembly);
	}
	for (size_t i = 0; i < compilation->sources.count; i++)
		strlist_addf(&compilation->arguments, "\"%s\"", compilation->sources.items[i]);
}

static void finish(struct compilation *compilation, bool really_compiled)
{
	struct unit *unit = compilation->unit;
	struct work_counts *progress = work_counts(unit->build->work);

	if (really_compiled)
		progress->compiled++;
	else
		progress->to_compile--;
	strlist_free(&compilation->arguments);
	strlist_free(&compilation->sources);
	free(compilation->staged);
	free(compilation);
	job_finish(unit->compiled);
}

static void compiled(void *context, bool succeeded, const char *output)
{
	struct compilation *compilation = context;
	struct unit *unit = compilation->unit;
	struct build *build = unit->build;
	struct digest key = hasher_finish(&compilation->hasher);
	struct error err = {0};

	if (!text_equal(digest_sources(compilation).hex, compilation->sources_digest.hex)) {
		unit_fail(unit, CATEGORY_STALE,
		          "a C# file changed while it was being compiled; run again");
	} else if (!succeeded) {
		unit->compiler_output = xstrdup(output);
		unit->culprit = unit;
	} else if (!store_commit(build->shop->store, compilation->staged, &key, &unit->binary,
	                         &err)) {
		work_abort(build->work, &err);
	}
	finish(compilation, true);
}

static bool stage(struct compilation *compilation)
{
	struct build *build = compilation->unit->build;
	struct error err = {0};

	compilation->staged = store_stage(build->shop->store, &err);
	char *references = compilation->staged ? path_join(compilation->staged, "ref") : NULL;
	bool ok = references && folder_make(references, &err);

	if (!ok)
		work_abort(build->work, &err);
	free(references);
	return ok;
}

static bool is_ready(struct unit *unit)
{
	if (unit->order && !goal_runs_tests(unit->build->goal) && !unit_is_program(unit))
		return false;
	if (unit->path && !unit->culprit)
		unit->culprit = unit->build->runtime.culprit;
	for (size_t i = 0; !unit->culprit && i < unit->import_count; i++)
		unit->culprit = unit->imports[i]->culprit;
	return !unit->culprit && !work_is_cancelled(unit->build->work);
}

static bool is_cached(struct compilation *compilation)
{
	struct unit *unit = compilation->unit;

	list_sources(compilation);
	compilation->sources_digest = digest_sources(compilation);
	hasher_add(&compilation->hasher, compilation->sources_digest.hex);
	struct hasher so_far = compilation->hasher;
	struct digest key = hasher_finish(&so_far);

	return store_find(unit->build->shop->store, &key, &unit->binary);
}

void compile_unit(struct job *job)
{
	struct unit *unit = job->data;
	struct build *build = unit->build;
	struct compilation *compilation = xcalloc(1, sizeof(*compilation));

	compilation->unit = unit;
	hasher_start(&compilation->hasher);
	add_options(compilation);
	if (!is_ready(unit) || !add_references(compilation) || is_cached(compilation) ||
	    !stage(compilation)) {
		finish(compilation, false);
		return;
	}
	add_places(compilation);
	job_describe(job, "compile %s", unit->path ? unit->path : "the runtime");
	roslyn_compile(&unit->build->builtin->roslyn, work_children(build->work),
	               &compilation->arguments, compilation->staged, compiled, compilation);
}
