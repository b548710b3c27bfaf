#include "run/plan.h"

#include "base/files.h"
#include "base/json.h"
#include "base/places.h"
#include "base/text.h"
#include "process/toolchain.h"
#include "run/run.h"
#include "run/weaving.h"

#include <stdlib.h>
#include <string.h>

struct planning {
	struct run *run;
	void (*done)(struct run *);
	struct timespec started;
	struct buffer reply, complaint;
};

static bool plans_units(const struct session *session)
{
	return session->backend->plans_units && (session->settings->sides & SIDE_BIT(SIDE_CS));
}

cJSON *plan_request(const struct session *session)
{
	const struct settings *settings = session->settings;
	char *data = place_of_data("");
	cJSON *request = cJSON_CreateObject();
	struct strlist patterns = {0};

	strlist_extend(&patterns, &settings->patterns);
	if (patterns.count == 0 && session->backend->default_patterns)
		session->backend->default_patterns(session, &patterns);
	if (patterns.count == 0)
		strlist_add(&patterns, "./...");
	cJSON_AddStringToObject(request, "data_dir", data);
	json_add_strings(request, "tags", &session->tags);
	cJSON_AddStringToObject(request, "goos", settings->goos ? settings->goos : "");
	cJSON_AddStringToObject(request, "goarch", settings->goarch ? settings->goarch : "");
	json_add_strings(request, "patterns", &patterns);
	cJSON_AddBoolToObject(request, "tests", !settings->no_tests);
	cJSON_AddBoolToObject(request, "convertible", plans_units(session));
	cJSON_AddBoolToObject(request, "older_go", !session->backend->plans_units);
	if (settings->weave && plans_units(session)) {
		char *cache = place_in_cache(WEAVE_CACHE),
		     *helper = place_of_helper("heddle-weave");

		cJSON_AddStringToObject(request, "weave_cache", cache);
		cJSON_AddStringToObject(request, "weave_helper", helper);
		free(helper);
		free(cache);
	}
	strlist_free(&patterns);
	free(data);
	return request;
}

static char *request_text(const struct session *session)
{
	cJSON *request = plan_request(session);
	char *text = cJSON_PrintUnformatted(request);

	cJSON_Delete(request);
	return text;
}

struct digest plan_question(const struct session *session)
{
	char *text = request_text(session), *folder = path_absolute("");
	struct hasher hasher;

	hasher_start(&hasher);
	hasher_add(&hasher, text);
	hasher_add(&hasher, folder);
	free(folder);
	free(text);
	return hasher_finish(&hasher);
}

const char *plan_go(const struct plan *plan, const char *name)
{
	return json_text(json_member(plan->root, "go"), name);
}

void plan_free(struct plan *plan)
{
	cJSON_Delete(plan->root);
	map_free(&plan->packages, NULL);
	*plan = (struct plan){0};
}

static bool go_flags_hide_inputs(void)
{
	static const char *const names[] = {"overlay=", "modfile=", "toolexec=", "pgo=", "pkgdir="};
	struct strlist flags = {0};
	bool hidden = false;

	go_flags(&flags);
	for (size_t i = 0; i < flags.count; i++)
		for (size_t j = 0; j < COUNT_OF(names); j++)
			hidden |= text_starts_with(flags.items[i] + strspn(flags.items[i], "-"),
			                           names[j]);
	strlist_free(&flags);
	return hidden;
}

/* The go on PATH may be a wrapper, or hand over to another toolchain, so look at GOROOT too. */
static struct digest digest_go_environment(const struct session *session, const char *goroot)
{
	char *go = path_join(goroot, "bin/go"), *tools = path_join(goroot, "pkg/tool");
	struct strlist names = {0};
	struct hasher hasher;

	hasher_start(&hasher);
	hasher_add_go_environment(&hasher, session->go);
	hasher_add_identity(&hasher, go);
	tree_list(tools, &names);
	for (size_t i = 0; i < names.count; i++) {
		char *tool = path_join(tools, names.items[i]);

		hasher_add_identity(&hasher, tool);
		free(tool);
	}
	strlist_free(&names);
	free(tools);
	free(go);
	return hasher_finish(&hasher);
}

static void adopt(struct session *session, cJSON *root)
{
	struct plan *plan = &session->plan;
	const cJSON *packages = json_member(root, "packages");
	cJSON *package;

	plan_free(plan);
	plan->root = root;
	plan->goroot = plan_go(plan, "root");
	plan->modcache = plan_go(plan, "modcache");
	plan->reusable = !go_flags_hide_inputs();
	plan->go_environment = digest_go_environment(session, plan->goroot);
	cJSON_ArrayForEach (package, packages)
		map_put(&plan->packages, json_text(package, "path"), package);
}

/* With a time, also tells whether an input changed after it, and so perhaps after it was read. */
static struct digest fingerprint(struct session *session, const struct timespec *since, bool *raced)
{
	static const char *const lists[] = {"go_inputs", "go_input_dirs", "test_inputs"};
	const cJSON *packages = json_member(session->plan.root, "packages"), *package, *path;
	char *converter = place_of_helper("heddle-go");
	struct map seen = {0};
	struct hasher hasher;

	hasher_start(&hasher);
	hasher_add(&hasher, session->plan.go_environment.hex);
	hasher_add_identity(&hasher, converter);
	cJSON_ArrayForEach (package, packages) {
		for (size_t i = 0; i < COUNT_OF(lists); i++) {
			const cJSON *paths = json_member(package, lists[i]);

			cJSON_ArrayForEach (path, paths) {
				if (!cJSON_IsString(path) || map_get(&seen, path->valuestring))
					continue;
				map_put(&seen, path->valuestring, &seen);
				hasher_add(&hasher,
				           digest_sighted(session->digests, path->valuestring));
				if (since && digest_changed_since(session->digests,
				                                  path->valuestring, since))
					*raced = true;
			}
		}
	}
	map_free(&seen, NULL);
	free(converter);
	return hasher_finish(&hasher);
}

static char *saved_path(const struct session *session)
{
	char *name = xasprintf("index/%.32s.plan", plan_question(session).hex);
	char *path = place_in_cache(name);

	free(name);
	return path;
}

/* The file is the fingerprint of the inputs, the digest of the reply, and the reply. */
static bool reuse(struct session *session)
{
	char *path = saved_path(session);
	const size_t header = 2 * sizeof(struct digest);
	struct buffer file = {0};
	bool current = false;

	if (file_read(path, &file, NULL) && file.length > header) {
		struct digest check = digest_bytes(file.data + header, file.length - header);
		cJSON *root =
			memcmp(&check, file.data + sizeof(check), sizeof(check)) == 0
				? json_parse_object(file.data + header, file.length - header, NULL)
				: NULL;

		if (root) {
			adopt(session, root);
			check = fingerprint(session, NULL, NULL);
			current = session->plan.reusable &&
			          memcmp(&check, file.data, sizeof(check)) == 0;
		}
	}
	buffer_free(&file);
	free(path);
	return current;
}

/* An error may depend on what no input shows, such as a module that was not downloaded. */
static bool is_worth_keeping(const struct plan *plan)
{
	const cJSON *packages = json_member(plan->root, "packages"), *package;

	cJSON_ArrayForEach (package, packages)
		if (cJSON_GetArraySize(json_member(package, "errors")) > 0)
			return false;
	return plan->reusable && plan->packages.count > 0;
}

static void keep(struct session *session, const struct planning *planning)
{
	bool raced = false;
	struct digest header[] = {fingerprint(session, &planning->started, &raced),
	                          digest_bytes(planning->reply.data, planning->reply.length)};
	char *path = saved_path(session);
	struct buffer file = {0};

	buffer_append(&file, header, sizeof(header));
	buffer_append(&file, planning->reply.data, planning->reply.length);
	if (!raced && is_worth_keeping(&session->plan))
		file_write(path, file.data, file.length, NULL);
	buffer_free(&file);
	free(path);
}

static void read_reply(void *context, const char *bytes, size_t length)
{
	buffer_append(&((struct planning *)context)->reply, bytes, length);
}

static void read_complaint(void *context, const char *bytes, size_t length)
{
	buffer_append(&((struct planning *)context)->complaint, bytes, length);
}

static void planned(void *context, const struct child_exit *exit)
{
	struct planning *planning = context;
	struct run *run = planning->run;
	cJSON *root = child_succeeded(exit) ? json_parse_object(planning->reply.data,
	                                                        planning->reply.length, NULL)
	                                    : NULL;

	if (root) {
		adopt(run->session, root);
		digests_forget_sightings(run->session->digests);
		keep(run->session, planning);
	} else if (exit->failure) {
		error_set(&run->failure, "%s; heddle is not completely built or installed",
		          exit->failure);
	} else if (!run->cancelled) {
		error_set(&run->failure, "%s",
		          planning->complaint.data ? text_trim(planning->complaint.data)
		                                   : "heddle-go ended without a reply");
	}
	planning->done(run);
	buffer_free(&planning->complaint);
	buffer_free(&planning->reply);
	free(planning);
}

void plan_load(struct run *run, void (*done)(struct run *))
{
	digests_forget_sightings(run->session->digests);
	if (reuse(run->session)) {
		done(run);
		return;
	}
	struct planning *planning = xmalloc(sizeof(*planning));
	char *converter = place_of_helper("heddle-go"), *request = request_text(run->session);

	*planning = (struct planning){.run = run, .done = done};
	clock_gettime(CLOCK_REALTIME_COARSE, &planning->started);
	run_set_activity(run, "list packages");
	child_spawn(&run->children,
	            &(struct child_spec){.argv = (char *[]){converter, "plan", NULL},
	                                 .input = request,
	                                 .readers = {[1] = read_reply, [2] = read_complaint},
	                                 .done = planned,
	                                 .context = planning});
	free(request);
	free(converter);
}
