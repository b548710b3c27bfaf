/* What the explorer says about a run, during and after it. */
#include "base/text.h"
#include "model/searches.h"
#include "ui/runs/state.h"

#include <stdlib.h>

static void describe_searches(const struct runs *runs, struct buffer *out)
{
	char *searches = model_describe_searches(runs->app->model);

	if (searches)
		buffer_printf(out, ".\nweave: %s", searches);
	else if (runs->settings.weave_all)
		buffer_puts(out, ".\nNone started a goroutine");
	else
		buffer_printf(out, ".\nNone has a model; %s explores ordinary tests",
		              app_key(runs->app, ACTION_WEAVE_ALL));
	free(searches);
}

void runs_report(struct runs *runs, struct summary summary)
{
	struct app *app = runs->app;
	struct buffer text = {0};

	if (runs->current.until_failure)
		buffer_printf(&text, "%s in round %u", runs->cancelled ? "Cancelled" : "Failed",
		              runs->round);
	else if (runs->cancelled)
		buffer_puts(&text, "Cancelled");
	else if (runs->current.is_update)
		buffer_printf(&text, "Ran with %s", app->update_arguments);
	else
		buffer_printf(&text, "Ran %zu test%s in %s", summary.tests,
		              text_plural(summary.tests),
		              format_seconds((double)(uv_now(&app->loop) - runs->began_ms) / 1000));
	if (!runs->cancelled)
		buffer_printf(&text, ": %zu failure%s", summary.failures,
		              text_plural(summary.failures));
	if (summary.newly_failing)
		buffer_printf(&text, ", %zu newly failing", summary.newly_failing);
	if (summary.newly_fixed)
		buffer_printf(&text, ", %zu newly fixed", summary.newly_fixed);
	rates_describe(&runs->current.targets, app->model, &text);
	if (summary.failures && !runs->cancelled)
		buffer_printf(&text, ". %s goes to the next", app_key(app, ACTION_NEXT));
	if (runs->settings.weave && !runs->cancelled)
		describe_searches(runs, &text);
	app_say(app, runs->cancelled || summary.failures ? ROLE_WARNING : ROLE_PASS, "%s.",
	        text.data);
	buffer_free(&text);
}

static void describe_choice(const struct runs *runs, enum choice choice, struct buffer *out)
{
	char *value = runs_choice(runs, choice);

	if (choice_is_switch(choice) ? text_equal(value, "yes")
	                             : choice != CHOICE_REPEATS && *value)
		buffer_printf(out, " %s ", choice_name(choice));
	else if (choice == CHOICE_REPEATS && !text_equal(value, "1"))
		buffer_printf(out, " count %s ", value);
	free(value);
}

void runs_describe_modes(const struct runs *runs, struct buffer *out)
{
	if (runs->settings.replay || runs->settings.weave)
		buffer_puts(out, runs->settings.replay      ? " replay "
		                 : runs->settings.weave_all ? " weave-all "
		                                            : " weave ");
	for (enum choice choice = 0; choice < CHOICE_COUNT; choice++)
		describe_choice(runs, choice, out);
	if (runs->watch)
		buffer_puts(out, " watching ");
	if (runs->sides != SIDES_BOTH && !runs->cs_missing && runs_show_cs(runs))
		buffer_printf(out, " %s only ",
		              side_label(runs->sides == SIDE_BIT(SIDE_GO) ? SIDE_GO : SIDE_CS));
}

static void describe_stages(const struct progress *progress, struct buffer *out)
{
	if (progress->converted < progress->to_convert)
		buffer_printf(out, "convert %zu/%zu  ", progress->converted, progress->to_convert);
	if (progress->compiled < progress->to_compile)
		buffer_printf(out, "compile %zu/%zu  ", progress->compiled, progress->to_compile);
	buffer_printf(out, "run %zu/%zu  ", progress->packages_done, progress->packages_total);
}

void runs_describe_progress(const struct runs *runs, struct buffer *out)
{
	struct progress progress;

	if (!runs_are_busy(runs))
		return;
	session_progress(runs->session, &progress);
	if (runs->current.until_failure)
		buffer_printf(out, "round %u  ", runs->round);
	if (runs->cancelled && runs->current.placed)
		buffer_puts(out, "cancelling  ");
	else if (!runs->current.placed || progress.discovering)
		buffer_puts(out, "looking for tests  ");
	else
		describe_stages(&progress, out);
	buffer_printf(out, "%s  ", format_seconds((double)(long)(progress.seconds * 10) / 10));
	if (runs->next.placed && runs->current.placed)
		buffer_puts(out, "(another run waits)  ");
	if (progress.fuzzing)
		buffer_puts(out, progress.fuzzing);
	else if (progress.slowest)
		buffer_printf(out, "slowest: %s %s (%s)", progress.slowest->name,
		              format_seconds(progress.slowest_seconds),
		              side_label(progress.slowest_side));
	else if (progress.activity)
		buffer_puts(out, progress.activity);
}
