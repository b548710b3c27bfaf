#include "cache/plan.h"

#include "base/files.h"
#include "base/json.h"
#include "base/text.h"
#include "model/notes.h"

#include <stdlib.h>

static void read_input_set(struct input_set *set, const cJSON *object)
{
	json_strings(object, "files", &set->files);
	json_strings(object, "folders", &set->folders);
}

static void read_input_numbers(struct input_sets *inputs, const struct plan *plan,
                               const cJSON *numbers)
{
	const cJSON *number;

	cJSON_ArrayForEach (number, numbers)
		if ((size_t)number->valueint < plan->input_count)
			*ARRAY_PUSH(inputs->sets, inputs->count) = &plan->inputs[number->valueint];
}

static void read_tests(struct planned_package *package, const cJSON *declarations)
{
	const cJSON *object;

	cJSON_ArrayForEach (object, declarations)
		if (json_bool(object, "runs") && !text_equal(json_string(object, "kind"), "main"))
			*ARRAY_PUSH(package->tests, package->test_count) = (struct planned_test){
				json_text(object, "name"), json_text(object, "file"),
				json_int(object, "line")};
}

static void read_exclusions(struct planned_package *package, const cJSON *exclusions)
{
	const cJSON *object;

	cJSON_ArrayForEach (object, exclusions) {
		struct exclusion *exclusion =
			ARRAY_PUSH(package->exclusions, package->exclusion_count);

		exclusion->file = (char *)json_text(object, "file");
		exclusion->state = (char *)json_text(object, "state");
		exclusion->reason = (char *)json_text(object, "reason");
		exclusion->expected = text_equal(exclusion->state, "platform-excluded") &&
		                      !json_bool(object, "by_purego");
		json_strings(object, "tests", &exclusion->tests);
	}
}

static void read_package(struct planned_package *package, const struct plan *plan,
                         const cJSON *object)
{
	const cJSON *module = json_member(object, "module"),
		    *errors = json_member(object, "errors"), *error;

	package->path = json_text(object, "path");
	package->dir = json_text(object, "dir");
	package->module_dir = json_text(module, "dir");
	package->module_version = json_text(module, "version");
	package->standard = json_bool(object, "standard");
	package->has_test_files = json_bool(object, "has_test_files");
	package->has_models = json_bool(object, "has_models");
	package->hidden_inputs = json_bool(object, "hidden_inputs");
	cJSON_ArrayForEach (error, errors)
		*ARRAY_PUSH(package->errors, package->error_count) =
			diagnostic_from_json(error, SIDE_CS);
	read_tests(package, json_member(object, "declarations"));
	read_exclusions(package, json_member(object, "exclusions"));
	read_input_numbers(&package->inputs[SIDE_GO], plan, json_member(object, "go_inputs"));
	read_input_numbers(&package->inputs[SIDE_CS], plan, json_member(object, "cs_inputs"));
	json_strings(object, "swapped", &package->swapped);
	json_strings(object, "test_inputs", &package->test_inputs);
	json_strings(object, "test_imports", &package->test_imports);
}

static void read_unit(struct planned_unit *unit, const cJSON *object)
{
	const cJSON *module = json_member(object, "module");

	unit->module = json_text(module, "path");
	unit->module_dir = json_text(module, "dir");
	unit->module_version = json_text(module, "version");
	unit->path = json_text(object, "path");
	unit->dir = json_text(object, "dir");
	unit->assembly = json_text(object, "assembly");
	unit->language = json_text(object, "language");
	json_strings(object, "inputs", &unit->inputs);
	json_strings(object, "imports", &unit->imports);
}

bool plan_parse(struct plan *plan, const char *text, size_t length)
{
	cJSON *reply = json_parse_object(text, length, NULL);
	const cJSON *go = json_member(reply, "go"), *inputs = json_member(reply, "inputs"),
		    *packages = json_member(reply, "packages"),
		    *units = json_member(reply, "units"), *object;

	if (!reply)
		return false;
	plan_free(plan);
	*plan = (struct plan){.go_version = json_text(go, "version"),
	                      .goos = json_text(go, "goos"),
	                      .goarch = json_text(go, "goarch"),
	                      .goroot = json_text(go, "root"),
	                      .modcache = json_text(go, "modcache"),
	                      .has_errors = json_bool(reply, "has_errors"),
	                      .reply = reply};
	read_input_set(&plan->listing, json_member(reply, "listing"));
	cJSON_ArrayForEach (object, inputs)
		read_input_set(ARRAY_PUSH(plan->inputs, plan->input_count), object);
	cJSON_ArrayForEach (object, packages)
		read_package(ARRAY_PUSH(plan->packages, plan->package_count), plan, object);
	cJSON_ArrayForEach (object, units)
		read_unit(ARRAY_PUSH(plan->units, plan->unit_count), object);
	for (size_t i = 0; i < plan->package_count; i++)
		map_put(&plan->packages_by_path, plan->packages[i].path, &plan->packages[i]);
	return true;
}

static void free_input_set(struct input_set *set)
{
	strlist_free(&set->files);
	strlist_free(&set->folders);
}

static void free_package(struct planned_package *package)
{
	for (size_t i = 0; i < package->exclusion_count; i++)
		strlist_free(&package->exclusions[i].tests);
	for (enum side side = 0; side < SIDE_COUNT; side++)
		free(package->inputs[side].sets);
	free(package->exclusions);
	free(package->errors);
	free(package->tests);
	strlist_free(&package->swapped);
	strlist_free(&package->test_inputs);
	strlist_free(&package->test_imports);
}

void plan_free(struct plan *plan)
{
	for (size_t i = 0; i < plan->package_count; i++)
		free_package(&plan->packages[i]);
	for (size_t i = 0; i < plan->unit_count; i++) {
		strlist_free(&plan->units[i].inputs);
		strlist_free(&plan->units[i].imports);
	}
	for (size_t i = 0; i < plan->input_count; i++)
		free_input_set(&plan->inputs[i]);
	free_input_set(&plan->listing);
	free(plan->packages);
	free(plan->units);
	free(plan->inputs);
	map_free(&plan->packages_by_path, NULL);
	cJSON_Delete(plan->reply);
	*plan = (struct plan){0};
}

const struct planned_package *plan_find(const struct plan *plan, const char *path)
{
	return map_get(&plan->packages_by_path, path);
}

bool plan_is_fixed_source(const struct plan *plan, const char *path)
{
	return path_within(path, plan->goroot) ||
	       (*plan->modcache && path_within(path, plan->modcache));
}
