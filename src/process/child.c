#include "process/child.h"

#include "base/text.h"
#include "platform/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum {
	GRACE_MS = 5000,     /* from SIGTERM to SIGKILL */
	LAST_OUTPUT_MS = 500 /* a grandchild may hold a pipe open for ever */
};

struct stream {
	uv_pipe_t pipe;
	struct child *child;
	child_reader *reader; /* NULL once closed */
};

struct child {
	struct children *owner;
	struct child *next;
	uv_process_t process;
	uv_timer_t deadline;
	struct stream streams[CHILD_DESCRIPTORS];
	int open_handles; /* the deadline closes after all these */
	bool alive;
	bool has_group;
	struct child_exit exit;
	char *failure;
	void (*done)(void *context, const struct child_exit *exit);
	void *context;
};

static void report_and_free(uv_handle_t *deadline)
{
	struct child *child = deadline->data;
	struct child **link = &child->owner->first;

	while (*link != child)
		link = &(*link)->next;
	*link = child->next;
	child->exit.failure = child->failure;
	child->done(child->context, &child->exit);
	free(child->failure);
	free(child);
}

static void handle_closed(uv_handle_t *handle)
{
	struct child *child = handle->data;

	if (--child->open_handles == 0)
		uv_close((uv_handle_t *)&child->deadline, report_and_free);
}

static void close_stream(struct stream *stream)
{
	stream->reader = NULL;
	uv_close((uv_handle_t *)&stream->pipe, handle_closed);
}

static void lend_buffer(uv_handle_t *handle, size_t wanted, uv_buf_t *buffer)
{
	static char bytes[64 * 1024];

	(void)handle, (void)wanted;
	*buffer = uv_buf_init(bytes, sizeof(bytes));
}

static void stream_read(uv_stream_t *pipe, ssize_t length, const uv_buf_t *buffer)
{
	struct stream *stream = CONTAINER_OF(pipe, struct stream, pipe);

	if (length > 0)
		stream->reader(stream->child->context, buffer->base, length);
	else if (length < 0)
		close_stream(stream);
}

/* What the child wrote before it exited is in the pipe, however late the loop is. */
static void drain(struct stream *stream)
{
	uv_os_fd_t fd;
	int waiting = 0;

	if (uv_fileno((uv_handle_t *)&stream->pipe, &fd) == 0 &&
	    ioctl(fd, FIONREAD, &waiting) == 0 && waiting > 0) {
		char *bytes = xmalloc(waiting);
		ssize_t length = read(fd, bytes, waiting);

		if (length > 0)
			stream->reader(stream->child->context, bytes, length);
		free(bytes);
	}
	close_stream(stream);
}

static void deadline_passed(uv_timer_t *deadline)
{
	struct child *child = deadline->data;

	if (child->alive) {
		child_signal(child, SIGKILL);
		return;
	}
	for (int fd = 0; fd < CHILD_DESCRIPTORS; fd++)
		if (child->streams[fd].reader)
			drain(&child->streams[fd]);
}

static void process_exited(uv_process_t *process, int64_t status, int signal)
{
	struct child *child = process->data;

	child->alive = false;
	child->exit = (struct child_exit){.status = (int)status, .signal = signal};
	uv_close((uv_handle_t *)process, handle_closed);
	uv_timer_start(&child->deadline, deadline_passed, LAST_OUTPUT_MS, 0);
}

/* A real pipe, not libuv's socket, so that the child can open /dev/stdout. */
static int open_stream(struct child *child, struct stream *stream, child_reader *reader)
{
	int ends[2];

	if (pipe2(ends, O_CLOEXEC) != 0)
		return -1;
	*stream = (struct stream){.child = child, .reader = reader};
	uv_pipe_init(child->owner->loop, &stream->pipe, 0);
	stream->pipe.data = child;
	child->open_handles++;
	uv_pipe_open(&stream->pipe, ends[0]);
	uv_read_start((uv_stream_t *)&stream->pipe, lend_buffer, stream_read);
	return ends[1];
}

static int open_input(const char *text)
{
	int fd = platform_anonymous_file();

	if (fd >= 0 && pwrite(fd, text, strlen(text), 0) != (ssize_t)strlen(text)) {
		close(fd);
		return -1;
	}
	return fd;
}

static int spawn(struct child *child, const struct child_spec *spec, const int *ours)
{
	uv_stdio_container_t stdio[CHILD_DESCRIPTORS] = {0};
	uv_process_options_t options = {
		.exit_cb = process_exited,
		.file = spec->argv[0],
		.args = spec->argv,
		.env = spec->environment,
		.cwd = spec->folder,
		.flags = spec->on_terminal ? 0 : UV_PROCESS_DETACHED,
		.stdio = stdio,
		.stdio_count = CHILD_DESCRIPTORS,
	};

	for (int fd = 0; fd < CHILD_DESCRIPTORS; fd++) {
		int source = fd == 2 && ours[2] < 0 ? ours[1] : ours[fd];

		if (spec->on_terminal && fd <= 2)
			source = fd;
		if (source >= 0)
			stdio[fd] =
				(uv_stdio_container_t){.flags = UV_INHERIT_FD, .data.fd = source};
	}
	int code = uv_spawn(child->owner->loop, &child->process, &options);
	child->process.data = child;
	child->open_handles++;
	if (code != 0)
		uv_close((uv_handle_t *)&child->process, handle_closed);
	return code;
}

struct child *child_spawn(struct children *children, const struct child_spec *spec)
{
	struct child *child = xcalloc(1, sizeof(*child));
	int ours[CHILD_DESCRIPTORS], code = 0;

	*child = (struct child){.owner = children,
	                        .next = children->first,
	                        .done = spec->done,
	                        .context = spec->context,
	                        .has_group = !spec->on_terminal};
	children->first = child;
	uv_timer_init(children->loop, &child->deadline);
	child->deadline.data = child;
	for (int fd = 0; fd < CHILD_DESCRIPTORS; fd++) {
		ours[fd] = -1;
		if (fd == 0 ? !spec->input : !spec->readers[fd])
			continue;
		ours[fd] = fd == 0 ? open_input(spec->input)
		                   : open_stream(child, &child->streams[fd], spec->readers[fd]);
		if (ours[fd] < 0)
			code = uv_translate_sys_error(errno);
	}
	if (code == 0)
		code = spawn(child, spec, ours);
	for (int fd = 0; fd < CHILD_DESCRIPTORS; fd++)
		if (ours[fd] >= 0)
			close(ours[fd]);
	child->alive = code == 0;
	if (code != 0)
		child->failure = xasprintf("cannot run %s: %s", spec->argv[0], uv_strerror(code));
	if (child->open_handles == 0)
		uv_close((uv_handle_t *)&child->deadline, report_and_free);
	return child;
}

void child_signal(struct child *child, int signal)
{
	if (child->alive)
		uv_kill(child->has_group ? -child->process.pid : child->process.pid, signal);
}

void child_end(struct child *child)
{
	child_signal(child, SIGTERM);
	if (child->alive && !uv_is_active((uv_handle_t *)&child->deadline))
		uv_timer_start(&child->deadline, deadline_passed, GRACE_MS, 0);
}

void children_end(struct children *children)
{
	for (struct child *child = children->first; child; child = child->next)
		child_end(child);
}

bool child_succeeded(const struct child_exit *exit)
{
	return !exit->failure && exit->status == 0 && exit->signal == 0;
}

struct collector {
	struct buffer output;
	child_collected *done;
	void *context;
};

static void collect(void *context, const char *bytes, size_t length)
{
	buffer_append(&((struct collector *)context)->output, bytes, length);
}

static void collected(void *context, const struct child_exit *exit)
{
	struct collector *collector = context;

	collector->done(collector->context, exit,
	                exit->failure ? exit->failure : buffer_text(&collector->output));
	buffer_free(&collector->output);
	free(collector);
}

void child_collect(struct children *children, const struct child_spec *spec, child_collected *done)
{
	struct collector *collector = xmalloc(sizeof(*collector));
	struct child_spec own = *spec;

	*collector = (struct collector){.done = done, .context = spec->context};
	own.readers[1] = collect;
	own.done = collected;
	own.context = collector;
	child_spawn(children, &own);
}

struct question {
	struct buffer reply, complaint;
	child_answered *done;
	void *context;
};

static void collect_reply(void *context, const char *bytes, size_t length)
{
	buffer_append(&((struct question *)context)->reply, bytes, length);
}

static void collect_complaint(void *context, const char *bytes, size_t length)
{
	buffer_append(&((struct question *)context)->complaint, bytes, length);
}

static void answered(void *context, const struct child_exit *exit)
{
	struct question *question = context;

	question->done(question->context, exit, &question->reply,
	               question->complaint.data ? text_trim(question->complaint.data) : "");
	buffer_free(&question->complaint);
	buffer_free(&question->reply);
	free(question);
}

void child_ask(struct children *children, const struct child_spec *spec, child_answered *done)
{
	struct question *question = xmalloc(sizeof(*question));
	struct child_spec own = *spec;

	*question = (struct question){.done = done, .context = spec->context};
	own.readers[1] = collect_reply;
	own.readers[2] = collect_complaint;
	own.done = answered;
	own.context = question;
	child_spawn(children, &own);
}
