#include "events/go_json.h"

#include "base/json.h"
#include "base/text.h"
#include "events/build_log.h"

#include <stdlib.h>
#include <string.h>

#define LOOSE_TEXT_LIMIT ((size_t)64 * 1024)

struct go_json {
	struct saved_runs *runs;
	struct map build_output; /* buffers, by ImportPath */
	struct buffer output;
	struct buffer loose_text; /* between events, since the last build began */
};

static const char *or_empty(const char *text)
{
	return text ? text : "";
}

static void read_package_verdict(struct go_json *reader, struct tracker *tracker,
                                 const struct go_event *line, enum action action)
{
	struct ending ending = {.kind = ENDED_BY_EXIT, .code = action == ACTION_FAIL};
	const char *failed_build = line->failed_build;
	struct package_side *side = &tracker->package->sides[SIDE_GO];

	if (failed_build) {
		const struct buffer *output = map_get(&reader->build_output, failed_build);

		if (output)
			build_log_read_go(tracker->package, buffer_text(output));
		ending.kind = ENDED_UNBUILT;
	} else if (action == ACTION_FAIL && !tracker->started &&
	           (log_contains(reader->runs->model->logs, &side->log, " [build failed]\n") ||
	            log_contains(reader->runs->model->logs, &side->log, " [setup failed]\n"))) {
		build_log_read_go(tracker->package, buffer_text(&reader->loose_text));
		ending.kind = ENDED_UNBUILT;
	} else if (action == ACTION_PASS && tracker->started && !tracker->summary) {
		tracker_apply(tracker, &(struct event){.action = ACTION_PASS});
	}
	side->elapsed = (float)line->elapsed;
	saved_run_end(tracker, &ending);
}

/* go repeats each of a test's events as a line of its output. */
static bool is_echo_of_event(const char *output, const char *test)
{
	static const char *const prefixes[] = {
		"=== RUN ",   "--- PASS: ", "=== PAUSE ", "=== CONT ",
		"--- FAIL: ", "--- SKIP: ", "=== NAME ",  "=== ATTR "};

	output += strspn(output, " ");
	for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
		const char *rest = text_after(output, prefixes[i]);

		if (rest) {
			rest = text_after(rest + strspn(rest, " "), test);
			return rest && (*rest == ' ' || *rest == '\n');
		}
	}
	return false;
}

static bool read_output(struct go_json *reader, const char *output, struct event *event)
{
	if (event->test && is_echo_of_event(output, event->test))
		return false;
	if (!event->test && (text_equal(output, "PASS\n") || text_equal(output, "FAIL\n"))) {
		event->action = *output == 'P' ? ACTION_PASS : ACTION_FAIL;
		return true;
	}
	buffer_truncate(&reader->output, 0);
	json_append_bytes(&reader->output, output);
	event->text = reader->output.data;
	event->length = reader->output.length;
	return true;
}

static void read_test_event(struct go_json *reader, const struct go_event *line)
{
	struct tracker *tracker = saved_runs_enter(reader->runs, go_event_package(line));
	struct event event = {.test = line->test};

	if (!action_parse(line->action, &event.action)) {
		if (!event.test || !text_equal(line->action, "bench"))
			return;
		event.action = ACTION_PASS; /* of a benchmark that logged */
	}
	if (event.action == ACTION_OUTPUT) {
		if (!read_output(reader, or_empty(line->output), &event))
			return;
	} else if (event.action == ACTION_ATTR) {
		event.key = or_empty(line->key);
		event.text = or_empty(line->value);
	} else if (!event.test && event.action >= ACTION_PASS && event.action <= ACTION_SKIP) {
		read_package_verdict(reader, tracker, line, event.action);
		return;
	} else {
		event.elapsed = line->elapsed;
	}
	tracker_apply(tracker, &event);
}

static void read_build_output(struct go_json *reader, const struct go_event *line)
{
	const char *path = or_empty(line->import_path);
	struct buffer *output = map_get(&reader->build_output, path);

	if (!output) {
		output = xcalloc(1, sizeof(*output));
		map_put(&reader->build_output, path, output);
	}
	buffer_puts(output, or_empty(line->output));
}

void go_json_event(struct go_json *reader, const struct go_event *line)
{
	if (line->test || !text_starts_with(line->action, "build-"))
		read_test_event(reader, line);
	else if (text_equal(line->action, "build-output"))
		read_build_output(reader, line);
}

static const char *failed_build_mark(const char *line)
{
	const char *mark = strstr(line, " [build failed]");

	return mark ? mark : strstr(line, " [setup failed]");
}

/* Before Go 1.24, "FAIL\tpath [build failed]" is no event, and follows the compiler's own text. */
bool go_json_text(struct go_json *reader, const char *line)
{
	const char *start = strstr(line, "FAIL"), *end = failed_build_mark(line);

	if (!start || !end || !strchr(" \t", start[4]) || start + 5 >= end) {
		if (text_starts_with(line, "# "))
			buffer_truncate(&reader->loose_text, 0);
		if (*line && reader->loose_text.length < LOOSE_TEXT_LIMIT)
			buffer_printf(&reader->loose_text, "%s\n", line);
		return false;
	}
	char *path = xstrndup(start + 5, end - (start + 5));
	struct tracker *tracker = saved_runs_enter(reader->runs, text_trim(path));

	build_log_read_go(tracker->package, buffer_text(&reader->loose_text));
	buffer_truncate(&reader->loose_text, 0);
	saved_run_end(tracker, &(struct ending){.kind = ENDED_UNBUILT});
	free(path);
	return true;
}

struct go_json *go_json_new(struct saved_runs *runs)
{
	struct go_json *reader = xcalloc(1, sizeof(*reader));

	reader->runs = runs;
	return reader;
}

void go_json_end_file(struct go_json *reader)
{
	buffer_truncate(&reader->loose_text, 0);
}

static void free_output(void *output)
{
	buffer_free(output);
	free(output);
}

void go_json_free(struct go_json *reader)
{
	map_free(&reader->build_output, free_output);
	buffer_free(&reader->output);
	buffer_free(&reader->loose_text);
	free(reader);
}
