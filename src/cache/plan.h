/* What heddle-go knows about the packages. doc/protocols.md describes its reply. */
#ifndef HEDDLE_CACHE_PLAN_H
#define HEDDLE_CACHE_PLAN_H

#include "model/model.h"

#include <cJSON.h>

/* Files, and folders by their lists of names. Some do not exist: creating one is a change. */
struct input_set {
	struct strlist files, folders;
};

struct input_sets {
	const struct input_set **sets;
	size_t count;
};

/* A test, example, fuzz target or benchmark that runs. */
struct planned_test {
	const char *name, *file;
	int line;
};

struct planned_package {
	const char *path;
	const char *dir; /* empty when the go command cannot find the package */
	const char *module_dir, *module_version;
	bool standard;
	bool has_test_files;
	bool has_models;
	struct diagnostic *errors; /* the go command's */
	size_t error_count;
	struct planned_test *tests;
	size_t test_count;
	struct exclusion *exclusions;
	size_t exclusion_count;

	struct input_sets inputs[SIDE_COUNT]; /* those of C# are on top of Go's */
	bool hidden_inputs;                   /* the Go binary depends on more than these */
	struct strlist swapped; /* production files that heddle's own tags bring in or leave out */
	struct strlist test_inputs, test_imports; /* what converting its tests needs */
};

/* One production assembly. */
struct planned_unit {
	const char *path, *dir, *assembly, *language;
	const char *module, *module_dir, *module_version;
	struct strlist inputs, imports;
};

/* Zero is no plan. Everything in it belongs to it. */
struct plan {
	const char *go_version, *goos, *goarch, *goroot;
	const char *modcache; /* empty when Go has none */
	struct planned_package *packages;
	size_t package_count;
	struct planned_unit *units; /* dependencies first */
	size_t unit_count;
	struct input_set *inputs;
	size_t input_count;
	struct input_set listing; /* what else the plan itself depends on */
	bool has_errors;          /* in any package, or a dependency */

	struct map packages_by_path;
	cJSON *reply;
};

/* Replaces the plan, unless the text is not one. */
bool plan_parse(struct plan *plan, const char *text, size_t length);
void plan_free(struct plan *plan);
const struct planned_package *plan_find(const struct plan *plan, const char *path);
/* GOROOT and the module cache are taken not to change while heddle runs. */
bool plan_is_fixed_source(const struct plan *plan, const char *path);

#endif
