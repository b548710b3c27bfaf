#include "ui/term/scroll.h"

#include <sys/param.h>

static long clamp(long value, long highest)
{
	return MAX(0, MIN(value, highest));
}

void scroll_fit(struct scroll *scroll, struct rect area, long count)
{
	long margin = area.height >= 6;

	scroll->area = area;
	scroll->count = count;
	scroll->cursor = clamp(scroll->cursor, count - 1);
	if (scroll->jumped &&
	    (scroll->cursor < scroll->top || scroll->cursor >= scroll->top + area.height))
		scroll->top = scroll->cursor - area.height / 2;
	scroll->jumped = false;
	scroll->top = MIN(scroll->top, scroll->cursor - margin);
	scroll->top = MAX(scroll->top, scroll->cursor + margin + 1 - area.height);
	scroll->top = clamp(scroll->top, count - area.height);
}

long scroll_end(const struct scroll *scroll)
{
	return MIN(scroll->count, scroll->top + scroll->area.height);
}

struct pen scroll_pen(const struct scroll *scroll, long row, bool focused)
{
	return pen_on(scroll->area, (int)(row - scroll->top),
	              focused && row == scroll->cursor ? ROLE_CURSOR : ROLE_TEXT);
}

void scroll_jump(struct scroll *scroll, long row)
{
	scroll->cursor = row;
	scroll->jumped = true;
}

long scroll_distance(enum action action, int height)
{
	long page = MAX(1, height - 1);

	if (action == ACTION_UP || action == ACTION_DOWN)
		return action == ACTION_UP ? -1 : 1;
	if (action == ACTION_PAGE_UP || action == ACTION_PAGE_DOWN)
		return action == ACTION_PAGE_UP ? -page : page;
	return 0;
}

static void slide(struct scroll *scroll, long rows)
{
	scroll->top = clamp(scroll->top + rows, scroll->count - scroll->area.height);
	scroll->cursor = clamp(scroll->cursor + rows, scroll->count - 1);
}

bool scroll_handle(struct scroll *scroll, enum action action)
{
	long rows = scroll_distance(action, scroll->area.height);

	if (action == ACTION_TOP || action == ACTION_BOTTOM)
		slide(scroll, action == ACTION_TOP ? -scroll->count : scroll->count);
	else if (rows == 1 || rows == -1)
		scroll->cursor = clamp(scroll->cursor + rows, scroll->count - 1);
	else if (rows)
		slide(scroll, rows);
	else
		return false;
	return true;
}

bool scroll_mouse(struct scroll *scroll, const struct input *input)
{
	long row = scroll->top + input->y - scroll->area.y;

	if (!rect_contains(scroll->area, input->x, input->y))
		return false;
	if (input->kind == INPUT_WHEEL)
		slide(scroll, input->notches * ROWS_PER_NOTCH);
	else if (row >= 0 && row < scroll->count)
		scroll->cursor = row;
	else
		return false;
	return true;
}
