#include "base/lines.h"
#include "events/go_frames.h"
#include "events/host_events.h"
#include "tests/unit/unit.h"

#include <stdlib.h>
#include <string.h>

#define F "\x16"

struct replay {
	struct model *model;
	struct package *package;
	struct tracker tracker;
	struct go_frames frames;
};

static void go_line(void *replay, const char *text, size_t length)
{
	go_frames_line(&((struct replay *)replay)->frames, text, length);
}

static void host_line(void *replay, const char *text, size_t length)
{
	host_events_line(&((struct replay *)replay)->tracker, text, length);
}

/* Feeds the stream three bytes at a time, with TestLast declared and expected. */
static void play(struct replay *replay, enum side side, bool escapes, const char *stream,
                 int status)
{
	struct line_splitter lines = {.line = side == SIDE_GO ? go_line : host_line,
	                              .context = replay};

	replay->model = model_new();
	replay->package = model_get(replay->model, "p");
	replay->frames = (struct go_frames){.tracker = &replay->tracker, .escapes = escapes};
	tracker_start(&replay->tracker, replay->package, side);
	tracker_expect(&replay->tracker, test_get(replay->package, "TestLast", 8), true);
	for (size_t i = 0; i < strlen(stream); i += 3)
		lines_feed(&lines, stream + i, strnlen(stream + i, 3));
	lines_finish(&lines);
	tracker_finish(&replay->tracker, &(struct ending){.kind = ENDED_BY_EXIT, .code = status});
	tracker_free(&replay->tracker);
	go_frames_free(&replay->frames);
}

static void describe(void *out, struct test *test)
{
	enum side side = test->results[SIDE_GO].verdict ? SIDE_GO : SIDE_CS;

	buffer_printf(out, " %s=%s", test->name, verdict_name(test->results[side].verdict));
}

static void assert_verdicts(enum side side, const char *stream, int status, const char *expected)
{
	struct replay replay;
	struct buffer found = {0};

	play(&replay, side, false, stream, status);
	buffer_puts(&found, verdict_name(replay.package->sides[side].verdict));
	package_walk(replay.package, describe, &found);
	assert_string_equal(found.data, expected);
	buffer_free(&found);
	model_free(replay.model);
}

#define LAST_PASSES F "=== RUN   TestLast\n" F "--- PASS: TestLast (0.00s)\n"

TEST(a_clean_stream_passes_only_with_a_clean_exit)
{
	assert_verdicts(SIDE_GO, LAST_PASSES F "PASS\n", 0, "pass TestLast=pass");
	assert_verdicts(SIDE_GO, LAST_PASSES F "PASS\n", 1, "fail TestLast=pass");
	assert_verdicts(SIDE_GO, LAST_PASSES, 0, "fail TestLast=pass");
	assert_verdicts(SIDE_GO, LAST_PASSES F "FAIL\n" F "PASS\n", 0, "fail TestLast=pass");
}

TEST(printed_text_is_no_timeout_and_no_frame)
{
	assert_verdicts(SIDE_GO,
	                F
	                "=== RUN   TestA\npanic: test timed out after 1s\n--- FAIL: TestA (0s)\n" F
	                "--- PASS: TestA (0.00s)\n" F "=== RUN   TestLast\n",
	                1, "fail TestLast=fail TestA=pass");
}

TEST(with_two_running_and_no_stack_neither_is_blamed)
{
	assert_verdicts(SIDE_GO,
	                F "=== RUN   TestA\n" F "=== PAUSE TestA\n" F "=== RUN   TestLast\n" F
	                  "=== CONT  TestA\n",
	                3, "fail TestLast=interrupted TestA=interrupted");
}

TEST(a_goroutine_is_traced_to_the_test_that_started_it)
{
	assert_verdicts(SIDE_GO,
	                F
	                "=== RUN   TestA\n" F "--- PASS: TestA (0.00s)\n" F "=== RUN   TestLast\n"
	                "half a linepanic: late\n\ngoroutine 7 [running]:\np.helper()\n\t/x.go:1\n"
	                "created by p.TestA in goroutine 6\n\ngoroutine 8 [sleep]:\np.TestLast()\n",
	                2, "fail TestLast=interrupted TestA=fail");
}

TEST(the_marks_of_go_1_27_are_taken_out)
{
	struct replay replay;
	struct buffer log = {0};

	play(&replay, SIDE_GO, true,
	     F "=== RUN   TestLast\n\x0f    x.go:1: \x1b\x1b[1m\x1b\x16--- FAIL: TestB "
	       "(0s)\x0e\n\x1b[m" F "--- FAIL: TestLast (0.00s)\n" F "FAIL\n",
	     1);
	log_excerpt(replay.model->logs, &replay.package->tests[0]->results[SIDE_GO].log, 999, &log);
	assert_string_equal(log.data, "    x.go:1: \x1b[1m\x16--- FAIL: TestB (0s)\n\x1b[m");
	assert_int_equal(replay.package->test_count, 1);
	buffer_free(&log);
	model_free(replay.model);
}

#define EVENT(action, test) "{\"action\":\"" action "\",\"test\":\"" test "\"}\n"

TEST(no_later_event_undoes_unsupported)
{
	assert_verdicts(SIDE_CS,
	                EVENT("run", "TestLast") EVENT("unsupported", "TestLast")
	                        EVENT("pass", "TestLast") EVENT("pass", ""),
	                0, "fail TestLast=unsupported");
}

TEST(a_damaged_event_is_reported)
{
	struct replay replay;

	play(&replay, SIDE_CS, false,
	     EVENT("run", "TestLast") "{\"action\":\"fa\n" EVENT("pass", "TestLast"), 0);
	assert_non_null(package_find_diagnostic(replay.package, CATEGORY_INFRASTRUCTURE));
	model_free(replay.model);
}

TEST(interleaved_logs_read_back_whole)
{
	struct log_store *store = log_store_new();
	struct log logs[2] = {{0}};
	struct buffer expected[2] = {{0}}, found = {0};

	for (int i = 0; i < 60000; i++) {
		size_t before = expected[i % 2].length;

		buffer_printf(&expected[i % 2], "line %d\n", i);
		log_puts(store, &logs[i % 2], expected[i % 2].data + before);
	}
	for (int i = 0; i < 2; i++) {
		log_excerpt(store, &logs[i], SIZE_MAX, &found);
		assert_string_equal(found.data, expected[i].data);
		buffer_free(&found);
		buffer_free(&expected[i]);
	}
	assert_true(logs[1].last_span < 1000); /* memory does not follow the number of lines */
	log_excerpt(store, &logs[0], 14, &found);
	assert_string_equal(found.data, "line 0\n\n[heddle: 324431 bytes left out]\n 59998\n");
	buffer_free(&found);
	log_store_free(store);
}

TEST(output_past_4_gib_is_left_out_with_a_mark)
{
	struct package *package = model_get(model_new(), "p");
	struct buffer found = {0};
	struct tracker tracker;

	tracker_start(&tracker, package, SIDE_GO);
	tracker.logged = ((uint64_t)4 << 30) - 6;
	for (int i = 0; i < 3; i++)
		tracker_stray_output(&tracker, "line\n", 5);
	log_excerpt(package->model->logs, &package->sides[SIDE_GO].log, 1000, &found);
	assert_string_equal(
		found.data,
		"line\n\n[heddle: the package has printed 4 GiB; the rest is left out]\n");
	buffer_free(&found);
	tracker_free(&tracker);
	model_free(package->model);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_clean_stream_passes_only_with_a_clean_exit),
		cmocka_unit_test(printed_text_is_no_timeout_and_no_frame),
		cmocka_unit_test(with_two_running_and_no_stack_neither_is_blamed),
		cmocka_unit_test(a_goroutine_is_traced_to_the_test_that_started_it),
		cmocka_unit_test(the_marks_of_go_1_27_are_taken_out),
		cmocka_unit_test(no_later_event_undoes_unsupported),
		cmocka_unit_test(a_damaged_event_is_reported),
		cmocka_unit_test(interleaved_logs_read_back_whole),
		cmocka_unit_test(output_past_4_gib_is_left_out_with_a_mark),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
