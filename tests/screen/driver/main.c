/*
 * screen-driver COLUMNSxROWS PROGRAM [ARGUMENTS] <SCRIPT
 *
 * Runs a program on a pseudo-terminal and follows a script with one command a line. Patterns are
 * PCRE2, matched against the whole screen. The first command that fails prints "not ok" with the
 * screen, and ends the script.
 */
#include "commands.h"

#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static bool parse_size(const char *text, int *columns, int *rows)
{
	char *rest = NULL;
	*columns = (int)strtol(text, &rest, 10);
	*rows = *rest == 'x' ? (int)strtol(rest + 1, NULL, 10) : 0;
	return *columns > 0 && *rows > 0;
}

static bool press(struct screen *screen, char *keys)
{
	for (char *key; (key = strsep(&keys, " "));)
		if (!screen_press(screen, key))
			return false;
	return true;
}

static bool type(struct screen *screen, char *text)
{
	screen_send(screen, text, strlen(text));
	return true;
}

static bool send_mouse(struct screen *screen, const char *pattern, int button)
{
	VTermPos at;
	if (!locate_text(screen, pattern, &at))
		return false;
	vterm_mouse_move(screen->term, at.row, at.col, VTERM_MOD_NONE);
	vterm_mouse_button(screen->term, button, true, VTERM_MOD_NONE);
	if (button == 1)
		vterm_mouse_button(screen->term, button, false, VTERM_MOD_NONE);
	return true;
}

static bool click(struct screen *screen, char *pattern)
{
	return send_mouse(screen, pattern, 1);
}

static bool wheel(struct screen *screen, char *pattern)
{
	return send_mouse(screen, pattern, 5);
}

static bool resize(struct screen *screen, char *size)
{
	int columns = 0, rows = 0;
	if (!parse_size(size, &columns, &rows))
		return false;
	screen_resize(screen, columns, rows);
	return true;
}

static bool send_signal(struct screen *screen, char *number)
{
	return screen->pid > 0 && kill(screen->pid, (int)strtol(number, NULL, 10)) == 0;
}

static bool shell(struct screen *screen, char *command)
{
	int status = 0;
	(void)screen;
	fflush(stdout);
	pid_t pid = fork();
	if (pid == 0) {
		execlp("sh", "sh", "-ec", command, NULL);
		_exit(127);
	}
	return pid > 0 && waitpid(pid, &status, 0) == pid && status == 0;
}

static bool pass(struct screen *screen, char *name)
{
	(void)screen;
	printf("ok - %s\n", name);
	return fflush(stdout) == 0;
}

static const struct {
	const char *name;
	bool (*run)(struct screen *screen, char *argument);
} commands[] = {
	{"press", press},         /* KEY...: a character, or a name such as Enter or Ctrl-Z */
	{"type", type},           /* TEXT */
	{"click", click},         /* PATTERN: where it matches */
	{"wheel", wheel},         /* PATTERN: one notch down, where it matches */
	{"resize", resize},       /* COLUMNSxROWS */
	{"signal", send_signal},  /* NUMBER */
	{"sh", shell},            /* COMMAND: must succeed */
	{"see", expect_text},     /* PATTERN: waits until it is on the screen */
	{"gone", expect_no_text}, /* PATTERN: waits until it is not */
	{"styled", expect_style}, /* STYLE PATTERN: waits until a match starts in it */
	{"wrote", expect_output}, /* PATTERN: waits for it among the raw bytes */
	{"never-wrote", expect_no_output}, /* PATTERN */
	{"copied", expect_clipboard},      /* PATTERN: waits for it in the last OSC 52 text */
	{"keep-copied", save_clipboard},   /* FILE */
	{"exits", expect_exit},            /* STATUS */
	{"restored", expect_restored},     /* the terminal is as a shell needs it */
	{"picture", save_picture},         /* FILE.svg */
	{"time-keys", measure_keys},       /* LABEL KEY PATTERN KEY PATTERN */
	{"memory", measure_memory},        /* LABEL */
	{"idle", measure_idle},            /* LABEL */
	{"ok", pass},                      /* NAME: reports that all since the last one held */
};

static bool run_line(struct screen *screen, const char *line)
{
	char *copy = strdup(line), *argument = copy;
	const char *name = strsep(&argument, " ");
	bool held = *name == '\0' || *name == '#';
	for (size_t i = 0; i < sizeof commands / sizeof *commands; i++)
		if (strcmp(name, commands[i].name) == 0)
			held = commands[i].run(screen, argument ? argument : copy + strlen(copy));
	free(copy);
	return held;
}

/* The failure takes the name of the check that it belongs to, which is the next "ok" line. */
static void report_failure(const struct screen *screen, const char *failed, char *rest)
{
	const char *name = "the end of a script";
	for (const char *line; (line = strsep(&rest, "\n"));) {
		if (strncmp(line, "ok ", 3) == 0) {
			name = line + 3;
			break;
		}
	}
	printf("not ok - %s\n# failed at: %s\n", name, failed);
	char *text = screen_text(screen), *rows = text;
	for (const char *row; (row = strsep(&rows, "\n")) && rows;)
		printf("# |%s|\n", row);
	free(text);
}

int main(int argc, char **argv)
{
	struct screen screen;
	int columns = 0, rows = 0, status = 0;
	char *script = NULL;
	size_t capacity = 0;

	setlocale(LC_CTYPE, "C.UTF-8");
	setenv("TERM", "xterm-256color", 1);
	if (argc < 3 || !parse_size(argv[1], &columns, &rows) ||
	    getdelim(&script, &capacity, '\0', stdin) < 0 ||
	    !screen_start(&screen, columns, rows, argv + 2)) {
		fputs("usage: screen-driver COLUMNSxROWS PROGRAM [ARGUMENTS] <SCRIPT\n", stderr);
		free(script);
		return 2;
	}
	char *rest = script;
	for (const char *line; status == 0 && (line = strsep(&rest, "\n"));) {
		if (!run_line(&screen, line)) {
			report_failure(&screen, line, rest);
			status = 1;
		}
	}
	screen_stop(&screen);
	free(script);
	return status;
}
