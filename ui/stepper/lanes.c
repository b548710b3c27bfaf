/* The steps, running down the screen in one lane for each goroutine. */
#include "base/files.h"
#include "base/text.h"
#include "ui/stepper/stepper.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* A row has one step, so its text may run over the lanes to its right. Only the last needs room. */
enum {
	NARROWEST_LANE = 6,
	WIDEST_LANE = 32,
	LAST_LANE = 24,
	MOST_LANES = 64,
	MOST_LOG_ROWS = 4,
	HEADING_ROWS = 2,
};

struct lanes {
	int goroutines[MOST_LANES]; /* in rising order */
	int count;
	int x, width;
	int digits; /* of a step's number */
};

/* The lines shown under a step: what it logged, or at the end a message that no step logged. */
static const char *text_under(const struct trace *trace, int step)
{
	int count = (int)trace->step_count;

	if (step != count)
		return step < count ? trace->steps[step].log : "";
	return trace->outcome == OUTCOME_ASSERTION ? "" : trace->message;
}

static const char *line_after(const char *text)
{
	text += strcspn(text, "\n");
	return text + (*text != '\0');
}

static int count_lines(const char *text)
{
	int lines = 0;

	for (; *text && lines < MOST_LOG_ROWS; text = line_after(text))
		lines++;
	return lines;
}

/* What was logged before the first step stands above it. */
static int rows_before(const struct stepper *stepper, int step)
{
	int rows = 0;

	for (int i = 0; step == 0 && i < stepper->count; i++)
		rows = MAX(rows, count_lines(stepper->schedules[i].trace->prologue));
	return rows;
}

static int rows_of(const struct stepper *stepper, int step)
{
	int rows = 0;

	for (int i = 0; i < stepper->count; i++)
		rows = MAX(rows, count_lines(text_under(stepper->schedules[i].trace, step)));
	return rows_before(stepper, step) + 1 + rows;
}

static int last_step(const struct stepper *stepper)
{
	const struct trace *other = stepper->schedules[stepper->count - 1].trace;

	return (int)MAX(stepper->schedules[0].trace->step_count, other->step_count);
}

/* The earliest step from which `bottom` still fits. */
static int top_for(const struct stepper *stepper, int bottom, int height)
{
	height -= rows_of(stepper, bottom);
	while (bottom > 0 && (height -= rows_of(stepper, bottom - 1)) >= 0)
		bottom--;
	return bottom;
}

static void follow_cursor(struct stepper *stepper, int height)
{
	int last = last_step(stepper), margin = height / 4;
	int earliest = top_for(stepper, MIN(stepper->step + margin, last), height);

	stepper->top = MIN(MAX(stepper->top, earliest), MAX(stepper->step - margin, earliest));
	stepper->top = MIN(stepper->top, MIN(stepper->step, top_for(stepper, last, height)));
	stepper->top = MAX(stepper->top, top_for(stepper, stepper->step, height));
}

int lanes_step_at(const struct stepper *stepper, int y)
{
	y -= stepper->schedules[0].area.y;
	for (int step = stepper->top; step <= last_step(stepper); step++)
		if ((y -= rows_of(stepper, step)) < 0)
			return step;
	return TRACE_NONE;
}

static void add_lane(struct lanes *lanes, int goroutine, int room)
{
	int place = 0;

	while (place < lanes->count && lanes->goroutines[place] < goroutine)
		place++;
	if (lanes->count == room || (place < lanes->count && lanes->goroutines[place] == goroutine))
		return;
	memmove(&lanes->goroutines[place + 1], &lanes->goroutines[place],
	        (lanes->count++ - place) * sizeof(int));
	lanes->goroutines[place] = goroutine;
}

/* Only goroutines that step on the screen get a lane, those nearest the cursor first. */
static void choose_busy_lanes(const struct stepper *stepper, const struct schedule *schedule,
                              struct lanes *lanes, int room)
{
	const struct trace *trace = schedule->trace;
	int end = MIN(stepper->top + schedule->area.height, (int)trace->step_count);

	for (int distance = 0; distance <= schedule->area.height; distance++) {
		if (stepper->step - distance >= stepper->top && stepper->step - distance < end)
			add_lane(lanes, trace->steps[stepper->step - distance].goroutine, room);
		if (stepper->step + distance < end)
			add_lane(lanes, trace->steps[stepper->step + distance].goroutine, room);
	}
}

static int number_digits(const struct stepper *stepper)
{
	return MAX(2, snprintf(NULL, 0, "%d", last_step(stepper) + 1));
}

/* The columns that the lanes before the last can share. */
static int spare_width(const struct stepper *stepper, const struct schedule *schedule)
{
	int width = schedule->area.width - number_digits(stepper) - 3;

	return MAX(0, width - MIN(LAST_LANE, width / 2));
}

static int room_for_lanes(const struct stepper *stepper, const struct schedule *schedule)
{
	return MIN(MOST_LANES, 1 + spare_width(stepper, schedule) / NARROWEST_LANE);
}

static struct lanes choose_lanes(const struct stepper *stepper, const struct schedule *schedule)
{
	struct lanes lanes = {.digits = number_digits(stepper)};
	int goroutines = (int)schedule->trace->goroutine_count;
	int room = room_for_lanes(stepper, schedule);

	if (stepper->folded && goroutines > room)
		choose_busy_lanes(stepper, schedule, &lanes, room);
	else
		for (int goroutine = schedule->first_lane;
		     goroutine < goroutines && lanes.count < room; goroutine++)
			add_lane(&lanes, goroutine, room);
	lanes.x = schedule->area.x + lanes.digits + 3;
	lanes.width = MIN(WIDEST_LANE, spare_width(stepper, schedule) / MAX(1, lanes.count - 1));
	return lanes;
}

static struct pen in_lane(struct pen row, const struct lanes *lanes, int lane)
{
	row.x = lanes->x + lane * lanes->width;
	return row;
}

/* Every closure of the test begins with the test's name. */
static const char *short_name(const char *name)
{
	const char *closure = text_starts_with(name, "Test") ? strstr(name, ".func") : NULL;

	return closure ? closure + 1 : name;
}

static void draw_heading(const struct trace *trace, const struct lanes *lanes, struct rect area,
                         bool focused)
{
	struct pen names = pen_on(area, 0, focused ? ROLE_CURSOR : ROLE_BAR),
		   sites = pen_at(area, 1);

	if (lanes->count < (int)trace->goroutine_count) {
		char *hidden = xasprintf(" +%zu more ", trace->goroutine_count - lanes->count);

		pen_right(&names, ROLE_TEXT, hidden);
		free(hidden);
	}
	for (int lane = 0; lane < lanes->count; lane++) {
		const struct trace_goroutine *goroutine =
			&trace->goroutines[lanes->goroutines[lane]];
		struct pen name = in_lane(names, lanes, lane), site = in_lane(sites, lanes, lane);
		char *created = xasprintf("%s:%d", path_base(goroutine->created.file),
		                          goroutine->created.line);

		if (lane + 1 < lanes->count)
			name.end = site.end = name.x + lanes->width - 1;
		pen_printf(&name, ROLE_STRONG, "g%d", lanes->goroutines[lane]);
		name.x++;
		if (name.end - name.x > 3)
			pen_fit_tail(&name, ROLE_TEXT, short_name(goroutine->name));
		if (*goroutine->created.file)
			pen_fit_tail(&site, ROLE_FAINT, created);
		free(created);
	}
}

/* A solid line for a goroutine that could run, and a dotted one for one that waits. */
static void draw_life_lines(const struct trace *trace, const struct lanes *lanes, struct pen row,
                            int step)
{
	for (int lane = 0; lane < lanes->count; lane++) {
		enum goroutine_state state =
			trace_status_at(trace, lanes->goroutines[lane], step)->state;
		struct pen pen = in_lane(row, lanes, lane);

		if (state == GOROUTINE_RUNNABLE || state == GOROUTINE_BLOCKED)
			pen_text(&pen, ROLE_FAINT,
			         symbol(state == GOROUTINE_BLOCKED ? SYMBOL_LANE : SYMBOL_RULE));
	}
}

/* A goroutine without a lane has its steps at the edge, with its number. */
static struct pen pen_for(const struct lanes *lanes, struct pen row, int goroutine)
{
	int lane = 0;

	while (lane + 1 < lanes->count && lanes->goroutines[lane] < goroutine)
		lane++;
	struct pen pen = in_lane(row, lanes, lane);
	if (lanes->count == 0 || lanes->goroutines[lane] != goroutine)
		pen_printf(&pen, ROLE_FAINT, "(g%d) ", goroutine);
	return pen;
}

static enum role step_role(const struct stepper *stepper, const struct trace *trace, int step)
{
	int object = stepper->step < (int)trace->step_count ? trace->steps[stepper->step].object
	                                                    : TRACE_NONE;

	if (step == trace->failure || step == trace->race[0] || step == trace->race[1])
		return ROLE_FAIL;
	return object != TRACE_NONE && trace->steps[step].object == object ? ROLE_ACCENT
	                                                                   : ROLE_TEXT;
}

static void draw_operation(const struct stepper *stepper, const struct trace *trace, struct pen pen,
                           int step)
{
	struct buffer text = {0};

	describe_step(&trace->steps[step], &text);
	pen_fit(&pen, step_role(stepper, trace, step), buffer_text(&text));
	if (step == trace->race[0] || step == trace->race[1])
		pen_fit(&pen, ROLE_WARNING, " (race)");
	if (stepper->step < (int)trace->step_count && trace->steps[stepper->step].saw == step)
		pen_printf(&pen, ROLE_FAINT, " (seen by %d)", stepper->step + 1);
	if (trace->steps[step].saw > step)
		pen_printf(&pen, ROLE_FAINT, " (waits until %d)", trace->steps[step].saw + 1);
	if (*trace->steps[step].within)
		pen_printf(&pen, ROLE_FAINT, " in %s", trace->steps[step].within);
	pen_text(&pen, ROLE_TEXT, " ");
	buffer_free(&text);
}

static void draw_step(const struct stepper *stepper, const struct schedule *schedule,
                      const struct lanes *lanes, int step, int y)
{
	const struct trace *trace = schedule->trace;
	bool current = step == stepper->step, active = trace == stepper_trace(stepper);
	enum role ground = active && stepper->focus == PANEL_LANES ? ROLE_CURSOR : ROLE_BAR;
	struct pen row = pen_on(schedule->area, y, current ? ground : ROLE_TEXT), gutter = row;

	pen_text(&gutter, ROLE_ACCENT, symbol(current && active ? SYMBOL_CURSOR : SYMBOL_NONE));
	if (step < (int)trace->step_count) {
		pen_printf(&gutter, ROLE_FAINT, "%*d", lanes->digits, step + 1);
		draw_life_lines(trace, lanes, row, step);
		draw_operation(stepper, trace, pen_for(lanes, row, trace->steps[step].goroutine),
		               step);
	} else if (step == (int)trace->step_count) {
		struct pen pen = in_lane(row, lanes, 0);

		pen_printf(&pen, outcome_role(trace->outcome), "end: %s",
		           outcome_name(trace->outcome));
	}
	gutter.x = lanes->x - 2;
	if (step == stepper->difference)
		pen_text(&gutter, ROLE_DIFFER, symbol(SYMBOL_DIFFER));
	else if (step == trace->failure)
		pen_text(&gutter, ROLE_FAIL, symbol(SYMBOL_FAIL));
}

static void draw_text(struct rect area, const struct lanes *lanes, const char *text, int y)
{
	for (int lines = 0; *text && lines < MOST_LOG_ROWS; lines++, text = line_after(text)) {
		struct pen pen = in_lane(pen_at(area, y + lines), lanes, 0);
		bool is_cut = lines == MOST_LOG_ROWS - 1 && *line_after(text);

		text += strspn(text, " \t");
		pen_printf(&pen, ROLE_WARNING, "  %.*s%s", (int)strcspn(text, "\n"), text,
		           is_cut ? symbol(SYMBOL_ELLIPSIS) : "");
	}
}

static void draw_schedule(const struct stepper *stepper, const struct schedule *schedule)
{
	const struct trace *trace = schedule->trace;
	struct lanes lanes = choose_lanes(stepper, schedule);

	draw_heading(trace, &lanes, schedule->heading,
	             stepper->count == 2 && trace == stepper_trace(stepper));
	if (stepper->top == 0)
		draw_text(schedule->area, &lanes, trace->prologue, 0);
	for (int step = stepper->top, y = 0;
	     y < schedule->area.height && step <= last_step(stepper);
	     y += rows_of(stepper, step++)) {
		int step_y = y + rows_before(stepper, step);

		draw_step(stepper, schedule, &lanes, step, step_y);
		draw_text(schedule->area, &lanes, text_under(trace, step), step_y + 1);
	}
}

void lanes_lay_out(struct stepper *stepper, struct rect area)
{
	if (area.height > HEADING_ROWS)
		follow_cursor(stepper, area.height - HEADING_ROWS);
	for (int i = 0; i < stepper->count; i++) {
		struct schedule *schedule = &stepper->schedules[i];

		rect_cut_left(&area, i > 0);
		schedule->area = rect_cut_left(&area, area.width / (stepper->count - i));
		schedule->heading = rect_cut_top(&schedule->area, HEADING_ROWS);
		int hidden =
			(int)schedule->trace->goroutine_count - room_for_lanes(stepper, schedule);
		schedule->first_lane = MAX(0, MIN(schedule->first_lane, hidden));
	}
}

void lanes_draw(const struct stepper *stepper)
{
	struct rect area = stepper->panels[PANEL_LANES];

	if (stepper->count == 2)
		draw_rule((struct rect){stepper->schedules[1].area.x - 1, area.y, 1, area.height});
	for (int i = 0; i < stepper->count; i++)
		draw_schedule(stepper, &stepper->schedules[i]);
}
