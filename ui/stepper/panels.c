/* What the stepper says around the lanes: the outcome, and the state at the step. */
#include "base/files.h"
#include "base/text.h"
#include "ui/stepper/stepper.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
	LONGEST_NAME = 18
};

void describe_step(const struct trace_step *step, struct buffer *out)
{
	buffer_printf(out, "%s%s%s", step->operation, *step->expression ? " " : "",
	              step->expression);
	if (*step->value)
		buffer_printf(out, "%s%s", *step->expression ? " = " : " ", step->value);
}

enum role outcome_role(enum outcome outcome)
{
	if (outcome_is_finding(outcome))
		return ROLE_FAIL;
	return outcome == OUTCOME_PASS ? ROLE_PASS : ROLE_WARNING;
}

static void draw_place(struct pen *pen, struct trace_place place)
{
	if (*place.file)
		pen_printf(pen, ROLE_FAINT, "  %s:%d", path_base(place.file), place.line);
}

static void draw_headline(const struct schedule *schedule, struct pen pen)
{
	const struct trace *trace = schedule->trace;
	enum role role = outcome_role(trace->outcome);
	const char *message = trace->message + strspn(trace->message, " \t");

	pen_printf(&pen, ROLE_STRONG, " %s ", side_label(schedule->side));
	pen_printf(&pen, role, "%s %s", symbol(role == ROLE_PASS ? SYMBOL_PASS : SYMBOL_FAIL),
	           outcome_name(trace->outcome));
	if (trace->outcome == OUTCOME_DIVERGED)
		pen_printf(&pen, ROLE_TEXT, "  the seed no longer fits the code after step %zu",
		           trace->step_count);
	else
		pen_printf(&pen, ROLE_TEXT, "  %.*s", (int)strcspn(message, "\n"), message);
}

static void draw_wait(const struct schedule *schedule, size_t index, struct pen pen)
{
	const struct trace *trace = schedule->trace;
	int goroutine = trace->cycle[index],
	    holder = trace->cycle[(index + 1) % trace->cycle_count];
	const struct trace_status *status =
		trace_status_at(trace, goroutine, (int)trace->step_count);

	pen_printf(&pen, ROLE_FAIL, "    g%d waits for g%d", goroutine, holder);
	pen_printf(&pen, ROLE_TEXT, "  %s", status->text);
	if (status->object != TRACE_NONE &&
	    !strstr(status->text, schedule->names.items[status->object]))
		pen_printf(&pen, ROLE_TEXT, " (%s)", schedule->names.items[status->object]);
	draw_place(&pen, status->place);
}

static void draw_access(const struct trace *trace, int step, struct pen pen)
{
	struct buffer text = {0};

	describe_step(&trace->steps[step], &text);
	pen_printf(&pen, ROLE_WARNING, "    race: step %d", step + 1);
	pen_printf(&pen, ROLE_TEXT, "  g%d %s", trace->steps[step].goroutine, buffer_text(&text));
	draw_place(&pen, trace->steps[step].place);
	buffer_free(&text);
}

static void draw_difference(const struct stepper *stepper, struct pen pen)
{
	if (stepper->difference == TRACE_NONE)
		pen_text(&pen, ROLE_PASS,
		         " Every step has the same goroutine, operation and value.");
	else
		pen_printf(&pen, ROLE_DIFFER, " %s They first differ at step %d.",
		           symbol(SYMBOL_DIFFER), stepper->difference + 1);
}

static int count_racing_steps(const struct trace *trace)
{
	int count = 0;

	while (trace->outcome == OUTCOME_RACE && count < 2 && trace->race[count] != TRACE_NONE)
		count++;
	return count;
}

int panels_outcome_height(const struct stepper *stepper, int height)
{
	const struct trace *trace = stepper_trace(stepper);

	if (stepper->count == 2)
		return 2;
	return 1 + MIN((int)trace->cycle_count, MAX(2, (height - 1) / 5)) +
	       count_racing_steps(trace);
}

void panels_draw_outcome(const struct stepper *stepper)
{
	const struct trace *trace = stepper_trace(stepper);
	struct rect area = stepper->outcome, headline = rect_cut_top(&area, 1);

	for (int i = 0; i < stepper->count; i++)
		draw_headline(
			&stepper->schedules[i],
			pen_at(rect_cut_left(&headline, headline.width / (stepper->count - i)), 0));
	if (stepper->count == 2) {
		draw_difference(stepper, pen_at(area, 0));
		return;
	}
	struct rect accesses = rect_cut_bottom(&area, count_racing_steps(trace));
	for (int i = 0; i < area.height; i++)
		draw_wait(&stepper->schedules[0], i, pen_at(area, i));
	for (int i = 0; i < accesses.height; i++)
		draw_access(trace, trace->race[i], pen_at(accesses, i));
}

static int state_step(const struct stepper *stepper)
{
	return MIN(stepper->step, (int)stepper_trace(stepper)->step_count);
}

/* Returns the pen, for more on the bar. */
static struct pen draw_bar(const struct scroll *scroll, struct rect panel, const char *title,
                           bool focused)
{
	struct pen bar = pen_on(panel, 0, focused ? ROLE_CURSOR : ROLE_BAR);

	pen_printf(&bar, ROLE_STRONG, " %s", title);
	if (scroll->count > scroll->area.height)
		pen_printf(&bar, ROLE_TEXT, " %ld/%ld", scroll->cursor + 1, scroll->count);
	return bar;
}

static void draw_status(const struct trace_status *status, struct pen *pen)
{
	pen_fit(pen, ROLE_TEXT, status->text);
	for (size_t i = 0; i < status->holder_count; i++)
		pen_printf(pen, ROLE_WARNING, "%s g%d", i ? "" : ", for", status->holders[i]);
	if (pen->end - pen->x > text_columns(path_base(status->place.file)) + 6)
		draw_place(pen, status->place);
}

/* Narrow lanes have no room for the legend, so it is repeated here where it fits. */
static void draw_origin(const struct trace_goroutine *goroutine, struct pen pen)
{
	char *text = *goroutine->created.file
	                     ? xasprintf("  from %s:%d ", path_base(goroutine->created.file),
	                                 goroutine->created.line)
	                     : xasprintf("  %s ", goroutine->name);

	if (text_columns(text) <= pen.end - pen.x)
		pen_right(&pen, ROLE_FAINT, text);
	free(text);
}

static void draw_goroutine(const struct trace *trace, int goroutine, int step, struct pen pen)
{
	static const struct {
		const char *word;
		enum role role;
	} states[] = {[GOROUTINE_UNBORN] = {"not started", ROLE_FAINT},
	              [GOROUTINE_RUNNABLE] = {"can run", ROLE_PASS},
	              [GOROUTINE_BLOCKED] = {"waits", ROLE_WARNING},
	              [GOROUTINE_DONE] = {"done", ROLE_FAINT}};
	const struct trace_status *status = trace_status_at(trace, goroutine, step);
	bool runs = step < (int)trace->step_count && trace->steps[step].goroutine == goroutine;

	pen_printf(&pen, ROLE_STRONG, " g%-*d ", trace->goroutine_count > 9 ? 3 : 1, goroutine);
	pen_printf(&pen, runs ? ROLE_ACCENT : states[status->state].role, "%-8s",
	           runs ? "runs" : states[status->state].word);
	if (status->state == GOROUTINE_RUNNABLE || status->state == GOROUTINE_BLOCKED)
		draw_status(status, &pen);
	draw_origin(&trace->goroutines[goroutine], pen);
}

void panels_draw_goroutines(const struct stepper *stepper)
{
	const struct trace *trace = stepper_trace(stepper);
	const struct scroll *scroll = &stepper->goroutines;
	bool focused = stepper->focus == PANEL_GOROUTINES;
	struct pen bar = draw_bar(scroll, stepper->panels[PANEL_GOROUTINES], "Goroutines", focused);
	int step = state_step(stepper);
	char *when = step < (int)trace->step_count
	                     ? xasprintf("at step %d of %zu ", step + 1, trace->step_count)
	                     : xstrdup("at the end ");

	pen_right(&bar, ROLE_TEXT, when);
	free(when);
	for (long i = scroll->top; i < scroll_end(scroll); i++)
		draw_goroutine(trace, (int)i, step, scroll_pen(scroll, i, focused));
}

static void draw_value(const struct schedule *schedule, int object, int step, struct pen pen,
                       int name_width)
{
	const struct trace *trace = schedule->trace;
	const struct trace_value *before = trace_value_at(trace, object, step);
	const struct trace_value *after = trace_value_at(trace, object, step + 1);
	bool is_last_change = schedule->last_changed[step] == object;

	pen_text(&pen, ROLE_WARNING, symbol(is_last_change ? SYMBOL_MARK : SYMBOL_NONE));
	struct pen name = pen;
	name.end = MIN(pen.end, pen.x + name_width);
	pen.x = name.end + 1;
	pen_fit(&name, after ? ROLE_STRONG : ROLE_FAINT, schedule->names.items[object]);
	if (before && after && !text_equal(before->text, after->text))
		pen_printf(&pen, ROLE_TEXT, "%s %s ", before->text, symbol(SYMBOL_ARROW));
	if (after)
		pen_fit(&pen, is_last_change ? ROLE_CHANGED : ROLE_TEXT, after->text);
	if (!text_equal(trace->objects[object].kind, "variable"))
		pen_printf(&pen, ROLE_FAINT, "  %s", trace->objects[object].kind);
}

static void draw_clock(const struct trace *trace, int step, struct pen *bar)
{
	int64_t clock =
		trace->step_count ? trace->steps[MIN(step, (int)trace->step_count - 1)].clock : 0;
	char *text = clock < 1000000 && clock ? xasprintf("clock %dns ", (int)clock)
	                                      : xasprintf("clock %.9gs ", (double)clock / 1e9);

	pen_right(bar, ROLE_TEXT, text);
	free(text);
}

void panels_draw_values(const struct stepper *stepper)
{
	const struct trace *trace = stepper_trace(stepper);
	const struct scroll *scroll = &stepper->values;
	bool focused = stepper->focus == PANEL_VALUES;
	struct pen bar = draw_bar(scroll, stepper->panels[PANEL_VALUES], "Values", focused);
	long end = scroll_end(scroll);
	int step = state_step(stepper), name_width = 0;

	draw_clock(trace, step, &bar);
	for (long i = scroll->top; i < end; i++)
		name_width =
			MAX(name_width,
		            MIN(text_columns(stepper->schedules[stepper->active].names.items[i]),
		                LONGEST_NAME));
	for (long i = scroll->top; i < end; i++)
		draw_value(&stepper->schedules[stepper->active], (int)i, step,
		           scroll_pen(scroll, i, focused), name_width);
}
