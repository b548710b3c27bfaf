/* A line of Go beside the C# that it became. Moving in either moves the other. */
#include "base/text.h"
#include "logs/failure.h"
#include "logs/go_folders.h"
#include "ui/source/listing.h"
#include "ui/source/reach.h"
#include "ui/views/views.h"

#include <stdlib.h>
#include <sys/param.h>

enum {
	ROOM_FOR_TWO = 120, /* columns; with fewer, one goes above the other */
	SHIFT_COLUMNS = 16,
};

struct source_view {
	struct view view;
	struct source_map map;
	struct listing listings[SIDE_COUNT];
	enum side side;
	bool zoomed;
	struct rect headline, rule;
	size_t folders_known;      /* when the files were paired */
	char *message;             /* of the failure, or NULL */
	struct location companion; /* hand-written C# that the test called, unless this is it */
	const struct profile_file *covered; /* for this frame; or NULL */
};

/* The first is left out when there is no companion to go to. */
static const struct hint hints[] = {{ACTION_OPEN, "the hand-written C# it calls"},
                                    {ACTION_EDIT, "edit here"},
                                    {ACTION_DEBUG, "debug here"},
                                    {ACTION_SWITCH, "other side"},
                                    {ACTION_RUN, "run"},
                                    {ACTION_ZOOM, "full screen"},
                                    {ACTION_SCROLL_RIGHT, "scroll right"},
                                    {0}};

static void bring_other_side(struct source_view *source)
{
	int line = source_map_translate(&source->map, source->side,
	                                listing_line(&source->listings[source->side]));

	if (line)
		listing_go_to(&source->listings[!source->side], line);
}

static void pair_files(struct source_view *source, const struct location *location)
{
	source->side = source_map_open(&source->map, item_package(source->view.subject), location);
	source->folders_known = go_folders_known();
	for (enum side side = 0; side < SIDE_COUNT; side++)
		listing_load(&source->listings[side], source->map.files[side]);
	listing_go_to(&source->listings[source->side], location->line);
	bring_other_side(source);
	for (enum side side = 0; side < SIDE_COUNT; side++)
		source->listings[side].marked_line = listing_line(&source->listings[side]);
}

static bool locate(struct view *view, struct location *location)
{
	const struct source_view *source = (struct source_view *)view;

	*location = (struct location){xstrdup(source->map.files[source->side]),
	                              listing_line(&source->listings[source->side])};
	return true;
}

static bool choose_line(struct view *view, struct location *location)
{
	const struct listing *go = &((struct source_view *)view)->listings[SIDE_GO];

	if (!go->path || listing_line(go) == go->marked_line)
		return false;
	*location = (struct location){xstrdup(go->path), listing_line(go)};
	return true;
}

static void update(struct view *view)
{
	struct source_view *source = (struct source_view *)view;
	struct location here;

	/* The counterpart may be in a package whose folder go has only now named. */
	if (!source->map.files[!source->side] && source->folders_known != go_folders_known()) {
		locate(view, &here);
		source_map_free(&source->map);
		pair_files(source, &here);
		free(here.file);
	}
	for (enum side side = 0; side < SIDE_COUNT; side++)
		listing_load(&source->listings[side], source->map.files[side]);
	source->covered = reach_mark(&source->listings[SIDE_GO], view->subject);
}

static void lay_out(struct view *view, struct rect area)
{
	struct source_view *source = (struct source_view *)view;
	struct rect areas[SIDE_COUNT] = {0};

	source->headline = rect_cut_top(&area, source->message && item_is_culprit(view->subject));
	source->rule = (struct rect){0};
	if (source->zoomed || !source->map.files[!source->side]) {
		areas[source->side] = area;
	} else if (area.width >= ROOM_FOR_TWO) {
		areas[SIDE_GO] = rect_cut_left(&area, area.width * 9 / 20);
		source->rule = rect_cut_left(&area, 1);
		areas[SIDE_CS] = area;
	} else {
		areas[SIDE_GO] = rect_cut_top(
			&area, MIN(area.height / 2, (int)source->listings[SIDE_GO].row_count + 2));
		areas[SIDE_CS] = area;
	}
	struct listing *own = &source->listings[source->side],
		       *other = &source->listings[!source->side];
	listing_lay_out(own, areas[source->side], NULL);
	if (areas[!source->side].height)
		listing_lay_out(other, areas[!source->side], source->rule.width ? own : NULL);
	else
		other->bar = other->scroll.area = (struct rect){0};
}

static void draw(const struct view *view)
{
	const struct source_view *source = (const struct source_view *)view;

	if (source->headline.height) {
		struct standing standing = item_standing(view->subject);
		struct pen pen = pen_at(source->headline, 0);

		pen_printf(&pen, standing.role, " %s ", symbol(standing.symbol));
		pen_fit(&pen, ROLE_TEXT, source->message);
	}
	draw_rule(source->rule);
	for (enum side side = 0; side < SIDE_COUNT; side++) {
		const char *file = source->map.files[side];
		bool named = file && text_ends_with(file, side == SIDE_GO ? ".go" : ".cs");

		if (source->listings[side].bar.height)
			listing_draw(&source->listings[side], named ? side_label(side) : "",
			             side == source->side);
	}
	if (source->covered)
		reach_draw_share(&source->listings[SIDE_GO], view->subject, source->covered);
}

static void seek_gap(struct source_view *source, bool forward)
{
	source->side = SIDE_GO;
	if (reach_seek_gap(&source->listings[SIDE_GO], forward))
		bring_other_side(source);
	else
		app_say(source->view.app, ROLE_TEXT, NO_MORE_GAPS);
}

static void take_side(struct source_view *source, enum side side)
{
	if (source->map.files[side])
		source->side = side;
	else
		app_say(source->view.app, ROLE_TEXT, "No %s is known for this file.",
		        side_label(side));
}

static bool handle(struct view *view, enum action action)
{
	struct source_view *source = (struct source_view *)view;
	struct listing *listing = &source->listings[source->side];

	if (scroll_handle(&listing->scroll, action))
		bring_other_side(source);
	else if (action == ACTION_SWITCH)
		take_side(source, !source->side);
	else if (action == ACTION_LEFT || action == ACTION_RIGHT)
		take_side(source, action == ACTION_LEFT ? SIDE_GO : SIDE_CS);
	else if (action == ACTION_SCROLL_LEFT || action == ACTION_SCROLL_RIGHT)
		listing->shift =
			MAX(0, listing->shift + (action == ACTION_SCROLL_LEFT ? -SHIFT_COLUMNS
		                                                              : SHIFT_COLUMNS));
	else if (action == ACTION_OPEN && source->companion.file)
		source_view_open(view->app, &source->companion);
	else if (source->covered &&
	         (action == ACTION_NEXT_DIFFERENCE || action == ACTION_PREVIOUS_DIFFERENCE))
		seek_gap(source, action == ACTION_NEXT_DIFFERENCE);
	else if (action == ACTION_ZOOM)
		source->zoomed = !source->zoomed;
	else
		return action == ACTION_SOURCE;
	return true;
}

static void mouse(struct view *view, const struct input *input)
{
	struct source_view *source = (struct source_view *)view;

	for (enum side side = 0; side < SIDE_COUNT; side++) {
		if (scroll_mouse(&source->listings[side].scroll, input)) {
			source->side = side;
			bring_other_side(source);
		}
	}
}

static void close_view(struct view *view)
{
	struct source_view *source = (struct source_view *)view;

	for (enum side side = 0; side < SIDE_COUNT; side++)
		listing_free(&source->listings[side]);
	source_map_free(&source->map);
	free(source->companion.file);
	free(source->message);
}

static void find_companion(struct source_view *source)
{
	const struct test *test = source->view.subject.test;

	for (size_t i = 0; test && i < test->package->external_count; i++) {
		const struct external *external = &test->package->externals[i];

		if (test_calls(test, external) &&
		    source_find_companion(test->package, external, &source->companion))
			break;
	}
	if (text_equal(source->companion.file, source->map.files[SIDE_CS]))
		replace_string(&source->companion.file, NULL);
}

void source_view_open(struct app *app, const struct location *location)
{
	static const struct view_ops ops = {.update = update,
	                                    .lay_out = lay_out,
	                                    .draw = draw,
	                                    .handle = handle,
	                                    .mouse = mouse,
	                                    .locate = locate,
	                                    .choose_line = choose_line,
	                                    .close = close_view};
	struct source_view *source = app_push(app, &ops, sizeof(*source));
	struct item subject = source->view.subject;

	source->view.sections = SECTION_BIT(SECTION_LOG);
	pair_files(source, location);
	find_companion(source);
	source->view.hints = source->companion.file ? hints : hints + 1;
	if (item_is_culprit(subject))
		source->message = failure_message(item_package(subject), subject.test);
}
