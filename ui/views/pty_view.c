/* One test on a terminal of its own, which takes every key but one. */
#include "logs/escapes.h"
#include "process/pty.h"
#include "ui/runs/runs.h"
#include "ui/views/views.h"

#include <string.h>

struct pty_view {
	struct view view;
	enum side side;
	struct pty *pty; /* NULL until the first layout has given the size */
	VTerm *emulator;
	struct escape_filter filter;
	struct rect bar, area;
	bool ended;
	int status;
};

static const struct hint running_hints[] = {
	{ACTION_LEAVE, "end the test and go back; it gets every other key"}, {0}};
static const struct hint ended_hints[] = {{ACTION_TERMINAL, "run it again"}, {0}};

static const struct {
	int key;
	VTermKey name;
} special_keys[] = {
	{CODE_UP, VTERM_KEY_UP},          {CODE_DOWN, VTERM_KEY_DOWN},
	{CODE_LEFT, VTERM_KEY_LEFT},      {CODE_RIGHT, VTERM_KEY_RIGHT},
	{CODE_HOME, VTERM_KEY_HOME},      {CODE_END, VTERM_KEY_END},
	{CODE_PAGE_UP, VTERM_KEY_PAGEUP}, {CODE_PAGE_DOWN, VTERM_KEY_PAGEDOWN},
	{CODE_DELETE, VTERM_KEY_DEL},
};

static void on_output(void *context, const char *bytes, size_t length)
{
	struct pty_view *pane = context;

	escapes_feed(&pane->filter, bytes, length, pane->emulator);
	app_changed(pane->view.app);
}

static void on_exited(void *context, int status)
{
	struct pty_view *pane = context;

	pane->ended = true;
	pane->status = status;
	pane->view.exclusive = false;
	pane->view.sections = 0;
	pane->view.hints = ended_hints;
	app_changed(pane->view.app);
}

static void on_reply(const char *bytes, size_t length, void *context)
{
	struct pty_view *pane = context;

	if (pane->pty)
		pty_write(pane->pty, bytes, length);
}

static void start(struct pty_view *pane)
{
	struct app *app = pane->view.app;
	struct target target = {item_package(pane->view.subject), pane->view.subject.test};
	struct strlist argv = {0};
	struct error err = {0};

	pane->emulator = vterm_new(pane->area.height, pane->area.width);
	vterm_set_utf8(pane->emulator, 1);
	vterm_output_set_callback(pane->emulator, on_reply, pane);
	vterm_screen_reset(vterm_obtain_screen(pane->emulator), 1);
	session_terminal_command(runs_settings(app->runs), &target, pane->side, &argv);
	pane->pty = pty_start(&app->loop, &argv, pane->area.width, pane->area.height,
	                      &(struct pty_listener){on_output, on_exited, pane}, &err);
	if (!pane->pty) {
		on_exited(pane, 127);
		app_complain(app, &err);
	}
	strlist_free(&argv);
}

static void lay_out(struct view *view, struct rect area)
{
	struct pty_view *pane = (struct pty_view *)view;

	pane->bar = rect_cut_top(&area, 1);
	if (area.width == pane->area.width && area.height == pane->area.height)
		return;
	pane->area = area;
	if (!pane->emulator) {
		start(pane);
		return;
	}
	emulator_resize(pane->emulator, pane->area.height, pane->area.width);
	if (pane->pty)
		pty_resize(pane->pty, pane->area.width, pane->area.height);
}

static struct cell read_cell(VTermScreen *screen, VTermPos position)
{
	VTermScreenCell source;

	vterm_screen_get_cell(screen, position, &source);
	struct cell cell = {.style = {colour_from_vterm(&source.fg), colour_from_vterm(&source.bg),
	                              source.attrs.bold * STYLE_BOLD |
	                                      source.attrs.reverse * STYLE_REVERSE |
	                                      (source.attrs.underline ? STYLE_UNDERLINE : 0)},
	                    .width = source.chars[0] == UINT32_MAX ? 0 : source.width};
	for (int i = 0; i < CELL_CHARACTERS && cell.width && source.chars[i]; i++)
		cell.characters[i] = (wchar_t)source.chars[i];
	return cell;
}

static void draw(const struct view *view)
{
	const struct pty_view *pane = (const struct pty_view *)view;
	struct rect area = pane->area;
	struct pen bar = pen_on(pane->bar, 0, pane->ended ? ROLE_BAR : ROLE_CURSOR);
	VTermPos at;

	pen_printf(&bar, ROLE_STRONG, " %s on a terminal", side_label(pane->side));
	if (pane->ended)
		pen_printf(&bar, ROLE_TEXT, ": ended with status %d", pane->status);
	for (at.row = 0; at.row < area.height; at.row++) {
		struct pen pen = pen_at(area, at.row);

		for (at.col = 0; at.col < area.width; at.col++) {
			struct cell cell = read_cell(vterm_obtain_screen(pane->emulator), at);

			pen.x = area.x + at.col;
			pen_cell(&pen, &cell);
		}
	}
	vterm_state_get_cursorpos(vterm_obtain_state(pane->emulator), &at);
	if (!pane->ended)
		frame_show_cursor(area.x + at.col, area.y + at.row);
}

static void send_key(struct pty_view *pane, int key)
{
	for (size_t i = 0; i < COUNT_OF(special_keys); i++)
		if (special_keys[i].key == key)
			vterm_keyboard_key(pane->emulator, special_keys[i].name, VTERM_MOD_NONE);
	if (key == CODE_BACK_TAB)
		vterm_keyboard_key(pane->emulator, VTERM_KEY_TAB, VTERM_MOD_SHIFT);
	else if (key > CODE_F0)
		vterm_keyboard_key(pane->emulator, VTERM_KEY_FUNCTION(key - CODE_F0),
		                   VTERM_MOD_NONE);
	else if (key < CODE_UP)
		vterm_keyboard_unichar(pane->emulator, key, VTERM_MOD_NONE);
}

static bool intercept(struct view *view, const struct input *input)
{
	struct pty_view *pane = (struct pty_view *)view;
	unsigned sections = SECTION_BIT(SECTION_TERMINAL);

	if (input->kind == INPUT_KEY &&
	    keymap_lookup(&view->app->config.keymap, sections, input->key) == ACTION_LEAVE)
		app_pop(view->app);
	else if (pane->ended || !pane->pty)
		return false;
	else if (input->kind == INPUT_KEY)
		send_key(pane, input->key);
	else if (input->kind == INPUT_PASTE)
		pty_write(pane->pty, input->text, strlen(input->text));
	return true;
}

static void close_view(struct view *view)
{
	struct pty_view *pane = (struct pty_view *)view;

	if (pane->pty)
		pty_close(pane->pty);
	if (pane->emulator)
		vterm_free(pane->emulator);
}

void pty_view_open(struct app *app)
{
	static const struct view_ops ops = {
		.lay_out = lay_out, .draw = draw, .intercept = intercept, .close = close_view};

	if (!item_package(app->top->subject)) {
		app_say(app, ROLE_WARNING, "Choose a package or a test first.");
		return;
	}
	if (app->top->ops == &ops)
		app_pop(app);
	struct pty_view *pane = app_push(app, &ops, sizeof(*pane));
	unsigned sides = runs_sides(app->runs);
	pane->side = sides == SIDES_BOTH ? app->pager.side : sides == SIDE_BIT(SIDE_CS);
	pane->filter.policy = KEEP_SCREEN;
	pane->view.exclusive = true;
	pane->view.hints = running_hints;
}
