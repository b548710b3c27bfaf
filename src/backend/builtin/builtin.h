/* The built-in back end: heddle-go converts, Roslyn compiles, and heddle's own host runs. */
#ifndef HEDDLE_BACKEND_BUILTIN_BUILTIN_H
#define HEDDLE_BACKEND_BUILTIN_BUILTIN_H

#include "backend/backend.h"
#include "backend/builtin/roslyn.h"
#include "base/lines.h"

#define MANIFEST_NAME "heddle_manifest.json"
#define RUNTIME_ASSEMBLY "Heddle.Runtime"

struct builtin {
	struct backend backend;
	struct dotnet dotnet;
	struct error dotnet_missing;
	struct roslyn roslyn;
	char *converter;     /* heddle-go's path */
	struct build *build; /* of the request under way */
};

/* One assembly: the runtime, a library that tests need, or a package together with its tests. */
struct unit {
	struct build *build;
	const char *path; /* the import path; NULL for the runtime */
	const char *assembly;
	const struct planned_unit *planned;
	struct order *order; /* NULL unless the user asked for this package */
	bool with_tests;
	struct unit **imports;
	size_t import_count;
	unsigned visited;

	cJSON *inputs;             /* each input's digest, by its kind and name */
	struct strlist files;      /* its own inputs that may change */
	struct strlist companions; /* the user's, in the converted folder */
	struct digest go_key;      /* what its importers' C# depends on */
	struct digest key;

	struct job *converted;
	char *staged;
	struct store_entry conversion;
	char *source_dir; /* the conversion, or the converted folder */
	cJSON *manifest;

	struct job *compiled;
	struct store_entry binary;
	bool in_lib;

	const struct unit *culprit; /* itself or a dependency, once it cannot be built */
	cJSON *diagnostics;
	char *compiler_output;
};

/* The back end's part of one request. */
struct build {
	const struct workshop *shop;
	struct work *work;
	enum goal goal;
	struct builtin *builtin;
	struct digest converter;
	struct unit runtime;
	struct unit **units; /* dependencies first */
	size_t unit_count;
	struct map libraries; /* by import path */
	struct map assemblies;
	unsigned visits;
	struct unit **wanted; /* those to convert, in the order that they are needed */
	size_t wanted_count;
	struct job *converter_job;
	struct map converting; /* by staging folder */
	struct line_splitter replies;
	struct buffer complaint;
};

/* units.c */
void build_add_libraries(struct build *build);
struct unit *build_add_root(struct build *build, struct order *order);
/* Visits each library that the unit needs, once, dependencies first. */
void unit_visit_closure(struct unit *unit, void (*visit)(struct unit *, void *), void *context);
/* One of its or its dependencies' inputs that is not as it was when the key was made, or NULL. */
const char *unit_changed_input(struct unit *unit);
/* Whether its conversion has an entry point of its own: a main package without tests. */
bool unit_is_program(const struct unit *unit);
PRINTF_LIKE(3) void unit_fail(struct unit *unit, enum category category, const char *format, ...);
void unit_free(struct unit *unit);

/* convert.c */
void unit_need_conversion(struct unit *unit);
/* Converts, in one process, each unit that needs it and is not cached. */
void build_convert(struct build *build);
/* Reads the manifest in the folder, from which the unit will be compiled. */
bool unit_use_sources(struct unit *unit, const char *folder);

/* compile.c: the start function of a unit's `compiled` job. */
void compile_unit(struct job *job);
void runtime_sources(struct strlist *paths);

/* folder.c */
void folder_own_companions(const char *folder, struct strlist *paths);
/* Brings the converted folder up to date, or checks that it is. Both fail the unit if not. */
void folder_update(struct unit *root);
void folder_check(struct unit *root);

/* libraries.c: adds a compiled library, and all that it needs, to the model. */
void libraries_publish(struct unit *library);

/* program.c */
/* Puts what the root's project files refer to in lib/, and the root too if it is a program. */
bool program_fill_lib(struct unit *root, struct error *err);
bool program_assemble(struct unit *root, struct error *err);

#endif
