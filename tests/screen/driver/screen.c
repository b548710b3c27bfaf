#include "screen.h"

#include "logs/escapes.h"

#include <limits.h>
#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#include <wchar.h>

static const struct {
	const char *name;
	VTermKey key;
} named_keys[] = {
	{"Enter", VTERM_KEY_ENTER},
	{"Tab", VTERM_KEY_TAB},
	{"Backspace", VTERM_KEY_BACKSPACE},
	{"Esc", VTERM_KEY_ESCAPE},
	{"Up", VTERM_KEY_UP},
	{"Down", VTERM_KEY_DOWN},
	{"Left", VTERM_KEY_LEFT},
	{"Right", VTERM_KEY_RIGHT},
	{"Home", VTERM_KEY_HOME},
	{"End", VTERM_KEY_END},
	{"PageUp", VTERM_KEY_PAGEUP},
	{"PageDown", VTERM_KEY_PAGEDOWN},
	{"F5", VTERM_KEY_FUNCTION(5)},
};

double now_seconds(void)
{
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static int on_property(VTermProp property, VTermValue *value, void *data)
{
	struct screen *screen = data;
	if (property == VTERM_PROP_ALTSCREEN)
		screen->alternate = value->boolean;
	else if (property == VTERM_PROP_CURSORVISIBLE)
		screen->cursor_visible = value->boolean;
	else if (property == VTERM_PROP_MOUSE)
		screen->mouse = value->number != VTERM_PROP_MOUSE_NONE;
	return 1;
}

static void on_reply(const char *bytes, size_t size, void *data)
{
	screen_send(data, bytes, size);
}

bool screen_start(struct screen *screen, int columns, int rows, char **argv)
{
	static const VTermScreenCallbacks callbacks = {.settermprop = on_property};
	struct winsize size = {.ws_row = rows, .ws_col = columns};

	*screen = (struct screen){.rows = rows, .columns = columns, .cursor_visible = true};
	screen->pid = forkpty(&screen->master, NULL, NULL, &size);
	if (screen->pid < 0)
		return false;
	if (screen->pid == 0) {
		execvp(argv[0], argv);
		perror(argv[0]);
		_exit(127);
	}
	screen->raw_stream = open_memstream(&screen->raw, &screen->raw_size);
	screen->term = vterm_new(rows, columns);
	vterm_set_utf8(screen->term, 1);
	vterm_output_set_callback(screen->term, on_reply, screen);
	screen->cells = vterm_obtain_screen(screen->term);
	vterm_screen_enable_altscreen(screen->cells, 1);
	vterm_screen_set_callbacks(screen->cells, &callbacks, screen);
	vterm_screen_reset(screen->cells, 1);
	return true;
}

void screen_stop(struct screen *screen)
{
	close(screen->master); /* hangs up on whatever still runs */
	if (screen->pid > 0)
		waitpid(screen->pid, NULL, 0);
	vterm_free(screen->term);
	fclose(screen->raw_stream);
	free(screen->raw);
}

/* libvterm spoils a character that is split between two writes, so a split one is held back. */
static void emulate(struct screen *screen, const char *bytes, size_t size)
{
	static char held[4];
	static size_t held_size;
	size_t start = 0;

	for (; held_size > 0 && held_size < sizeof held && start < size &&
	       (bytes[start] & 0xc0) == 0x80;
	     start++)
		held[held_size++] = bytes[start];
	vterm_input_write(screen->term, held, held_size);
	mbstate_t state = {0};
	size_t end = size;
	while (end > start && size - end < 3 && (bytes[end - 1] & 0xc0) == 0x80)
		end--;
	bool split = end > start && mbrlen(bytes + end - 1, size - end + 1, &state) == (size_t)-2;
	end = split ? end - 1 : size;
	vterm_input_write(screen->term, bytes + start, end - start);
	held_size = size - end;
	memcpy(held, bytes + end, held_size);
}

bool screen_pump(struct screen *screen, int timeout_ms)
{
	struct pollfd watch = {.fd = screen->master, .events = POLLIN};
	char bytes[16384];

	if (screen->closed || poll(&watch, 1, timeout_ms) <= 0)
		return false;
	ssize_t size = read(screen->master, bytes, sizeof bytes);
	if (size <= 0) {
		screen->closed = true;
		return false;
	}
	screen->last_output = now_seconds();
	fwrite(bytes, 1, size, screen->raw_stream);
	fflush(screen->raw_stream);
	emulate(screen, bytes, size);
	return true;
}

void screen_send(struct screen *screen, const char *bytes, size_t size)
{
	if (write(screen->master, bytes, size) < 0)
		screen->closed = true;
}

bool screen_press(struct screen *screen, const char *key)
{
	for (size_t i = 0; i < sizeof named_keys / sizeof *named_keys; i++) {
		if (strcmp(key, named_keys[i].name) == 0) {
			vterm_keyboard_key(screen->term, named_keys[i].key, VTERM_MOD_NONE);
			return true;
		}
	}
	char byte = key[0];
	if (strcmp(key, "Space") == 0)
		byte = ' ';
	else if (strncmp(key, "Ctrl-", 5) == 0)
		byte = (char)(key[5] & 0x1f);
	else if (key[1] != '\0')
		return false;
	screen_send(screen, &byte, 1);
	return true;
}

void screen_resize(struct screen *screen, int columns, int rows)
{
	struct winsize size = {.ws_row = rows, .ws_col = columns};
	screen->rows = rows;
	screen->columns = columns;
	emulator_resize(screen->term, rows, columns);
	ioctl(screen->master, TIOCSWINSZ, &size);
}

void screen_put_cell(FILE *out, const VTermScreenCell *cell)
{
	if (cell->chars[0] == UINT32_MAX)
		return;
	if (cell->chars[0] == 0)
		fputc(' ', out);
	for (int i = 0; i < VTERM_MAX_CHARS_PER_CELL && cell->chars[i] != 0; i++)
		fprintf(out, "%lc", (wint_t)cell->chars[i]);
}

/* Writes the screen, stopping at the cell that passes `limit` bytes. */
static VTermPos put_cells(const struct screen *screen, FILE *out, long limit)
{
	VTermPos at = {0};
	for (; at.row < screen->rows; at.row++) {
		for (at.col = 0; at.col < screen->columns; at.col++) {
			VTermScreenCell cell;
			vterm_screen_get_cell(screen->cells, at, &cell);
			screen_put_cell(out, &cell);
			if (ftell(out) > limit)
				return at;
		}
		fputc('\n', out);
	}
	return at;
}

char *screen_text(const struct screen *screen)
{
	char *text = NULL;
	size_t size = 0;
	FILE *out = open_memstream(&text, &size);
	put_cells(screen, out, LONG_MAX);
	fclose(out);
	return text;
}

VTermPos screen_position(const struct screen *screen, size_t offset)
{
	char *text = NULL;
	size_t size = 0;
	FILE *out = open_memstream(&text, &size);
	VTermPos at = put_cells(screen, out, (long)offset);
	fclose(out);
	free(text);
	return at;
}
