/* Runs go2cs on one folder. */
#include "backend/go2cs/go2cs.h"
#include "base/files.h"
#include "base/places.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

void go2cs_tool_environment(const struct go2cs_package *state, struct strlist *environment)
{
	const struct plan *plan = state->shop->plan;
	char *path = xasprintf("%s/bin:%s", plan->goroot, getenv("PATH"));

	/* MSBuild reads variables as properties, whatever their case. */
	for (char **entry = environ; *entry; entry++)
		if (strncasecmp(*entry, "go2csPath=", strlen("go2csPath=")) != 0 &&
		    strncasecmp(*entry, "GoTargetOS=", strlen("GoTargetOS=")) != 0)
			strlist_add(environment, *entry);
	environment_set(environment, "GoTargetOS", plan->goos);
	environment_set(environment, "GOROOT", plan->goroot);
	environment_set(environment, "PATH", path);
	environment_set(environment, "DOTNET_CLI_TELEMETRY_OPTOUT", "1");
	environment_set(environment, "DOTNET_CLI_UI_LANGUAGE", "en");
	environment_set(environment, "DOTNET_NOLOGO", "1");
	free(path);
}

static void note_failure(struct package *package, const struct child_exit *exit, const char *output)
{
	char *text = xstrdup(exit->failure ? exit->failure : output), *last = text_trim(text);

	last = strrchr(last, '\n') ? strrchr(last, '\n') + 1 : last;
	package_log(package, SIDE_CS, output, strlen(output));
	package_complain(package, SIDE_CS, CATEGORY_CONVERTER_FAULT, "go2cs failed: %s",
	                 *last ? last : "it printed nothing");
	free(text);
}

/* Converting only the library would take from its project what the tests beside it need. */
static bool has_tests(const struct go2cs_folder *folder)
{
	char *host = path_join(folder->output, GO2CS_HOST_SOURCE);
	bool found = !folder->library || file_exists(host);

	free(host);
	return found;
}

static void run_converter(struct go2cs_folder *folder, const char *output, child_collected *done)
{
	struct go2cs_package *state = folder->owner;
	const struct workshop *shop = state->shop;
	struct strlist argv = {0}, environment = {0};

	strlist_add(&argv, state->tree->converter);
	if (has_tests(folder))
		strlist_add_all(&argv, "-tests", "-test-action", "convert", NULL);
	strlist_add_all(&argv, "-go2cspath", state->tree->root, "-platforms", NULL);
	strlist_addf(&argv, "%s/%s", shop->plan->goos, shop->plan->goarch);
	if (strchr(shop->tags, ',') || !has_tests(folder)) /* -tests implies purego */
		strlist_add_all(&argv, "-tags", shop->tags, NULL);
	strlist_add_all(&argv, folder->source, output, NULL);
	go2cs_tool_environment(state, &environment);
	order_set_stage(state->order, STAGE_CONVERT);
	job_describe(state->job, "convert %s with go2cs",
	             folder->library ? folder->source : package_of(state)->path);
	child_collect(work_children(state->work),
	              &(struct child_spec){.argv = argv.items,
	                                   .environment = environment.items,
	                                   .context = folder},
	              done);
	strlist_free(&environment);
	strlist_free(&argv);
}

static void converted(void *context, const struct child_exit *exit, const char *output)
{
	struct go2cs_folder *folder = context;
	struct go2cs_package *state = folder->owner;
	bool ok = child_succeeded(exit);

	work_counts(state->work)->converted++;
	go2cs_unguard(folder);
	go2cs_tree_scan(state->tree);
	/* After a failure, a file that go2cs did not get to would pass for its output. */
	if (ok || !folder->had_doubts)
		go2cs_provenance_record(folder, ok);
	if (!ok && !work_is_cancelled(state->work))
		note_failure(package_of(state), exit, output);
	if (!ok)
		order_give_up(state->order, ENDED_UNBUILT);
	go2cs_convert_next(state);
}

bool go2cs_start_conversion(struct go2cs_folder *folder, const struct go2cs_provenance *provenance,
                            struct error *err)
{
	const struct strlist *doubtful =
		provenance->recorded ? &provenance->edited : &provenance->outputs;

	go2cs_provenance_note_edits(folder, &provenance->edited);
	if (!go2cs_guard(folder, doubtful, err) || !folder_make(folder->output, err))
		return false;
	folder->had_doubts = doubtful->count > 0;
	folder->converted_at = ++folder->owner->conversions;
	folder->times_converted++;
	work_counts(folder->owner->work)->to_convert++;
	run_converter(folder, folder->output, converted);
	return true;
}

static void tried(void *context, const struct child_exit *exit, const char *output)
{
	struct go2cs_folder *folder = context;

	(void)output;
	if (child_succeeded(exit))
		go2cs_provenance_settle(folder);
	tree_remove(folder->trial);
	go2cs_convert_next(folder->owner);
}

/* go2cs leaves out of its output what a companion implements. */
bool go2cs_start_trial(struct go2cs_folder *folder, struct error *err)
{
	struct strlist names = {0};
	bool ok = (folder->trial = store_stage(folder->owner->shop->store, err)) != NULL;

	go2cs_list_folder(folder->output, &names);
	for (size_t i = 0; ok && i < names.count; i++)
		if (text_ends_with(names.items[i], ".cs") && !go2cs_is_output(names.items[i]))
			ok = go2cs_copy(folder->output, folder->trial, names.items[i], err);
	strlist_free(&names);
	if (ok)
		run_converter(folder, folder->trial, tried);
	return ok;
}
