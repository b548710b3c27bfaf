#include "run/fuzzing.h"

#include "base/files.h"
#include "base/lines.h"
#include "base/text.h"
#include "process/changed_files.h"
#include "run/fuzz_trial.h"

#include <stdlib.h>
#include <string.h>

#define PROGRESS_LINE "fuzz: elapsed: "

struct fuzzing {
	struct side_run *go;
	struct test *target;
	char *seeds;  /* the target's folder in testdata, from the package's */
	char *corpus; /* and its folder in go's cache, with the inputs that were interesting */
	struct fuzz_trial *trial; /* with a C# side */
	struct job *prepared;

	struct child *fuzzer;
	bool stopping;
	char *progress;
	char *culprit; /* the subtest that a failing input is */
};

static struct test *find_target(const struct side_run *side, struct error *err)
{
	const struct package *package = side->order.package;
	const char *pattern = side->run->shop->settings->fuzz;
	struct filter *filter = filter_new(pattern);
	struct strlist names = {0};
	struct test *target = NULL;

	for (size_t i = 0; i < package->top.count; i++) {
		struct test *test = package->top.tests[i];

		if (test->declared && test->kind == KIND_FUZZ && filter_admits(filter, test->name))
			strlist_add(&names, (target = test)->name);
	}
	char *list = strlist_join(&names, ", ");

	/* A package that does not parse may seem to have none, and its own error says more. */
	if (names.count == 0 && side->order.planned->error_count == 0)
		error_set(err, "--fuzz %s matches no fuzz target in %s", pattern, package->path);
	if (names.count > 1)
		error_set(err, "--fuzz %s matches %s, and only one can be fuzzed", pattern, list);
	free(list);
	strlist_free(&names);
	filter_free(filter);
	return target;
}

static bool can_fuzz(struct side_run *const sides[SIDE_COUNT], struct error *err)
{
	if (!sides[SIDE_GO]) {
		error_set(err, "only Go has a fuzzer, and this run leaves the Go side out");
		return false;
	}
	if (sides[SIDE_GO]->run->shop->settings->weave)
		return error_set(err, "fuzzing cannot be combined with weave");
	if (sides[SIDE_CS] && sides[SIDE_CS]->run->backend->ops->flags)
		return error_set(err, "this converter's host runs no fuzz targets; add --side go");
	return true;
}

/* --run does not keep Go from fuzzing the target, so it must not keep C# from its seeds. */
static void add_to_selection(struct side_run *side, const struct test *target)
{
	const char *run = side->run->shop->settings->run;

	if (run && side->selection->whole)
		strlist_addf(&side->flags, "-test.run=^%s$|%s", target->name, run);
}

struct fuzzing *fuzzing_new(struct side_run *const sides[SIDE_COUNT], struct test *chosen,
                            struct error *err)
{
	const struct side_run *either = sides[sides[SIDE_GO] ? SIDE_GO : SIDE_CS];

	if (!chosen && !(either->run->shop->settings->fuzz && either->selection->whole))
		return NULL;
	struct test *target = chosen ? chosen : find_target(either, err);

	if (err->message || !target || !can_fuzz(sides, err))
		return NULL;
	struct fuzzing *fuzzing = xmalloc(sizeof(*fuzzing));

	*fuzzing = (struct fuzzing){.go = sides[SIDE_GO],
	                            .target = target,
	                            .seeds = path_join("testdata/fuzz", target->name)};
	fuzzing->go->fuzzing = fuzzing;
	if (sides[SIDE_CS]) {
		fuzzing->trial = fuzz_trial_new(sides, target, fuzzing->seeds);
		add_to_selection(sides[SIDE_CS], target);
	}
	return fuzzing;
}

void fuzzing_free(struct fuzzing *fuzzing)
{
	if (!fuzzing)
		return;
	fuzz_trial_free(fuzzing->trial);
	free(fuzzing->culprit);
	free(fuzzing->progress);
	free(fuzzing->corpus);
	free(fuzzing->seeds);
	free(fuzzing);
}

/* The folder is the one that go test uses, so that each goes on from what the other found. */
static void got_cache(void *context, const struct child_exit *exit, const struct buffer *reply,
                      const char *complaint)
{
	struct fuzzing *fuzzing = context;
	struct side_run *side = fuzzing->go;
	const char *cache = buffer_text(reply);
	char *folder = xasprintf("%.*s/fuzz/%s", (int)strcspn(cache, "\n"), cache,
	                         side->order.package->path);
	struct error err = {0};

	if (!child_succeeded(exit) || *cache != '/') {
		error_set(&err, "cannot fuzz: go env does not say where GOCACHE is. %s", complaint);
		work_abort(side->run->work, &err);
	}
	strlist_addf(&side->flags, "-test.fuzz=^%s$", fuzzing->target->name);
	strlist_addf(&side->flags, "-test.fuzzcachedir=%s", folder);
	fuzzing->corpus = path_join(folder, fuzzing->target->name);
	free(folder);
	job_finish(fuzzing->prepared);
}

static void prepare(struct job *job)
{
	const struct run *run = ((struct fuzzing *)job->data)->go->run;

	child_ask(work_children(run->work),
	          &(struct child_spec){.argv = (char *[]){(char *)run->go, "env", "GOCACHE", NULL},
	                               .context = job->data},
	          got_cache);
}

void fuzzing_read_line(struct fuzzing *fuzzing, struct child *child, const char *text,
                       size_t length)
{
	if (!fuzzing || !tracker_saw(&fuzzing->go->tracker, fuzzing->target))
		return;
	char *copy = xstrndup(text, length), *line = text_trim(copy);
	const char *rest;

	if ((rest = text_after(line, PROGRESS_LINE))) {
		free(fuzzing->progress);
		fuzzing->progress = xasprintf("%s: %s", fuzzing->target->name, rest);
		fuzzing->fuzzer = child;
	} else if ((rest = text_after(line, "Failing input written to testdata/fuzz/")) ||
	           (rest = text_after(line, "failure while testing seed corpus entry: "))) {
		char *parent = path_parent(rest);

		if (text_equal(parent, fuzzing->target->name))
			replace_string(&fuzzing->culprit, rest);
		free(parent);
	}
	free(copy);
}

void fuzzing_program_ended(struct fuzzing *fuzzing)
{
	if (fuzzing)
		fuzzing->fuzzer = NULL;
}

bool fuzzing_has_begun(const struct fuzzing *fuzzing)
{
	return fuzzing && fuzzing->progress;
}

const char *fuzzing_progress(const struct fuzzing *fuzzing)
{
	return fuzzing && fuzzing->fuzzer ? fuzzing->progress : NULL;
}

bool fuzzing_stop(struct fuzzing *fuzzing)
{
	if (!fuzzing || !fuzzing->fuzzer || fuzzing->stopping)
		return false;
	fuzzing->stopping = true;
	child_signal(fuzzing->fuzzer, SIGUSR2); /* the sandbox interrupts the program */
	return true;
}

/* The failing input, and go's cache if it lies in the user's tree, are written in the sandbox. */
static void rescue_from(const struct fuzzing *fuzzing, const char *folder, const char *seeds)
{
	struct changed_files changes = {0};
	struct error err = {0};

	changed_files_read(&changes, folder, &err);
	for (size_t i = 0; i < changes.count; i++) {
		const struct changed_file *change = &changes.items[i];
		char *content = changed_file_content(change, folder),
		     *parent = path_parent(change->path);
		const char *name = path_base(change->path);
		char *to = NULL;

		if (fuzzing->culprit && text_equal(name, path_base(fuzzing->culprit)) &&
		    text_equal(path_base(parent), fuzzing->target->name))
			to = path_join(seeds, name);
		else if (text_equal(parent, fuzzing->corpus))
			to = xstrdup(change->path);
		if (to && change->kind == CHANGE_ADDED && S_ISREG(change->mode) && !file_exists(to))
			file_copy(content, to, &err);
		free(to);
		free(parent);
		free(content);
	}
	if (err.message)
		package_complain(fuzzing->target->package, SIDE_GO, CATEGORY_INFRASTRUCTURE,
		                 "cannot keep what the fuzzer found: %s", err.message);
	error_clear(&err);
	changed_files_free(&changes);
}

static void rescue(const struct fuzzing *fuzzing, const char *seeds)
{
	const struct package *package = fuzzing->target->package;

	for (size_t i = 0; i < package->diagnostic_count; i++) {
		const struct diagnostic *note = &package->diagnostics[i];

		if (note->side == SIDE_GO && note->category == CATEGORY_CHANGED_FILES && note->file)
			rescue_from(fuzzing, note->file, seeds);
	}
}

/* The fuzzer reports a failing input in its target's log, and only a later run has the subtest. */
static void add_culprit(const struct fuzzing *fuzzing, const char *seeds)
{
	struct package *package = fuzzing->target->package;
	struct test *test = test_get_under(package, fuzzing->target, fuzzing->culprit,
	                                   strlen(fuzzing->culprit));
	char *file = path_join(seeds, path_base(fuzzing->culprit));
	struct buffer log = {0};

	test_reset(test, SIDE_GO);
	test_set_verdict(test, SIDE_GO, VERDICT_FAIL);
	log_excerpt(package->model->logs, &fuzzing->target->results[SIDE_GO].log, LINE_LIMIT, &log);
	for (const char *line = buffer_text(&log), *end; *line; line = end) {
		end = strchrnul(line, '\n');
		end += *end == '\n';
		if (!text_starts_with(line, "fuzz: "))
			test_log(test, SIDE_GO, line, end - line);
	}
	if (file_exists(file))
		package_complain(package, SIDE_GO, CATEGORY_FUZZ, "the failing input is %s/%s",
		                 fuzzing->seeds, path_base(file));
	buffer_free(&log);
	free(file);
}

static void take_findings(struct job *job)
{
	const struct fuzzing *fuzzing = job->data;
	struct package *package = fuzzing->target->package;
	struct package_side *state = &package->sides[SIDE_GO];
	char *seeds = path_join(package->dir, fuzzing->seeds);

	rescue(fuzzing, seeds);
	if (fuzzing->progress)
		package_complain(package, SIDE_GO, CATEGORY_FUZZ, "%s", fuzzing->progress);
	else if (!verdict_is_bad(state->verdict) && !state->fault)
		state->fault = xasprintf("%s was not fuzzed", fuzzing->target->name);
	if (fuzzing->culprit && fuzzing->target->results[SIDE_GO].verdict == VERDICT_FAIL)
		add_culprit(fuzzing, seeds);
	if (fuzzing->trial && fuzzing->progress)
		fuzz_trial_offer(fuzzing->trial, fuzzing->corpus);
	free(seeds);
	job_finish(job);
}

struct job *fuzzing_follow(struct fuzzing *fuzzing, enum side side, struct job *launched)
{
	if (!fuzzing)
		return launched;
	if (side == SIDE_CS)
		return fuzz_trial_surround(fuzzing->trial, launched);
	struct job_graph *graph = work_graph(fuzzing->go->run->work);

	job_needs(launched, fuzzing->prepared = job_new(graph, JOB_LIGHT, prepare, fuzzing));
	if (fuzzing->go->run->goal == GOAL_ATTACH)
		return launched;
	struct job *taken = job_new(graph, JOB_LIGHT, take_findings, fuzzing);

	job_needs(taken, launched);
	return fuzzing->trial ? fuzz_trial_add_jobs(fuzzing->trial, launched, taken) : taken;
}
