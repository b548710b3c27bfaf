#include "backend/go2cs/positions.h"
#include "base/text.h"
#include "results/baseline.h"
#include "results/results_feed.h"
#include "results/saved.h"
#include "tests/unit/unit.h"

#include <stdlib.h>
#include <string.h>

#define EVENT(action, rest) "{\"Time\":\"t\",\"Action\":\"" action "\",\"Package\":\"p\"" rest "}\n"
#define OF(test) ",\"Test\":\"" test "\""

static const char failing_stream[] =
	EVENT("start", "") EVENT("run", OF("TestA")) EVENT("pass", OF("TestA"))
		EVENT("run", OF("TestB")) EVENT("fail", OF("TestB")) EVENT("fail", "");

/* Reads the text without the bytes from start to end. */
static bool passes_without(const char *text, size_t start, size_t end)
{
	struct model *model = model_new();
	struct saved *saved = saved_new(model);

	saved_begin(saved, "input");
	saved_feed(saved, text, start);
	saved_feed(saved, text + end, strlen(text + end));
	bool read = saved_end(saved, NULL);
	saved_finish(saved);
	bool passes = read && model_passes(model, NULL);
	model_free(model);
	return passes;
}

TEST(no_gap_makes_a_failing_stream_pass)
{
	assert_true(passes_without(
		EVENT("run", OF("TestA")) EVENT("pass", OF("TestA")) EVENT("pass", ""), 0, 0));
	for (size_t start = 0; start < sizeof(failing_stream); start++)
		for (size_t end = start; end < sizeof(failing_stream); end++)
			if (passes_without(failing_stream, start, end))
				fail_msg("it passes without bytes %zu to %zu", start, end);
}

TEST(a_name_over_the_limit_is_a_problem)
{
	struct buffer text = {0};

	buffer_printf(&text, EVENT("run", OF("Test%0*d")) EVENT("pass", ""), 64 * 1024, 0);
	assert_false(passes_without(text.data, 0, 0));
	buffer_free(&text);
}

#define RESULT(name, verdict)                                                                      \
	"{\"name\":\"" name "\",\"go\":{\"verdict\":\"" verdict "\",\"output\":\"]}\\\"{\\\\\"}}"
#define TESTS "\"tests\":[\n" RESULT("TestA", "pass") ",\n" RESULT("TestB", "fail") "]"
#define PACKAGE_HEAD "\"package\":\"p\",\"status\":\"failing\",\"go\":{\"verdict\":\"fail\"}"

static const char failing_results[] =
	"{\"format\":1,\"packages\":[\n{" PACKAGE_HEAD "," TESTS "}]}\n";

TEST(tests_leave_the_text_of_results_as_it_arrives)
{
	struct results_feed feed = {.model = model_new()};

	for (const char *byte = failing_results; *byte; byte++)
		results_feed(&feed, byte, 1);
	assert_int_equal(feed.model->tally.tests, 2);
	assert_string_equal(feed.rest.data, "{\"format\":1,\"packages\":[\n{" PACKAGE_HEAD
	                                    ",\"tests\":[\n\n]}]}\n");
	buffer_free(&feed.rest);
	model_free(feed.model);
}

static struct model *read_text(const char *text, struct error *err)
{
	struct model *model = model_new();
	struct saved *saved = saved_new(model);

	saved_begin(saved, "input");
	saved_feed(saved, text, strlen(text));
	saved_end(saved, err);
	saved_finish(saved);
	return model;
}

TEST(the_order_of_members_in_results_does_not_matter)
{
	static const char *const texts[] = {
		failing_results,
		"{\"format\":1,\"packages\":[{" TESTS "," PACKAGE_HEAD "}]}",
		"{\"packages\":[{" PACKAGE_HEAD "," TESTS "}],\"format\":1}",
		"{\"format\":1,\"later\":[{\"package\":\"q\"," TESTS
		"}],\"packages\":[{" PACKAGE_HEAD ",\"later\":[{}]," TESTS
		",\"still later\":[{}]}]}",
	};

	for (size_t i = 0; i < COUNT_OF(texts); i++) {
		struct error err = {0};
		struct model *model = read_text(texts[i], &err);

		assert_null(err.message);
		assert_int_equal(model->package_count, 1);
		assert_int_equal(model->packages[0]->status, STATUS_FAILING);
		assert_int_equal(model->tally.tests, 2);
		assert_int_equal(model->tally.failing, 1);
		model_free(model);
	}
}

TEST(damage_in_results_is_named_with_its_place)
{
	static const char *const changes[][3] = {
		{"\"TestB\",", "\"TestB\" ", "input: line 4: not a whole JSON object"},
		{"\"pass\"", "\"fine\"", "input: p: TestA: unknown verdict \"fine\""},
		{"}]}\n", "", "input: line 4: not a whole JSON object"},
	};

	for (size_t i = 0; i < COUNT_OF(changes); i++) {
		char *text = text_replace(failing_results, changes[i][0], changes[i][1]);
		struct error err = {0};

		model_free(read_text(text, &err));
		assert_string_equal(err.message, changes[i][2]);
		error_clear(&err);
		free(text);
	}
}

TEST(a_position_map_gives_each_line_the_entry_at_or_before_it)
{
	static const int expected[] = {0, 0, 0, 0, 3, 3, 3, 3, 5, 6};
	struct source_map map = {0};

	assert_true(go2cs_positions_decode("xoCkgg==", 8, &map));
	assert_int_equal(map.cs_line_count, COUNT_OF(expected));
	assert_memory_equal(map.go_lines, expected, sizeof(expected));
	source_map_free(&map);
}

TEST(a_position_map_has_long_steps_and_steps_back)
{
	struct source_map map = {0};

	/* 00 C7 01 D8 04 passes over 199 lines to Go's line 300, and 83 goes back by two. */
	assert_true(go2cs_positions_decode("AMcB2ASD", 8, &map));
	assert_int_equal(source_map_translate(&map, SIDE_CS, 200), 300);
	assert_int_equal(source_map_translate(&map, SIDE_GO, 298), 201);
	source_map_free(&map);
	assert_false(go2cs_positions_decode("AMc=", 4, &map));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(no_gap_makes_a_failing_stream_pass),
		cmocka_unit_test(a_name_over_the_limit_is_a_problem),
		cmocka_unit_test(tests_leave_the_text_of_results_as_it_arrives),
		cmocka_unit_test(the_order_of_members_in_results_does_not_matter),
		cmocka_unit_test(damage_in_results_is_named_with_its_place),
		cmocka_unit_test(a_position_map_gives_each_line_the_entry_at_or_before_it),
		cmocka_unit_test(a_position_map_has_long_steps_and_steps_back),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
