#include "run/fuzz_trial.h"

#include "base/files.h"
#include "base/lines.h"
#include "base/text.h"
#include "run/launch.h"

#include <stdlib.h>
#include <string.h>

enum {
	MOST_KEPT = 10 /* one fault can make thousands differ */
};

/* It runs in the sandbox, in the package's folder. Go reads seeds from nowhere else. */
#define PLANT_SEEDS "mkdir -p \"$2\" && cp -R \"$1/.\" \"$2\" && shift 2 && exec \"$@\""

struct fuzz_trial {
	struct side_run *real[SIDE_COUNT];
	struct test *real_target;
	const char *seeds;

	struct model *model;
	struct test *target;
	struct selection selection;
	struct side_run sides[SIDE_COUNT];
	struct job *concluded;

	const char *corpus;
	struct strlist inputs; /* the names in it that are not yet seeds */
	size_t compared, differing;
};

struct fuzz_trial *fuzz_trial_new(struct side_run *const sides[SIDE_COUNT], struct test *target,
                                  const char *seeds)
{
	struct fuzz_trial *trial = xmalloc(sizeof(*trial));

	*trial = (struct fuzz_trial){.real = {sides[SIDE_GO], sides[SIDE_CS]},
	                             .real_target = target,
	                             .seeds = seeds,
	                             .model = model_new()};
	struct package *package = model_get(trial->model, target->package->path);

	replace_string(&package->dir, target->package->dir);
	replace_string(&package->converted_dir, target->package->converted_dir);
	replace_string(&package->waiver_file, target->package->waiver_file);
	trial->target = test_get(package, target->name, strlen(target->name));
	trial->selection = (struct selection){.tests = &trial->target, .count = 1};
	return trial;
}

void fuzz_trial_free(struct fuzz_trial *trial)
{
	if (!trial)
		return;
	for (enum side side = 0; side < SIDE_COUNT; side++) {
		tracker_free(&trial->sides[side].tracker);
		side_run_free(&trial->sides[side]);
	}
	strlist_free(&trial->inputs);
	model_free(trial->model);
	free(trial);
}

static char *seed_path(const struct fuzz_trial *trial, const char *name)
{
	return xasprintf("%s/%s/%s", trial->target->package->dir, trial->seeds, name);
}

static void list_inputs(struct fuzz_trial *trial)
{
	struct strlist names = {0};
	struct error err = {0};

	if (folder_exists(trial->corpus) && !folder_list(trial->corpus, &names, &err))
		package_complain(trial->real_target->package, SIDE_GO, CATEGORY_INFRASTRUCTURE,
		                 "%s", err.message);
	for (size_t i = 0; i < names.count; i++) {
		char *seed = seed_path(trial, names.items[i]);

		if (!file_exists(seed))
			strlist_add(&trial->inputs, names.items[i]);
		free(seed);
	}
	error_clear(&err);
	strlist_free(&names);
}

/* A new folder with the inputs to try, or NULL. */
static char *stage_inputs(const struct fuzz_trial *trial)
{
	const struct run *run = trial->real[SIDE_GO]->run;
	struct error err = {0};
	char *folder = store_stage(run->shop->store, &err);

	for (size_t i = 0; !err.message && i < trial->inputs.count; i++) {
		char *from = path_join(trial->corpus, trial->inputs.items[i]),
		     *to = path_join(folder, trial->inputs.items[i]);

		file_copy(from, to, &err);
		free(to);
		free(from);
	}
	if (err.message)
		work_abort(run->work, &err);
	return folder;
}

/* Starts a side afresh. `then` follows it, and the conclusion follows that. */
static void launch(struct fuzz_trial *trial, enum side which, void (*then)(struct job *))
{
	const struct order *built = &trial->real[which]->order;
	struct side_run *side = &trial->sides[which];
	struct package *package = trial->target->package;

	tracker_free(&side->tracker);
	side_run_free(side);
	*side = (struct side_run){.run = trial->real[which]->run,
	                          .selection = &trial->selection,
	                          .order = {.package = package,
	                                    .planned = built->planned,
	                                    .side = which,
	                                    .program = {.folder = xstrdup(built->program.folder)},
	                                    .builder_data = built->builder_data}};
	tracker_start(&side->tracker, package, which);
	strlist_extend(&side->order.program.argv, &built->program.argv);
	strlist_extend(&side->order.program.environment, &built->program.environment);
	strlist_add_all(&side->flags, "-test.count=1", "-test.failfast=false", NULL);

	char *inputs = trial->inputs.count > 0 ? stage_inputs(trial) : NULL;
	struct job *launched = launch_add_job(side),
		   *next = job_new(launched->graph, JOB_LIGHT, then, trial);

	if (inputs)
		strlist_add_all(&side->wrapper, "/bin/sh", "-c", PLANT_SEEDS, "sh", inputs,
		                trial->seeds, NULL);
	free(inputs);
	job_needs(next, launched);
	job_needs(trial->concluded, next);
}

/*
 * The cache still has the inputs from before the target's parameters changed. The fuzzer passes
 * over them, but as seeds they stop the target, which names each.
 */
static bool drop_misfits(struct fuzz_trial *trial)
{
	const struct result *result = &trial->target->results[SIDE_GO];
	struct strlist fitting = {0};
	struct buffer log = {0};

	if (result->verdict != VERDICT_FAIL || trial->target->children)
		return false;
	log_excerpt(trial->model->logs, &result->log, LINE_LIMIT, &log);
	for (size_t i = 0; i < trial->inputs.count; i++)
		if (!strstr(buffer_text(&log), trial->inputs.items[i]))
			strlist_add(&fitting, trial->inputs.items[i]);
	bool dropped = fitting.count < trial->inputs.count;

	strlist_free(&trial->inputs);
	trial->inputs = fitting;
	buffer_free(&log);
	return dropped;
}

static void go_has_run(struct job *job)
{
	struct fuzz_trial *trial = job->data;

	if (drop_misfits(trial))
		launch(trial, SIDE_GO, go_has_run);
	else if (trial->inputs.count > 0)
		launch(trial, SIDE_CS, job_finish);
	job_finish(job);
}

/*
 * Go runs even with no inputs to try, since its fuzzer gave the seeds no verdicts. After a failure
 * that is all: the failing input may end the process, and the package fails as it is.
 */
void fuzz_trial_offer(struct fuzz_trial *trial, const char *corpus)
{
	struct test *target = trial->real_target;

	trial->corpus = corpus;
	if (package_find_waiver(target->package, target))
		package_complain(target->package, SIDE_GO, CATEGORY_FUZZ,
		                 "%s has a waiver, so its inputs were not tried in C#",
		                 target->name);
	else if (target->results[SIDE_GO].verdict == VERDICT_PASS &&
	         !trial->real[SIDE_CS]->order.cannot_run)
		list_inputs(trial);
	launch(trial, SIDE_GO, go_has_run);
}

static struct test *find_input(const struct fuzz_trial *trial, const char *name)
{
	char *full = path_join(trial->target->name, name);
	struct test *test = test_find(trial->target->package, full, strlen(full));

	free(full);
	return test;
}

static bool reached_an_end(enum verdict verdict)
{
	return verdict_is_final(verdict) && verdict != VERDICT_NOT_RUN &&
	       verdict != VERDICT_INTERRUPTED;
}

static bool keep(const struct fuzz_trial *trial, const struct test *input, const char *name)
{
	struct package *package = trial->real_target->package;
	char *from = path_join(trial->corpus, name), *to = seed_path(trial, name);
	struct error err = {0};
	bool kept = file_copy(from, to, &err);

	if (kept)
		package_complain(package, SIDE_GO, CATEGORY_FUZZ, "kept %s/%s: %s in Go, %s in C#",
		                 trial->seeds, name, verdict_name(input->results[SIDE_GO].verdict),
		                 verdict_name(input->results[SIDE_CS].verdict));
	else
		package_complain(package, SIDE_GO, CATEGORY_INFRASTRUCTURE,
		                 "cannot keep %s as a seed: %s", from, err.message);
	error_clear(&err);
	free(to);
	free(from);
	return kept;
}

/* Adds the inputs that stay out of the real results. */
static void compare_inputs(struct fuzz_trial *trial, struct map *left_out)
{
	for (size_t i = 0; i < trial->inputs.count; i++) {
		const char *name = trial->inputs.items[i];
		struct test *input = find_input(trial, name);

		if (!input)
			continue;
		enum verdict go = input->results[SIDE_GO].verdict,
			     cs = input->results[SIDE_CS].verdict;
		bool ended = reached_an_end(go) && reached_an_end(cs);
		bool wrong = ended && (go != cs || verdict_is_bad(go));

		trial->compared += ended;
		if (!wrong || trial->differing++ >= MOST_KEPT || !keep(trial, input, name))
			map_put(left_out, input->name, input);
	}
}

static void copy_go_results(const struct test *from, struct test *parent,
                            const struct map *left_out)
{
	for (size_t i = 0; from->children && i < from->children->count; i++) {
		const struct test *child = from->children->tests[i];
		const struct result *result = &child->results[SIDE_GO];

		if (result->verdict == VERDICT_NONE || map_get(left_out, child->name))
			continue;
		struct test *test =
			test_get_under(parent->package, parent, child->name, strlen(child->name));
		struct buffer log = {0};

		if (!verdict_is_bad(test->results[SIDE_GO].verdict)) {
			test_reset(test, SIDE_GO);
			test_set_verdict(test, SIDE_GO, result->verdict);
			test->results[SIDE_GO].elapsed = result->elapsed;
			log_excerpt(child->package->model->logs, &result->log, LINE_LIMIT, &log);
			test_log(test, SIDE_GO, buffer_text(&log), log.length);
		}
		buffer_free(&log);
		copy_go_results(child, test, left_out);
	}
}

/* The planted seeds are among them, and nobody is to apply those. */
static void discard_changed_files(const struct package *package)
{
	for (size_t i = 0; i < package->diagnostic_count; i++)
		if (package->diagnostics[i].category == CATEGORY_CHANGED_FILES &&
		    package->diagnostics[i].file)
			tree_remove(package->diagnostics[i].file);
}

static void conclude(struct job *job)
{
	struct fuzz_trial *trial = job->data;
	struct map left_out = {0};

	compare_inputs(trial, &left_out);
	if (trial->corpus && !work_is_cancelled(trial->real[SIDE_GO]->run->work))
		copy_go_results(trial->target, trial->real_target, &left_out);
	if (trial->inputs.count > 0)
		package_complain(
			trial->real_target->package, SIDE_GO, CATEGORY_FUZZ,
			"%zu of %zu interesting input%s ran on both sides, and %zu went wrong",
			trial->compared, trial->inputs.count, text_plural(trial->inputs.count),
			trial->differing);
	discard_changed_files(trial->target->package);
	map_free(&left_out, NULL);
	job_finish(job);
}

struct job *fuzz_trial_add_jobs(struct fuzz_trial *trial, struct job *fuzzer, struct job *after)
{
	/* A seed that appeared during the conversion would make it stale. */
	job_needs(fuzzer, trial->real[SIDE_CS]->order.built);
	trial->concluded = job_new(fuzzer->graph, JOB_LIGHT, conclude, trial);
	job_needs(trial->concluded, after);
	return trial->concluded;
}

/* What went wrong in the trial fails the package, even if it does not happen again to the seed. */
static void charge_package(struct job *job)
{
	const struct fuzz_trial *trial = job->data;
	struct package_side *state = &trial->real_target->package->sides[SIDE_CS];
	bool explained = state->fault || (trial->real_target->children &&
	                                  trial->real_target->children->tally.differing > 0);

	if (!explained && trial->differing > 0)
		state->fault = xasprintf("%zu of the fuzzer's inputs went wrong", trial->differing);
	else if (!explained && trial->compared < trial->inputs.count)
		state->fault = xasprintf("only %zu of the fuzzer's %zu inputs ran on both sides",
		                         trial->compared, trial->inputs.count);
	job_finish(job);
}

struct job *fuzz_trial_surround(struct fuzz_trial *trial, struct job *launched)
{
	struct job *charged = job_new(launched->graph, JOB_LIGHT, charge_package, trial);

	job_needs(launched, trial->concluded);
	job_needs(charged, launched);
	return charged;
}
