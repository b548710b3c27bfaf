#include "backend/go2cs/go2cs.h"
#include "base/files.h"
#include "base/json.h"
#include "base/text.h"
#include "events/go2cs_events.h"
#include "model/status.h"
#include "model/waiver.h"
#include "run/selection.h"

#include <stdlib.h>
#include <string.h>

/* The host refuses 0, and .NET cannot wait for more than 24 days. */
#define LONGEST_TIMEOUT (23 * 24 * 3600.0)

static void open_tree(struct session *session)
{
	struct go2cs_tree *tree = session->backend_state = xmalloc(sizeof(*tree));

	go2cs_tree_open(tree, session->settings->go2cs);
	go2cs_tree_scan(tree);
	if (tree->root)
		replace_string(&session->output_root, tree->root);
}

static void close_tree(struct session *session)
{
	go2cs_tree_free(session->backend_state);
	free(session->backend_state);
}

static const char *missing(struct session *session)
{
	const struct go2cs_tree *tree = session->backend_state;

	if (!tree->root)
		return tree->fault.message;
	return tree->dotnet
	               ? NULL
	               : "dotnet is not on PATH; install the .NET SDK that the go2cs tree asks for";
}

static void default_patterns(const struct session *session, struct strlist *patterns)
{
	go2cs_tree_packages(session->backend_state, patterns);
}

/* The host cuts a pattern at every slash, where Go minds brackets and a bar between whole names. */
static bool means_the_same_to_host(const char *pattern)
{
	int depth = 0;
	bool bar = false;

	for (const char *c = pattern; *c; c++) {
		if (*c == '\\' && c[1] && c[1] != '/')
			c++;
		else if (*c == '(' || *c == '[')
			depth++;
		else if (*c == ')' || *c == ']')
			depth--;
		else if (*c == '/' && (depth > 0 || (c > pattern && c[-1] == '\\')))
			return false;
		else
			bar |= *c == '|' && depth == 0;
	}
	return !bar || !strchr(pattern, '/');
}

static bool accepts_settings(const struct settings *settings, struct error *err)
{
	long long seed = settings->shuffle ? strtoll(settings->shuffle, NULL, 10) : 0;
	const char *refused = settings->skip       ? "--skip"
	                      : settings->bench    ? "--bench"
	                      : settings->out      ? "--out"
	                      : settings->no_tests ? "--no-tests"
	                                           : NULL;

	if (refused)
		return error_set(err, "%s does not work with a go2cs tree", refused);
	if (seed < INT32_MIN || seed > INT32_MAX)
		return error_set(err, "go2cs's host takes a --shuffle seed of 32 bits");
	if (settings->run && !means_the_same_to_host(settings->run))
		return error_set(
			err,
			"go2cs's host would read --run %s otherwise than Go; keep each | and each "
			"bracket within one level, as in TestA/(x|y)",
			settings->run);
	return true;
}

static bool accepts_go(const struct session *session, struct error *err)
{
	const cJSON *packages = json_member(session->plan.root, "packages"), *planned;
	const char *in_use = plan_go(&session->plan, "version");
	char *wanted = go2cs_tree_go_version(session->backend_state);
	bool standard = false;

	cJSON_ArrayForEach (planned, packages)
		standard |= json_bool(planned, "standard");
	bool ok = !standard || !wanted ||
	          (text_starts_with(in_use, wanted) && strchr(" -", in_use[strlen(wanted)])) ||
	          error_set(err,
	                    "the tree's standard library is from %s, but the go command is %s; set "
	                    "GOTOOLCHAIN=%s",
	                    wanted, in_use, wanted);
	free(wanted);
	return ok;
}

static bool accepts(struct session *session, struct error *err)
{
	struct go2cs_tree *tree = session->backend_state;

	if (!tree->root)
		return error_set(err, "%s", tree->fault.message);
	if (session->runs > 1)
		go2cs_tree_scan(tree);
	model_set_environment(session->model, "back_end", "go2cs");
	return !(session->settings->sides & SIDE_BIT(SIDE_CS)) ||
	       (accepts_settings(session->settings, err) && accepts_go(session, err));
}

static void discovered(struct session *session, struct package *package)
{
	free(package->converted_dir);
	package->converted_dir = go2cs_tree_folder(session->backend_state, package->path);
	if (session_is_fixed_source(session, package->dir)) {
		free(package->waiver_file);
		package->waiver_file = path_join(package->converted_dir, WAIVER_FILE_NAME);
	}
	package->bare_logs = true;
	package_read_waivers(package);
	go2cs_read_disclosures(package);
}

static void inputs(struct session *session, const struct package *package, struct strlist *files,
                   struct strlist *folders)
{
	const struct go2cs_tree *tree = session->backend_state;

	go2cs_tree_inputs(tree, package->converted_dir, files);
	strlist_extend(folders, &tree->folders);
	if (tree->converter)
		strlist_add(files, tree->converter);
}

/* One pattern of the host's can name one subtest, or any number of top-level tests. */
static void widen_selection(struct package_run *owner)
{
	size_t kept = 0;

	if (owner->selected_count < 2)
		return;
	for (size_t i = 0; i < owner->selected_count; i++) {
		struct test *top = owner->selected[i];
		bool known = false;

		while (top->parent)
			top = top->parent;
		for (size_t j = 0; j < kept; j++)
			known |= owner->selected[j] == top;
		if (!known)
			owner->selected[kept++] = top;
	}
	owner->selected_count = kept;
}

static void begin_package(struct go2cs_package *state, struct package_run *owner)
{
	const struct branch *top = &owner->package->top;

	*state = (struct go2cs_package){.side = &owner->sides[SIDE_CS],
	                                .tree = owner->run->session->backend_state};
	for (size_t i = 0; i < top->count; i++)
		state->has_tests |= top->tests[i]->declared && top->tests[i]->kind == KIND_TEST;
	if (!state->has_tests)
		tracker_expect_no_more(&state->side->tracker);
	go2cs_read_disclosures(owner->package);
	widen_selection(owner);
}

static void rescan(struct job *job)
{
	const struct run *run = job->data;

	if (run->progress.converted > 0)
		go2cs_tree_scan(run->session->backend_state);
	job_finish(job);
}

/* One at a time, and conversions first: the projects share their libraries and build folders. */
static void prepare(struct run *run)
{
	struct go2cs_package *states = run->backend_state =
		xcalloc(run->package_count, sizeof(*states));
	const struct go2cs_tree *tree = run->session->backend_state;
	struct job *last = NULL;

	for (size_t i = 0; i < run->package_count; i++) {
		begin_package(&states[i], &run->packages[i]);
		states[i].side->built = job_new(&run->graph, JOB_BUILD, go2cs_convert, &states[i]);
		job_needs(states[i].side->built, last);
		last = states[i].side->built;
	}
	struct job *scan = job_new(&run->graph, JOB_LIGHT, rescan, run);

	job_needs(scan, last);
	last = scan;
	for (size_t i = 0; goal_runs_tests(run->goal) && tree->dotnet && i < run->package_count;
	     i++) {
		states[i].side->built = job_new(&run->graph, JOB_BUILD, go2cs_build, &states[i]);
		job_needs(states[i].side->built, last);
		last = states[i].side->built;
	}
}

static void release(struct run *run)
{
	struct go2cs_package *states = run->backend_state;

	for (size_t i = 0; i < run->package_count; i++) {
		free(states[i].backup);
		strlist_free(&states[i].edits);
	}
	free(states);
}

static struct go2cs_package *state_of(const struct package_run *owner)
{
	return (struct go2cs_package *)owner->run->backend_state + (owner - owner->run->packages);
}

static void add_flags(const struct side_run *side, struct strlist *argv)
{
	const struct package_run *owner = side->owner;
	const struct settings *settings = owner->run->session->settings;
	bool attached = owner->run->goal == GOAL_ATTACH;
	bool limited = !attached && settings->timeout > 0 && settings->timeout < LONGEST_TIMEOUT;
	char *run = owner->whole ? xstrdup(settings->run)
	                         : selection_pattern(owner->selected, owner->selected_count, false);

	strlist_add_all(argv, attached ? "-v" : "--json", "-timeout", NULL);
	strlist_addf(argv, "%.0fms", 1000 * (limited ? settings->timeout : LONGEST_TIMEOUT));
	if (run || !owner->whole)
		strlist_addf(argv, "-run=%s", run ? run : "^$");
	if (settings->count)
		strlist_addf(argv, "-count=%d", settings->count);
	if (settings->parallel)
		strlist_addf(argv, "-parallel=%d", settings->parallel);
	if (owner->run->shuffle_seed)
		strlist_addf(argv, "-shuffle=%s", owner->run->shuffle_seed);
	if (settings->short_mode)
		strlist_add(argv, "-short");
	free(run);
}

static void output_line(struct side_run *side, const char *text, size_t length)
{
	state_of(side->owner)->glued_event |= go2cs_events_line(&side->tracker, text, length);
}

static void error_line(struct side_run *side, const char *text, size_t length)
{
	tracker_stray_output(&side->tracker, text, length);
}

static void conclude(struct package_run *owner)
{
	if (state_of(owner)->has_tests && !owner->sides[SIDE_CS].cannot_run) {
		struct go2cs_provenance provenance = go2cs_provenance_read(state_of(owner));

		/* The build may have waited a long time for its turn. */
		owner->package->edited |= provenance.edited.count > 0;
		go2cs_provenance_free(&provenance);
	}
	go2cs_explain_missing_tests(owner->package);
	package_judge(owner->package);
	go2cs_note_ruling(state_of(owner));
}

const struct backend go2cs_backend = {
	.name = "go2cs",
	.events_on_output = true,
	.open = open_tree,
	.close = close_tree,
	.missing = missing,
	.default_patterns = default_patterns,
	.accepts = accepts,
	.discovered = discovered,
	.inputs = inputs,
	.prepare = prepare,
	.release = release,
	.flags = add_flags,
	.event_line = output_line,
	.output_line = error_line,
	.conclude = conclude,
};
