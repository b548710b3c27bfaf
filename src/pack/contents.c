#include "pack/contents.h"

#include "base/files.h"
#include "base/places.h"
#include "pack/licences.h"
#include "pack/record.h"

#include <stdlib.h>

static bool add_copy(struct archive *archive, const char *name, const char *path, struct error *err)
{
	return file_read(path, archive_put(archive, name), err);
}

static bool add_binaries(struct archive *archive, const struct library *library, struct error *err)
{
	static const char *const suffixes[] = {"dll", "pdb", "xml"};
	bool ok = true;

	for (size_t i = 0; ok && i < COUNT_OF(suffixes); i++) {
		char *name = xasprintf("lib/" FRAMEWORK "/%s.%s", library->assembly, suffixes[i]);
		char *path = path_join(library->binaries, path_base(name));

		ok = add_copy(archive, name, path, err);
		free(path);
		free(name);
	}
	return ok;
}

static void add_record(struct archive *archive, const struct library *library, const cJSON *record)
{
	cJSON *untested = record_of_dependency(library->path);
	char *name = xasprintf(RECORD_FOLDER "%s.json", library->assembly);
	char *text = cJSON_Print(record ? record : untested);

	buffer_printf(archive_put(archive, name), "%s\n", text);
	free(text);
	free(name);
	cJSON_Delete(untested);
}

static bool add_build_settings(struct bundle *runtime, struct error *err)
{
	char *name = xasprintf("buildTransitive/%s.props", runtime->id);
	char *path = place_of_data("runtime-cs/package.props");
	bool ok = add_copy(&runtime->archive, name, path, err);

	free(path);
	free(name);
	return ok;
}

bool contents_add(struct bundle *bundle, const struct map *records, struct strlist *warnings,
                  struct error *err)
{
	for (size_t i = 0; i < bundle->library_count; i++) {
		const struct library *library = bundle->libraries[i];

		if (!add_binaries(&bundle->archive, library, err))
			return false;
		if (bundle->kind != BUNDLE_RUNTIME)
			add_record(&bundle->archive, library, map_get(records, library->path));
	}
	return (bundle->kind != BUNDLE_RUNTIME || add_build_settings(bundle, err)) &&
	       licences_add(bundle, warnings, err);
}
