/* The units of a build, and the inputs that make each one's key. */
#include "backend/builtin/builtin.h"
#include "base/files.h"
#include "base/json.h"
#include "base/text.h"
#include "cache/sources.h"

#include <stdlib.h>
#include <string.h>

static void add_input(struct unit *unit, const char *kind, const char *name, const char *digest)
{
	char *label = *name ? xasprintf("%s %s", kind, name) : xstrdup(kind);

	cJSON_AddStringToObject(unit->inputs, label, digest);
	free(label);
}

static void add_file(struct unit *unit, const char *kind, const char *name, const char *path)
{
	const struct workshop *shop = unit->build->shop;

	add_input(unit, kind, name, digest_sighted(shop->digests, path));
	if (!plan_is_fixed_source(shop->plan, path))
		strlist_add(&unit->files, path);
}

/* The name of one of heddle's own overlays or companions within its data folder, or NULL. */
static const char *shipped_name(const struct unit *unit, const char *path)
{
	const char *name = path_within(path, json_text(unit->build->shop->go_request, "data_dir"));

	return name && (path_within(name, "runtime-cs") || path_within(name, "src/go/library"))
	               ? name
	               : NULL;
}

/* Names are relative, so that the key is the same wherever the sources are. */
static void add_planned_files(struct unit *unit, const struct strlist *paths, const char *dir)
{
	for (size_t i = 0; i < paths->count; i++) {
		const char *path = paths->items[i], *name = shipped_name(unit, path);

		if (!name && *dir)
			name = path_within(path, dir);
		add_file(unit, text_ends_with(path, "_impl.cs") ? "companion" : "source",
		         name ? name : path_base(path), path);
	}
}

/* A value that starts with a package pattern means something else in another folder. */
static void add_linker_flags(struct unit *unit)
{
	struct strlist values = {0};
	bool sets_variables = false, has_pattern = false;

	settings_build_flag(unit->build->shop->settings, "ldflags", &values);
	for (size_t i = 0; i < values.count; i++) {
		sets_variables |= strstr(values.items[i], "-X") || strchr(values.items[i], '@');
		has_pattern |= *values.items[i] != '-';
	}
	if (sets_variables && has_pattern)
		strlist_add_owned(&values, path_absolute(""));
	char *text = strlist_join(&values, "\n");

	if (sets_variables)
		add_input(unit, "option", "-ldflags", digest_bytes(text, strlen(text)).hex);
	free(text);
	strlist_free(&values);
}

static void add_options(struct unit *unit)
{
	const struct workshop *shop = unit->build->shop;

	add_input(unit, "package", "", unit->path);
	add_input(unit, "converter", "", unit->build->converter.hex);
	add_input(unit, "option", "Go version", shop->plan->go_version);
	add_input(unit, "option", "language version", unit->planned->language);
	add_input(unit, "option", "--goos", shop->plan->goos);
	add_input(unit, "option", "--goarch", shop->plan->goarch);
	add_input(unit, "option", "--tags", shop->tags);
	add_linker_flags(unit);

	const char *instances = shop->settings->instantiate;
	char *prefix = xasprintf("%s.", unit->path);
	if (instances && strstr(instances, prefix))
		add_input(unit, "option", "--instantiate",
		          digest_bytes(instances, strlen(instances)).hex);
	free(prefix);
}

static void add_imports(struct unit *unit, const struct strlist *paths)
{
	for (size_t i = 0; i < paths->count; i++) {
		struct unit *import = map_get(&unit->build->libraries, paths->items[i]);

		if (!import || text_equal(import->path, unit->path))
			continue;
		*ARRAY_PUSH(unit->imports, unit->import_count) = import;
		add_input(unit, "dependency", import->path, import->go_key.hex);
	}
}

static void add_own_companions(struct unit *unit)
{
	char *folder = path_join(unit->build->shop->output_root, unit->path);
	struct strlist paths = {0};

	folder_own_companions(folder, &paths);
	for (size_t i = 0; i < paths.count; i++) {
		if (!unit->with_tests && text_ends_with(paths.items[i], "_test_impl.cs"))
			continue;
		strlist_add(&unit->companions, paths.items[i]);
		add_file(unit, "companion", path_base(paths.items[i]), paths.items[i]);
	}
	strlist_free(&paths);
	free(folder);
}

static void add_fixtures(struct unit *unit, const struct package *package)
{
	struct strlist names = {0};

	package_fixtures(package, &names);
	for (size_t i = 0; i < names.count; i++) {
		char *path = path_join(package->dir, names.items[i]);

		add_file(unit, "fixture", names.items[i], path);
		free(path);
	}
	strlist_free(&names);
}

/* A companion is C#, which no importer's conversion reads. */
static void make_keys(struct unit *unit)
{
	struct hasher all, go;
	const cJSON *input;

	hasher_start(&all);
	hasher_start(&go);
	cJSON_ArrayForEach (input, unit->inputs) {
		hasher_add(&all, input->string);
		hasher_add(&all, input->valuestring);
		if (text_starts_with(input->string, "companion "))
			continue;
		hasher_add(&go, input->string);
		hasher_add(&go, input->valuestring);
	}
	unit->key = hasher_finish(&all);
	unit->go_key = hasher_finish(&go);
}

static struct unit *add_unit(struct build *build, const struct planned_unit *planned,
                             bool with_tests)
{
	struct unit *unit = xmalloc(sizeof(*unit));

	*unit = (struct unit){.build = build,
	                      .path = planned->path,
	                      .assembly = planned->assembly,
	                      .with_tests = with_tests,
	                      .planned = planned,
	                      .inputs = cJSON_CreateObject()};
	*ARRAY_PUSH(build->units, build->unit_count) = unit;
	add_options(unit);
	add_planned_files(unit, &planned->inputs, planned->dir);
	add_imports(unit, &planned->imports);
	add_own_companions(unit);
	return unit;
}

void build_add_libraries(struct build *build)
{
	const struct plan *plan = build->shop->plan;

	for (size_t i = 0; i < plan->unit_count; i++) {
		struct unit *unit = add_unit(build, &plan->units[i], false);

		make_keys(unit);
		map_put(&build->libraries, unit->path, unit);
		map_put(&build->assemblies, unit->assembly, unit);
	}
}

struct unit *build_add_root(struct build *build, struct order *order)
{
	const struct package *package = order->package;
	const struct unit *library = map_get(&build->libraries, package->path);

	if (!library)
		return NULL;
	struct unit *unit = add_unit(build, library->planned, !build->shop->settings->no_tests);

	unit->order = order;
	if (unit->with_tests) {
		add_input(unit, "option", "--no-tests", "off");
		add_planned_files(unit, &order->planned->test_inputs, package->dir);
		add_imports(unit, &order->planned->test_imports);
		add_fixtures(unit, package);
	}
	make_keys(unit);
	return unit;
}

static void visit_imports(struct unit *unit, unsigned mark, void (*visit)(struct unit *, void *),
                          void *context)
{
	for (size_t i = 0; i < unit->import_count; i++) {
		struct unit *import = unit->imports[i];

		if (import->visited == mark)
			continue;
		import->visited = mark;
		visit_imports(import, mark, visit, context);
		visit(import, context);
	}
}

void unit_visit_closure(struct unit *unit, void (*visit)(struct unit *, void *), void *context)
{
	visit_imports(unit, ++unit->build->visits, visit, context);
}

static void find_change(struct unit *unit, void *context)
{
	const char **changed = context;

	for (size_t i = 0; !*changed && i < unit->files.count; i++)
		if (!digest_holds(unit->build->shop->digests, unit->files.items[i]))
			*changed = unit->files.items[i];
	const struct workshop *shop = unit->build->shop;
	const char *folder = unit->planned->dir;

	if (!*changed && !plan_is_fixed_source(shop->plan, folder) &&
	    folder_has_new_source(shop->digests, folder, unit->with_tests,
	                          work_began(unit->build->work)))
		*changed = folder;
}

const char *unit_changed_input(struct unit *unit)
{
	const char *changed = NULL;

	find_change(unit, &changed);
	unit_visit_closure(unit, find_change, &changed);
	return changed;
}

bool unit_is_program(const struct unit *unit)
{
	return json_bool(unit->manifest, "program");
}

void unit_fail(struct unit *unit, enum category category, const char *format, ...)
{
	cJSON *diagnostic = cJSON_CreateObject();
	va_list arguments;

	va_start(arguments, format);
	char *message = xvasprintf(format, arguments);
	va_end(arguments);
	cJSON_AddStringToObject(diagnostic, "category", category_name(category));
	cJSON_AddStringToObject(diagnostic, "message", message);
	if (!unit->diagnostics)
		unit->diagnostics = cJSON_CreateArray();
	cJSON_AddItemToArray(unit->diagnostics, diagnostic);
	unit->culprit = unit;
	free(message);
}

void unit_free(struct unit *unit)
{
	free(unit->imports);
	cJSON_Delete(unit->inputs);
	strlist_free(&unit->files);
	strlist_free(&unit->companions);
	free(unit->staged);
	store_entry_free(&unit->conversion);
	free(unit->source_dir);
	cJSON_Delete(unit->manifest);
	store_entry_free(&unit->binary);
	cJSON_Delete(unit->diagnostics);
	free(unit->compiler_output);
}
