#include "backend/builtin/roslyn.h"

#include "backend/builtin/roslyn_wire.h"
#include "base/digest.h"
#include "base/files.h"
#include "base/text.h"
#include "platform/platform.h"

#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

enum {
	RETRY_MS = 20,
	RESTART_MS = 5000, /* a server that is shutting down makes a new one exit */
	PATIENCE_MS = 30000,
	CONNECTION_LIMIT = 3,
	HASH_LENGTH = 40
};

struct roslyn_call {
	struct roslyn *roslyn;
	struct roslyn_call *next;
	struct children *children;
	struct strlist arguments;
	char *folder;
	uv_timer_t retry;
	uv_pipe_t pipe;
	uv_write_t write;
	struct buffer request, reply, output;
	uint64_t started_ms;
	int connections;
	bool connected, cancelled, succeeded;
	bool is_seen; /* the server is known to see our files, which one in another container does
	                 not */
	roslyn_done *done;
	void *context;
};

/* The server serves only a client that names its commit, which ends its version text. */
static char *read_compiler_hash(const struct dotnet *dotnet)
{
	char *path = path_join(dotnet->compiler_folder, "VBCSCompiler.dll"), *hash = NULL;
	struct buffer file = {0};

	file_read(path, &file, NULL);
	for (size_t i = 0; !hash && i < file.length; i++)
		if (file.data[i] == '+' &&
		    strspn(file.data + i + 1, "0123456789abcdef") == HASH_LENGTH)
			hash = xstrndup(file.data + i + 1, HASH_LENGTH);
	buffer_free(&file);
	free(path);
	return hash;
}

static void look_around(struct roslyn *roslyn)
{
	const char *folder = roslyn->dotnet->compiler_folder;
	struct strlist names = {0};

	if (roslyn->pipe_name)
		return;
	roslyn->pipe_name = xasprintf("heddle-csc-%u-%.12s", (unsigned)geteuid(),
	                              digest_bytes(folder, strlen(folder)).hex);
	roslyn->compiler_hash = read_compiler_hash(roslyn->dotnet);
	roslyn->server_unusable = !roslyn->compiler_hash;
	folder_list(roslyn->dotnet->reference_folder, &names, NULL);
	for (size_t i = 0; i < names.count; i++)
		if (text_starts_with(names.items[i], "System") &&
		    text_ends_with(names.items[i], ".dll"))
			strlist_addf(&roslyn->framework, "-r:\"%s/%s\"",
			             roslyn->dotnet->reference_folder, names.items[i]);
	strlist_free(&names);
}

/* The server outlives us, so it gets nothing of our environment that it does not need. */
static void compiler_environment(struct strlist *environment)
{
	static const char *const kept[] = {"HOME", "PATH", "LD_LIBRARY_PATH"};

	for (size_t i = 0; i < COUNT_OF(kept); i++)
		environment_set(environment, kept[i], getenv(kept[i]));
	strlist_add_all(environment, "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1",
	                "DOTNET_TieredPGO=0", "DOTNET_EnableDiagnostics=0", "DOTNET_gcServer=0",
	                "DOTNET_gcConcurrent=0", "DOTNET_GCgen0size=4000000", NULL);
}

static void ignore_exit(void *context, const struct child_exit *exit)
{
	(void)context, (void)exit;
}

static void start_server(struct roslyn *roslyn, struct children *children)
{
	uint64_t now = uv_now(children->loop);
	struct strlist argv = {0}, environment = {0};

	if (roslyn->server_started_ms && now - roslyn->server_started_ms < RESTART_MS)
		return;
	roslyn->server_started_ms = now;
	/* Through a shell that exits at once, so that the server is not our child. */
	strlist_add_all(&argv, "/bin/sh", "-c", "\"$@\" &", "sh", roslyn->dotnet->program, NULL);
	strlist_add_owned(&argv, path_join(roslyn->dotnet->compiler_folder, "VBCSCompiler.dll"));
	strlist_addf(&argv, "-pipename:%s", roslyn->pipe_name);
	compiler_environment(&environment);
	child_spawn(children, &(struct child_spec){.argv = argv.items,
	                                           .environment = environment.items,
	                                           .folder = "/",
	                                           .done = ignore_exit});
	strlist_free(&environment);
	strlist_free(&argv);
}

static char *socket_path(const struct roslyn *roslyn)
{
	return path_join("/tmp", roslyn->pipe_name);
}

static int connect_to_server(struct roslyn *roslyn)
{
	struct sockaddr_un address = {.sun_family = AF_UNIX};
	char *path = socket_path(roslyn);
	int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);

	snprintf(address.sun_path, sizeof(address.sun_path), "%s", path);
	free(path);
	if (fd >= 0 && connect(fd, (struct sockaddr *)&address, sizeof(address)) == 0) {
		/* Anyone can make a socket in /tmp. */
		if (platform_peer_is_us(fd))
			return fd;
		roslyn->server_unusable = true;
	}
	if (fd >= 0)
		close(fd);
	return -1;
}

/* A connection that sends no request would make the server shut down, so only look. */
void roslyn_warm_up(struct roslyn *roslyn, struct children *children)
{
	look_around(roslyn);
	char *path = socket_path(roslyn);

	if (!roslyn->server_unusable && !file_exists(path))
		start_server(roslyn, children);
	free(path);
}

static void report_and_free(uv_handle_t *retry)
{
	struct roslyn_call *call = retry->data, **link = &call->roslyn->calls;

	while (*link != call)
		link = &(*link)->next;
	*link = call->next;
	call->done(call->context, call->succeeded, buffer_text(&call->output));
	strlist_free(&call->arguments);
	buffer_free(&call->request);
	buffer_free(&call->reply);
	buffer_free(&call->output);
	free(call->folder);
	free(call);
}

static void end_call(struct roslyn_call *call)
{
	uv_close((uv_handle_t *)&call->retry, report_and_free);
}

static void csc_ended(void *context, const struct child_exit *exit, const char *output)
{
	struct roslyn_call *call = context;

	call->succeeded = child_succeeded(exit);
	buffer_puts(&call->output, output);
	end_call(call);
}

static void run_csc(struct roslyn_call *call)
{
	char *compiler = path_join(call->roslyn->dotnet->compiler_folder, "csc.dll");
	char *lines = strlist_join(&call->arguments, "\n");
	char *path = xasprintf("@%s.rsp", call->folder);
	struct strlist environment = {0};

	file_write(path + 1, lines, strlen(lines), NULL); /* csc says so if it is missing */
	compiler_environment(&environment);
	child_collect(call->children,
	              &(struct child_spec){.argv = (char *[]){call->roslyn->dotnet->program,
	                                                      compiler, "-noconfig", path, NULL},
	                                   .environment = environment.items,
	                                   .context = call},
	              csc_ended);
	strlist_free(&environment);
	free(path);
	free(lines);
	free(compiler);
}

static void attempt(uv_timer_t *retry);

static void disconnected(uv_handle_t *pipe)
{
	struct roslyn_call *call = pipe->data;
	enum roslyn_reply reply = roslyn_decode_reply(&call->reply, &call->output);

	call->succeeded = reply == ROSLYN_REPLY_SUCCEEDED;
	if (call->succeeded || (reply == ROSLYN_REPLY_FAILED && call->is_seen)) {
		end_call(call);
		return;
	}
	call->roslyn->server_unusable |= reply == ROSLYN_REPLY_FAILED;
	buffer_free(&call->output);
	buffer_free(&call->reply);
	call->started_ms = uv_now(pipe->loop);
	uv_timer_start(&call->retry, attempt, RETRY_MS, 0);
}

static void disconnect(struct roslyn_call *call)
{
	call->connected = false;
	uv_close((uv_handle_t *)&call->pipe, disconnected);
}

static void lend_buffer(uv_handle_t *handle, size_t wanted, uv_buf_t *buffer)
{
	(void)handle;
	*buffer = uv_buf_init(xmalloc(wanted), wanted);
}

static void read_reply(uv_stream_t *pipe, ssize_t length, const uv_buf_t *buffer)
{
	struct roslyn_call *call = pipe->data;
	struct buffer ignored = {0};

	if (length > 0)
		buffer_append(&call->reply, buffer->base, length);
	if (length < 0 || roslyn_decode_reply(&call->reply, &ignored) != ROSLYN_REPLY_UNFINISHED)
		disconnect(call);
	buffer_free(&ignored);
	free(buffer->base);
}

static void converse(struct roslyn_call *call, int fd)
{
	uv_buf_t request = uv_buf_init(call->request.data, call->request.length);

	call->connections++;
	call->connected = true;
	call->is_seen = platform_peer_sees(fd, call->folder);
	uv_pipe_init(call->children->loop, &call->pipe, 0);
	call->pipe.data = call;
	uv_pipe_open(&call->pipe, fd);
	/* A write that fails shows as the end of the reply. */
	uv_write(&call->write, (uv_stream_t *)&call->pipe, &request, 1, NULL);
	uv_read_start((uv_stream_t *)&call->pipe, lend_buffer, read_reply);
}

static void attempt(uv_timer_t *retry)
{
	struct roslyn_call *call = retry->data;
	struct roslyn *roslyn = call->roslyn;
	int fd;

	if (uv_now(retry->loop) - call->started_ms > PATIENCE_MS)
		roslyn->server_unusable = true;
	if (call->cancelled) {
		end_call(call);
	} else if (roslyn->server_unusable || call->connections == CONNECTION_LIMIT) {
		run_csc(call);
	} else if ((fd = connect_to_server(roslyn)) >= 0) {
		converse(call, fd);
	} else {
		start_server(roslyn, call->children);
		uv_timer_start(retry, attempt, RETRY_MS, 0);
	}
}

void roslyn_compile(struct roslyn *roslyn, struct children *children,
                    const struct strlist *arguments, const char *folder, roslyn_done *done,
                    void *context)
{
	struct roslyn_call *call = xmalloc(sizeof(*call));

	look_around(roslyn);
	uv_update_time(children->loop);
	*call = (struct roslyn_call){.roslyn = roslyn,
	                             .next = roslyn->calls,
	                             .children = children,
	                             .folder = xstrdup(folder),
	                             .started_ms = uv_now(children->loop),
	                             .done = done,
	                             .context = context};
	roslyn->calls = call;
	strlist_extend(&call->arguments, arguments);
	strlist_extend(&call->arguments, &roslyn->framework);
	if (roslyn->compiler_hash)
		roslyn_encode_request(&call->request, roslyn->compiler_hash, folder,
		                      &call->arguments);
	uv_timer_init(children->loop, &call->retry);
	call->retry.data = call;
	uv_timer_start(&call->retry, attempt, 0, 0);
}

void roslyn_cancel(struct roslyn *roslyn)
{
	for (struct roslyn_call *call = roslyn->calls; call; call = call->next) {
		call->cancelled = true;
		if (call->connected)
			disconnect(call);
	}
}

void roslyn_free(struct roslyn *roslyn)
{
	strlist_free(&roslyn->framework);
	free(roslyn->compiler_hash);
	free(roslyn->pipe_name);
}
