#include "ui/term/terminal.h"

#include "base/text.h"
#include "ui/term/keys.h"

#include <curses.h>
#include <fcntl.h>
#include <locale.h>
#include <nettle/base64.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#define PASTE_ON "\033[?2004h"
#define PASTE_OFF "\033[?2004l"
#define MOUSE_OFF "\033[?1006;1000l"

enum {
	PASTE_BEGINS = KEY_MAX + 1000,
	PASTE_ENDS,
	ESCAPE_DELAY_MS = 25,
	MOST_MOUSE_EVENTS = 16, /* ncurses keeps 8 */
};

static const int watched_signals[] = {SIGTSTP, SIGWINCH, SIGINT, SIGTERM, SIGHUP, SIGQUIT};
static const int crash_signals[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGTRAP};

/* There is one terminal, and a crash handler has to find it. */
static struct {
	struct terminal_listener listener;
	SCREEN *screen;
	FILE *keyboard;
	WINDOW *keys; /* a pad, since reading from a window would also send what is drawn in it */
	uv_poll_t poll;
	uv_signal_t signals[COUNT_OF(watched_signals)];
	void (*returned)(void *context, int status);
	volatile sig_atomic_t ours;
	struct termios shell_modes;
	struct buffer farewell; /* what undoes our modes, ready for a crash */
	struct buffer paste;
	bool pasting;
} terminal;

static void send_bytes(const char *bytes)
{
	fputs(bytes, stdout);
	fflush(stdout);
}

static void on_crash(int number)
{
	if (terminal.ours) {
		tcsetattr(STDOUT_FILENO, TCSANOW, &terminal.shell_modes);
		(void)!write(STDOUT_FILENO, terminal.farewell.data, terminal.farewell.length);
	}
	raise(number);
}

static void prepare_for_crashes(void)
{
	static const char *const capabilities[] = {"sgr0", "rmkx", "rmcup", "cnorm"};
	static char stack[64 * 1024]; /* the usual one may be what overflowed */
	struct sigaction action = {.sa_handler = on_crash, .sa_flags = SA_RESETHAND | SA_ONSTACK};

	buffer_puts(&terminal.farewell, PASTE_OFF MOUSE_OFF);
	for (size_t i = 0; i < COUNT_OF(capabilities); i++) {
		const char *sequence = tigetstr(capabilities[i]);

		if (sequence) /* a $ begins a delay, which is not for sending */
			buffer_append(&terminal.farewell, sequence, strcspn(sequence, "$"));
	}
	sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof(stack)}, NULL);
	for (size_t i = 0; i < COUNT_OF(crash_signals); i++)
		sigaction(crash_signals[i], &action, NULL);
}

/* Events that arrive together are announced once, and getmouse gives the newest first. */
static void handle_mouse(void)
{
	MEVENT events[MOST_MOUSE_EVENTS];
	int count = 0;

	while (count < MOST_MOUSE_EVENTS && getmouse(&events[count]) == OK)
		count++;
	while (terminal.ours && count > 0) {
		MEVENT event = events[--count];
		struct input input = {.kind = INPUT_CLICK, .x = event.x, .y = event.y};

		if (event.bstate & (BUTTON4_PRESSED | BUTTON5_PRESSED)) {
			input.kind = INPUT_WHEEL;
			input.notches = event.bstate & BUTTON4_PRESSED ? -1 : 1;
		}
		if (input.notches || event.bstate & BUTTON1_PRESSED)
			terminal.listener.input(terminal.listener.context, &input);
	}
}

static void handle_special(int code)
{
	struct input input = {.kind = INPUT_KEY, .key = key_from_curses(code)};

	if (code == PASTE_BEGINS) {
		buffer_truncate(&terminal.paste, 0);
		terminal.pasting = true;
		return;
	}
	if (code == PASTE_ENDS) {
		terminal.pasting = false;
		input = (struct input){.kind = INPUT_PASTE, .text = buffer_text(&terminal.paste)};
	}
	if (code == KEY_MOUSE)
		handle_mouse();
	else if (code != KEY_RESIZE)
		terminal.listener.input(terminal.listener.context, &input);
}

static void handle_character(wint_t character)
{
	struct input input = {.kind = INPUT_KEY, .key = key_from_character((int)character)};

	if (terminal.pasting)
		utf8_append(&terminal.paste, character);
	else
		terminal.listener.input(terminal.listener.context, &input);
}

static void on_readable(uv_poll_t *poll, int status, int events)
{
	struct termios modes;
	wint_t key;

	(void)poll, (void)events;
	if (status < 0 || tcgetattr(fileno(terminal.keyboard), &modes) != 0) {
		terminal.listener.ended(terminal.listener.context, SIGHUP);
		return;
	}
	for (int kind; terminal.ours && (kind = wget_wch(terminal.keys, &key)) != ERR;) {
		if (kind == KEY_CODE_YES)
			handle_special((int)key);
		else
			handle_character(key);
	}
	terminal.listener.repaint(terminal.listener.context);
}

static void adopt_size(void)
{
	struct winsize size;

	if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row && size.ws_col)
		resizeterm(size.ws_row, size.ws_col);
	clearok(curscr, TRUE);
}

static void take(void)
{
	terminal.ours = true;
	reset_prog_mode();
	adopt_size();
	send_bytes(PASTE_ON);
	uv_poll_start(&terminal.poll, UV_READABLE, on_readable);
}

static void release(void)
{
	if (!terminal.ours)
		return;
	uv_poll_stop(&terminal.poll);
	send_bytes(PASTE_OFF);
	endwin();
	/* Some terminals restore a hidden cursor along with the normal screen. */
	putp(tigetstr("cnorm"));
	fflush(stdout);
	terminal.ours = false;
}

static void on_signal(uv_signal_t *handle, int number)
{
	bool meant_for_borrower = terminal.returned && (number == SIGINT || number == SIGQUIT);

	(void)handle;
	if (number == SIGTSTP)
		terminal_suspend();
	else if (number == SIGWINCH && terminal.ours)
		adopt_size();
	else if (number != SIGWINCH && !meant_for_borrower)
		terminal.listener.ended(terminal.listener.context, number);
	terminal.listener.repaint(terminal.listener.context);
}

void terminal_suspend(void)
{
	uv_signal_t *stop = &terminal.signals[0];
	bool was_ours = terminal.ours;

	release();
	uv_signal_stop(stop);
	kill(0, SIGTSTP);
	uv_signal_start(stop, on_signal, SIGTSTP);
	if (was_ours)
		take();
}

bool terminal_check(const char *instead, struct error *err)
{
	if (!isatty(STDOUT_FILENO))
		return error_set(err, "the explorer needs a terminal; without one, use %s",
		                 instead);
	if (!getenv("TERM") || text_equal(getenv("TERM"), "dumb"))
		return error_set(err, "TERM names no terminal that can show the explorer; use %s",
		                 instead);
	return true;
}

/* Opened afresh: libuv makes it non-blocking, and standard input may be a stream of results. */
static FILE *open_keyboard(void)
{
	const char *name = ttyname(STDOUT_FILENO);
	int fd = open("/dev/tty", O_RDONLY | O_CLOEXEC);

	if (fd < 0 && name)
		fd = open(name, O_RDONLY | O_CLOEXEC | O_NOCTTY);
	return fd < 0 ? NULL : fdopen(fd, "r");
}

static void set_modes(bool mouse)
{
	raw();
	noecho();
	nonl();
	terminal.keys = newpad(1, 1);
	nodelay(terminal.keys, TRUE);
	keypad(terminal.keys, TRUE);
	set_escdelay(ESCAPE_DELAY_MS);
	typeahead(-1);
	define_key("\033[200~", PASTE_BEGINS);
	define_key("\033[201~", PASTE_ENDS);
	if (mouse) {
		mousemask(BUTTON1_PRESSED | BUTTON4_PRESSED | BUTTON5_PRESSED, NULL);
		mouseinterval(0);
	}
	def_prog_mode();
}

static void close_signals(void)
{
	for (size_t i = 0; i < COUNT_OF(watched_signals); i++)
		uv_close((uv_handle_t *)&terminal.signals[i], NULL);
}

bool terminal_open(uv_loop_t *loop, bool mouse, const struct terminal_listener *listener,
                   struct error *err)
{
	terminal.listener = *listener;
	terminal.keyboard = open_keyboard();
	if (!terminal.keyboard)
		return error_errno(err, "cannot read the terminal");
	setlocale(LC_CTYPE, "");
	tcgetattr(STDOUT_FILENO, &terminal.shell_modes);
	/* Before newterm, which installs its own handler wherever it finds none. */
	for (size_t i = 0; i < COUNT_OF(watched_signals); i++) {
		uv_signal_init(loop, &terminal.signals[i]);
		uv_signal_start(&terminal.signals[i], on_signal, watched_signals[i]);
	}
	/* Exported LINES and COLUMNS would set the size again after each suspension. */
	use_env(FALSE);
	use_tioctl(TRUE);
	terminal.screen = newterm(NULL, stdout, terminal.keyboard);
	if (!terminal.screen) {
		close_signals();
		fclose(terminal.keyboard);
		return error_set(err, "terminfo does not know TERM=%s; try TERM=xterm-256color",
		                 getenv("TERM"));
	}
	set_modes(mouse);
	prepare_for_crashes();
	uv_poll_init(loop, &terminal.poll, fileno(terminal.keyboard));
	take();
	return true;
}

void terminal_close(void)
{
	release();
	close_signals();
	uv_close((uv_handle_t *)&terminal.poll, NULL);
	delscreen(terminal.screen);
	terminal.screen = NULL;
	fclose(terminal.keyboard);
	buffer_free(&terminal.farewell);
	buffer_free(&terminal.paste);
}

bool terminal_is_ours(void)
{
	return terminal.ours;
}

static void free_borrower(uv_handle_t *handle)
{
	free(handle);
}

static void on_borrower_exit(uv_process_t *process, int64_t status, int signal)
{
	void (*returned)(void *, int) = terminal.returned;

	uv_close((uv_handle_t *)process, free_borrower);
	terminal.returned = NULL;
	if (!terminal.screen)
		return;
	take();
	returned(terminal.listener.context, signal ? 128 + signal : (int)status);
	terminal.listener.repaint(terminal.listener.context);
}

bool terminal_lend(const struct strlist *argv, void (*done)(void *context, int status),
                   struct error *err)
{
	uv_stdio_container_t output = {.flags = UV_INHERIT_FD, .data.fd = STDOUT_FILENO};
	uv_stdio_container_t streams[] = {output, output, output};
	uv_process_options_t options = {.exit_cb = on_borrower_exit,
	                                .file = argv->items[0],
	                                .args = argv->items,
	                                .stdio = streams,
	                                .stdio_count = COUNT_OF(streams)};

	if (isatty(STDIN_FILENO))
		streams[0].data.fd = STDIN_FILENO;
	release();
	uv_process_t *borrower = xmalloc(sizeof(*borrower));
	int code = uv_spawn(terminal.poll.loop, borrower, &options);
	if (code == 0) {
		terminal.returned = done;
		return true;
	}
	uv_close((uv_handle_t *)borrower, free_borrower);
	take();
	return error_set(err, "cannot run %s: %s", options.file, uv_strerror(code));
}

void terminal_copy(const char *text, size_t length)
{
	struct buffer inert = {0};

	text_append_printable(&inert, text, length);
	char *encoded = xcalloc(BASE64_ENCODE_RAW_LENGTH(inert.length) + 1, 1);
	base64_encode_raw(encoded, inert.length, (const uint8_t *)buffer_text(&inert));
	printf("\033]52;c;%s\a", encoded);
	fflush(stdout);
	free(encoded);
	buffer_free(&inert);
}
