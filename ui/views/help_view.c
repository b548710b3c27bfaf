/* Every key, from the key table as the user has configured it, and what the symbols mean. */
#include "ui/views/views.h"

#include <stdlib.h>
#include <sys/param.h>

enum {
	KEYS_WIDTH = 18,
	COLUMN_WIDTH = 58,
};

struct entry {
	char *keys;       /* NULL for a heading */
	const char *text; /* NULL for a blank line */
	enum role role;
};

struct help_view {
	struct view view;
	struct entry *entries;
	size_t count;
	long top;
	struct rect bar, area;
	int columns;
};

static const struct {
	struct standing standing;
	const char *meaning;
} legend[] = {
	{{SYMBOL_PASS, ROLE_PASS}, "passes"},
	{{SYMBOL_FAIL, ROLE_FAIL}, "fails on every side that ran"},
	{{SYMBOL_DIFFER, ROLE_DIFFER}, "Go and C# disagree"},
	{{SYMBOL_WAIVED, ROLE_WARNING}, "fails in C#, under a waiver"},
	{{SYMBOL_TROUBLE, ROLE_WARNING}, "has no verdict: blocked or cut short"},
	{{SYMBOL_SKIP, ROLE_FAINT}, "skipped"},
	{{SYMBOL_EXCLUDED, ROLE_FAINT}, "excluded"},
	{{SYMBOL_RUNNING, ROLE_ACCENT}, "running"},
	{{SYMBOL_MARK, ROLE_WARNING}, "marked"},
};

static void add(struct help_view *help, const char *keys, const char *text, enum role role)
{
	*ARRAY_PUSH(help->entries, help->count) = (struct entry){xstrdup(keys), text, role};
}

static void add_section(struct help_view *help, enum section section)
{
	add(help, NULL, section_titles[section], ROLE_ACCENT);
	for (enum action action = 1; action < ACTION_COUNT; action++) {
		struct buffer keys = {0};

		if (action_table[action].section != section)
			continue;
		keymap_describe(&help->view.app->config.keymap, action, 2, &keys);
		add(help, buffer_text(&keys), action_table[action].help, ROLE_STRONG);
		buffer_free(&keys);
	}
	add(help, NULL, NULL, ROLE_TEXT);
}

/* What the view below does comes first, but after running and finding if that is the tree. */
static void list_entries(struct help_view *help)
{
	static const enum section order[] = {SECTION_RUN,     SECTION_FIND,    SECTION_ACT,
	                                     SECTION_TREE,    SECTION_LOG,     SECTION_MOVE,
	                                     SECTION_STEPPER, SECTION_OPTIONS, SECTION_TERMINAL};
	unsigned first = help->view.below->sections & ~SECTION_BIT(SECTION_TREE);

	for (int pass = 0; pass < 2; pass++)
		for (size_t i = 0; i < COUNT_OF(order); i++)
			if ((pass == 0) == ((first & SECTION_BIT(order[i])) != 0))
				add_section(help, order[i]);
	add(help, NULL, "Symbols", ROLE_ACCENT);
	for (size_t i = 0; i < COUNT_OF(legend); i++)
		add(help, symbol(legend[i].standing.symbol), legend[i].meaning,
		    legend[i].standing.role);
}

static void draw_entry(struct pen pen, const struct entry *entry)
{
	int start = pen.x;

	if (entry->keys) {
		pen_printf(&pen, entry->role, "   %s", entry->keys);
		pen.x = MAX(pen.x + 1, start + KEYS_WIDTH + 1);
		pen_fit(&pen, ROLE_TEXT, entry->text);
	} else if (entry->text) {
		pen_printf(&pen, entry->role, " %s", entry->text);
	}
}

static void lay_out(struct view *view, struct rect area)
{
	struct help_view *help = (struct help_view *)view;

	help->bar = rect_cut_top(&area, 1);
	help->area = area;
	help->columns = MAX(1, area.width / COLUMN_WIDTH);
	help->top = MAX(0, MIN(help->top, (long)help->count - area.height * help->columns));
}

static void draw(const struct view *view)
{
	const struct help_view *help = (const struct help_view *)view;
	struct pen bar = pen_on(help->bar, 0, ROLE_BAR);
	struct rect area = help->area;
	long count = (long)help->count;

	pen_text(&bar, ROLE_STRONG, " Keys");
	if (help->top + help->area.height * help->columns < count)
		pen_right(&bar, ROLE_TEXT, "more below ");
	long index = help->top;
	for (int column = help->columns; column > 0; column--) {
		struct rect strip = rect_cut_left(&area, area.width / column);

		for (int y = 0; y < strip.height && index < count; y++)
			draw_entry(pen_at(strip, y), &help->entries[index++]);
	}
}

static bool handle(struct view *view, enum action action)
{
	struct help_view *help = (struct help_view *)view;
	long rows = scroll_distance(action, help->area.height * help->columns);

	if (action == ACTION_HELP)
		app_pop(view->app);
	else if (action == ACTION_TOP || action == ACTION_BOTTOM)
		help->top = action == ACTION_TOP ? 0 : (long)help->count;
	else if (rows)
		help->top += rows;
	else
		return false;
	return true;
}

static void mouse(struct view *view, const struct input *input)
{
	((struct help_view *)view)->top += input->notches * ROWS_PER_NOTCH;
}

static void close_view(struct view *view)
{
	struct help_view *help = (struct help_view *)view;

	for (size_t i = 0; i < help->count; i++)
		free(help->entries[i].keys);
	free(help->entries);
}

void help_view_open(struct app *app)
{
	static const struct view_ops ops = {.lay_out = lay_out,
	                                    .draw = draw,
	                                    .handle = handle,
	                                    .mouse = mouse,
	                                    .close = close_view};
	static const struct hint hints[] = {
		{ACTION_DOWN, "down"}, {ACTION_UP, "up"}, {ACTION_PAGE_DOWN, "page"}, {0}};
	struct help_view *help = app_push(app, &ops, sizeof(*help));

	help->view.hints = hints;
	list_entries(help);
}
