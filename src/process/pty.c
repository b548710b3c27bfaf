#include "process/pty.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* libuv makes the child a session leader, and the first terminal that one opens becomes its own. */
#define TAKE_TERMINAL "TERM=xterm; export TERM; exec \"$@\" <>\"$0\" >&0 2>&0"

enum {
	GRACE_MS = 3000,
	READ_SIZE = 16 * 1024,
	MOST_LAST_READS = 64,
};

struct pty {
	uv_process_t process;
	uv_poll_t poll;
	uv_timer_t grace;
	int open_handles;
	int master;
	int slave; /* held, so that the master does not see an end before the child opens it */
	bool running, abandoned;
	struct pty_listener listener;
};

static void on_closed(uv_handle_t *handle)
{
	struct pty *pty = handle->data;

	if (--pty->open_handles > 0)
		return;
	close(pty->master);
	close(pty->slave);
	free(pty);
}

static void close_handles(struct pty *pty)
{
	uv_close((uv_handle_t *)&pty->process, on_closed);
	uv_close((uv_handle_t *)&pty->poll, on_closed);
	uv_close((uv_handle_t *)&pty->grace, on_closed);
}

static bool read_output(struct pty *pty)
{
	char bytes[READ_SIZE];
	ssize_t length = read(pty->master, bytes, sizeof(bytes));

	if (length > 0 && !pty->abandoned)
		pty->listener.output(pty->listener.context, bytes, length);
	return length > 0;
}

static void on_readable(uv_poll_t *poll, int status, int events)
{
	(void)events;
	if (status == 0)
		read_output(poll->data);
}

static void on_process_exit(uv_process_t *process, int64_t status, int signal)
{
	struct pty *pty = process->data;

	pty->running = false;
	uv_kill(-process->pid, SIGKILL);
	uv_poll_stop(&pty->poll);
	for (int reads = 0; reads < MOST_LAST_READS && read_output(pty);)
		reads++;
	if (pty->abandoned)
		close_handles(pty);
	else
		pty->listener.exited(pty->listener.context, signal ? 128 + signal : (int)status);
}

static bool open_terminal(struct pty *pty, struct error *err)
{
	pty->slave = -1;
	pty->master = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
	if (pty->master >= 0 && grantpt(pty->master) == 0 && unlockpt(pty->master) == 0 &&
	    ptsname(pty->master))
		pty->slave = open(ptsname(pty->master), O_RDWR | O_NOCTTY | O_CLOEXEC);
	if (pty->slave >= 0)
		return true;
	error_errno(err, "cannot open a pseudo-terminal");
	if (pty->master >= 0)
		close(pty->master);
	return false;
}

static int spawn(uv_loop_t *loop, struct pty *pty, const struct strlist *command)
{
	struct strlist argv = {0};

	strlist_add_all(&argv, "sh", "-c", TAKE_TERMINAL, ptsname(pty->master), NULL);
	strlist_extend(&argv, command);
	int code = uv_spawn(loop, &pty->process,
	                    &(uv_process_options_t){.exit_cb = on_process_exit,
	                                            .file = argv.items[0],
	                                            .args = argv.items,
	                                            .flags = UV_PROCESS_DETACHED});
	strlist_free(&argv);
	return code;
}

struct pty *pty_start(uv_loop_t *loop, const struct strlist *argv, int columns, int rows,
                      const struct pty_listener *listener, struct error *err)
{
	struct pty *pty = xcalloc(1, sizeof(*pty));

	if (!open_terminal(pty, err)) {
		free(pty);
		return NULL;
	}
	pty_resize(pty, columns, rows);
	uv_poll_init(loop, &pty->poll, pty->master);
	uv_timer_init(loop, &pty->grace);
	int code = spawn(loop, pty, argv);
	pty->process.data = pty->poll.data = pty->grace.data = pty;
	pty->open_handles = 3;
	pty->listener = *listener;
	if (code != 0) {
		error_set(err, "cannot run %s: %s", argv->items[0], uv_strerror(code));
		close_handles(pty);
		return NULL;
	}
	pty->running = true;
	uv_poll_start(&pty->poll, UV_READABLE, on_readable);
	return pty;
}

void pty_write(struct pty *pty, const char *bytes, size_t length)
{
	(void)!write(pty->master, bytes, length);
}

void pty_resize(struct pty *pty, int columns, int rows)
{
	ioctl(pty->master, TIOCSWINSZ, &(struct winsize){.ws_row = rows, .ws_col = columns});
}

static void on_grace_over(uv_timer_t *timer)
{
	uv_kill(-((struct pty *)timer->data)->process.pid, SIGKILL);
}

void pty_close(struct pty *pty)
{
	pty->abandoned = true;
	if (!pty->running) {
		close_handles(pty);
		return;
	}
	uv_kill(-pty->process.pid, SIGTERM);
	uv_timer_start(&pty->grace, on_grace_over, GRACE_MS, 0);
}
