#include "base/text.h"
#include "report/baseline.h"
#include "report/saved.h"
#include "run/go2cs/positions.h"
#include "tests/unit/unit.h"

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
		cmocka_unit_test(a_position_map_gives_each_line_the_entry_at_or_before_it),
		cmocka_unit_test(a_position_map_has_long_steps_and_steps_back),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
