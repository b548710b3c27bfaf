/* Tells the model of the production assemblies, which are what a .NET program would use. */
#include "backend/builtin/builtin.h"
#include "model/library.h"

static void publish(struct unit *unit, void *context)
{
	struct map *libraries = &unit->build->shop->model->libraries;
	const char *path = unit->path ? unit->path : RUNTIME_LIBRARY;

	(void)context;
	if (!unit->binary.path)
		return;
	struct library *library = xmalloc(sizeof(*library));

	*library = (struct library){.path = xstrdup(path),
	                            .assembly = xstrdup(unit->assembly),
	                            .binaries = xstrdup(unit->binary.path)};
	if (unit->path) {
		library->dir = xstrdup(unit->planned->dir);
		library->module = xstrdup(unit->planned->module);
		library->module_dir = xstrdup(unit->planned->module_dir);
		library->module_version = xstrdup(unit->planned->module_version);
		strlist_add(&library->imports, RUNTIME_LIBRARY);
	}
	for (size_t i = 0; i < unit->import_count; i++)
		strlist_add(&library->imports, unit->imports[i]->path);
	library_free(map_get(libraries, path));
	map_put(libraries, path, library);
}

void libraries_publish(struct unit *library)
{
	publish(&library->build->runtime, NULL);
	unit_visit_closure(library, publish, NULL);
	publish(library, NULL);
}
