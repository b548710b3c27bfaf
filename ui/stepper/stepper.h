/* The stepper: one weave schedule, or two side by side, a step at a time. */
#ifndef HEDDLE_UI_STEPPER_H
#define HEDDLE_UI_STEPPER_H

#include "run/inquiry.h"
#include "ui/app/app.h"
#include "ui/source/listing.h"

struct schedule {
	struct trace *trace; /* NULL while the first is being fetched */
	bool borrowed;       /* from the stepper below */
	enum side side;
	int *last_changed;    /* for each step, the object that changed last, up to and at it */
	struct strlist names; /* of its objects, no two alike */
	int first_lane;
	struct rect heading, area; /* the second is of its steps */
};

enum panel {
	PANEL_LANES,
	PANEL_GOROUTINES,
	PANEL_VALUES,
	PANEL_SOURCE,
	PANEL_COUNT
};

struct stepper {
	struct view view;
	struct schedule schedules[2];
	int count, active;
	int difference; /* the first step at which two schedules differ, or TRACE_NONE */

	int step;       /* the state shown is the one just before it */
	int top;        /* the first step on the screen */
	int shown_step; /* the one that the panels were last aimed at */
	bool folded;

	enum panel focus;
	bool zoomed;
	struct rect outcome, panels[PANEL_COUNT], rules[2];
	struct scroll goroutines, values;
	struct listing source;

	struct inquiry *inquiry;
	struct inquiry_request asked;
};

/* stepper.c */
struct stepper *stepper_push(struct app *app, struct item subject);
/* The stepper frees the trace unless it is borrowed. */
void stepper_add(struct stepper *stepper, struct trace *trace, enum side side, bool borrowed);
const struct trace *stepper_trace(const struct stepper *stepper);
void stepper_go_to(struct stepper *stepper, int step);
void stepper_debug(struct stepper *stepper);

/* stepper_keys.c */
bool stepper_handle(struct view *view, enum action action);
void stepper_mouse(struct view *view, const struct input *input);

/* lanes.c */
void lanes_lay_out(struct stepper *stepper, struct rect area);
void lanes_draw(const struct stepper *stepper);
/* The step drawn at a row of the screen, or TRACE_NONE. */
int lanes_step_at(const struct stepper *stepper, int y);

/* panels.c */
/* The rows that the outcome takes, out of those that there are. */
int panels_outcome_height(const struct stepper *stepper, int height);
void panels_draw_outcome(const struct stepper *stepper);
void panels_draw_goroutines(const struct stepper *stepper);
void panels_draw_values(const struct stepper *stepper);
/* Such as "write count = 1". */
void describe_step(const struct trace_step *step, struct buffer *out);
enum role outcome_role(enum outcome outcome);

/* what_if.c: the questions that run the test again */
void what_if_ask(struct stepper *stepper, struct inquiry_request request);
/* False when no question was open. */
bool what_if_cancel(struct stepper *stepper);

/* chooser.c */
/* Offers the other goroutines and select cases of the step, or says that there are none. */
void chooser_open(struct stepper *stepper);

#endif
