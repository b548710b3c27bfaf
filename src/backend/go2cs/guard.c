/* go2cs overwrites without asking: C#, its copies of fixtures, and such files as a README.md. */
#include "backend/go2cs/go2cs.h"
#include "base/files.h"
#include "base/places.h"
#include "base/text.h"

#include <stdlib.h>

bool go2cs_copy(const char *from, const char *to, const char *name, struct error *err)
{
	char *source = path_join(from, name), *target = path_join(to, name);
	bool ok = file_copy(source, target, err);

	free(target);
	free(source);
	return ok;
}

static bool are_alike(const char *one, const char *other, const char *name)
{
	char *paths[] = {path_join(one, name), path_join(other, name)};
	struct digest digests[2];
	bool alike = digest_file(paths[0], &digests[0], NULL) &&
	             digest_file(paths[1], &digests[1], NULL) &&
	             text_equal(digests[0].hex, digests[1].hex);

	free(paths[0]);
	free(paths[1]);
	return alike;
}

static bool is_fixture(const char *name)
{
	return text_ends_with(name, ".go") || text_starts_with(name, "testdata/");
}

void go2cs_list_others(const struct go2cs_folder *folder, struct strlist *names)
{
	char *testdata = path_join(folder->output, "testdata");
	struct strlist all = {0}, fixtures = {0};
	bool in_place = text_equal(folder->source, folder->output);

	go2cs_list_folder(folder->output, &all);
	if (!in_place)
		tree_list(testdata, &fixtures);
	for (size_t i = 0; i < all.count; i++)
		if (!go2cs_is_output(all.items[i]) && !text_equal(all.items[i], GO2CS_MANIFEST) &&
		    !(in_place && is_fixture(all.items[i])))
			strlist_add(names, all.items[i]);
	for (size_t i = 0; i < fixtures.count; i++)
		strlist_addf(names, "testdata/%s", fixtures.items[i]);
	strlist_free(&fixtures);
	strlist_free(&all);
	free(testdata);
}

void go2cs_find_theirs(struct go2cs_folder *folder)
{
	cJSON *record = go2cs_provenance_load(folder);
	struct strlist names = {0};

	strlist_free(&folder->theirs);
	go2cs_list_others(folder, &names);
	for (size_t i = 0; i < names.count; i++) {
		const char *name = names.items[i];

		if (!go2cs_provenance_covers(folder, record, name) &&
		    !(is_fixture(name) && are_alike(folder->source, folder->output, name)))
			strlist_add(&folder->theirs, name);
	}
	strlist_free(&names);
	cJSON_Delete(record);
}

bool go2cs_guard(struct go2cs_folder *folder, const struct strlist *doubtful, struct error *err)
{
	char *backups = place_in_state("go2cs/backups");
	struct strlist names = {0};

	go2cs_find_theirs(folder);
	strlist_extend(&names, doubtful);
	strlist_extend(&names, &folder->theirs);
	bool ok = !names.count || (folder->backup = folder_make_private(backups, "", err));

	for (size_t i = 0; ok && i < names.count; i++)
		ok = go2cs_copy(folder->output, folder->backup, names.items[i], err);
	strlist_free(&names);
	free(backups);
	return ok;
}

/* True when the backup's copy is no longer needed. The build uses go2cs's C# and fixtures only. */
static bool settle(struct go2cs_folder *folder, const char *name, struct strlist *theirs)
{
	bool intact = are_alike(folder->backup, folder->output, name) ||
	              (!go2cs_is_output(name) && !is_fixture(name) &&
	               go2cs_copy(folder->backup, folder->output, name, NULL));

	if (intact || !is_fixture(name))
		strlist_add(theirs, name);
	return intact;
}

void go2cs_unguard(struct go2cs_folder *folder)
{
	struct strlist names = {0};
	size_t kept = 0;

	if (!folder->backup)
		return;
	strlist_free(&folder->theirs);
	tree_list(folder->backup, &names);
	for (size_t i = 0; i < names.count; i++) {
		char *old = path_join(folder->backup, names.items[i]);

		if (settle(folder, names.items[i], &folder->theirs))
			remove(old);
		else
			kept++;
		free(old);
	}
	if (kept > 0)
		package_complain(package_of(folder->owner), SIDE_CS, CATEGORY_EDITED,
		                 "converted again; the %zu file%s that changed %s kept in %s", kept,
		                 text_plural(kept), kept == 1 ? "is" : "are", folder->backup);
	else
		tree_remove(folder->backup);
	replace_string(&folder->backup, NULL);
	strlist_free(&names);
}
