/* A compiled production assembly, as a .NET program would use it. */
#ifndef HEDDLE_MODEL_LIBRARY_H
#define HEDDLE_MODEL_LIBRARY_H

#include "base/strlist.h"

/* Stands for the runtime where an import path is expected. */
#define RUNTIME_LIBRARY ""
/* The module of the standard library. */
#define STANDARD_MODULE "std"

struct library {
	char *path;
	char *assembly;
	char *binaries; /* the folder with its .dll, .pdb and .xml */
	struct strlist imports;

	/* Of its Go, and NULL for the runtime. The version is empty unless the source is a release.
	 */
	char *dir, *module, *module_dir, *module_version;
};

/* Takes a struct library, or NULL. */
void library_free(void *library);

#endif
