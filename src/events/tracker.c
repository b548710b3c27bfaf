#include "base/text.h"
#include "events/tracker_state.h"

#include <stdlib.h>
#include <string.h>

#define LOG_LIMIT ((uint64_t)4 << 30)
#define CRASH_LIMIT ((size_t)1 << 20)

bool action_parse(const char *name, enum action *action)
{
	static const char *const names[ACTION_COUNT] = {
		[ACTION_RUN] = "run",
		[ACTION_PAUSE] = "pause",
		[ACTION_CONT] = "cont",
		[ACTION_OUTPUT] = "output",
		[ACTION_ATTR] = "attr",
		[ACTION_PASS] = "pass",
		[ACTION_FAIL] = "fail",
		[ACTION_SKIP] = "skip",
		[ACTION_TIMEOUT] = "timeout",
		[ACTION_UNSUPPORTED] = "unsupported",
		[ACTION_INFRASTRUCTURE_ERROR] = "infrastructure-error",
		[ACTION_CALLED] = "called",
		[ACTION_FAILED] = "failed",
		[ACTION_STOPPED] = "stopped",
	};

	for (*action = 0; *action < ACTION_COUNT; (*action)++)
		if (text_equal(name, names[*action]))
			return true;
	return false;
}

void tracker_start(struct tracker *tracker, struct package *package, enum side side)
{
	*tracker = (struct tracker){.package = package, .side = side};
}

void tracker_free(struct tracker *tracker)
{
	free(tracker->states);
	free(tracker->running);
	buffer_free(&tracker->crash);
	tracker_start(tracker, tracker->package, tracker->side);
}

struct test_state *tracker_state(struct tracker *tracker, const struct test *test)
{
	while (tracker->state_count <= test->index)
		ARRAY_PUSH(tracker->states, tracker->state_count)->seen = false;
	return &tracker->states[test->index];
}

bool tracker_saw_overflow(const struct tracker *tracker)
{
	return tracker->side == SIDE_CS &&
	       text_starts_with(buffer_text(&tracker->crash), CLR_STACK_OVERFLOW);
}

bool tracker_saw(const struct tracker *tracker, const struct test *test)
{
	return test->index < tracker->state_count && tracker->states[test->index].seen;
}

/* Drops an earlier run's result. A test that is already queued keeps its attempts. */
static void claim(struct tracker *tracker, struct test *test)
{
	enum verdict verdict = test->results[tracker->side].verdict;

	if (verdict != VERDICT_QUEUED && verdict != VERDICT_NONE)
		test_reset(test, tracker->side);
}

void tracker_expect(struct tracker *tracker, struct test *test, bool required)
{
	struct test_state *state = tracker_state(tracker, test);

	state->expected = true;
	state->required |= required;
	claim(tracker, test);
	test_set_verdict(test, tracker->side, VERDICT_QUEUED);
}

void tracker_expect_no_more(struct tracker *tracker)
{
	for (size_t i = 0; i < tracker->state_count; i++)
		tracker->states[i].required = false;
}

struct test *tracker_slowest(const struct tracker *tracker)
{
	return tracker->running_count ? tracker->running[0] : NULL;
}

static void note_top_level(struct tracker *tracker, struct test *test, bool running)
{
	size_t kept = 0;

	for (size_t i = 0; i < tracker->running_count; i++)
		if (tracker->running[i] != test)
			tracker->running[kept++] = tracker->running[i];
	tracker->running_count = kept;
	if (!running)
		return;
	*ARRAY_PUSH(tracker->running, tracker->running_count) = test;
	test_result_detail(test, tracker->side)->started_ms = tracker->now_ms;
}

static void set_phase(struct tracker *tracker, struct test *test, enum verdict phase)
{
	struct test_state *state = tracker_state(tracker, test);

	state->phase = phase;
	if (!test->parent && tracker->now_ms)
		note_top_level(tracker, test, phase == VERDICT_RUNNING);
	test_set_verdict(test, tracker->side, phase == VERDICT_NONE ? state->worst : phase);
}

static void count_run(struct tracker *tracker, struct test *test, enum verdict verdict)
{
	struct test_state *state = tracker_state(tracker, test);
	bool failed = verdict == VERDICT_FAIL || verdict == VERDICT_TIMEOUT;

	if (state->phase == VERDICT_NONE || (!failed && verdict != VERDICT_PASS))
		return;
	state->failures += failed;
	if (++state->runs == 1)
		return;
	test_result_detail(test, tracker->side)->runs = state->runs;
	test_result_detail(test, tracker->side)->failures = state->failures;
}

void tracker_settle(struct tracker *tracker, struct test *test, enum verdict verdict)
{
	struct test_state *state = tracker_state(tracker, test);

	count_run(tracker, test, verdict);
	if (verdict > state->worst)
		state->worst = verdict;
	set_phase(tracker, test, VERDICT_NONE);
}

/* A slash in a name need not mean nesting, but only a running test can start a subtest. */
static struct test *running_parent(struct tracker *tracker, const char *name, size_t length)
{
	const char *slash = name + length;

	for (int i = 0; i < PARENT_SEARCH_LIMIT && (slash = memrchr(name, '/', slash - name));
	     i++) {
		struct test *parent = test_find(tracker->package, name, slash - name);

		if (parent && tracker_state(tracker, parent)->phase == VERDICT_RUNNING)
			return parent;
	}
	return NULL;
}

static struct test *find_test(struct tracker *tracker, const char *name)
{
	if (tracker->latest && strcmp(tracker->latest->name, name) == 0)
		return tracker->latest;
	size_t length = strlen(name);
	struct test *test = test_find(tracker->package, name, length);

	/* A benchmark's failure carries GOMAXPROCS, as in BenchmarkX-8. */
	if (!test && tracker->latest && tracker->latest->kind == KIND_BENCHMARK) {
		const char *suffix = text_after(name, tracker->latest->name);

		if (suffix && *suffix == '-' && !suffix[1 + strspn(suffix + 1, "0123456789")])
			test = tracker->latest;
	}
	return test;
}

static struct test *test_of(struct tracker *tracker, const struct event *event)
{
	const char *name = event->test;
	struct test *test = event->action == ACTION_RUN
	                            ? test_find(tracker->package, name, strlen(name))
	                            : find_test(tracker, name);

	if (!test) {
		struct test *parent = running_parent(tracker, name, strlen(name));

		test = parent ? test_get_under(tracker->package, parent, name, strlen(name))
		              : test_get(tracker->package, name, strlen(name));
	}
	struct test_state *state = tracker_state(tracker, test);
	if (!state->seen) {
		state->seen = true;
		claim(tracker, test);
	}
	return test;
}

/* Go says nothing when a benchmark passes: the next one just starts. */
static void pass_benchmarks(struct tracker *tracker, const char *next)
{
	for (struct test *test = tracker->latest; test && test->kind == KIND_BENCHMARK;
	     test = test->parent) {
		const char *rest = next ? text_after(next, test->name) : NULL;

		if (rest && *rest == '/')
			break;
		if (tracker_state(tracker, test)->phase != VERDICT_NONE)
			tracker_settle(tracker, test, VERDICT_PASS);
	}
}

static void watch_for_crash(struct tracker *tracker, struct test *test, const char *text,
                            size_t length)
{
	static const char *const headers[] = {
		"panic: ", "fatal error: ", "SIGQUIT: ", CLR_STACK_OVERFLOW};

	for (size_t i = 0; i < COUNT_OF(headers); i++) {
		const char *header = memmem(text, length, headers[i], strlen(headers[i]));

		/* The header may follow a line that its test left unfinished. */
		if (header && (header == text || tracker->crash.length == 0)) {
			buffer_truncate(&tracker->crash, 0);
			buffer_append(&tracker->crash, header, length - (header - text));
			tracker->crash_holder = test;
			return;
		}
	}
	if (tracker->crash.length > 0 && tracker->crash.length < CRASH_LIMIT)
		buffer_append(&tracker->crash, text, length);
}

static void log_output(struct tracker *tracker, struct test *test, const char *text, size_t length)
{
	static const char cut[] =
		"\n[heddle: the package has printed 4 GiB; the rest is left out]\n";

	watch_for_crash(tracker, test, text, length);
	if (tracker->logged >= LOG_LIMIT)
		return;
	tracker->logged += length;
	if (tracker->logged >= LOG_LIMIT) {
		text = cut;
		length = strlen(cut);
	}
	if (test)
		test_log(test, tracker->side, text, length);
	else
		package_log(tracker->package, tracker->side, text, length);
}

void tracker_stray_output(struct tracker *tracker, const char *text, size_t length)
{
	struct test *test = tracker->latest;

	while (test && tracker_state(tracker, test)->phase != VERDICT_RUNNING)
		test = test->parent;
	log_output(tracker, test, text, length);
}

static void note_call(struct tracker *tracker, const struct test *test, const char *name)
{
	for (size_t i = 0; i < tracker->package->external_count; i++) {
		struct external *external = &tracker->package->externals[i];

		if (text_equal(external->name, name))
			strlist_add(&external->callers, test->name);
	}
}

static void note_place(struct test *test, enum side side, const struct event *event)
{
	if (!event->file || test_peek_detail(test, side)->file)
		return;
	struct result_detail *detail = test_result_detail(test, side);
	detail->file = xstrdup(event->file);
	detail->line = event->line;
}

static void note_failure(struct test *test, enum side side, const struct event *event)
{
	strlist_addf(&test_result_detail(test, side)->failed_at, "%s:%d",
	             event->file ? event->file : "?", event->line);
}

static void note_attribute(struct test *test, enum side side, const struct event *event)
{
	struct result_detail *detail = test_result_detail(test, side);

	*ARRAY_PUSH(detail->attributes, detail->attribute_count) =
		(struct attribute){.key = xstrdup(event->key), .value = xstrdup(event->text)};
}

/* No later event undoes this. Every distinct reason is kept, so that a waiver must cover each. */
static void condemn(struct tracker *tracker, struct test *test, enum verdict verdict,
                    const char *reason)
{
	struct test_state *state = tracker_state(tracker, test);
	const char *known = test_peek_detail(test, tracker->side)->reason;

	if (verdict > state->worst)
		state->worst = verdict;
	if (state->phase == VERDICT_NONE)
		tracker_settle(tracker, test, verdict);
	if (!reason || !*reason || (known && strstr(known, reason)))
		return;
	char *reasons = known ? xasprintf("%s\n%s", known, reason) : xstrdup(reason);
	test_set_reason(test, tracker->side, reasons);
	free(reasons);
}

static void go_on(struct tracker *tracker, struct test *test)
{
	tracker->latest = test;
	tracker->last_failed = NULL;
	if (!tracker_saw_overflow(tracker))
		buffer_truncate(&tracker->crash, 0);
	set_phase(tracker, test, VERDICT_RUNNING);
}

static void end_test(struct tracker *tracker, struct test *test, enum verdict verdict,
                     double elapsed)
{
	if (verdict != VERDICT_FAIL) {
		tracker->last_failed = NULL;
		if (!strstr(buffer_text(&tracker->crash), "\ngoroutine ") &&
		    !tracker_saw_overflow(tracker))
			buffer_truncate(&tracker->crash, 0);
	} else if (!test_is_within(tracker->last_failed, test)) {
		tracker->last_failed = test;
	}
	test->results[tracker->side].elapsed += (float)elapsed;
	tracker_settle(tracker, test, verdict);
}

static void apply_to_test(struct tracker *tracker, struct test *test, const struct event *event)
{
	switch (event->action) {
	case ACTION_RUN:
		tracker->started++;
		go_on(tracker, test);
		break;
	case ACTION_CONT:
		go_on(tracker, test);
		break;
	case ACTION_PAUSE:
		set_phase(tracker, test, VERDICT_PAUSED);
		break;
	case ACTION_OUTPUT:
		note_place(test, tracker->side, event);
		log_output(tracker, test, event->text, event->length);
		break;
	case ACTION_ATTR:
		note_attribute(test, tracker->side, event);
		break;
	case ACTION_PASS:
		end_test(tracker, test, VERDICT_PASS, event->elapsed);
		break;
	case ACTION_FAIL:
		end_test(tracker, test, VERDICT_FAIL, event->elapsed);
		break;
	case ACTION_SKIP:
		end_test(tracker, test, VERDICT_SKIP, event->elapsed);
		break;
	case ACTION_TIMEOUT:
		tracker->timed_out = true;
		for (; test; test = test->parent)
			tracker_settle(tracker, test, VERDICT_TIMEOUT);
		break;
	case ACTION_UNSUPPORTED:
		/* Its first cause is a better place than its first message. */
		if (event->file && !test_peek_detail(test, tracker->side)->reason)
			replace_string(&test_result_detail(test, tracker->side)->file, NULL);
		note_place(test, tracker->side, event);
		condemn(tracker, test, VERDICT_UNSUPPORTED, event->text);
		break;
	case ACTION_INFRASTRUCTURE_ERROR:
		condemn(tracker, test, VERDICT_INFRASTRUCTURE_ERROR, event->text);
		break;
	case ACTION_CALLED:
		note_call(tracker, test, event->text);
		break;
	case ACTION_FAILED:
		note_failure(test, tracker->side, event);
		break;
	case ACTION_STOPPED:
		replace_string(&test_result_detail(test, tracker->side)->stopped_by, event->text);
		break;
	case ACTION_COUNT:
		break;
	}
}

static void blame_package(struct tracker *tracker, const struct event *event)
{
	struct diagnostic diagnostic = {
		.side = tracker->side,
		.category = CATEGORY_INFRASTRUCTURE,
		.message = xasprintf("outside any test: %s", event->text ? event->text : ""),
		.file = (char *)event->file,
		.line = event->line,
	};

	package_add_diagnostic(tracker->package, &diagnostic);
	free(diagnostic.message);
}

static void apply_to_package(struct tracker *tracker, const struct event *event)
{
	switch (event->action) {
	case ACTION_OUTPUT:
		log_output(tracker, NULL, event->text, event->length);
		break;
	case ACTION_PASS:
	case ACTION_FAIL:
		pass_benchmarks(tracker, NULL);
		if (tracker->summary != VERDICT_FAIL)
			tracker->summary =
				event->action == ACTION_PASS ? VERDICT_PASS : VERDICT_FAIL;
		break;
	case ACTION_TIMEOUT:
		tracker->timed_out = true;
		break;
	case ACTION_UNSUPPORTED:
	case ACTION_INFRASTRUCTURE_ERROR:
		blame_package(tracker, event);
		break;
	default:
		break;
	}
}

void tracker_apply(struct tracker *tracker, const struct event *event)
{
	if (!event->test || !*event->test) {
		apply_to_package(tracker, event);
		return;
	}
	if (event->action == ACTION_RUN)
		pass_benchmarks(tracker, event->test);
	apply_to_test(tracker, test_of(tracker, event), event);
}
