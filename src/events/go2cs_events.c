#include "events/go2cs_events.h"

#include "base/json.h"
#include "base/text.h"

#include <string.h>

bool is_go2cs_event(const cJSON *event)
{
	return json_string(event, "action") && json_string(event, "test") &&
	       json_member(event, "source");
}

static bool is_running(const struct test *test)
{
	return test->results[SIDE_CS].verdict == VERDICT_RUNNING;
}

/*
 * The host names no test on a timeout, and does not say which ones wait in t.Parallel. A test that
 * began before another and is still open may be waiting, so the latest to begin is the one blamed.
 */
static void blame_hung_tests(struct tracker *tracker)
{
	const struct package *package = tracker->package;
	const struct test *within = tracker->latest;

	while (within && !is_running(within))
		within = within->parent;
	for (size_t i = package->test_count; i-- > 0;) {
		struct test *test = package->tests[i];

		if (is_running(test) && (!within || test_is_within(test, within)))
			tracker_apply(tracker, &(struct event){.action = ACTION_TIMEOUT,
			                                       .test = test->name});
	}
}

static void log_output(struct tracker *tracker, const char *test, const char *output)
{
	struct buffer text = {0};

	json_append_bytes(&text, output);
	if (!text_ends_with(output, "\n"))
		buffer_putc(&text, '\n');
	tracker_apply(tracker, &(struct event){.action = ACTION_OUTPUT,
	                                       .test = test,
	                                       .text = text.data,
	                                       .length = text.length});
	buffer_free(&text);
}

/* Subtests carry their top-level test's place too, which is not their own. */
static void note_declaration(struct package *package, const char *name, const cJSON *object)
{
	struct test *test = test_find(package, name, strlen(name));

	if (!test || test->parent || !json_string(object, "source") || test_detail(test)->file)
		return;
	test->detail->file = xstrdup(json_string(object, "source"));
	test->detail->line = json_int(object, "line");
}

bool go2cs_event(struct tracker *tracker, const cJSON *object)
{
	struct event event = {
		.test = json_text(object, "test"),
		.text = json_text(object, "output"),
		.key = "",
		.elapsed = json_number(object, "elapsed"),
	};

	if (!action_parse(json_text(object, "action"), &event.action))
		return false;
	if (*event.text)
		log_output(tracker, event.test, event.text);
	if (!*event.test && event.action != ACTION_RUN)
		tracker->package->sides[SIDE_CS].elapsed = (float)event.elapsed;
	if (!*event.test && event.action == ACTION_TIMEOUT)
		blame_hung_tests(tracker);
	tracker_apply(tracker, &event);
	note_declaration(tracker->package, event.test, object);
	return true;
}

bool go2cs_events_line(struct tracker *tracker, const char *text, size_t length)
{
	/* The test's text may be any JSON, or a part of some; the host's event ends the line. */
	static const char opening[] = "{\"package\":";
	const char *start = NULL;

	for (const char *next = text;
	     (next = memmem(next, length - (next - text), opening, strlen(opening))); next++)
		start = next;
	cJSON *event = start ? json_parse_object(start, length - (start - text), NULL) : NULL;
	bool ours = is_go2cs_event(event) &&
	            text_equal(json_string(event, "package"), tracker->package->path);

	if (!ours || start > text)
		tracker_stray_output(tracker, text, ours ? (size_t)(start - text) : length);
	if (ours && !go2cs_event(tracker, event))
		package_complain(tracker->package, SIDE_CS, CATEGORY_INFRASTRUCTURE,
		                 "the test host sent the unknown action \"%s\"",
		                 json_text(event, "action"));
	else if (start && !event && memmem(start, length - (start - text), "\"action\":\"", 10))
		package_complain(tracker->package, SIDE_CS, CATEGORY_INFRASTRUCTURE,
		                 "other output broke into an event of the test host");
	cJSON_Delete(event);
	return ours && start > text;
}

void go2cs_exclude_examples(struct package *package)
{
	for (size_t i = 0; i < package->test_count; i++) {
		struct test *test = package->tests[i];
		enum verdict verdict = test->results[SIDE_CS].verdict;
		bool missed =
			verdict == VERDICT_NOT_RUN || (!verdict && test->results[SIDE_GO].verdict);

		if (missed && (test->kind == KIND_EXAMPLE || test->kind == KIND_FUZZ) &&
		    (!test->parent || test->parent->results[SIDE_CS].verdict == VERDICT_EXCLUDED)) {
			test_set_verdict(test, SIDE_CS, VERDICT_EXCLUDED);
			test_set_reason(test, SIDE_CS,
			                "go2cs runs neither examples nor fuzz targets");
		}
	}
}
