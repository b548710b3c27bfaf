#include "cache/plan_file.h"

#include "base/environment.h"
#include "base/files.h"
#include "base/json.h"
#include "base/places.h"
#include "base/text.h"
#include "cache/sources.h"
#include "process/go_env.h"
#include "process/toolchain.h"

#include <stdlib.h>
#include <string.h>

/* What go hands to its tools, or is slow to give as a setting. */
static bool affects_tools(const char *entry)
{
	static const char *const prefixes[] = {
		"GO", "CGO_", "AR=", "CPATH=", "C_INCLUDE_PATH=", "LIBRARY_PATH="};

	for (size_t i = 0; i < COUNT_OF(prefixes); i++)
		if (text_starts_with(entry, prefixes[i]))
			return true;
	return false;
}

static void add_settings(struct hasher *hasher, const cJSON *go_env)
{
	struct strlist environment = {0};
	struct buffer file = {0};
	const cJSON *value;

	cJSON_ArrayForEach (value, go_env)
		hasher_add(hasher, cJSON_GetStringValue(value));
	environment_copy(&environment);
	strlist_sort_unique(&environment);
	for (size_t i = 0; i < environment.count; i++)
		if (affects_tools(environment.items[i]))
			hasher_add(hasher, environment.items[i]);
	file_read(json_text(go_env, "GOENV"), &file, NULL);
	hasher_add(hasher, file.data);
	buffer_free(&file);
	strlist_free(&environment);
}

static void add_programs(struct hasher *hasher, const cJSON *go_env)
{
	const char *tools = json_text(go_env, "GOTOOLDIR");
	struct strlist compiler = {0}, paths = {0}, names = {0};

	go_split_words(&compiler, json_text(go_env, "CC"));
	for (size_t i = 0; i < compiler.count; i++) {
		char *found = *compiler.items[i] == '/' ? NULL : program_on_path(compiler.items[i]);

		strlist_add_owned(&paths, found ? found : xstrdup(compiler.items[i]));
	}
	strlist_add_owned(&paths, path_join(json_text(go_env, "GOROOT"), "bin/go"));
	folder_list(tools, &names, NULL);
	for (size_t i = 0; i < names.count; i++)
		strlist_add_owned(&paths, path_join(tools, names.items[i]));
	for (size_t i = 0; i < paths.count; i++)
		hasher_add_identity(hasher, paths.items[i]);
	strlist_free(&names);
	strlist_free(&paths);
	strlist_free(&compiler);
}

struct digest digest_toolchain(const char *go, const cJSON *go_env)
{
	struct hasher hasher;

	hasher_start(&hasher);
	hasher_add_identity(&hasher, go);
	add_settings(&hasher, go_env);
	add_programs(&hasher, go_env);
	return hasher_finish(&hasher);
}

struct fingerprint {
	struct digests *digests;
	const struct timespec *since; /* or NULL */
	struct hasher hasher;
	bool raced;
};

static void add_paths(struct fingerprint *print, const struct plan *plan,
                      const struct strlist *paths)
{
	for (size_t i = 0; i < paths->count; i++) {
		hasher_add_source(&print->hasher, print->digests, plan, paths->items[i]);
		print->raced |= print->since && file_changed_since(paths->items[i], print->since);
	}
}

static struct digest take_fingerprint(struct fingerprint *print, const struct plan_file *file,
                                      const struct plan *plan)
{
	char *planner = place_of_helper("heddle-go");

	hasher_start(&print->hasher);
	hasher_add(&print->hasher, file->toolchain.hex);
	hasher_add_identity(&print->hasher, planner);
	for (size_t i = 0; i <= plan->input_count; i++) {
		const struct input_set *set =
			i < plan->input_count ? &plan->inputs[i] : &plan->listing;

		add_paths(print, plan, &set->files);
		add_paths(print, plan, &set->folders);
	}
	for (size_t i = 0; i < plan->package_count; i++)
		add_paths(print, plan, &plan->packages[i].test_inputs);
	free(planner);
	return hasher_finish(&print->hasher);
}

static char *path_of(const struct plan_file *file)
{
	char *name = xasprintf("index/%.32s.plan", file->question.hex),
	     *path = place_in_cache(name);

	free(name);
	return path;
}

/* The file is the fingerprint of the inputs, the digest of the reply, and the reply. */
bool plan_file_load(const struct plan_file *file, struct plan *plan)
{
	const size_t header = 2 * sizeof(struct digest);
	char *path = path_of(file);
	struct buffer text = {0};
	bool current = false;

	if (file_read(path, &text, NULL) && text.length > header) {
		struct digest check = digest_bytes(text.data + header, text.length - header);

		if (memcmp(&check, text.data + sizeof(check), sizeof(check)) == 0 &&
		    plan_parse(plan, text.data + header, text.length - header)) {
			check = take_fingerprint(&(struct fingerprint){.digests = file->digests},
			                         file, plan);
			current = memcmp(&check, text.data, sizeof(check)) == 0;
		}
	}
	buffer_free(&text);
	free(path);
	return current;
}

void plan_file_save(const struct plan_file *file, const struct plan *plan,
                    const struct buffer *reply, const struct timespec *asked)
{
	struct fingerprint print = {.digests = file->digests, .since = asked};
	struct digest header[] = {take_fingerprint(&print, file, plan),
	                          digest_bytes(reply->data, reply->length)};
	char *path = path_of(file);
	struct buffer text = {0};

	buffer_append(&text, header, sizeof(header));
	buffer_append(&text, reply->data, reply->length);
	/* An error may depend on what no input shows, such as a module that was not downloaded. */
	if (!print.raced && !plan->has_errors && plan->package_count > 0)
		file_write(path, text.data, text.length, NULL);
	buffer_free(&text);
	free(path);
}
