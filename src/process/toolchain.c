#include "process/toolchain.h"

#include "base/files.h"
#include "base/places.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define DOTNET_MAJOR "10."

char *program_on_path(const char *name)
{
	struct strlist folders = {0};
	char *found = NULL;

	strlist_split(&folders, getenv_or("PATH", ""), ":");
	for (size_t i = 0; !found && i < folders.count; i++) {
		char *path = path_join(folders.items[i], name);

		/* As with the go command, a relative entry could run the user's own files. */
		if (*path == '/' && access(path, X_OK) == 0 && !folder_exists(path))
			found = path;
		else
			free(path);
	}
	strlist_free(&folders);
	return found;
}

void go_prefer_installed(void)
{
	char *folder = place_in_user_data("toolchain/go/go/bin"), *go = program_on_path("go");
	char *marker = place_in_user_data("toolchain/go/replaces");
	struct buffer replaced = {0};

	/* The marker names the go that was too old, so that a newer one on PATH wins. */
	if (folder_exists(folder) && (!go || (file_read(marker, &replaced, NULL) &&
	                                      text_equal(text_trim(replaced.data), go)))) {
		char *search = xasprintf("%s:%s", folder, getenv_or("PATH", ""));

		setenv("PATH", search, 1);
		free(search);
	}
	buffer_free(&replaced);
	free(marker);
	free(go);
	free(folder);
}

char *go_find(struct error *err)
{
	char *go = program_on_path("go");

	if (!go)
		error_set(err, "the go command is not on PATH; install Go 1.26 or 1.27, or run "
		               "contrib/bootstrap in heddle's source folder");
	return go;
}

static char *newest_version(const char *root, const char *relative)
{
	char *folder = path_join(root, relative), *newest = NULL;
	struct strlist names = {0};

	folder_list(folder, &names, NULL);
	for (size_t i = 0; i < names.count; i++)
		if (text_starts_with(names.items[i], DOTNET_MAJOR) &&
		    (!newest || strverscmp(names.items[i], newest) > 0))
			replace_string(&newest, names.items[i]);
	strlist_free(&names);
	free(folder);
	return newest;
}

static bool try_dotnet_root(struct dotnet *dotnet, const char *root)
{
	static const char references[] = "packs/Microsoft.NETCore.App.Ref";
	char *sdk = newest_version(root, "sdk"), *pack = newest_version(root, references);
	bool found = sdk && pack;

	if (found)
		*dotnet = (struct dotnet){
			.root = path_absolute(root),
			.program = path_join(root, "dotnet"),
			.sdk_version = xstrdup(sdk),
			.compiler_folder = xasprintf("%s/sdk/%s/Roslyn/bincore", root, sdk),
			.reference_folder =
				xasprintf("%s/%s/%s/ref/net10.0", root, references, pack),
			.app_host = xasprintf("%s/sdk/%s/AppHostTemplate/apphost", root, sdk),
		};
	free(pack);
	free(sdk);
	return found;
}

bool dotnet_find(struct dotnet *dotnet, struct error *err)
{
	char *program = program_on_path("dotnet"), *real = program ? realpath(program, NULL) : NULL;
	const char *named = getenv("DOTNET_ROOT");
	struct strlist roots = {0};
	bool found = false;

	if (named && *named)
		strlist_add_owned(&roots, path_absolute(named));
	if (real) {
		char *folder = path_parent(real);

		strlist_add_owned(&roots, folder);
		strlist_addf(&roots, "%s/../lib/dotnet", folder); /* conda's is a wrapper in bin/ */
	}
	strlist_add_owned(&roots, place_in_user_data("toolchain/dotnet/lib/dotnet"));
	for (size_t i = 0; !found && i < roots.count; i++)
		found = try_dotnet_root(dotnet, roots.items[i]);
	strlist_free(&roots);
	free(real);
	free(program);
	return found ||
	       error_set(err, "the .NET 10 SDK was not found; put its dotnet on PATH or run "
	                      "contrib/bootstrap in heddle's source folder, or use --side go");
}

void dotnet_free(struct dotnet *dotnet)
{
	free(dotnet->root);
	free(dotnet->program);
	free(dotnet->sdk_version);
	free(dotnet->compiler_folder);
	free(dotnet->reference_folder);
	free(dotnet->app_host);
	*dotnet = (struct dotnet){0};
}
