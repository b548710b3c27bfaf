#include "model/model.h"

#include "base/text.h"
#include "model/library.h"

#include <stdlib.h>

struct model *model_new(void)
{
	struct model *model = xcalloc(1, sizeof(*model));

	model->logs = log_store_new();
	return model;
}

static void package_free(struct package *package)
{
	tests_free(package);
	for (enum side side = 0; side < SIDE_COUNT; side++) {
		package_clear_diagnostics(package, side);
		free(package->sides[side].fault);
		free(package->sides[side].inputs);
		strlist_free(&package->sides[side].reads);
	}
	package_clear_exclusions(package);
	package_clear_waivers(package);
	package_clear_externals(package);
	coverages_free(&package->coverages);
	figures_free(&package->figures);
	free(package->diagnostics);
	free(package->status_reason);
	free(package->revision);
	free(package->input_digest);
	free(package->waiver_file);
	free(package->converted_dir);
	free(package->dir);
	free(package->path);
	free(package);
}

void model_free(struct model *model)
{
	for (size_t i = 0; i < model->package_count; i++)
		package_free(model->packages[i]);
	for (size_t i = 0; i < model->environment_count; i++) {
		free(model->environment[i].key);
		free(model->environment[i].value);
	}
	free(model->environment);
	strlist_free(&model->problems);
	free(model->packages);
	map_free(&model->packages_by_path, NULL);
	map_free(&model->libraries, library_free);
	log_store_free(model->logs);
	arena_free(&model->arena);
	free(model);
}

struct package *model_find(const struct model *model, const char *path)
{
	return map_get(&model->packages_by_path, path);
}

struct package *model_get(struct model *model, const char *path)
{
	struct package *package = model_find(model, path);

	if (package)
		return package;
	package = xcalloc(1, sizeof(*package));
	package->model = model;
	package->log_ops = &usual_log_ops;
	package->path = xstrdup(path);
	*ARRAY_PUSH(model->packages, model->package_count) = package;
	map_put(&model->packages_by_path, path, package);
	package_reshape(package);
	return package;
}

static struct attribute *find_environment(const struct model *model, const char *key)
{
	for (size_t i = 0; i < model->environment_count; i++)
		if (text_equal(model->environment[i].key, key))
			return &model->environment[i];
	return NULL;
}

void model_set_environment(struct model *model, const char *key, const char *value)
{
	struct attribute *entry = find_environment(model, key);

	if (!entry) {
		entry = ARRAY_PUSH(model->environment, model->environment_count);
		entry->key = xstrdup(key);
	}
	replace_string(&entry->value, value ? value : "");
}

const char *model_environment(const struct model *model, const char *key)
{
	const struct attribute *entry = find_environment(model, key);

	return entry ? entry->value : NULL;
}

void package_touch(struct package *package)
{
	package->changes++;
	package->model->changes++;
}

void package_reshape(struct package *package)
{
	package->shape_changes++;
	package->model->shape_changes++;
	package_touch(package);
}

void package_log(struct package *package, enum side side, const char *bytes, size_t length)
{
	log_append(package->model->logs, &package->sides[side].log, bytes, length);
	package_touch(package);
}

static bool same_diagnostic(const struct diagnostic *a, const struct diagnostic *b)
{
	return a->side == b->side && a->line == b->line && text_equal(a->message, b->message) &&
	       text_equal(a->file, b->file) && a->category == b->category;
}

void package_add_diagnostic(struct package *package, const struct diagnostic *diagnostic)
{
	for (size_t i = 0; i < package->diagnostic_count; i++)
		if (same_diagnostic(&package->diagnostics[i], diagnostic))
			return;
	struct diagnostic copy = *diagnostic;

	copy.message = xstrdup(copy.message);
	copy.file = xstrdup(copy.file);
	copy.declaration = xstrdup(copy.declaration);
	*ARRAY_PUSH(package->diagnostics, package->diagnostic_count) = copy;
	package_touch(package);
}

void package_complain(struct package *package, enum side side, enum category category,
                      const char *format, ...)
{
	struct diagnostic diagnostic = {.side = side, .category = category};
	va_list arguments;

	va_start(arguments, format);
	diagnostic.message = xvasprintf(format, arguments);
	va_end(arguments);
	package_add_diagnostic(package, &diagnostic);
	free(diagnostic.message);
}

const struct diagnostic *package_find_diagnostic(const struct package *package,
                                                 enum category category)
{
	for (size_t i = 0; i < package->diagnostic_count; i++)
		if (package->diagnostics[i].category == category)
			return &package->diagnostics[i];
	return NULL;
}

const struct waiver *package_find_waiver(const struct package *package, const struct test *test)
{
	for (; test; test = test->parent)
		for (size_t i = 0; i < package->waiver_count; i++)
			if (text_equal(package->waivers[i].test, test->name))
				return &package->waivers[i];
	return NULL;
}

static void walk(const struct branch *branch, void (*visit)(void *, struct test *), void *context)
{
	for (size_t i = 0; branch && i < branch->count; i++) {
		if (!test_is_absent(branch->tests[i]))
			visit(context, branch->tests[i]);
		walk(branch->tests[i]->children, visit, context);
	}
}

void package_walk(const struct package *package, void (*visit)(void *context, struct test *test),
                  void *context)
{
	walk(&package->top, visit, context);
}

void package_clear_diagnostics(struct package *package, enum side side)
{
	size_t kept = 0;

	for (size_t i = 0; i < package->diagnostic_count; i++) {
		struct diagnostic *diagnostic = &package->diagnostics[i];

		if (diagnostic->side != side) {
			package->diagnostics[kept++] = *diagnostic;
			continue;
		}
		replace_string(&diagnostic->message, NULL);
		replace_string(&diagnostic->file, NULL);
		replace_string(&diagnostic->declaration, NULL);
	}
	package->diagnostic_count = kept;
	package_touch(package);
}

void package_clear_exclusions(struct package *package)
{
	while (package->exclusion_count > 0) {
		struct exclusion *exclusion = &package->exclusions[--package->exclusion_count];

		free(exclusion->file);
		free(exclusion->state);
		free(exclusion->reason);
		strlist_free(&exclusion->tests);
	}
	free(package->exclusions);
	package->exclusions = NULL;
}

void package_clear_waivers(struct package *package)
{
	while (package->waiver_count > 0) {
		struct waiver *waiver = &package->waivers[--package->waiver_count];

		free(waiver->test);
		free(waiver->class_name);
		strlist_free(&waiver->signatures);
		free(waiver->reason);
		free(waiver->file);
	}
	free(package->waivers);
	package->waivers = NULL;
}

void package_clear_externals(struct package *package)
{
	while (package->external_count > 0) {
		struct external *external = &package->externals[--package->external_count];

		free(external->name);
		free(external->file);
		free(external->class_name);
		free(external->signature);
		strlist_free(&external->callers);
	}
	free(package->externals);
	package->externals = NULL;
}

const char *stage_name(enum stage stage)
{
	return (const char *[]){"idle", "queued", "convert", "compile", "run"}[stage];
}

const char *external_state_name(enum external_state state)
{
	return (const char *[]){"missing", "implemented", "proven"}[state];
}

const char *waiver_use_name(enum waiver_use use)
{
	return (const char *[]){"untried", "applied", "unneeded", "mismatched"}[use];
}
