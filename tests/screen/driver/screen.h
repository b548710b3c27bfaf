/* A program on a pseudo-terminal, and the screen that a user would see. */
#ifndef SCREEN_DRIVER_SCREEN_H
#define SCREEN_DRIVER_SCREEN_H

#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>
#include <vterm.h>

struct screen {
	VTerm *term;
	VTermScreen *cells;
	int rows, columns;
	int master;
	pid_t pid;
	bool closed;
	double last_output; /* when it arrived */
	bool alternate, cursor_visible, mouse;
	FILE *raw_stream; /* every byte that the program wrote */
	char *raw;
	size_t raw_size;
};

bool screen_start(struct screen *screen, int columns, int rows, char **argv);
void screen_stop(struct screen *screen);

/* Waits for output and applies it. False when none came in time, or none can. */
bool screen_pump(struct screen *screen, int timeout_ms);

void screen_send(struct screen *screen, const char *bytes, size_t size);
bool screen_press(struct screen *screen, const char *key);
void screen_resize(struct screen *screen, int columns, int rows);

/* The rows as UTF-8, each ended by a newline. The caller frees it. */
char *screen_text(const struct screen *screen);
/* The cell that holds a byte of screen_text. */
VTermPos screen_position(const struct screen *screen, size_t offset);
/* Writes a cell's characters; nothing for the second half of a wide one. */
void screen_put_cell(FILE *out, const VTermScreenCell *cell);

double now_seconds(void);

#endif
