#include "logs/line_table.h"
#include "tests/unit/unit.h"

/* The table of a file whose lines are "a", "b", "{", "c" and "d", for Go's lines 10 to 13. */
static const char info[] = "    internal static byte[] Table() => \"\"\"\n"
			   "> x.cs.cs\n292c99\n"
			   "> x.cs\n< x one.go\n292c10 2de511 521a0\n2c5212 247313\n"
			   "> y.cs\n292c50\n\"\"\"u8.ToArray();\n";

static void assert_lines(const char *text, const char *expected)
{
	struct source_map map = {0};
	struct buffer found = {0};

	assert_true(line_table_align(info, "x.cs", text, &map));
	for (size_t i = 0; i < map.cs_line_count; i++)
		buffer_printf(&found, i ? " %d" : "%d", map.go_lines[i]);
	assert_string_equal(buffer_text(&found), expected);
	buffer_free(&found);
	source_map_free(&map);
}

TEST(blanks_and_line_endings_change_nothing)
{
	assert_lines("a\nb\n{\nc\nd\n", "10 11 0 12 13");
	assert_lines("  a\r\n\tb\r\n{\r\nc \r\nd\r\n", "10 11 0 12 13");
}

TEST(lines_are_found_again_after_an_edit)
{
	assert_lines("new\na\nb\nnew\nnew\n{\nc\nnew\nd\n", "0 10 11 0 0 0 12 0 13");
	assert_lines("a\n{\nd\n", "10 0 13");
	assert_lines("new\na\nchanged\n{\nc\nd\nnew\n", "0 10 11 0 12 13 0");
}

TEST(a_file_that_is_not_in_the_table_has_no_lines)
{
	struct source_map map = {0};

	assert_false(line_table_align(info, "x", "a\n", &map));
	assert_int_equal(map.cs_line_count, 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(blanks_and_line_endings_change_nothing),
		cmocka_unit_test(lines_are_found_again_after_an_edit),
		cmocka_unit_test(a_file_that_is_not_in_the_table_has_no_lines),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
