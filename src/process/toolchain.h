/* Finds the user's Go and .NET, without running either. */
#ifndef HEDDLE_RUN_TOOLCHAIN_H
#define HEDDLE_RUN_TOOLCHAIN_H

#include "base/digest.h"
#include "base/strlist.h"

/* The first program of that name on PATH, or NULL. The caller frees it. */
char *program_on_path(const char *name);

/* Puts the Go that contrib/bootstrap installed on PATH, in place of none or of one too old. */
void go_prefer_installed(void);
/* The go command's path, or NULL with the remedy in err. The caller frees it. */
char *go_find(struct error *err);
/* Adds the words of GOFLAGS, from the environment or `go env -w`. */
void go_flags(struct strlist *flags);
/* Adds every setting, outside the source tree, that changes what the go command lists or builds. */
void hasher_add_go_environment(struct hasher *hasher, const char *go);

struct dotnet {
	char *root;
	char *program;
	char *sdk_version;
	char *compiler_folder;
	char *reference_folder;
	char *app_host;
};

/* Tries DOTNET_ROOT, PATH, then where contrib/bootstrap installs it. */
bool dotnet_find(struct dotnet *dotnet, struct error *err);
void dotnet_free(struct dotnet *dotnet);

#endif
