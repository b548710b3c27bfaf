#include "model/notes.h"

#include "base/json.h"
#include "base/text.h"

static char *optional(const cJSON *object, const char *name)
{
	const char *text = json_text(object, name);

	return *text ? (char *)text : NULL;
}

struct diagnostic diagnostic_from_json(const cJSON *object, enum side side)
{
	return (struct diagnostic){
		.side = side,
		.category = category_parse(json_text(object, "category")),
		.message = (char *)json_text(object, "message"),
		.file = optional(object, "file"),
		.line = json_int(object, "line"),
		.column = json_int(object, "column"),
		.declaration = optional(object, "declaration"),
	};
}

void package_read_diagnostic(struct package *package, const cJSON *object, enum side side)
{
	const struct diagnostic diagnostic = diagnostic_from_json(object, side);

	package_add_diagnostic(package, &diagnostic);
}

struct exclusion *package_read_exclusion(struct package *package, const cJSON *object)
{
	struct exclusion *exclusion = ARRAY_PUSH(package->exclusions, package->exclusion_count);

	exclusion->file = xstrdup(json_text(object, "file"));
	exclusion->state = xstrdup(json_text(object, "state"));
	exclusion->reason = xstrdup(json_text(object, "reason"));
	json_strings(object, "tests", &exclusion->tests);
	package_touch(package);
	return exclusion;
}

static enum external_state read_state(const cJSON *object)
{
	for (enum external_state state = EXTERNAL_IMPLEMENTED; state <= EXTERNAL_PROVEN; state++)
		if (text_equal(json_string(object, "state"), external_state_name(state)))
			return state;
	return json_bool(object, "implemented") ? EXTERNAL_IMPLEMENTED : EXTERNAL_MISSING;
}

void package_read_externals(struct package *package, const cJSON *array)
{
	const cJSON *object;

	package_clear_externals(package);
	cJSON_ArrayForEach (object, array) {
		struct external *external = ARRAY_PUSH(package->externals, package->external_count);

		external->name = xstrdup(json_text(object, "name"));
		external->file = xstrdup(json_text(object, "file"));
		external->line = json_int(object, "line");
		external->signature = xstrdup(json_text(object, "signature"));
		external->class_name = xstrdup(json_text(object, "class"));
		external->state = read_state(object);
		json_strings(object, "callers", &external->callers);
	}
	package_touch(package);
}
