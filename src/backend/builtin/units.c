/* The units of a build, and the inputs that make each one's key. */
#include "backend/builtin/builtin.h"
#include "base/files.h"
#include "base/json.h"
#include "base/text.h"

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
	struct session *session = unit->build->run->session;

	add_input(unit, kind, name, digest_sighted(session->digests, path));
	if (!session_is_fixed_source(session, path))
		strlist_add(&unit->files, path);
}

/* Names are relative, so that the key is the same wherever the sources are. */
static void add_planned_files(struct unit *unit, const cJSON *paths, const char *dir)
{
	const struct session *session = unit->build->run->session;
	const cJSON *item;

	cJSON_ArrayForEach (item, paths) {
		const char *path = item->valuestring,
			   *inside = *dir ? path_within(path, dir) : NULL;
		const char *name = session_is_library(session, path)
		                           ? path_within(path, session->data_dir)
		                   : inside ? inside
		                            : path_base(path);

		add_file(unit, text_ends_with(path, "_impl.cs") ? "companion" : "source", name,
		         path);
	}
}

static void add_options(struct unit *unit, const cJSON *planned)
{
	const struct session *session = unit->build->run->session;

	add_input(unit, "package", "", unit->path);
	add_input(unit, "converter", "", unit->build->converter.hex);
	add_input(unit, "option", "Go version", plan_go(&session->plan, "version"));
	add_input(unit, "option", "language version", json_text(planned, "language"));
	add_input(unit, "option", "--goos", plan_go(&session->plan, "goos"));
	add_input(unit, "option", "--goarch", plan_go(&session->plan, "goarch"));
	add_input(unit, "option", "--tags", model_environment(session->model, "tags"));
}

static void add_imports(struct unit *unit, const cJSON *paths)
{
	const cJSON *item;

	cJSON_ArrayForEach (item, paths) {
		struct unit *import = map_get(&unit->build->libraries, item->valuestring);

		if (!import || text_equal(import->path, unit->path))
			continue;
		*ARRAY_PUSH(unit->imports, unit->import_count) = import;
		add_input(unit, "dependency", import->path, import->go_key.hex);
	}
}

static void add_own_companions(struct unit *unit)
{
	char *folder = session_converted_dir(unit->build->run->session, unit->path);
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

static struct unit *add_unit(struct build *build, const cJSON *planned, bool with_tests)
{
	struct unit *unit = xmalloc(sizeof(*unit));

	*unit = (struct unit){.build = build,
	                      .path = json_text(planned, "path"),
	                      .assembly = json_text(planned, "assembly"),
	                      .with_tests = with_tests,
	                      .planned = planned,
	                      .inputs = cJSON_CreateObject()};
	*ARRAY_PUSH(build->units, build->unit_count) = unit;
	add_options(unit, planned);
	add_planned_files(unit, json_member(planned, "inputs"), json_text(planned, "dir"));
	add_imports(unit, json_member(planned, "imports"));
	add_own_companions(unit);
	return unit;
}

void build_add_libraries(struct build *build)
{
	const cJSON *units = json_member(build->run->session->plan.root, "units"), *planned;

	cJSON_ArrayForEach (planned, units) {
		struct unit *unit = add_unit(build, planned, false);

		make_keys(unit);
		map_put(&build->libraries, unit->path, unit);
		map_put(&build->assemblies, unit->assembly, unit);
	}
}

struct unit *build_add_root(struct build *build, struct side_run *side)
{
	const struct package *package = side->owner->package;
	const struct unit *library = map_get(&build->libraries, package->path);

	if (!library)
		return NULL;
	struct unit *unit =
		add_unit(build, library->planned, !build->run->session->settings->no_tests);

	unit->root = side;
	if (unit->with_tests) {
		add_input(unit, "option", "--no-tests", "off");
		add_planned_files(unit, json_member(side->owner->planned, "test_inputs"),
		                  package->dir);
		add_imports(unit, json_member(side->owner->planned, "test_imports"));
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
		if (!digest_holds(unit->build->run->session->digests, unit->files.items[i]))
			*changed = unit->files.items[i];
	const char *folder = json_text(unit->planned, "dir");

	if (!*changed && run_finds_new_source(unit->build->run, folder, unit->with_tests))
		*changed = folder;
}

const char *unit_changed_input(struct unit *unit)
{
	const char *changed = NULL;

	find_change(unit, &changed);
	unit_visit_closure(unit, find_change, &changed);
	return changed;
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
