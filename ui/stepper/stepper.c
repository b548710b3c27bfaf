#include "ui/stepper/stepper.h"

#include "base/text.h"
#include "ui/actions/debugger.h"
#include "ui/runs/runs.h"
#include "ui/stepper/opening.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
	ROOM_FOR_THREE_PANELS = 150,
	SPARE_LANE_ROWS = 10 /* for the heading, log lines and the end */
};

static const struct hint single_hints[] = {{ACTION_DOWN, "step"},
                                           {ACTION_NEXT_SWITCH, "switch"},
                                           {ACTION_WRITER, "writer"},
                                           {ACTION_FAILURE, "failure"},
                                           {ACTION_WHAT_IF, "what if"},
                                           {ACTION_PASSING, "passing"},
                                           {ACTION_NEXT_ACCESS, "same object"},
                                           {ACTION_OTHER_SIDE, "Go and C#"},
                                           {ACTION_SEARCH_ON, "search on"},
                                           {ACTION_COPY_SEED, "copy seed"},
                                           {ACTION_EDIT, "edit"},
                                           {ACTION_DEBUG, "debug"},
                                           {0}};

static const struct hint pair_hints[] = {
	{ACTION_DOWN, "step"},           {ACTION_FIRST_DIFFERENCE, "first difference"},
	{ACTION_LEFT, "left"},           {ACTION_RIGHT, "right"},
	{ACTION_FAILURE, "failure"},     {ACTION_WHAT_IF, "what if"},
	{ACTION_COPY_SEED, "copy seed"}, {0}};

const struct trace *stepper_trace(const struct stepper *stepper)
{
	return stepper->schedules[stepper->active].trace;
}

void stepper_go_to(struct stepper *stepper, int step)
{
	int last = 0;

	for (int i = 0; i < stepper->count; i++)
		last = MAX(last, (int)stepper->schedules[i].trace->step_count);
	stepper->step = MAX(0, MIN(step, last));
}

/* The goroutine that the state is about: the one that steps, or at the end one that is stuck. */
static int leading_goroutine(const struct trace *trace, int step)
{
	if (step < (int)trace->step_count)
		return trace->steps[step].goroutine;
	if (trace->cycle_count)
		return trace->cycle[0];
	for (int goroutine = 0; goroutine < (int)trace->goroutine_count; goroutine++) {
		const struct trace_status *status = trace_status_at(trace, goroutine, step);

		if (status->state == GOROUTINE_BLOCKED && *status->place.file)
			return goroutine;
	}
	return TRACE_NONE;
}

static struct trace_place current_place(const struct stepper *stepper)
{
	const struct trace *trace = stepper_trace(stepper);
	int count = (int)trace->step_count, step = MIN(stepper->step, count);
	int goroutine = stepper->focus == PANEL_GOROUTINES ? (int)stepper->goroutines.cursor
	                                                   : leading_goroutine(trace, step);

	if (goroutine == TRACE_NONE || goroutine >= (int)trace->goroutine_count)
		return count ? trace->steps[count - 1].place : (struct trace_place){"", 0};
	if (step < count && goroutine == trace->steps[step].goroutine)
		return trace->steps[step].place;
	struct trace_place place = trace_status_at(trace, goroutine, step)->place;
	return *place.file ? place : trace->goroutines[goroutine].created;
}

void stepper_debug(struct stepper *stepper)
{
	const struct trace *trace = stepper_trace(stepper);

	debug_step(stepper->view.app, stepper->view.subject.test, trace->seed,
	           MIN(stepper->step, (int)trace->step_count), current_place(stepper));
}

static void aim_panels(struct stepper *stepper)
{
	const struct trace *trace = stepper_trace(stepper);
	int step = MIN(stepper->step, (int)trace->step_count);
	int object = step < (int)trace->step_count ? trace->steps[step].object : TRACE_NONE;

	if (stepper->shown_step != stepper->step) {
		stepper->shown_step = stepper->step;
		scroll_jump(&stepper->goroutines, MAX(0, leading_goroutine(trace, step)));
		if (object == TRACE_NONE)
			object = stepper->schedules[stepper->active].last_changed[step];
		scroll_jump(&stepper->values, MAX(0, object));
	}
	struct trace_place place = current_place(stepper);
	if (stepper->focus == PANEL_SOURCE || !*place.file)
		return;
	char *path = source_find(item_package(stepper->view.subject), place.file);
	listing_load(&stepper->source, path);
	listing_go_to(&stepper->source, place.line);
	free(path);
}

static void update(struct view *view)
{
	struct stepper *stepper = (struct stepper *)view;

	if (!stepper->count)
		return;
	view->seed = stepper_trace(stepper)->seed;
	aim_panels(stepper);
}

static void divide(struct stepper *stepper, struct rect area)
{
	const struct trace *trace = stepper_trace(stepper);
	struct rect *panels = stepper->panels;

	memset(stepper->panels, 0, sizeof(stepper->panels));
	memset(stepper->rules, 0, sizeof(stepper->rules));
	if (stepper->zoomed) {
		panels[stepper->focus] = area;
		return;
	}
	panels[PANEL_LANES] = rect_cut_top(
		&area, MIN(area.height * 3 / 5, (int)trace->step_count + SPARE_LANE_ROWS));
	panels[PANEL_SOURCE] = rect_cut_left(&area, area.width * 9 / 20);
	stepper->rules[0] = rect_cut_left(&area, 1);
	if (area.x + area.width >= ROOM_FOR_THREE_PANELS) {
		panels[PANEL_GOROUTINES] = rect_cut_left(&area, area.width * 3 / 5);
		stepper->rules[1] = rect_cut_left(&area, 1);
	} else {
		int most = area.height - 1 - MIN((int)trace->object_count, area.height / 3);

		panels[PANEL_GOROUTINES] =
			rect_cut_top(&area, MIN((int)trace->goroutine_count + 1, most));
	}
	panels[PANEL_VALUES] = area;
}

static void fit_list(struct scroll *scroll, struct rect panel, size_t count)
{
	rect_cut_top(&panel, 1);
	scroll_fit(scroll, panel, (long)count);
}

static void lay_out(struct view *view, struct rect area)
{
	struct stepper *stepper = (struct stepper *)view;
	const struct rect *panels = stepper->panels;

	if (!stepper->count)
		return;
	stepper->outcome = rect_cut_top(&area, panels_outcome_height(stepper, area.height));
	divide(stepper, area);
	lanes_lay_out(stepper, panels[PANEL_LANES]);
	fit_list(&stepper->goroutines, panels[PANEL_GOROUTINES],
	         stepper_trace(stepper)->goroutine_count);
	fit_list(&stepper->values, panels[PANEL_VALUES], stepper_trace(stepper)->object_count);
	listing_lay_out(&stepper->source, panels[PANEL_SOURCE], NULL);
}

static void draw(const struct view *view)
{
	const struct stepper *stepper = (const struct stepper *)view;

	if (!stepper->count)
		return;
	for (size_t i = 0; i < COUNT_OF(stepper->rules); i++)
		draw_rule(stepper->rules[i]);
	panels_draw_outcome(stepper);
	lanes_draw(stepper);
	panels_draw_goroutines(stepper);
	panels_draw_values(stepper);
	listing_draw(&stepper->source, stepper->source.path ? "Source" : "No source here",
	             stepper->focus == PANEL_SOURCE);
}

static bool locate(struct view *view, struct location *location)
{
	const struct listing *source = &((struct stepper *)view)->source;

	*location = (struct location){xstrdup(source->path), listing_line(source)};
	return source->path != NULL;
}

static void close_view(struct view *view)
{
	struct stepper *stepper = (struct stepper *)view;

	what_if_cancel(stepper);
	for (int i = 0; i < stepper->count; i++) {
		if (!stepper->schedules[i].borrowed)
			trace_free(stepper->schedules[i].trace);
		free(stepper->schedules[i].last_changed);
		strlist_free(&stepper->schedules[i].names);
	}
	listing_free(&stepper->source);
}

struct stepper *stepper_push(struct app *app, struct item subject)
{
	static const struct view_ops ops = {.update = update,
	                                    .lay_out = lay_out,
	                                    .draw = draw,
	                                    .handle = stepper_handle,
	                                    .mouse = stepper_mouse,
	                                    .locate = locate,
	                                    .close = close_view};
	struct stepper *stepper = app_push(app, &ops, sizeof(*stepper));

	stepper->view.subject = (struct item){subject.node, subject.test, NULL};
	stepper->view.sections = SECTION_BIT(SECTION_STEPPER);
	stepper->difference = stepper->shown_step = TRACE_NONE;
	stepper->folded = true;
	return stepper;
}

static int *index_changes(const struct trace *trace)
{
	int *changed = xmalloc((trace->step_count + 1) * sizeof(*changed));

	for (size_t step = 0; step <= trace->step_count; step++)
		changed[step] = TRACE_NONE;
	for (size_t object = 0; object < trace->object_count; object++) {
		const struct trace_object *held = &trace->objects[object];

		for (size_t i = 0; i < held->history_count; i++) {
			int step = held->history[i].since - 1;

			if (step >= 0 && step < (int)trace->step_count &&
			    (i > 0 || trace->steps[step].writes))
				changed[step] = (int)object;
		}
	}
	for (size_t step = 1; step <= trace->step_count; step++)
		if (changed[step] == TRACE_NONE)
			changed[step] = changed[step - 1];
	return changed;
}

/* Objects are named by their first expression, so two may have one name. */
static struct strlist name_objects(const struct trace *trace)
{
	struct strlist names = {0};
	struct map first_with = {0}, shared = {0};

	for (size_t i = 0; i < trace->object_count; i++) {
		const char *name = trace->objects[i].name;

		map_put(map_get(&first_with, name) ? &shared : &first_with, name,
		        &trace->objects[i]);
	}
	for (size_t i = 0; i < trace->object_count; i++)
		strlist_addf(&names, map_get(&shared, trace->objects[i].name) ? "%s#%zu" : "%s",
		             trace->objects[i].name, i);
	map_free(&first_with, NULL);
	map_free(&shared, NULL);
	return names;
}

void stepper_add(struct stepper *stepper, struct trace *trace, enum side side, bool borrowed)
{
	stepper->schedules[stepper->count++] =
		(struct schedule){.trace = trace,
	                          .borrowed = borrowed,
	                          .side = side,
	                          .last_changed = index_changes(trace),
	                          .names = name_objects(trace)};
	stepper->view.hints = stepper->count == 2 ? pair_hints : single_hints;
	if (stepper->count == 2)
		stepper->difference = trace_first_difference(stepper->schedules[0].trace, trace);
	if (stepper->difference != TRACE_NONE)
		stepper_go_to(stepper, stepper->difference);
	else
		stepper_go_to(stepper, trace->failure);
}

static void replay(struct app *app, struct item item, const char *seed)
{
	unsigned sides = runs_sides(app->runs);

	what_if_ask(stepper_push(app, item),
	            (struct inquiry_request){.side = sides == SIDE_BIT(SIDE_CS),
	                                     .question = QUESTION_REPLAY,
	                                     .seed = seed});
}

bool stepper_open(struct app *app, struct item item)
{
	enum side side = item_traced_side(item);
	struct error err = {0};

	if (item.seed)
		replay(app, item, item.seed);
	if (item.seed || side == SIDE_COUNT)
		return item.seed != NULL;
	struct trace *trace = trace_of_result(item.test, side, &err);
	if (trace)
		stepper_add(stepper_push(app, item), trace, side, false);
	else
		app_complain(app, &err);
	return trace != NULL;
}

static void accept_seed(struct app *app, const char *text)
{
	char *seed = xstrdup(text);

	if (*text_trim(seed) && app->top->subject.test)
		replay(app, app->top->subject, text_trim(seed));
	free(seed);
}

void stepper_ask_seed(struct app *app)
{
	static const struct dialog dialog = {.label = " Seed: ",
	                                     .help = "Enter replays it on this test  Esc cancels",
	                                     .accepted = accept_seed};

	if (app->top->subject.test)
		app_ask(app, &dialog, "");
	else
		app_say(app, ROLE_WARNING, "To replay a seed, choose its test first.");
}
