#include "base/json.h"
#include "base/lines.h"
#include "base/map.h"
#include "base/text.h"
#include "tests/unit/unit.h"

#include <stdio.h>
#include <string.h>

TEST(durations_are_read_as_go_writes_them)
{
	static const char *const wrong[] = {"", "5", "s", "-1s", "1e3s", "1d", "0x1s", "infs"};
	double seconds;

	assert_true(duration_parse("1m30.5s", &seconds) && seconds == 90.5);
	assert_true(duration_parse("250ms", &seconds) && seconds == 0.25);
	for (size_t i = 0; i < COUNT_OF(wrong); i++)
		assert_false(duration_parse(wrong[i], &seconds));
}

TEST(controls_and_bad_bytes_are_made_printable)
{
	static const char text[] = "a\033[1m\xC2\x9B\xFF\xED\xA0\x80日\n";
	struct buffer out = {0};

	text_append_printable(&out, text, strlen(text));
	assert_string_equal(out.data, "a\\x1b[1m\\x9b����日\n");
	buffer_free(&out);
}

TEST(shell_words_are_quoted)
{
	struct buffer out = {0};

	text_append_shell_word(&out, "./a/b");
	text_append_shell_word(&out, "it's $(x)");
	assert_string_equal(out.data, "./a/b'it'\\''s $(x)'");
	buffer_free(&out);
}

TEST(json_keeps_text_after_a_nul)
{
	static const char text[] = "{\"s\": \"a\\u0000b\\\\u0000\"}";
	cJSON *object = json_parse_object(text, strlen(text), NULL);
	struct buffer out = {0};

	json_append_bytes(&out, json_text(object, "s"));
	assert_int_equal(out.length, 9);
	assert_memory_equal(out.data, "a\0b\\u0000", 9);
	assert_null(json_parse_object("{} x", 4, NULL));
	buffer_free(&out);
	cJSON_Delete(object);
}

static void bracket(void *context, const char *text, size_t length)
{
	buffer_printf(context, "[%.*s]", (int)length, text);
}

TEST(lines_do_not_depend_on_where_reads_end)
{
	static const char text[] = "one\n\ntwo";

	for (size_t cut = 0; cut < sizeof(text); cut++) {
		struct buffer out = {0};
		struct line_splitter splitter = {.line = bracket, .context = &out};

		lines_feed(&splitter, text, cut);
		lines_feed(&splitter, text + cut, strlen(text) - cut);
		lines_finish(&splitter);
		assert_string_equal(out.data, "[one\n][\n][two]");
		buffer_free(&out);
	}
}

TEST(a_map_keeps_its_entries_as_it_grows)
{
	struct map map = {0};
	char key[16], values[1000];

	for (int i = 0; i < 1000; i++) {
		snprintf(key, sizeof(key), "key%d", i);
		map_put(&map, key, &values[i]);
	}
	assert_ptr_equal(map_get(&map, "key7"), &values[7]);
	assert_null(map_get(&map, "key1000"));
	map_free(&map, NULL);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(durations_are_read_as_go_writes_them),
		cmocka_unit_test(controls_and_bad_bytes_are_made_printable),
		cmocka_unit_test(shell_words_are_quoted),
		cmocka_unit_test(json_keeps_text_after_a_nul),
		cmocka_unit_test(lines_do_not_depend_on_where_reads_end),
		cmocka_unit_test(a_map_keeps_its_entries_as_it_grows),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
