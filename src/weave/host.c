#include "weave/host.h"

#include "base/text.h"
#include "platform/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define ATTACHED_SOCKET 3

/* A frame is the number of words that follow, one of these, and its fields. */
enum frame_kind {
	FRAME_NONE,
	FRAME_HELLO,
	FRAME_RESULTS,
	FRAME_STUCK,
	FRAME_SCRIPTS,
	FRAME_VERDICT
};

static void silence(void)
{
	const char *events = getenv("HEDDLE_EVENTS_FD");
	int nothing = open("/dev/null", O_RDWR);

	for (int descriptor = 0; descriptor <= STDERR_FILENO; descriptor++)
		dup2(nothing, descriptor);
	if (events)
		dup2(nothing, (int)strtol(events, NULL, 10));
}

static void become_host(char *const *argv, int socket, bool is_main,
                        const struct model_name *ordinary)
{
	char number[16];

	platform_end_with_parent(SIGKILL);
	if (!is_main) {
		silence();
		unsetenv(HOST_ALL_VARIABLE);
	}
	if (ordinary) {
		snprintf(number, sizeof(number), "%u", ordinary->ordinal + 1);
		setenv(HOST_DEPTH_VARIABLE, number, 1);
		setenv(HOST_TEST_VARIABLE, ordinary->test, 1);
	}
	snprintf(number, sizeof(number), "%d", dup(socket));
	setenv("HEDDLE_WEAVE_SOCKET", number, 1);
	execvp(argv[0], argv);
	fprintf(stderr, "heddle: cannot run %s: %s\n", argv[0], strerror(errno));
	_exit(127);
}

bool host_start(struct host *host, char *const *argv, bool is_main,
                const struct model_name *ordinary, struct error *err)
{
	int ends[2];

	if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
		return error_errno(err, "cannot make a socket");
	*host = (struct host){.pid = fork(), .socket = ends[0]};
	if (host->pid == 0)
		become_host(argv, ends[1], is_main, ordinary);
	close(ends[1]);
	if (host->pid > 0)
		return true;
	close(ends[0]);
	return error_errno(err, "cannot start %s", argv[0]);
}

void host_attach(struct host *host, uint32_t depth)
{
	*host = (struct host){.socket = ATTACHED_SOCKET};
	fcntl(host->socket, F_SETFD, FD_CLOEXEC);
	send(host->socket, &depth, sizeof(depth), MSG_NOSIGNAL);
}

/* A host says nothing until it is answered, so whatever has come is part of this frame. */
static enum frame_kind receive(struct host *host)
{
	size_t have = 0, need = 4;

	host->in.count = 0;
	words_grow(&host->in, 1024);
	while (have < need) {
		ssize_t got = read(host->socket, (char *)host->in.items + have,
		                   host->in.capacity * 4 - have);

		if (got < 0 && errno == EINTR)
			continue;
		if (got <= 0) {
			host->has_ended = true;
			return FRAME_NONE;
		}
		if ((have += (size_t)got) >= 4)
			need = 4 + 4 * (size_t)host->in.items[0];
		if (need > host->in.capacity * 4)
			words_grow(&host->in, need / 4);
	}
	host->frame = (struct frame){host->in.items + 1, host->in.items + need / 4, false};
	return (enum frame_kind)frame_word(&host->frame);
}

static void begin(struct host *host, enum frame_kind kind)
{
	words_fill(&host->out, 2, kind);
}

/* A host that has gone shows when its answer is read. */
static void send_frame(struct host *host)
{
	const char *next = (const char *)host->out.items, *end = next + host->out.count * 4;

	host->out.items[0] = (uint32_t)host->out.count - 1;
	while (next < end) {
		ssize_t sent = send(host->socket, next, (size_t)(end - next), MSG_NOSIGNAL);

		if (sent < 0 && errno != EINTR)
			return;
		next += sent < 0 ? 0 : sent;
	}
}

bool host_await_model(struct host *host)
{
	if (receive(host) != FRAME_HELLO)
		return false;
	replace_string(&host->model.test, frame_text(&host->frame));
	replace_string(&host->subject, frame_text(&host->frame));
	replace_string(&host->obstacle, frame_text(&host->frame));
	host->model.ordinal = frame_word(&host->frame);
	host->flags = frame_word(&host->frame);
	host->seconds_left = frame_word(&host->frame);
	strlist_free(&host->party);
	host->party_sites.count = 0;
	for (uint32_t left = frame_word(&host->frame); left > 0; left--) {
		strlist_add(&host->party, frame_text(&host->frame));
		words_add(&host->party_sites, frame_word(&host->frame));
	}
	host->is_stuck = host->flags & HELLO_IS_STUCK;
	return true;
}

bool host_stirs(struct host *host, int milliseconds)
{
	return poll(&(struct pollfd){.fd = host->socket, .events = POLLIN}, 1, milliseconds) > 0;
}

bool host_is_alive(struct host *host)
{
	host->has_ended |= host_stirs(host, 0);
	return !host->has_ended;
}

void host_send_scripts(struct host *host, const struct script *scripts, size_t count)
{
	begin(host, FRAME_SCRIPTS);
	words_add(&host->out, (uint32_t)count);
	for (size_t i = 0; i < count; i++)
		script_encode(&scripts[i], &host->out);
	send_frame(host);
}

bool host_await_results(struct host *host, struct error *err)
{
	enum frame_kind kind = receive(host);

	if (kind == FRAME_RESULTS)
		return true;
	host->is_stuck = true;
	if (kind == FRAME_STUCK)
		return error_set(err, "%s", frame_text(&host->frame));
	return error_set(err, "the test's process ended in the middle of a schedule");
}

static void add_text(struct words *out, const char *text)
{
	size_t length = strlen(text);

	words_add(out, (uint32_t)length);
	uint32_t *padded = words_grow(out, length / 4 + 1);
	padded[length / 4] = 0;
	memcpy(padded, text, length);
}

void host_send_verdict(struct host *host, enum host_verdict verdict, const char *report,
                       const char *blamed)
{
	begin(host, FRAME_VERDICT);
	words_add(&host->out, verdict);
	add_text(&host->out, report);
	add_text(&host->out, blamed);
	send_frame(host);
}

int host_wait(struct host *host)
{
	int status = 0;

	while (host->pid && waitpid(host->pid, &status, 0) < 0 && errno == EINTR)
		;
	close(host->socket);
	words_free(&host->in);
	words_free(&host->out);
	free(host->model.test);
	free(host->subject);
	free(host->obstacle);
	strlist_free(&host->party);
	words_free(&host->party_sites);
	*host = (struct host){0};
	return status;
}

void host_kill(struct host *host)
{
	kill(host->pid, SIGKILL);
	host_wait(host);
}

char *run_pattern(const char *test)
{
	struct buffer pattern = {0};

	buffer_putc(&pattern, '^');
	for (; *test; test++) {
		if (*test == '/') {
			buffer_puts(&pattern, "$/^");
			continue;
		}
		if (strchr("\\.+*?()|[]{}^$", *test))
			buffer_putc(&pattern, '\\');
		buffer_putc(&pattern, *test);
	}
	buffer_putc(&pattern, '$');
	return buffer_take(&pattern);
}

/* How many arguments the flag takes up, if argv starts with it. */
static int flag_width(char *const *argv, const char *name)
{
	const char *rest = text_after(argv[0], "-test.");

	rest = rest ? text_after(rest, name) : NULL;
	if (!rest)
		return 0;
	return *rest == '=' ? 1 : !*rest && argv[1] ? 2 : 0;
}

static int unwanted_width(char *const *argv, bool selects)
{
	static const char *const unwanted[] = {
		"count",      "cpu",        "timeout",      "bench",        "fuzz", "testlogfile",
		"cpuprofile", "memprofile", "blockprofile", "mutexprofile", "trace"};
	int width = selects ? flag_width(argv, "run") : 0;

	for (size_t i = 0; !width && i < COUNT_OF(unwanted); i++)
		width = flag_width(argv, unwanted[i]);
	return width;
}

void host_command(char *const *argv, const char *test, struct strlist *out)
{
	for (; *argv && !text_starts_with(*argv, "-test."); argv++)
		strlist_add(out, *argv);
	if (test) {
		char *pattern = run_pattern(test);

		strlist_addf(out, "-test.run=%s", pattern);
		free(pattern);
	}
	while (*argv) {
		int width = unwanted_width(argv, test != NULL);

		if (!width)
			strlist_add(out, *argv);
		argv += width ? width : 1;
	}
}
