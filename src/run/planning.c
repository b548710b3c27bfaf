#include "run/planning.h"

#include "base/files.h"
#include "base/json.h"
#include "base/places.h"
#include "base/text.h"
#include "process/go_env.h"
#include "run/weaving.h"

#include <stdlib.h>

static void add_list(cJSON *request, const char *name, struct strlist *list)
{
	json_add_strings(request, name, list);
	strlist_free(list);
}

static void add_path(cJSON *request, const char *name, char *path)
{
	cJSON_AddStringToObject(request, name, path);
	free(path);
}

cJSON *plan_request(const struct settings *settings, struct backend *backend)
{
	bool convertible = backend->ops->plans_units && (settings->sides & SIDE_BIT(SIDE_CS));
	cJSON *request = cJSON_CreateObject();
	struct strlist list = {0};

	strlist_extend(&list, &settings->patterns);
	if (list.count == 0 && backend->ops->default_patterns)
		backend->ops->default_patterns(backend, &list);
	if (list.count == 0)
		strlist_add(&list, "./...");
	add_list(request, "patterns", &list);
	settings_tags(settings, &list);
	add_list(request, "tags", &list);
	settings_own_tags(settings, &list);
	add_list(request, "own_tags", &list);
	settings_build_flags(settings, &list);
	add_list(request, "build_flags", &list);
	settings_build_flag(settings, "ldflags", &list);
	add_list(request, "ldflags", &list);
	add_path(request, "data_dir", place_of_data(""));
	cJSON_AddStringToObject(request, "goos", settings->goos ? settings->goos : "");
	cJSON_AddStringToObject(request, "goarch", settings->goarch ? settings->goarch : "");
	cJSON_AddStringToObject(request, "instantiate",
	                        settings->instantiate ? settings->instantiate : "");
	cJSON_AddBoolToObject(request, "tests", !settings->no_tests);
	cJSON_AddBoolToObject(request, "convertible", convertible);
	cJSON_AddBoolToObject(request, "older_go", !backend->ops->plans_units);
	if (settings->weave && convertible) {
		add_path(request, "weave_cache", place_in_cache(WEAVE_CACHE));
		add_path(request, "weave_helper", place_of_helper("heddle-weave"));
	}
	return request;
}

struct digest plan_question(const cJSON *request)
{
	char *text = cJSON_PrintUnformatted(request), *folder = path_absolute("");
	struct hasher hasher;

	hasher_start(&hasher);
	hasher_add(&hasher, text);
	hasher_add(&hasher, folder);
	hasher_add(&hasher, getenv("PWD")); /* go names files through the link that led here */
	free(folder);
	free(text);
	return hasher_finish(&hasher);
}

static struct plan_file file_of(const struct planning *planning)
{
	return (struct plan_file){planning->shop->digests,
	                          plan_question(planning->shop->go_request), planning->toolchain};
}

/* The file that one of these names decides what is listed, and is no input of the plan. */
static bool can_be_kept(const struct settings *settings)
{
	struct strlist files = {0};

	settings_build_flag(settings, "overlay", &files);
	settings_build_flag(settings, "modfile", &files);
	bool none = files.count == 0;

	strlist_free(&files);
	return none;
}

static void planned(void *context, const struct child_exit *exit, const struct buffer *reply,
                    const char *complaint)
{
	struct planning *planning = context;
	struct plan_file file = file_of(planning);
	struct error err = {0};

	if (exit->failure) {
		error_set(&err, "%s; heddle is not completely built or installed", exit->failure);
	} else if (!child_succeeded(exit) ||
	           !plan_parse(planning->plan, buffer_text(reply), reply->length)) {
		error_set(&err, "%s", *complaint ? complaint : "heddle-go ended without a reply");
	} else {
		digests_forget_sightings(file.digests);
		if (can_be_kept(planning->shop->settings))
			plan_file_save(&file, planning->plan, reply, work_began(planning->work));
	}
	if (err.message)
		work_abort(planning->work, &err);
	planning->done(planning);
}

static void ask_for_plan(struct planning *planning)
{
	char *planner = place_of_helper("heddle-go"),
	     *request = cJSON_PrintUnformatted(planning->shop->go_request);

	child_ask(work_children(planning->work),
	          &(struct child_spec){.argv = (char *[]){planner, "plan", NULL},
	                               .input = request,
	                               .context = planning},
	          planned);
	free(request);
	free(planner);
}

/* Only go can say which release and settings are in force: the one on PATH may be a shim. */
static void go_answered(void *context, const cJSON *go_env)
{
	struct planning *planning = context;
	const struct settings *settings = planning->shop->settings;
	const char *flags = settings->go_flags;
	struct error err = {0};

	planning->toolchain = digest_toolchain(planning->go, go_env);
	planning->launcher = go_foreign_launcher(go_env, settings->goos, settings->goarch);
	struct plan_file file = file_of(planning);

	if (go_env && flags && !text_equal(flags, json_text(go_env, "GOFLAGS"))) {
		error_set(&err, "GOFLAGS has changed since heddle read it; start heddle again");
		work_abort(planning->work, &err);
	}
	digests_forget_sightings(file.digests);
	if (work_is_cancelled(planning->work) || (go_env && plan_file_load(&file, planning->plan)))
		planning->done(planning);
	else
		ask_for_plan(planning);
}

void planning_start(struct planning *planning)
{
	go_env_ask(work_children(planning->work), planning->go, go_answered, planning);
}
