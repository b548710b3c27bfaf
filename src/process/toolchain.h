/* Finds the user's Go and .NET, without running either. */
#ifndef HEDDLE_PROCESS_TOOLCHAIN_H
#define HEDDLE_PROCESS_TOOLCHAIN_H

#include "base/error.h"
#include "base/strlist.h"

/* The first program of that name on PATH, or NULL. The caller frees it. */
char *program_on_path(const char *name);

/* Puts the Go that contrib/bootstrap installed on PATH, in place of none or of one too old. */
void go_prefer_installed(void);
/* The go command's path, or NULL with the remedy in err. The caller frees it. */
char *go_find(struct error *err);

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
