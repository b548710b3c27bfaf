#include "ui/feed.h"

#include "base/text.h"
#include "results/saved.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
	SLICE_SIZE = 128 * 1024
};

struct source {
	/* A pipe is polled. A file is always ready, and cannot be. */
	union {
		uv_handle_t handle;
		uv_poll_t poll;
		uv_idle_t idle;
	} wait;
	struct feed *feed;
	const char *name;
	int fd;
	bool started;
	off_t size, done;
};

struct feed {
	struct app *app;
	struct saved *reader;
	struct source **sources;
	size_t count, current;
	size_t packages_checked;
	struct error failure;
};

static void free_source(uv_handle_t *handle)
{
	struct source *source = CONTAINER_OF(handle, struct source, wait);

	if (source->fd > STDERR_FILENO)
		close(source->fd);
	free(source);
}

static void close_source(struct source *source)
{
	if (source->started)
		uv_close(&source->wait.handle, free_source);
	else
		free_source(&source->wait.handle);
}

void feed_close(struct feed *feed)
{
	if (feed->current < feed->count && feed->sources[feed->current]->started)
		saved_end(feed->reader, NULL);
	saved_finish(feed->reader);
	while (feed->current < feed->count)
		close_source(feed->sources[feed->current++]);
	feed->app->feed = NULL;
	error_clear(&feed->failure);
	free(feed->sources);
	free(feed);
}

static bool add_source(struct feed *feed, const char *path, struct error *err)
{
	struct source *source = xcalloc(1, sizeof(*source));
	bool standard = text_equal(path, "-");
	struct stat status;

	*ARRAY_PUSH(feed->sources, feed->count) = source;
	source->feed = feed;
	source->name = standard ? "standard input" : path;
	source->fd = standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
	if (source->fd < 0 || fstat(source->fd, &status) != 0)
		return error_errno(err, "cannot read %s", source->name);
	if (isatty(source->fd))
		return error_set(err, "%s is a terminal; try: go test -json ./... | heddle open -",
		                 source->name);
	source->size = status.st_size;
	return true;
}

struct feed *feed_open(struct app *app, const struct strlist *paths, struct error *err)
{
	struct feed *feed = xcalloc(1, sizeof(*feed));

	feed->app = app;
	feed->reader = saved_new(app->model);
	for (size_t i = 0; i < paths->count; i++) {
		if (!add_source(feed, paths->items[i], err)) {
			feed_close(feed);
			return NULL;
		}
	}
	return feed;
}

static void end_feed(struct feed *feed)
{
	struct app *app = feed->app;

	if (feed->failure.message && app->model->package_count == 0) {
		error_set(app->failure, "%s", feed->failure.message);
		app->ops->quit(app);
		return;
	}
	if (feed->failure.message)
		strlist_add(&app->model->problems, feed->failure.message);
	feed_close(feed);
	app->ops->results_arrived(app);
	if (app->model->problems.count)
		app_say(app, ROLE_FAIL, "These results are incomplete: %s",
		        app->model->problems.items[0]);
}

/* A package's name goes into commands, where one that begins with a dash would be an option. */
static bool check_packages(struct feed *feed, const char *source_name)
{
	struct app *app = feed->app;

	while (feed->packages_checked < app->model->package_count) {
		const char *path = app->model->packages[feed->packages_checked++]->path;

		if (*path == '-') {
			error_set(app->failure, "%s: \"%s\" is not an import path", source_name,
			          path);
			app->ops->quit(app);
			return false;
		}
	}
	return true;
}

static void read_slice(struct source *source)
{
	static char bytes[SLICE_SIZE];
	struct feed *feed = source->feed;
	ssize_t length = read(source->fd, bytes, sizeof(bytes));

	if (length < 0 && (errno == EAGAIN || errno == EINTR))
		return;
	app_changed(feed->app);
	if (length > 0) {
		source->done += length;
		saved_feed(feed->reader, bytes, length);
		check_packages(feed, source->name);
		return;
	}
	if (length < 0)
		error_errno(&feed->failure, "cannot read %s", source->name);
	saved_end(feed->reader, length < 0 ? NULL : &feed->failure);
	const char *name = source->name;
	close_source(feed->sources[feed->current++]);
	if (check_packages(feed, name))
		feed_start(feed);
}

static void on_idle(uv_idle_t *idle)
{
	read_slice(CONTAINER_OF(idle, struct source, wait));
}

static void on_readable(uv_poll_t *poll, int status, int events)
{
	(void)status, (void)events;
	read_slice(CONTAINER_OF(poll, struct source, wait));
}

void feed_start(struct feed *feed)
{
	if (feed->current == feed->count) {
		end_feed(feed);
		return;
	}
	struct source *source = feed->sources[feed->current];
	source->started = true;
	saved_begin(feed->reader, source->name);
	if (uv_poll_init(&feed->app->loop, &source->wait.poll, source->fd) == 0) {
		uv_poll_start(&source->wait.poll, UV_READABLE, on_readable);
	} else {
		uv_idle_init(&feed->app->loop, &source->wait.idle);
		uv_idle_start(&source->wait.idle, on_idle);
	}
}

void feed_describe(const struct feed *feed, struct buffer *out)
{
	const struct source *source = feed->sources[feed->current];

	buffer_printf(out, "reading %s", source->name);
	if (source->size > 0)
		buffer_printf(out, "  %.0f%%", 100.0 * (double)source->done / (double)source->size);
}
