#include "cli/modules.h"

#include "base/files.h"
#include "base/text.h"

#include <stdlib.h>
#include <sys/stat.h>

static bool is_passed_over(const char *name)
{
	return *name == '.' || *name == '_' || text_equal(name, "testdata") ||
	       text_equal(name, "vendor") || text_equal(name, "node_modules");
}

void modules_find(const char *folder, struct strlist *modules)
{
	struct strlist names = {0};

	folder_list(folder, &names, NULL);
	if (strlist_contains(&names, "go.mod"))
		strlist_add(modules, folder);
	for (size_t i = 0; i < names.count; i++) {
		char *path = path_join(folder, names.items[i]);
		struct stat status;

		if (!is_passed_over(names.items[i]) && lstat(path, &status) == 0 &&
		    S_ISDIR(status.st_mode))
			modules_find(path, modules);
		free(path);
	}
	strlist_free(&names);
}

void modules_anchor_paths(struct invocation *invocation)
{
	const char **paths[] = {&invocation->json,
	                        &invocation->junit,
	                        &invocation->trx,
	                        &invocation->markdown,
	                        &invocation->coverprofile,
	                        &invocation->settings.out,
	                        &invocation->settings.go2cs,
	                        &invocation->settings.output_dir};

	for (size_t i = 0; i < COUNT_OF(paths); i++) {
		if (!*paths[i] || text_equal(*paths[i], "-"))
			continue;
		strlist_add_owned(&invocation->strings, path_absolute(*paths[i]));
		*paths[i] = invocation->strings.items[invocation->strings.count - 1];
	}
}
