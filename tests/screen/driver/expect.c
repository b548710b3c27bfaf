/* Commands that wait until the screen, or what the program wrote, is as a script says. */
#include "commands.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <nettle/base64.h>
#include <pcre2.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <termios.h>

/* Only a failing test waits this long. It covers a cold conversion on a busy machine. */
enum {
	PATIENCE_SECONDS = 300
};

typedef bool condition(struct screen *screen, const char *argument);

static bool await(struct screen *screen, condition *holds, const char *argument)
{
	const char *patience = getenv("SCREEN_PATIENCE");
	double deadline = now_seconds() + (patience ? strtod(patience, NULL) : PATIENCE_SECONDS);
	while (!holds(screen, argument)) {
		double left = deadline - now_seconds();
		if (left <= 0 || !screen_pump(screen, (int)(left * 1000)))
			return false;
	}
	return true;
}

/* The offset of the first match, or -1. */
static long find(const char *pattern, const char *text, size_t size)
{
	int code = 0;
	PCRE2_SIZE where = 0;
	pcre2_code *compiled = pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED,
	                                     PCRE2_UTF | PCRE2_MATCH_INVALID_UTF | PCRE2_MULTILINE,
	                                     &code, &where, NULL);
	if (!compiled) {
		printf("not ok - bad pattern at %zu: %s\n", where, pattern);
		exit(1);
	}
	pcre2_match_data *match = pcre2_match_data_create_from_pattern(compiled, NULL);
	long offset = -1;
	if (size > 0 && pcre2_match(compiled, (PCRE2_SPTR)text, size, 0, 0, match, NULL) >= 0)
		offset = (long)pcre2_get_ovector_pointer(match)[0];
	pcre2_match_data_free(match);
	pcre2_code_free(compiled);
	return offset;
}

static long find_on_screen(const struct screen *screen, const char *pattern)
{
	char *text = screen_text(screen);
	long offset = find(pattern, text, strlen(text));
	free(text);
	return offset;
}

static bool shows(struct screen *screen, const char *pattern)
{
	return find_on_screen(screen, pattern) >= 0;
}

static bool lacks(struct screen *screen, const char *pattern)
{
	return !shows(screen, pattern);
}

bool expect_text(struct screen *screen, char *pattern)
{
	return await(screen, shows, pattern);
}

bool expect_no_text(struct screen *screen, char *pattern)
{
	return await(screen, lacks, pattern);
}

bool locate_text(struct screen *screen, const char *pattern, VTermPos *at)
{
	if (!await(screen, shows, pattern))
		return false;
	*at = screen_position(screen, find_on_screen(screen, pattern));
	return true;
}

static bool has_style(const VTermScreenCell *cell, const char *style)
{
	static const char *const colours[] = {"black ", "red ",     "green ", "yellow ",
	                                      "blue ",  "magenta ", "cyan "};
	bool coloured = !VTERM_COLOR_IS_DEFAULT_FG(&cell->fg);
	const struct {
		const char *name;
		bool holds;
	} styles[] = {
		{"bold ", cell->attrs.bold},
		{"reverse ", cell->attrs.reverse},
		{"underline ", cell->attrs.underline != 0},
		{"plain ",
	         !coloured && !cell->attrs.bold && !cell->attrs.reverse && !cell->attrs.underline},
	};
	for (size_t i = 0; i < sizeof styles / sizeof *styles; i++)
		if (strncmp(style, styles[i].name, strlen(styles[i].name)) == 0)
			return styles[i].holds;
	for (size_t i = 0; i < sizeof colours / sizeof *colours; i++)
		if (strncmp(style, colours[i], strlen(colours[i])) == 0)
			return coloured && VTERM_COLOR_IS_INDEXED(&cell->fg) &&
			       cell->fg.indexed.idx == i;
	return false;
}

static bool shows_styled(struct screen *screen, const char *style_and_pattern)
{
	long offset = find_on_screen(screen, strchr(style_and_pattern, ' ') + 1);
	if (offset < 0)
		return false;
	VTermScreenCell cell;
	vterm_screen_get_cell(screen->cells, screen_position(screen, offset), &cell);
	return has_style(&cell, style_and_pattern);
}

bool expect_style(struct screen *screen, char *style_and_pattern)
{
	return strchr(style_and_pattern, ' ') && await(screen, shows_styled, style_and_pattern);
}

static bool wrote(struct screen *screen, const char *pattern)
{
	return find(pattern, screen->raw, screen->raw_size) >= 0;
}

bool expect_output(struct screen *screen, char *pattern)
{
	return await(screen, wrote, pattern);
}

bool expect_no_output(struct screen *screen, char *pattern)
{
	return screen->raw_size > 0 && !wrote(screen, pattern);
}

/* The text of the last OSC 52, which the caller frees, or NULL. */
static char *clipboard(const struct screen *screen)
{
	long offset = find("(?s).*\\e\\]52;c;\\K[^\\a]*\\a", screen->raw, screen->raw_size);
	if (offset < 0)
		return NULL;
	const char *encoded = screen->raw + offset;
	size_t encoded_size = strcspn(encoded, "\a"), size = encoded_size;
	char *text = calloc(size + 1, 1);
	struct base64_decode_ctx decoder;
	base64_decode_init(&decoder);
	if (base64_decode_update(&decoder, &size, (uint8_t *)text, encoded_size, encoded))
		return text;
	free(text);
	return NULL;
}

static bool copied(struct screen *screen, const char *pattern)
{
	char *text = clipboard(screen);
	bool matches = text && find(pattern, text, strlen(text)) >= 0;
	free(text);
	return matches;
}

bool save_clipboard(struct screen *screen, char *path)
{
	char *text = clipboard(screen);
	FILE *out = text ? fopen(path, "w") : NULL;
	if (out)
		fputs(text, out);
	free(text);
	return out && fclose(out) == 0;
}

bool expect_clipboard(struct screen *screen, char *pattern)
{
	return await(screen, copied, pattern);
}

static bool has_closed(struct screen *screen, const char *unused)
{
	(void)unused;
	return screen->closed;
}

/* A signal's status is 128 and its number, as in the shell. */
bool expect_exit(struct screen *screen, char *status)
{
	int raw = 0;
	await(screen, has_closed, NULL);
	if (!screen->closed || waitpid(screen->pid, &raw, 0) < 0)
		return false;
	screen->pid = 0;
	int actual = WIFSIGNALED(raw) ? 128 + WTERMSIG(raw) : WEXITSTATUS(raw);
	if (actual != strtol(status, NULL, 10))
		printf("# the status was %d\n", actual);
	return actual == strtol(status, NULL, 10);
}

bool expect_restored(struct screen *screen, char *unused)
{
	struct termios modes = {0};
	(void)unused;
	tcgetattr(screen->master, &modes);
	const struct {
		const char *fault;
		bool holds;
	} faults[] = {
		{"the alternate screen is on", screen->alternate},
		{"the cursor is hidden", !screen->cursor_visible},
		{"the mouse is reported", screen->mouse},
		{"input is raw", !(modes.c_lflag & ICANON) || !(modes.c_lflag & ECHO)},
	};
	for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
		if (faults[i].holds) {
			printf("# %s\n", faults[i].fault);
			return false;
		}
	}
	return true;
}
