#include "cli/batch_scope.h"

#include "base/files.h"
#include "base/json.h"
#include "base/text.h"
#include "cli/outputs.h"
#include "model/status.h"
#include "process/go_env.h"
#include "results/baseline.h"
#include "results/results.h"
#include "results/shard.h"

#include <stdlib.h>

static void hash_each(struct hasher *hasher, const struct strlist *words)
{
	for (size_t i = 0; i < words->count; i++)
		hasher_add(hasher, words->items[i]);
	hasher_add(hasher, "\n");
}

/* Of all that can change a verdict, and is the same on every machine that runs the same job. */
static struct digest digest_options(const struct invocation *invocation)
{
	static const char *const variables[] = {"CGO_ENABLED", "GODEBUG", "GOEXPERIMENT",
	                                        "GOFIPS140",   "GOAMD64", "GOARM64",
	                                        "GOARCH"};
	const struct settings *settings = &invocation->settings;
	struct strlist words = {0};
	struct hasher hasher;

	for (size_t i = 0; i < settings->repeatable.count; i++) {
		const char *word = settings->repeatable.items[i];

		if (text_equal(word, "-j") || text_equal(word, "-p") || text_equal(word, "-C") ||
		    text_equal(word, "--out") || text_equal(word, "--go2cs"))
			i++;
		else
			strlist_add(&words, word);
	}
	strlist_addf(&words, "%u %d %d " PACKAGE_VERSION, settings->sides, settings->go2cs != NULL,
	             invocation->retry);
	go_split_words(&words, settings->go_flags);
	hasher_start(&hasher);
	hash_each(&hasher, &words);
	hash_each(&hasher, &settings->test_arguments);
	hasher_add(&hasher, settings->run);
	hasher_add(&hasher, settings->bench);
	hasher_add(&hasher, settings->replay);
	for (size_t i = 0; i < COUNT_OF(variables); i++)
		hasher_add(&hasher, getenv(variables[i]));
	strlist_free(&words);
	return hasher_finish(&hasher);
}

void scope_record_options(struct driver *driver)
{
	const struct settings *settings = &driver->invocation->settings;
	char *options = strlist_join(&settings->repeatable, "\n");

	model_set_environment(driver->model, "options", options);
	model_set_environment(driver->model, OPTIONS_DIGEST_KEY,
	                      digest_options(driver->invocation).hex);
	free(options);
}

static bool fail(struct driver *driver, struct error *err)
{
	replace_string(&driver->failure, err->message);
	error_clear(err);
	return false;
}

/* Converted folders are left out, since each machine has only its own shard's. */
static struct digest digest_all_inputs(const struct driver *driver)
{
	struct strlist lines = {0};
	struct hasher hasher;

	for (size_t i = 0; i < driver->model->package_count; i++) {
		const struct package *package = driver->model->packages[i];

		strlist_addf(&lines, "%s %s", package->path,
		             session_digest_sources(driver->session, package).hex);
	}
	strlist_sort_unique(&lines);
	hasher_start(&hasher);
	hasher_add(&hasher, model_environment(driver->model, OPTIONS_DIGEST_KEY));
	hash_each(&hasher, &lines);
	strlist_free(&lines);
	return hasher_finish(&hasher);
}

static void narrow(struct driver *driver, const struct model *timings, int shard, int count,
                   bool *empty, bool *partial)
{
	struct strlist *patterns = &driver->invocation->settings.patterns, paths = {0};
	char *name = xasprintf("%d/%d", shard, count);

	model_set_environment(driver->model, SHARD_KEY, name);
	model_set_environment(driver->model, SHARD_PLAN_KEY,
	                      shard_select(driver->model, timings, shard, count, &paths).hex);
	model_set_environment(driver->model, SHARD_INPUTS_KEY, digest_all_inputs(driver).hex);
	console_printf(&driver->console, "shard %s has %zu of %zu package%s\n", name, paths.count,
	               driver->model->package_count, text_plural(driver->model->package_count));
	*empty = paths.count == 0;
	*partial = paths.count < driver->model->package_count;
	if (*partial) {
		strlist_free(patterns);
		strlist_extend(patterns, &paths);
		driver_start_over(driver);
	}
	strlist_free(&paths);
	free(name);
}

bool scope_to_shard(struct driver *driver, bool *empty, bool *partial)
{
	const struct invocation *invocation = driver->invocation;
	struct model *timings = NULL;
	struct error err = {0};
	int shard, count;

	if (!shard_parse(invocation->shard, &shard, &count)) {
		error_set(&err, "--shard takes I/N with I from 1 to N, such as 1/3, not \"%s\"",
		          invocation->shard);
		return fail(driver, &err);
	}
	if (invocation->timings &&
	    !(timings = read_earlier_results("--timings", invocation->timings, &err)))
		return fail(driver, &err);
	bool ok = driver_run(driver, &(struct request){.goal = GOAL_DISCOVER});

	if (ok)
		narrow(driver, timings, shard, count, empty, partial);
	if (timings)
		model_free(timings);
	return ok;
}

static void restore_current(struct driver *driver, const cJSON *results, struct model *earlier)
{
	const cJSON *packages = json_member(results, "packages"), *object;

	cJSON_ArrayForEach (object, packages) {
		const struct package *old = model_find(earlier, json_text(object, "package"));
		struct package *package = model_find(driver->model, old->path);

		if (package && package_ran_soundly(old) &&
		    session_is_current(driver->session, package, old->sides) &&
		    results_read_outcome(package, object, NULL)) {
			/* By today's waivers, which may stand in other places than the inputs. */
			package_judge(package);
			if (package->status == old->status)
				console_package(&driver->console, package);
			else
				package->status = STATUS_NONE;
		}
	}
	for (size_t i = 0; i < earlier->environment_count; i++)
		if (!model_environment(driver->model, earlier->environment[i].key) &&
		    !text_starts_with(earlier->environment[i].key, SHARD_KEY))
			model_set_environment(driver->model, earlier->environment[i].key,
			                      earlier->environment[i].value);
}

static bool read_all(struct model *model, const cJSON *results, struct error *err)
{
	const cJSON *packages = json_member(results, "packages"), *package;

	if (!results_read_header(model, results, err))
		return false;
	cJSON_ArrayForEach (package, packages)
		if (!results_read_package(model, package, err))
			return false;
	return true;
}

static bool restore(struct driver *driver, struct error *err)
{
	const char *path = driver->invocation->json;
	cJSON *results = json_read_file(path, err);
	struct model *earlier = model_new();
	bool ok = results && (read_all(earlier, results, err) || error_wrap(err, "%s", path));

	if (ok && text_equal(model_environment(earlier, OPTIONS_DIGEST_KEY),
	                     model_environment(driver->model, OPTIONS_DIGEST_KEY)))
		restore_current(driver, results, earlier);
	else if (ok)
		console_printf(&driver->console, "%s is from a run with other options\n", path);
	model_free(earlier);
	cJSON_Delete(results);
	return ok || error_wrap(err, "--resume");
}

bool scope_resume(struct driver *driver, struct request *request)
{
	const struct model *model = driver->model;
	struct target *targets = NULL;
	struct error err = {0};

	if (!driver_run(driver, &(struct request){.goal = GOAL_DISCOVER}))
		return false;
	if (file_exists(driver->invocation->json) && !restore(driver, &err))
		return fail(driver, &err);
	for (size_t i = 0; i < model->package_count; i++)
		if (model->packages[i]->status == STATUS_NONE)
			*ARRAY_PUSH(targets, request->target_count) =
				(struct target){model->packages[i], NULL};
	request->targets = targets;
	console_printf(&driver->console, "resumed %zu of %zu package%s\n",
	               model->package_count - request->target_count, model->package_count,
	               text_plural(model->package_count));
	return true;
}
