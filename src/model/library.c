#include "model/library.h"

#include <stdlib.h>

void library_free(void *value)
{
	struct library *library = value;

	if (!library)
		return;
	strlist_free(&library->imports);
	free(library->module_version);
	free(library->module_dir);
	free(library->module);
	free(library->dir);
	free(library->binaries);
	free(library->assembly);
	free(library->path);
	free(library);
}
