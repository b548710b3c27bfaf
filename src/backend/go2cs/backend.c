#include "backend/go2cs/go2cs.h"
#include "base/files.h"
#include "base/json.h"
#include "base/text.h"
#include "events/go2cs_events.h"
#include "model/selection.h"
#include "model/status.h"
#include "model/waiver.h"

#include <stdlib.h>
#include <string.h>

/* The host refuses 0, and .NET cannot wait for more than 24 days. */
#define LONGEST_TIMEOUT (23 * 24 * 3600.0)

struct go2cs {
	struct backend backend;
	struct go2cs_tree tree;
	bool scan_is_fresh;
	struct go2cs_package *packages; /* of the request under way */
	size_t package_count;
};

static struct go2cs *go2cs_of(struct backend *backend)
{
	return CONTAINER_OF(backend, struct go2cs, backend);
}

static struct backend *open_tree(const struct workshop *shop, char **output_root)
{
	struct go2cs *go2cs = xmalloc(sizeof(*go2cs));

	*go2cs = (struct go2cs){.backend = {&go2cs_backend, shop}, .scan_is_fresh = true};
	go2cs_tree_open(&go2cs->tree, shop->settings->go2cs);
	go2cs_tree_scan(&go2cs->tree);
	if (go2cs->tree.root)
		replace_string(output_root, go2cs->tree.root);
	return &go2cs->backend;
}

static void close_tree(struct backend *backend)
{
	go2cs_tree_free(&go2cs_of(backend)->tree);
	free(go2cs_of(backend));
}

static const char *missing(struct backend *backend)
{
	const struct go2cs_tree *tree = &go2cs_of(backend)->tree;

	if (!tree->root)
		return tree->fault.message;
	return tree->dotnet
	               ? NULL
	               : "dotnet is not on PATH; install the .NET SDK that the go2cs tree asks for";
}

static void default_patterns(struct backend *backend, struct strlist *patterns)
{
	go2cs_tree_packages(&go2cs_of(backend)->tree, patterns);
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
	const char *refused = settings->skip               ? "--skip"
	                      : settings->bench            ? "--bench"
	                      : settings->failfast         ? "--failfast"
	                      : settings->test_flags.count ? settings->test_flags.items[0]
	                      : settings->out              ? "--out"
	                      : settings->no_tests         ? "--no-tests"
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

static bool accepts_go(const struct go2cs_tree *tree, const struct plan *plan, struct error *err)
{
	char *objection = go2cs_tree_other_go(tree, plan->go_version);
	bool standard = false;

	for (size_t i = 0; i < plan->package_count; i++)
		standard |= plan->packages[i].standard;
	bool ok = !standard || !objection || error_set(err, "%s", objection);

	free(objection);
	return ok;
}

static bool accepts(struct backend *backend, struct error *err)
{
	struct go2cs *go2cs = go2cs_of(backend);
	const struct workshop *shop = backend->shop;

	if (!go2cs->tree.root)
		return error_set(err, "%s", go2cs->tree.fault.message);
	if (!go2cs->scan_is_fresh)
		go2cs_tree_scan(&go2cs->tree);
	go2cs->scan_is_fresh = false;
	model_set_environment(shop->model, "back_end", "go2cs");
	return !(shop->settings->sides & SIDE_BIT(SIDE_CS)) ||
	       (accepts_settings(shop->settings, err) && accepts_go(&go2cs->tree, shop->plan, err));
}

static void locate(struct backend *backend, struct package *package)
{
	go2cs_tree_adopt(&go2cs_of(backend)->tree, package->dir);
	free(package->converted_dir);
	package->converted_dir = go2cs_tree_folder(&go2cs_of(backend)->tree, package->path);
	package->log_ops = &go2cs_log_ops;
}

static void inputs(struct backend *backend, const struct package *package, struct strlist *files,
                   struct strlist *folders)
{
	struct go2cs_tree *tree = &go2cs_of(backend)->tree;

	go2cs_tree_inputs(tree, package, files);
	strlist_extend(folders, &tree->folders);
	if (tree->converter)
		strlist_add(files, tree->converter);
}

/* One pattern of the host's can name one subtest, or any number of top-level tests. */
static void widen(struct selection *selection)
{
	size_t kept = 0;

	if (selection->count < 2)
		return;
	for (size_t i = 0; i < selection->count; i++) {
		struct test *top = selection->tests[i];
		bool known = false;

		while (top->parent)
			top = top->parent;
		for (size_t j = 0; j < kept; j++)
			known |= selection->tests[j] == top;
		if (!known)
			selection->tests[kept++] = top;
	}
	selection->count = kept;
}

static bool has_tests(const struct package *package)
{
	for (size_t i = 0; i < package->top.count; i++)
		if (package->top.tests[i]->declared && package->top.tests[i]->kind == KIND_TEST)
			return true;
	return false;
}

static void adapt(struct selection *selection, struct tracker *tracker)
{
	if (!has_tests(tracker->package))
		tracker_expect_no_more(tracker);
	widen(selection);
}

static struct job *add_in_turn(struct go2cs *go2cs, void (*start)(struct job *), struct job *last)
{
	for (size_t i = 0; i < go2cs->package_count; i++) {
		struct go2cs_package *state = &go2cs->packages[i];

		state->order->built = job_new(work_graph(state->work), JOB_BUILD, start, state);
		job_needs(state->order->built, last);
		last = state->order->built;
	}
	return last;
}

/* One at a time, and conversions first: the projects share their libraries and build folders. */
static void prepare(struct backend *backend, const struct orders *orders)
{
	struct go2cs *go2cs = go2cs_of(backend);

	go2cs->packages = xcalloc(orders->count, sizeof(*go2cs->packages));
	go2cs->package_count = orders->count;
	for (size_t i = 0; i < orders->count; i++) {
		go2cs->packages[i] =
			(struct go2cs_package){.shop = backend->shop,
		                               .work = orders->work,
		                               .goal = orders->goal,
		                               .order = orders->items[i],
		                               .tree = &go2cs->tree,
		                               .has_tests = has_tests(orders->items[i]->package)};
		orders->items[i]->builder_data = &go2cs->packages[i];
	}
	struct job *converted = add_in_turn(go2cs, go2cs_convert, NULL);

	if (goal_runs_tests(orders->goal) && go2cs->tree.dotnet)
		add_in_turn(go2cs, go2cs_build, converted);
}

static void release(struct backend *backend)
{
	struct go2cs *go2cs = go2cs_of(backend);

	for (size_t i = 0; i < go2cs->package_count; i++)
		go2cs_free_folders(&go2cs->packages[i]);
	free(go2cs->packages);
}

static void add_flags(struct backend *backend, const struct test_call *call, struct strlist *argv)
{
	const struct settings *settings = backend->shop->settings;
	const struct selection *selection = call->selection;
	bool limited =
		!call->attached && settings->timeout > 0 && settings->timeout < LONGEST_TIMEOUT;
	char *run = selection->whole ? xstrdup(settings->run)
	                             : selection_pattern(selection->tests, selection->count, false);

	strlist_add_all(argv, call->attached ? "-v" : "--json", "-timeout", NULL);
	strlist_addf(argv, "%.0fms", 1000 * (limited ? settings->timeout : LONGEST_TIMEOUT));
	if (run || !selection->whole)
		strlist_addf(argv, "-run=%s", run ? run : "^$");
	if (settings->count)
		strlist_addf(argv, "-count=%d", settings->count);
	if (settings->parallel)
		strlist_addf(argv, "-parallel=%d", settings->parallel);
	if (call->shuffle_seed)
		strlist_addf(argv, "-shuffle=%s", call->shuffle_seed);
	if (settings->short_mode)
		strlist_add(argv, "-short");
	free(run);
}

static void event_line(struct order *order, struct tracker *tracker, const char *text,
                       size_t length)
{
	struct go2cs_package *state = order->builder_data;

	state->glued_event |= go2cs_events_line(tracker, text, length);
}

static void conclude(struct order *order, bool go_ran_too)
{
	const struct go2cs_package *state = order->builder_data;

	for (size_t i = 0; !order->cannot_run && i < state->folder_count; i++) {
		struct go2cs_provenance provenance = go2cs_provenance_read(state->folders[i]);

		/* The build may have waited a long time for its turn. */
		order->package->edited |= provenance.edited.count > 0;
		go2cs_provenance_free(&provenance);
	}
	go2cs_explain_missing_tests(order->package);
	package_judge(order->package);
	if (go_ran_too)
		go2cs_note_ruling(state);
}

const struct backend_ops go2cs_backend = {
	.events_on_output = true,
	.open = open_tree,
	.close = close_tree,
	.missing = missing,
	.default_patterns = default_patterns,
	.accepts = accepts,
	.locate = locate,
	.add_waivers = go2cs_read_disclosures,
	.inputs = inputs,
	.adapt = adapt,
	.prepare = prepare,
	.conclude = conclude,
	.release = release,
	.flags = add_flags,
	.event_line = event_line,
};
