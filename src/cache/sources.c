#include "cache/sources.h"

#include "base/files.h"
#include "base/text.h"

#include <stdlib.h>

void package_fixtures(const struct package *package, struct strlist *names)
{
	char *folder = path_join(package->dir, "testdata");
	struct strlist inside = {0};

	tree_list(folder, &inside);
	for (size_t i = 0; i < inside.count; i++)
		strlist_addf(names, "testdata/%s", inside.items[i]);
	strlist_free(&inside);
	free(folder);
}

static bool is_source_name(const char *name, bool with_tests)
{
	static const char *const suffixes[] = {".go",  ".s", ".c",    ".cc",
	                                       ".cpp", ".h", ".syso", "_impl.cs"};

	for (size_t i = 0; *name != '.' && *name != '_' && i < COUNT_OF(suffixes); i++)
		if (text_ends_with(name, suffixes[i]))
			return with_tests || !text_ends_with(name, "_test.go");
	return false;
}

bool folder_has_new_source(struct digests *digests, const char *folder, bool with_tests,
                           const struct timespec *since)
{
	struct strlist names = {0};
	bool found = false;

	if (*folder && !digest_holds(digests, folder))
		folder_list(folder, &names, NULL);
	for (size_t i = 0; !found && i < names.count; i++) {
		char *path = path_join(folder, names.items[i]);

		found = is_source_name(names.items[i], with_tests) &&
		        digest_changed_since(digests, path, since);
		free(path);
	}
	strlist_free(&names);
	return found;
}

void hasher_add_source(struct hasher *hasher, struct digests *digests, const struct plan *plan,
                       const char *path)
{
	if (plan_is_fixed_source(plan, path)) {
		hasher_add_identity(hasher, path);
	} else {
		hasher_add(hasher, path);
		hasher_add(hasher, digest_sighted(digests, path));
	}
}
