/* A program on a pseudo-terminal of its own. */
#ifndef HEDDLE_PROCESS_PTY_H
#define HEDDLE_PROCESS_PTY_H

#include "base/error.h"
#include "base/strlist.h"

#include <uv.h>

struct pty;

struct pty_listener {
	void (*output)(void *context, const char *bytes, size_t length);
	/* After the last output. A signal's status is 128 and its number. */
	void (*exited)(void *context, int status);
	void *context;
};

struct pty *pty_start(uv_loop_t *loop, const struct strlist *argv, int columns, int rows,
                      const struct pty_listener *listener, struct error *err);
/* What the terminal has no room for is dropped, as typing would be. */
void pty_write(struct pty *pty, const char *bytes, size_t length);
void pty_resize(struct pty *pty, int columns, int rows);
/* Ends the program if it still runs. The listener hears no more, and the pty frees itself. */
void pty_close(struct pty *pty);

#endif
