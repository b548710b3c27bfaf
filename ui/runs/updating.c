/* Golden files: running tests so that they rewrite them, and taking what a sandbox kept aside. */
#include "base/files.h"
#include "base/text.h"
#include "process/go_env.h"
#include "run/changes.h"
#include "ui/runs/state.h"

#include <stdlib.h>

static bool has_package(const struct targets *targets, const struct package *package)
{
	bool found = targets->count == 0;

	for (size_t i = 0; !found && i < targets->count; i++)
		found = targets->items[i].package == package;
	return found;
}

static void say_what_was_applied(struct app *app, const struct strlist *applied,
                                 const struct strlist *refused)
{
	struct buffer text = {0};

	if (applied->count)
		buffer_printf(&text, "Updated %s", path_base(applied->items[0]));
	if (applied->count > 1)
		buffer_printf(&text, " and %zu more", applied->count - 1);
	buffer_puts(&text, applied->count ? "." : "No file was updated.");
	if (refused->count)
		buffer_printf(&text, "\n%s", refused->items[0]);
	if (refused->count > 1)
		buffer_printf(&text, "\n%zu more were left alone.", refused->count - 1);
	app_say(app, refused->count ? ROLE_WARNING : ROLE_TEXT, "%s", text.data);
	buffer_free(&text);
}

/* False when no package had any. */
static bool apply(struct runs *runs, const struct targets *targets, bool *all_applied)
{
	const struct model *model = runs->app->model;
	struct strlist applied = {0}, refused = {0};
	bool found = false;

	for (size_t i = 0; i < model->package_count; i++) {
		if (changes_can_apply(model->packages[i]) &&
		    has_package(targets, model->packages[i])) {
			changes_apply(model->packages[i], &applied, &refused);
			found = true;
		}
	}
	if (found)
		say_what_was_applied(runs->app, &applied, &refused);
	*all_applied = refused.count == 0;
	strlist_free(&applied);
	strlist_free(&refused);
	return found;
}

static bool refuses_while_running(struct runs *runs)
{
	bool running = runs->current.placed || runs->next.placed;

	if (running)
		app_say(runs->app, ROLE_WARNING, "Wait for this run, or cancel it with %s.",
		        app_key(runs->app, ACTION_CANCEL));
	return running;
}

void runs_apply_changes(struct runs *runs, const struct items *items)
{
	struct targets targets = {0};
	bool all_applied;

	if (refuses_while_running(runs))
		return;
	for (size_t i = 0; i < items->count; i++)
		targets_add_item(&targets, items->items[i]);
	if (apply(runs, &targets, &all_applied))
		runs_look_for_changes(runs);
	else
		app_say(runs->app, ROLE_TEXT, "Go's tests here have no changed files to apply.");
	free(targets.items);
}

void runs_order_update(struct runs *runs, const struct items *items, const char *arguments)
{
	if (!runs_prepare(runs) || refuses_while_running(runs))
		return;
	if (!(runs->settings.sides & SIDE_BIT(SIDE_GO))) {
		app_say(runs->app, ROLE_WARNING,
		        "Golden files are Go's to write, and heddle was started for C# alone.");
		return;
	}
	go_split_words(&runs->next.update, arguments);
	if (!runs->next.update.count)
		return;
	runs->next.is_update = true;
	runs_order(runs, items, false);
}

void runs_end_update(struct runs *runs, bool passed)
{
	const struct targets *targets = &runs->current.targets;
	bool all_applied;

	/* A failure stays on show, with its files for the key that applies them. */
	if (!passed)
		return;
	runs->next.keeps_message = apply(runs, targets, &all_applied);
	if (!all_applied)
		return;
	for (size_t i = 0; i < targets->count; i++)
		*ARRAY_PUSH(runs->next.targets.items, runs->next.targets.count) = targets->items[i];
	runs->next.everything |= runs->current.everything;
	runs->next.placed = true;
}
