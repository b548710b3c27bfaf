#include "run/covering.h"

#include "base/files.h"
#include "base/json.h"
#include "base/text.h"
#include "run/go_helper.h"
#include "run/go_test_call.h"

#include <stdlib.h>
#include <string.h>

#define PROFILE "cover.out"

void covering_add_build_flags(const struct settings *settings, const char *folder,
                              struct strlist *flags)
{
	struct strlist patterns = {0};

	if (!settings_covers(settings))
		return;
	/* go itself writes the profile of a package that has no tests. */
	strlist_addf(flags, "-coverprofile=%s/" PROFILE, folder);
	settings_build_flag(settings, "coverpkg", &patterns);
	/* A test binary reads about the packages that it does not link from go's work folder. */
	if (patterns.count > 0)
		strlist_add(flags, "-work");
	strlist_free(&patterns);
}

char *covering_filter_remarks(const struct workshop *shop, const char *remarks)
{
	char *ours = xasprintf("WORK=%s/", shop->store->scratch);
	const char *line = strstr(remarks, ours), *end = line ? strchr(line, '\n') : NULL;

	free(ours);
	return end ? xasprintf("%.*s%s", (int)(line - remarks), remarks, end + 1)
	           : xstrdup(remarks);
}

/* go is still adding other packages' lines, so the last may be unfinished. */
static void keep_untested(const char *folder, const char *package, const char *staged)
{
	char *from = path_join(folder, PROFILE), *to = path_join(staged, PROFILE);
	struct buffer all = {0}, own = {0};
	bool exists = file_read(from, &all, NULL);

	for (char *line = all.data, *end; exists && line && (end = strchr(line, '\n'));
	     line = end + 1) {
		*end = '\0';
		if (line == all.data || coverage_file_is_in(line, package))
			buffer_printf(&own, "%s\n", line);
	}
	if (exists)
		file_write(to, own.data, own.length, NULL);
	buffer_free(&own);
	buffer_free(&all);
	free(to);
	free(from);
}

static void copy_package_list(const char *from, const char *folder)
{
	char *to = path_join(folder, GO_COVERED_PACKAGES);

	if (file_exists(from))
		file_copy(from, to, NULL);
	free(to);
}

void covering_keep(const char *folder, const char *package, const char *binary, const char *staged)
{
	if (!binary) {
		keep_untested(folder, package, staged);
		return;
	}
	char *list = xasprintf("%s." GO_COVERED_PACKAGES, binary);

	copy_package_list(list, staged);
	free(list);
}

void covering_begin(struct side_run *side)
{
	struct program *program = &side->order.program;
	struct error err = {0};

	if (side->order.side != SIDE_GO || !settings_covers(side->run->shop->settings))
		return;
	char *folder = store_stage(side->run->shop->store, &err);

	if (!folder) {
		work_abort(side->run->work, &err);
		return;
	}
	char *list = path_join(program->folder, GO_COVERED_PACKAGES);

	copy_package_list(list, folder);
	free(list);
	strlist_addf(&side->flags, "-test.gocoverdir=%s", folder);
	strlist_addf(&side->flags, "-test.coverprofile=%s/" PROFILE, folder);
	environment_set(&program->environment, "GOCOVERDIR", folder);
	side->cover_folder = folder;
}

static bool is_retry(const struct side_run *side)
{
	const struct selection *selection = side->selection;
	const struct branch *top = &side->order.package->top;
	struct test *const *tests = selection->whole ? top->tests : selection->tests;

	for (size_t i = 0; i < (selection->whole ? top->count : selection->count); i++)
		if (test_peek_detail(tests[i], SIDE_GO)->attempt_count > 0)
			return true;
	return false;
}

/* Where this run's counts go, or NULL. A retry adds to those of the run that it follows. */
static struct coverage *renew_coverage(const struct side_run *side)
{
	struct package *package = side->order.package;
	struct coverage *coverage = coverages_find(&package->coverages, NULL);
	struct strlist tests = {0};

	if (coverage && is_retry(side))
		return coverage;
	for (size_t i = 0; !side->selection->whole && i < side->selection->count; i++)
		strlist_add(&tests, side->selection->tests[i]->name);
	strlist_sort_unique(&tests);
	coverages_outdate(&package->coverages, package->input_digest, &tests);
	if (!settings_covers(side->run->shop->settings)) {
		strlist_free(&tests);
		return NULL;
	}
	coverage = coverages_add(&package->coverages);
	coverage->tests = tests;
	coverage->inputs = xstrdup(package->input_digest);
	return coverage;
}

/* There is no profile when the package does not build, or its process dies. */
static bool add_profile(const struct side_run *side, struct coverage *coverage)
{
	const char *folder = side->cover_folder ? side->cover_folder : side->order.program.folder;
	char *path = folder ? path_join(folder, PROFILE) : NULL;
	struct buffer text = {0};
	bool found = path && file_read(path, &text, NULL) &&
	             profile_read(&coverage->profile, buffer_text(&text), NULL);

	buffer_free(&text);
	free(path);
	return found;
}

static void add_file(cJSON *files, const struct profile_file *file, const char *folder)
{
	char *path = path_join(folder, path_base(file->name));

	/* After //line, a profile can name a grammar or a template. */
	if (text_ends_with(path, ".go") && file_exists(path)) {
		cJSON *object = cJSON_CreateObject(),
		      *reached = cJSON_AddArrayToObject(object, "reached");

		cJSON_AddStringToObject(object, "name", file->name);
		cJSON_AddStringToObject(object, "path", path);
		for (size_t i = 0; i < file->count; i++) {
			const int place[] = {(int)file->blocks[i].line,
			                     (int)file->blocks[i].column};

			if (file->blocks[i].count)
				cJSON_AddItemToArray(reached, cJSON_CreateIntArray(place, 2));
		}
		cJSON_AddItemToArray(files, object);
	}
	free(path);
}

struct listing {
	struct job *job;
	struct package *package;
	struct coverage *coverage;
};

static void listed_functions(void *context, cJSON *reply, const char *complaint)
{
	struct listing *listing = context;

	coverage_read_functions(listing->coverage, json_member(reply, "functions"));
	if (complaint)
		package_complain(listing->package, SIDE_GO, CATEGORY_MEASURE,
		                 "cannot list the exported functions: %s", complaint);
	package_touch(listing->package);
	job_finish(listing->job);
	free(listing);
}

static void list_functions(struct job *job, struct coverage *coverage)
{
	const struct side_run *side = job->data;
	struct package *package = side->order.package;
	cJSON *request = go_helper_request(side->run),
	      *files = cJSON_AddArrayToObject(request, "covered");
	struct listing *listing = xmalloc(sizeof(*listing));

	for (size_t i = 0; i < coverage->profile.count; i++)
		if (coverage_file_is_in(coverage->profile.files[i]->name, package->path))
			add_file(files, coverage->profile.files[i], package->dir);
	*listing = (struct listing){job, package, coverage};
	go_helper_ask(side->run, "functions", request, listed_functions, listing);
}

static void record(struct job *job)
{
	const struct side_run *side = job->data;
	struct coverage *coverage = renew_coverage(side);

	if (coverage) {
		coverage->incomplete |= !add_profile(side, coverage);
		coverage_count(coverage, side->order.package->path);
	}
	if (coverage && coverage->own.total > 0 && !work_is_cancelled(side->run->work))
		list_functions(job, coverage);
	else
		job_finish(job);
}

struct job *covering_follow(struct side_run *side, struct job *launched)
{
	if (side->run->goal == GOAL_ATTACH || (!settings_covers(side->run->shop->settings) &&
	                                       side->order.package->coverages.count == 0))
		return launched;
	struct job *recorded = job_new(work_graph(side->run->work), JOB_LIGHT, record, side);

	job_needs(recorded, launched);
	return recorded;
}
