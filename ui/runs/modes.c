/* The switches that change later runs: the sides, watching and weave. */
#include "base/text.h"
#include "run/watch.h"
#include "run/weaving.h"
#include "ui/runs/state.h"

void runs_arm_watch(struct runs *runs)
{
	struct error err = {0};

	if (runs->watch && !runs_are_busy(runs) &&
	    !watch_arm(runs->watch, runs->session, runs->app->model, runs->sides, &err))
		app_complain(runs->app, &err);
}

void runs_cycle_sides(struct runs *runs)
{
	if (!runs_prepare(runs))
		return;
	if (!(runs->settings.sides & SIDE_BIT(SIDE_CS))) {
		app_say(runs->app, ROLE_WARNING, "C# cannot run: %s",
		        runs->cs_missing ? runs->cs_missing : "heddle was started for Go alone");
		return;
	}
	runs->sides = runs->sides % SIDES_BOTH + 1;
	app_say(runs->app, ROLE_TEXT, "Runs now use %s.",
	        runs->sides == SIDES_BOTH          ? "both sides"
	        : runs->sides == SIDE_BIT(SIDE_GO) ? "Go alone"
	                                           : "C# alone");
	runs_arm_watch(runs);
}

static void on_affected(void *context, struct package *package)
{
	struct runs *runs = context;

	*ARRAY_PUSH(runs->next.targets.items, runs->next.targets.count) =
		(struct target){.package = package};
}

static void on_settled(void *context, const char *last_file)
{
	struct runs *runs = context;

	runs_place_next(runs);
	app_say(runs->app, ROLE_TEXT, "%s was saved.", last_file);
}

void runs_toggle_watch(struct runs *runs)
{
	if (runs->watch) {
		watch_close(runs->watch);
		runs->watch = NULL;
	} else if (runs_prepare(runs)) {
		runs->watch = watch_new(&runs->app->loop,
		                        &(struct watch_listener){on_affected, on_settled, runs});
		runs_arm_watch(runs);
	}
}

/* The options that were typed, with or without those of weave. */
static void respell_options(struct runs *runs)
{
	const struct settings *typed = runs->app->options->settings;
	struct strlist *words = &runs->settings.repeatable;

	*ARRAY_PUSH(runs->old_words, runs->old_word_count) = *words;
	*words = (struct strlist){0};
	for (size_t i = 0; i < typed->repeatable.count; i++)
		if (runs->settings.weave || !text_equal(typed->repeatable.items[i], "--weave"))
			strlist_add(words, typed->repeatable.items[i]);
	if (runs->settings.weave && !strlist_contains(words, "--weave"))
		strlist_add(words, "--weave");
}

/* A session builds for weave or not from its beginning, so this takes a new one. */
bool runs_toggle_weave(struct runs *runs)
{
	struct error err = {0};

	if (!runs_prepare(runs))
		return false;
	if (runs_are_busy(runs)) {
		app_say(runs->app, ROLE_WARNING, "Wait for this run, or cancel it with %s.",
		        app_key(runs->app, ACTION_CANCEL));
		return false;
	}
	struct settings changed = runs->settings;
	changed.weave = changed.replay || !changed.weave;
	changed.replay = NULL;
	if (!weaving_settle(&changed, &err)) {
		app_complain(runs->app, &err);
		return false;
	}
	session_close(runs->session);
	runs->settings = changed;
	respell_options(runs);
	runs_open_session(runs);
	return changed.weave;
}
