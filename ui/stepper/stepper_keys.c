/* Moving about in a schedule. */
#include "ui/stepper/stepper.h"

#include <string.h>
#include <sys/param.h>

/* NULL at the end of the schedule. */
static const struct trace_step *current_step(const struct stepper *stepper)
{
	const struct trace *trace = stepper_trace(stepper);

	return stepper->step < (int)trace->step_count ? &trace->steps[stepper->step] : NULL;
}

static void jump(struct stepper *stepper, int step, const char *why_not)
{
	if (step == TRACE_NONE)
		app_say(stepper->view.app, ROLE_TEXT, "%s", why_not);
	else
		stepper_go_to(stepper, step);
}

/* A switch is a step whose goroutine is not that of the step before. */
static int find_switch(const struct trace *trace, int from, int direction)
{
	int count = (int)trace->step_count;

	for (int step = MIN(from, count) + direction; step > 0 && step < count; step += direction)
		if (trace->steps[step].goroutine != trace->steps[step - 1].goroutine)
			return step;
	return TRACE_NONE;
}

/* A failure often comes a few steps after the read that caused it. */
static int find_writer(const struct trace *trace, int from)
{
	from = MIN(from, (int)trace->step_count - 1);
	for (int step = from; step >= 0; step--)
		if (trace->steps[step].goroutine == trace->steps[from].goroutine &&
		    trace->steps[step].saw != TRACE_NONE)
			return trace->steps[step].saw;
	return TRACE_NONE;
}

/* A race has two steps at fault, so asking again goes to the other. */
static int find_failure(const struct trace *trace, int from)
{
	if (trace->outcome == OUTCOME_RACE && trace->race[0] != TRACE_NONE)
		return trace->race[from != trace->race[1]];
	return trace->outcome == OUTCOME_PASS ? TRACE_NONE : trace->failure;
}

static bool navigate(struct stepper *stepper, enum action action)
{
	const struct trace *trace = stepper_trace(stepper);
	const struct trace_step *step = current_step(stepper);

	switch (action) {
	case ACTION_NEXT_SWITCH:
	case ACTION_PREVIOUS_SWITCH:
		jump(stepper,
		     find_switch(trace, stepper->step, action == ACTION_NEXT_SWITCH ? 1 : -1),
		     "There is no other switch that way.");
		return true;
	case ACTION_NEXT_ACCESS:
		jump(stepper, step ? step->next : TRACE_NONE, "No later step touches this object.");
		return true;
	case ACTION_PREVIOUS_ACCESS:
		jump(stepper, step ? step->previous : TRACE_NONE,
		     "No earlier step touches this object.");
		return true;
	case ACTION_WRITER:
		jump(stepper, find_writer(trace, stepper->step),
		     "This goroutine has read nothing that another step wrote.");
		return true;
	case ACTION_FAILURE:
		jump(stepper, find_failure(trace, stepper->step), "This schedule does not fail.");
		return true;
	case ACTION_FIRST_DIFFERENCE:
		jump(stepper, stepper->difference,
		     stepper->count == 2 ? "The two have the same steps."
		                         : "There is only one schedule here.");
		return true;
	default:
		return false;
	}
}

static void move_sideways(struct stepper *stepper, int direction)
{
	struct schedule *schedule = &stepper->schedules[stepper->active];

	if (stepper->focus == PANEL_SOURCE) {
		stepper->source.shift = MAX(0, stepper->source.shift + 8 * direction);
	} else if (stepper->count == 2 && stepper->active != (direction > 0)) {
		stepper->active = direction > 0;
		stepper->shown_step = TRACE_NONE;
	} else {
		stepper->folded = false;
		schedule->first_lane = MAX(0, schedule->first_lane + direction);
	}
}

static struct scroll *scroll_of(struct stepper *stepper, enum panel panel)
{
	struct scroll *scrolls[PANEL_COUNT] = {NULL, &stepper->goroutines, &stepper->values,
	                                       &stepper->source.scroll};

	return scrolls[panel];
}

static bool move(struct stepper *stepper, enum action action)
{
	long steps = scroll_distance(action, stepper->schedules[0].area.height);

	if (action == ACTION_LEFT || action == ACTION_RIGHT)
		move_sideways(stepper, action == ACTION_LEFT ? -1 : 1);
	else if (stepper->focus != PANEL_LANES)
		return scroll_handle(scroll_of(stepper, stepper->focus), action);
	else if (action == ACTION_TOP || action == ACTION_BOTTOM)
		stepper_go_to(stepper, action == ACTION_TOP ? 0 : INT_MAX);
	else if (steps)
		stepper_go_to(stepper, stepper->step + (int)steps);
	else
		return false;
	return true;
}

static void ask(struct stepper *stepper, enum question question)
{
	const struct schedule *schedule = &stepper->schedules[stepper->active];

	what_if_ask(stepper,
	            (struct inquiry_request){
			    .side = question == QUESTION_REPLAY ? !schedule->side : schedule->side,
			    .question = question,
			    .seed = schedule->trace->seed,
			    .step = MIN(stepper->step, (int)schedule->trace->step_count - 1)});
}

static void copy_seed(struct stepper *stepper)
{
	const char *seed = stepper_trace(stepper)->seed;

	terminal_copy(seed, strlen(seed));
	app_say(stepper->view.app, ROLE_TEXT, "Copied the seed %.200s", seed);
}

bool stepper_handle(struct view *view, enum action action)
{
	struct stepper *stepper = (struct stepper *)view;
	bool stops =
		action == ACTION_CANCEL || action == ACTION_INTERRUPT || action == ACTION_DISMISS;

	if (!stepper->count) {
		if (stops)
			app_pop(view->app);
		return stops;
	}
	if (stops)
		return what_if_cancel(stepper);
	if (action == ACTION_SWITCH)
		stepper->focus = (stepper->focus + 1) % PANEL_COUNT;
	else if (action == ACTION_ZOOM)
		stepper->zoomed = !stepper->zoomed;
	else if (action == ACTION_FOLD_LANES)
		stepper->folded = !stepper->folded;
	else if (action == ACTION_WHAT_IF)
		chooser_open(stepper);
	else if (action == ACTION_SEARCH_ON)
		ask(stepper, QUESTION_SEARCH_ON);
	else if (action == ACTION_PASSING)
		ask(stepper, QUESTION_NEAREST);
	else if (action == ACTION_OTHER_SIDE)
		ask(stepper, QUESTION_REPLAY);
	else if (action == ACTION_COPY_SEED)
		copy_seed(stepper);
	else if (action == ACTION_DEBUG)
		stepper_debug(stepper);
	else
		return navigate(stepper, action) || move(stepper, action);
	return true;
}

void stepper_mouse(struct view *view, const struct input *input)
{
	struct stepper *stepper = (struct stepper *)view;

	for (int i = 0; i < stepper->count; i++) {
		if (!rect_contains(stepper->schedules[i].area, input->x, input->y))
			continue;
		int step = input->kind == INPUT_WHEEL ? MAX(0, stepper->step + input->notches)
		                                      : lanes_step_at(stepper, input->y);
		stepper->focus = PANEL_LANES;
		stepper->active = i;
		stepper->shown_step = TRACE_NONE;
		if (step != TRACE_NONE)
			stepper_go_to(stepper, step);
	}
	for (enum panel panel = PANEL_GOROUTINES; panel < PANEL_COUNT; panel++)
		if (scroll_mouse(scroll_of(stepper, panel), input))
			stepper->focus = panel;
}
