/* Watch mode: a change leads to a look at the sources, and that to a run of what it affects. */
#include "run/watch.h"
#include "ui/runs/state.h"

static const struct reason {
	bool certain; /* its code was saved; otherwise it runs only if that has made it stale */
	bool echo;    /* it happened during a run, so a test may have done it */
} echoed = {.echo = true}, touched = {0}, saved = {.certain = true};

void runs_arm_watch(struct runs *runs)
{
	struct error err = {0};

	if (runs->watch && !runs_are_busy(runs) &&
	    !watch_arm(runs->watch, runs->session, runs->app->model, runs->sides, &err))
		app_complain(runs->app, &err);
}

/* A test that writes a new fixture every time would otherwise run for ever. */
static void on_changed(void *context, struct package *package, const char *file, bool is_code)
{
	struct runs *runs = context;
	const struct reason *known = map_get(&runs->noticed, package->path);
	const struct reason *reason = is_code ? &saved : runs->current.placed ? &echoed : &touched;

	if (known == &saved || (reason == &echoed && (known || runs->current.follows_echo)))
		return;
	map_put(&runs->noticed, package->path, (void *)reason);
	replace_string(&runs->saved_file, file);
}

static void on_settled(void *context)
{
	runs_look_for_changes(context);
}

void runs_order_noticed(struct runs *runs)
{
	const struct model *model = runs->app->model;
	bool was_placed = runs->next.placed, only_echoes = true, is_new = false;
	size_t before = runs->next.targets.count;

	/* An update is only for what the user chose. */
	runs->wants_look |= runs->next.is_update && runs->noticed.count > 0;
	if (runs->wants_look || runs->next.is_update)
		return;
	for (size_t i = 0; runs->watch && i < model->package_count; i++) {
		struct package *package = model->packages[i];
		const struct reason *reason = map_get(&runs->noticed, package->path);

		is_new = i >= runs->packages_known;
		if (!is_new && !(reason && (reason->certain || package_is_stale(package))))
			continue;
		only_echoes &= !is_new && reason->echo;
		targets_add_item(&runs->next.targets, item_of_package(package));
	}
	runs->packages_known = model->package_count;
	map_free(&runs->noticed, NULL);
	if (runs->next.targets.count == before)
		return;
	runs->next.placed = runs->next.keeps_message = true;
	runs->next.follows_echo = only_echoes && !was_placed;
	if (is_new)
		app_say(runs->app, ROLE_TEXT, "%s is new.",
		        model->packages[model->package_count - 1]->path);
	else
		app_say(runs->app, ROLE_TEXT, "%s was saved.", runs->saved_file);
}

void runs_toggle_watch(struct runs *runs)
{
	if (runs->watch) {
		watch_close(runs->watch);
		runs->watch = NULL;
	} else if (runs_prepare(runs)) {
		runs->watch = watch_new(&runs->app->loop,
		                        &(struct watch_listener){on_changed, on_settled, runs});
		runs->packages_known = runs->app->model->package_count;
		runs_arm_watch(runs);
	}
}
