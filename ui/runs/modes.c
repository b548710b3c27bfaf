/* The switches that change later runs: the sides and weave. */
#include "base/text.h"
#include "run/weaving.h"
#include "ui/runs/state.h"

static bool is_idle(struct runs *runs)
{
	if (runs->discovering || runs->current.placed) {
		app_say(runs->app, ROLE_WARNING, "Wait for this run, or cancel it with %s.",
		        app_key(runs->app, ACTION_CANCEL));
		return false;
	}
	if (runs->has_chosen)
		runs_adopt_chosen(runs);
	return true;
}

/* A comparison has its own build tags and sandbox, so Go alone is not just half of it. */
static bool switch_comparing(struct runs *runs)
{
	struct error err = {0};

	if (!is_idle(runs))
		return false;
	struct settings changed = runs->settings;
	changed.sides = changed.sides == SIDES_BOTH ? SIDE_BIT(SIDE_GO) : SIDES_BOTH;
	if (!weaving_settle(&changed, &err)) {
		app_complain(runs->app, &err);
		return false;
	}
	runs->sides = changed.sides;
	runs_reopen_session(runs, &changed);
	runs_look_for_changes(runs);
	return true;
}

void runs_cycle_sides(struct runs *runs)
{
	if (!runs_prepare(runs))
		return;
	if (runs->began_with_go_alone && !runs->cs_missing) {
		if (!switch_comparing(runs))
			return;
	} else if (runs->settings.sides & SIDE_BIT(SIDE_CS)) {
		runs->sides = runs->sides % SIDES_BOTH + 1;
	}
	if (runs->cs_missing ||
	    !(runs->began_with_go_alone || runs->settings.sides & SIDE_BIT(SIDE_CS))) {
		app_say(runs->app, ROLE_WARNING, "C# cannot run: %s",
		        runs->cs_missing ? runs->cs_missing : "these results are of Go alone");
		return;
	}
	app_say(runs->app, ROLE_TEXT, "Runs now use %s.",
	        runs->sides == SIDES_BOTH          ? "both sides"
	        : runs->sides == SIDE_BIT(SIDE_GO) ? "Go alone"
	                                           : "C# alone");
	runs_arm_watch(runs);
}

bool runs_toggle_weave(struct runs *runs, bool all)
{
	struct error err = {0};

	if (!runs_prepare(runs) || !is_idle(runs))
		return false;
	struct settings changed = runs->settings;
	changed.weave = changed.replay || !changed.weave || (all && !changed.weave_all);
	changed.weave_all = changed.weave && all;
	changed.replay = NULL;
	if (!weaving_settle(&changed, &err)) {
		app_complain(runs->app, &err);
		return false;
	}
	runs_respell(runs, &changed, "--weave", false, changed.weave && !all ? "" : NULL);
	runs_respell(runs, &changed, "--weave-all", false, changed.weave_all ? "" : NULL);
	runs_reopen_session(runs, &changed);
	runs_look_for_changes(runs);
	return changed.weave;
}
