/* A list of what else could happen at a step, drawn over the stepper below. */
#include "ui/stepper/stepper.h"

#include <stdlib.h>
#include <sys/param.h>

struct alternative {
	int goroutine, choice;
};

struct chooser {
	struct view view;
	struct stepper *stepper;
	struct alternative *alternatives;
	size_t count;
	struct rect bar;
	struct scroll scroll;
};

static void draw_alternative(const struct chooser *chooser, struct alternative alternative,
                             struct pen pen)
{
	const struct trace *trace = stepper_trace(chooser->stepper);
	const struct trace_status *status =
		trace_status_at(trace, alternative.goroutine, chooser->stepper->step);

	pen_printf(&pen, ROLE_STRONG, " g%d ", alternative.goroutine);
	pen_fit(&pen, ROLE_TEXT, status->text);
	if (status->choice_count)
		pen_printf(&pen, ROLE_ACCENT, ": %s", status->choices[alternative.choice]);
	pen_printf(&pen, ROLE_FAINT, "  %s", trace->goroutines[alternative.goroutine].name);
}

static void lay_out(struct view *view, struct rect area)
{
	struct chooser *chooser = (struct chooser *)view;
	struct rect list = rect_cut_bottom(&area, MIN((int)chooser->count + 1, area.height / 3));

	chooser->bar = rect_cut_top(&list, 1);
	scroll_fit(&chooser->scroll, list, (long)chooser->count);
	view->below->ops->update(view->below);
	view->below->ops->lay_out(view->below, area);
}

static void draw_chooser(const struct view *view)
{
	const struct chooser *chooser = (const struct chooser *)view;
	const struct scroll *scroll = &chooser->scroll;
	struct pen bar = pen_on(chooser->bar, 0, ROLE_BAR);

	view->below->ops->draw(view->below);
	pen_printf(&bar, ROLE_STRONG, " What if step %d were", chooser->stepper->step + 1);
	for (long i = scroll->top; i < scroll_end(scroll); i++) {
		struct pen pen = scroll_pen(scroll, i, true);

		pen_text(&pen, ROLE_ACCENT,
		         symbol(i == scroll->cursor ? SYMBOL_CURSOR : SYMBOL_NONE));
		draw_alternative(chooser, chooser->alternatives[i], pen);
	}
}

static bool handle_choice(struct view *view, enum action action)
{
	struct chooser *chooser = (struct chooser *)view;
	struct stepper *stepper = chooser->stepper;
	struct alternative chosen = chooser->alternatives[chooser->scroll.cursor];

	if (action != ACTION_OPEN)
		return scroll_handle(&chooser->scroll, action);
	app_pop(view->app);
	what_if_ask(stepper,
	            (struct inquiry_request){.side = stepper->schedules[stepper->active].side,
	                                     .question = QUESTION_BRANCH,
	                                     .seed = stepper_trace(stepper)->seed,
	                                     .step = stepper->step,
	                                     .goroutine = chosen.goroutine,
	                                     .choice = chosen.choice});
	return true;
}

static void click_choice(struct view *view, const struct input *input)
{
	if (scroll_mouse(&((struct chooser *)view)->scroll, input) && input->kind == INPUT_CLICK)
		handle_choice(view, ACTION_OPEN);
}

static void close_chooser(struct view *view)
{
	free(((struct chooser *)view)->alternatives);
}

static void list_alternatives(struct chooser *chooser, const struct trace *trace, int step)
{
	const struct trace_step *taken = &trace->steps[step];

	for (int goroutine = 0; goroutine < (int)trace->goroutine_count; goroutine++) {
		const struct trace_status *status = trace_status_at(trace, goroutine, step);
		int choices =
			status->state == GOROUTINE_RUNNABLE ? MAX(1, (int)status->choice_count) : 0;

		for (int choice = 0; choice < choices; choice++)
			if (goroutine != taken->goroutine ||
			    (choices > 1 && choice != taken->choice))
				*ARRAY_PUSH(chooser->alternatives, chooser->count) =
					(struct alternative){goroutine, choice};
	}
}

void chooser_open(struct stepper *stepper)
{
	static const struct view_ops ops = {.lay_out = lay_out,
	                                    .draw = draw_chooser,
	                                    .handle = handle_choice,
	                                    .mouse = click_choice,
	                                    .close = close_chooser};
	static const struct hint hints[] = {
		{ACTION_OPEN, "run the test down this branch"}, {ACTION_DOWN, "next"}, {0}};
	struct app *app = stepper->view.app;
	struct chooser *chooser = app_push(app, &ops, sizeof(*chooser));

	chooser->stepper = stepper;
	chooser->view.hints = hints;
	if (stepper->step < (int)stepper_trace(stepper)->step_count)
		list_alternatives(chooser, stepper_trace(stepper), stepper->step);
	if (chooser->count)
		return;
	app_pop(app);
	app_say(app, ROLE_TEXT, "Nothing else can run at this step; try an earlier one.");
}
