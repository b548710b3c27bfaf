#include "events/stream.h"

#include "base/json.h"
#include "base/lines.h"
#include "base/text.h"
#include "events/event_line.h"
#include "events/go2cs_events.h"
#include "events/go_json.h"
#include "events/host_events.h"

#include <stdlib.h>
#include <string.h>

#define NAME_LIMIT ((size_t)64 * 1024)
#define MOST_DAMAGE_LISTED 5

struct stream {
	const struct log_ops *foreign_ops;
	struct model *model;
	struct go_json *go;
	struct saved_runs runs[SIDE_COUNT];
	struct tracker *last_host; /* owns the text between events; NULL after one of go's */
	struct line_splitter lines;
	struct buffer scratch;

	/* Of the current file: */
	const char *name;
	size_t line;
	bool line_goes_on; /* the splitter has delivered a piece of an overlong line */
	size_t events;
	size_t damaged;
	size_t failed_build_line; /* of a build failure that no package has owned yet, or 0 */
	bool began_without_start; /* as streams did before Go 1.20, or one that has lost its head */
	struct strlist damage;
};

static void list_damage(struct stream *stream, size_t line, const char *cause)
{
	if (stream->damaged++ < MOST_DAMAGE_LISTED)
		strlist_addf(&stream->damage, "%s:%zu: %s", stream->name, line, cause);
}

/* The lost event may have been a failure of any package that was running. */
static void note_damage(struct stream *stream, const char *cause)
{
	list_damage(stream, stream->line, cause);
	for (size_t i = 0; i < stream->model->package_count; i++) {
		struct package *package = stream->model->packages[i];

		for (enum side side = 0; side < SIDE_COUNT; side++)
			if (package->sides[side].stage == STAGE_RUN &&
			    !package_find_diagnostic(package, CATEGORY_INFRASTRUCTURE))
				package_complain(package, side, CATEGORY_INFRASTRUCTURE,
				                 "%s:%zu: %s", stream->name, stream->line, cause);
	}
}

/* False when it was cut off. A stream has no exit status, so a host's last word stands for it. */
static bool end_open_run(struct stream *stream, enum side side, const char *path)
{
	struct tracker *tracker = saved_runs_find_open(&stream->runs[side], path);

	if (!tracker)
		return true;
	bool ended = side == SIDE_CS && (tracker->summary || tracker->timed_out);

	saved_run_end(tracker, &(struct ending){.kind = ended ? ENDED_BY_EXIT : ENDED_CUT_OFF,
	                                        .code = tracker->summary != VERDICT_PASS});
	return ended;
}

/* Or else the second run's end would pass for the first one's. */
static void note_start(struct stream *stream, enum side side, const char *path)
{
	if (!end_open_run(stream, side, path))
		list_damage(stream, stream->line, "a package starts again before it has ended");
}

static bool admit_event(struct stream *stream, const char *test)
{
	stream->events++;
	stream->last_host = NULL;
	if (!test || strnlen(test, NAME_LIMIT) < NAME_LIMIT)
		return true;
	note_damage(stream, "a test's name is over 64 KiB long");
	return false;
}

static void check_beginning(struct stream *stream, const struct go_event *event)
{
	if (event->test && !text_equal(event->action, "run"))
		note_damage(stream, "the stream begins inside a test");
	else
		stream->began_without_start = event->package && !text_equal(event->action, "start");
}

static void read_go_event(struct stream *stream, const struct go_event *event)
{
	if (stream->events == 0)
		check_beginning(stream, event);
	if (!event->test && text_equal(event->action, "start")) {
		if (stream->began_without_start)
			list_damage(stream, 1, "the stream begins inside a package");
		stream->began_without_start = false;
		note_start(stream, SIDE_GO, go_event_package(event));
	}
	if (event->failed_build)
		stream->failed_build_line = 0;
	else if (!event->package && text_equal(event->action, "build-fail"))
		stream->failed_build_line = stream->line;
	if (admit_event(stream, event->test))
		go_json_event(stream->go, event);
}

static void read_host_event(struct stream *stream, const cJSON *event)
{
	const char *path = json_text(event, "package"), *action = json_text(event, "action");
	bool of_go2cs = is_go2cs_event(event);

	if (!*json_text(event, "test") && text_equal(action, of_go2cs ? "run" : "start"))
		note_start(stream, SIDE_CS, path);
	stream->last_host = saved_runs_enter(&stream->runs[SIDE_CS], path);
	if (of_go2cs && stream->foreign_ops)
		stream->last_host->package->log_ops = stream->foreign_ops;
	if (!(of_go2cs ? go2cs_event : host_event)(stream->last_host, event))
		note_damage(stream, "this event's action is unknown");
}

void stream_event(struct stream *stream, const cJSON *event)
{
	if (json_string(event, "Action")) {
		struct go_event fields = go_event_from_json(event);

		read_go_event(stream, &fields);
	} else if (admit_event(stream, json_string(event, "test"))) {
		read_host_event(stream, event);
	}
}

static void read_other_text(struct stream *stream, const char *text, size_t length)
{
	if (stream->last_host) {
		tracker_stray_output(stream->last_host, text, length);
		return;
	}
	char *line = xstrndup(text, length);

	line[strcspn(line, "\r\n")] = '\0';
	stream->events += go_json_text(stream->go, line);
	free(line);
}

static bool is_blank(const char *text, size_t length)
{
	while (length > 0 && (unsigned char)text[length - 1] <= ' ')
		length--;
	return length == 0;
}

static void read_line(void *context, const char *text, size_t length)
{
	struct stream *stream = context;
	bool whole = text[length - 1] == '\n';
	struct go_event plain;

	stream->line += !stream->line_goes_on;
	stream->line_goes_on = !whole;
	if (go_event_scan(text, length, &stream->scratch, &plain)) {
		read_go_event(stream, &plain);
		return;
	}
	while (!is_blank(text, length)) {
		struct event_line found = event_line_parse(text, length);

		if (found.damaged)
			note_damage(stream, whole || found.event ? "this event is damaged"
			                    : length >= LINE_LIMIT
			                            ? "this line is over 16 MiB long"
			                            : "the file ends inside this event");
		if (found.has_results)
			list_damage(
				stream, stream->line,
				"results stand among the events; give them as a file of their own");
		if (!found.event) {
			read_other_text(stream, text, length);
			return;
		}
		if (found.start > 0 && stream->last_host)
			tracker_stray_output(stream->last_host, text, found.start);
		stream_event(stream, found.event);
		cJSON_Delete(found.event);
		text += found.end;
		length -= found.end;
	}
}

struct stream *stream_new(struct model *model)
{
	struct stream *stream = xcalloc(1, sizeof(*stream));

	stream->model = model;
	for (enum side side = 0; side < SIDE_COUNT; side++)
		stream->runs[side] = (struct saved_runs){.model = model, .side = side};
	stream->go = go_json_new(&stream->runs[SIDE_GO]);
	stream->lines = (struct line_splitter){.line = read_line, .context = stream};
	return stream;
}

void stream_set_foreign_ops(struct stream *stream, const struct log_ops *ops)
{
	stream->foreign_ops = ops;
}

void stream_begin(struct stream *stream, const char *name)
{
	stream->name = name;
	stream->line = stream->events = stream->damaged = stream->failed_build_line = 0;
	stream->line_goes_on = stream->began_without_start = false;
	stream->last_host = NULL;
}

void stream_feed(struct stream *stream, const char *bytes, size_t length)
{
	lines_feed(&stream->lines, bytes, length);
}

size_t stream_event_count(const struct stream *stream)
{
	return stream->events;
}

static void report_damage(struct stream *stream)
{
	struct strlist *problems = &stream->model->problems;

	strlist_extend(problems, &stream->damage);
	if (stream->damaged > MOST_DAMAGE_LISTED)
		strlist_addf(problems, "%s: %zu more lines are damaged", stream->name,
		             stream->damaged - MOST_DAMAGE_LISTED);
}

void stream_end(struct stream *stream)
{
	size_t cut_off = 0;

	lines_finish(&stream->lines);
	for (size_t i = 0; i < stream->model->package_count; i++)
		for (enum side side = 0; side < SIDE_COUNT; side++)
			cut_off += !end_open_run(stream, side, stream->model->packages[i]->path);
	go_json_end_file(stream->go);
	if (stream->events > 0)
		report_damage(stream);
	if (cut_off > 0 && stream->line > 0)
		strlist_addf(&stream->model->problems,
		             "%s:%zu: the stream stops with %zu package%s unfinished", stream->name,
		             stream->line, cut_off, text_plural(cut_off));
	if (stream->failed_build_line > 0)
		strlist_addf(&stream->model->problems,
		             "%s:%zu: a build fails, and the stream stops before its package",
		             stream->name, stream->failed_build_line);
	strlist_free(&stream->damage);
}

bool stream_saw(const struct stream *stream, const struct package *package)
{
	return saved_runs_saw(&stream->runs[SIDE_GO], package) ||
	       saved_runs_saw(&stream->runs[SIDE_CS], package);
}

void stream_free(struct stream *stream)
{
	go_json_free(stream->go);
	for (enum side side = 0; side < SIDE_COUNT; side++)
		saved_runs_free(&stream->runs[side]);
	buffer_free(&stream->lines.pending);
	buffer_free(&stream->scratch);
	strlist_free(&stream->damage);
	free(stream);
}
