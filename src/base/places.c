#include "base/places.h"

#include "base/files.h"
#include "platform/platform.h"

#include <pwd.h>
#include <stdlib.h>
#include <unistd.h>

const char *getenv_or(const char *name, const char *fallback)
{
	const char *value = getenv(name);

	return value && *value ? value : fallback;
}

char *place_of_self(void)
{
	char *path = platform_own_path();

	return path ? path : xstrdup("heddle");
}

/* Looks in the build folder when heddle runs from there, and under the prefix otherwise. */
static char *shipped(const char *in_build, const char *installed, const char *name)
{
	char *self = place_of_self(), *folder = path_parent(self);
	char *marker = path_join(folder, "libexec/data"), *built = path_join(folder, in_build);
	char *root = folder_exists(marker) ? realpath(built, NULL) : NULL;
	char *path = path_join(root ? root : installed, name);

	free(root);
	free(built);
	free(marker);
	free(folder);
	free(self);
	return path;
}

char *place_of_helper(const char *name)
{
	return shipped("libexec", PKGLIBEXECDIR, name);
}

char *place_of_data(const char *name)
{
	return shipped("libexec/data", PKGDATADIR, name);
}

static const char *home_folder(void)
{
	const char *home = getenv_or("HOME", NULL);

	if (home)
		return home;
	const struct passwd *user = getpwuid(getuid());
	return user ? user->pw_dir : "/";
}

static char *in_base_folder(const char *variable, const char *in_home, const char *name)
{
	const char *base = getenv(variable);
	char *root = base && base[0] == '/' ? path_join(base, "heddle")
	                                    : xasprintf("%s/%s/heddle", home_folder(), in_home);
	char *path = path_join(root, name);

	free(root);
	return path;
}

char *place_in_cache(const char *name)
{
	return in_base_folder("XDG_CACHE_HOME", ".cache", name);
}

char *place_in_state(const char *name)
{
	return in_base_folder("XDG_STATE_HOME", ".local/state", name);
}

char *place_in_config(const char *name)
{
	return in_base_folder("XDG_CONFIG_HOME", ".config", name);
}

char *place_in_user_data(const char *name)
{
	return in_base_folder("XDG_DATA_HOME", ".local/share", name);
}
