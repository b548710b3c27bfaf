#include "run/sandbox_call.h"

#include "base/files.h"
#include "base/places.h"
#include "base/text.h"

#include <stdlib.h>

bool side_runs_in_place(const struct side_run *side)
{
	const struct workshop *shop = side->run->shop;

	return side->order.side == SIDE_GO && settings_run_in_place(shop->settings) &&
	       !plan_is_fixed_source(shop->plan, side->order.package->dir);
}

/* A home folder under version control, or with a go.work, is not the project. */
static bool holds_home(const char *folder)
{
	char *home = realpath(getenv_or("HOME", "/"), NULL);
	bool holds = path_within(home ? home : "/", folder) != NULL;

	free(home);
	return holds;
}

static void add_with_repository(struct strlist *trees, const char *folder)
{
	char *real = realpath(folder, NULL);
	char *repository = real ? path_find_above(real, ".git") : NULL;

	if (repository && !holds_home(repository))
		strlist_add(trees, repository);
	else if (real && !holds_home(real))
		strlist_add(trees, real);
	free(repository);
	free(real);
}

/* The workspace, and each module that use or replace names, has its go.sum among the inputs. */
static void add_local_modules(const struct side_run *side, struct strlist *trees)
{
	const struct input_sets *inputs = &side->order.planned->inputs[SIDE_GO];

	for (size_t i = 0; i < inputs->count; i++)
		for (size_t j = 0; j < inputs->sets[i]->files.count; j++) {
			const char *file = inputs->sets[i]->files.items[j];

			if (!text_ends_with(file, "/go.sum") ||
			    plan_is_fixed_source(side->run->shop->plan, file))
				continue;
			char *folder = path_parent(file);

			add_with_repository(trees, folder);
			free(folder);
		}
}

static void add_trees(const struct side_run *side, const char *module, struct strlist *argv)
{
	const struct plan *plan = side->run->shop->plan;
	struct strlist trees = {0};

	if (!path_within(module, plan->goroot))
		strlist_add(&trees, module);
	if (!plan_is_fixed_source(plan, module)) {
		add_with_repository(&trees, module);
		add_local_modules(side, &trees);
	}
	strlist_sort_unique(&trees);
	for (size_t i = 0; i < trees.count; i++)
		strlist_add_all(argv, "--tree", trees.items[i], NULL);
	strlist_free(&trees);
}

void sandbox_call_add(const struct side_run *side, struct strlist *argv)
{
	const struct plan *plan = side->run->shop->plan;
	const char *package = side->order.package->dir, *module = side->order.planned->module_dir;

	if (!*module || !path_within(package, module))
		module = package;
	strlist_add_owned(argv, place_of_helper("heddle-sandbox"));
	strlist_add_all(argv, "--package", package, "--module", module, "--goroot", plan->goroot,
	                "--modcache", plan->modcache, NULL);
	if (side->run->goal == GOAL_ATTACH)
		strlist_add(argv, "--foreground");
	if (side_runs_in_place(side))
		strlist_add(argv, "--in-place");
	else
		add_trees(side, module, argv);
	strlist_add(argv, "--");
}
