#include "base/files.h"
#include "base/text.h"
#include "logs/escapes.h"
#include "logs/links.h"
#include "tests/unit/unit.h"
#include "ui/logs/pager.h"
#include "ui/tree/folders.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

static void assert_shown(const char *bytes, const char *expected)
{
	struct line line = {0};

	line_emulate(&line, NULL, 0, bytes, strlen(bytes));
	assert_string_equal(buffer_text(&line.text), expected);
	line_free(&line);
}

TEST(a_line_looks_as_it_would_on_a_terminal)
{
	assert_shown("10%\r100%\n", "100%");
	assert_shown("long text\r\033[Kshort\r\n", "short");
	assert_shown("a\tb", "a       b");
	assert_shown("日本\rx", "x 本");
	assert_shown("\033]8;;http://localhost\033\\link\033]8;;\a", "link");
	assert_shown("bad \xff \xc2\x9b"
	             "2J \x01",
	             "bad \uFFFD \uFFFD2J ^A");
}

TEST(what_breaks_libvterm_does_not_reach_it)
{
	assert_shown("\033[1;2;3;4;5;6;7;8;9;1;2;3;4;5;6;7;8;9mtext", "text");
	assert_shown("\033[5btext", "text");
	assert_shown("kept\033[2J\033[H\033[99999999999C too", "kept too");
}

TEST(colour_carries_over_from_earlier_lines)
{
	static const char before[] = "\033[1;31mred\n";
	struct line line = {0};

	line_emulate(&line, before, strlen(before), "a\033[mb", 5);
	assert_int_equal(line.cells[0].style.foreground, 1);
	assert_int_equal(line.cells[0].style.attributes, STYLE_BOLD);
	assert_int_equal(line.cells[1].style.foreground, COLOUR_DEFAULT);
	line_free(&line);
}

TEST(the_filter_gives_the_same_wherever_its_input_is_cut)
{
	static const char input[] = "é\033[31m日\033]0;title\a\033[?1049h\033(0x\033]open\nnext";

	for (size_t cut = 0; cut < sizeof(input); cut++) {
		struct escape_filter filter = {.policy = KEEP_SCREEN};
		struct buffer out = {0};

		escapes_filter(&filter, input, cut, &out);
		escapes_filter(&filter, input + cut, sizeof(input) - 1 - cut, &out);
		assert_string_equal(out.data, "é\033[31m日x\nnext");
		buffer_free(&out);
	}
}

static unsigned next_random(unsigned *seed, unsigned below)
{
	*seed = *seed * 1103515245 + 12345;
	return (*seed >> 8) % below;
}

TEST(noise_on_a_screen_does_no_harm)
{
	static const char *const pieces[] = {
		"\033[", "\033", "9999", "3", ";", ":", "H",  "m",      "b",  "L",  "M",  "@",
		"P",     "X",    "S",    "T", "r", "J", "日", "\u0301", "\n", "\t", "\b", "a"};
	struct escape_filter filter = {.policy = KEEP_SCREEN};
	VTerm *emulator = vterm_new(8, 40);
	VTermScreenCell cell;
	unsigned seed = 1;

	vterm_set_utf8(emulator, 1);
	vterm_screen_reset(vterm_obtain_screen(emulator), 1);
	for (int i = 0; i < 300000; i++) {
		const char *piece = pieces[next_random(&seed, COUNT_OF(pieces))];

		escapes_feed(&filter, piece, strlen(piece), emulator);
		if (i % 50 == 0)
			emulator_resize(emulator, 6 + (int)next_random(&seed, 20),
			                40 + (int)next_random(&seed, 9));
	}
	escapes_feed(&filter, "\n\033[Hz", 5, emulator);
	vterm_screen_get_cell(vterm_obtain_screen(emulator), (VTermPos){0, 0}, &cell);
	assert_int_equal(cell.chars[0], 'z');
	vterm_free(emulator);
}

TEST(long_lines_are_cut_alike_forwards_and_backwards)
{
	struct buffer text = {0};
	struct document document = {0};
	unsigned seed = 7;
	size_t lines = 0;

	for (int i = 0; i < 300; i++) {
		for (unsigned length = next_random(&seed, i % 3 ? 40 : 9000); length > 0; length--)
			buffer_puts(&text, "日");
		buffer_puts(&text, i % 2 ? "x\n" : "\n");
	}
	document_set_text(&document, text.data);
	for (uint64_t offset = 0; offset < document.size; lines++) {
		struct raw_line line = document_line(&document, offset);

		assert_in_range(line.length, 1, 8200);
		assert_int_not_equal(line.bytes[0] & 0xc0, 0x80);
		assert_int_equal(document_previous(&document, line.next), offset);
		offset = line.next;
	}
	assert_true(lines > 400);
	document_free(&document);
	buffer_free(&text);
}

/* One character for each row: = alike, ! both differ, < Go alone, > C# alone. */
static void assert_aligned(const char *go, const char *cs, const char *expected)
{
	struct document documents[SIDE_COUNT] = {0};
	struct alignment alignment = {0};
	struct buffer shape = {0};

	document_set_text(&documents[SIDE_GO], go);
	document_set_text(&documents[SIDE_CS], cs);
	align_documents(documents, &alignment);
	for (size_t i = 0; i < alignment.count; i++) {
		const struct aligned_row *row = &alignment.rows[i];
		int kind =
			(row->offsets[SIDE_GO] == NO_LINE) * 2 + (row->offsets[SIDE_CS] == NO_LINE);

		buffer_putc(&shape, row->differs ? "!<>"[kind] : '=');
	}
	assert_string_equal(buffer_text(&shape), expected);
	buffer_free(&shape);
	free(alignment.rows);
	document_free(&documents[SIDE_GO]);
	document_free(&documents[SIDE_CS]);
}

TEST(logs_are_aligned_by_their_common_lines)
{
	assert_aligned("a\nb\nc\nd\n", "a\nc\nx\nd\n", "=<=>=");
	assert_aligned("1\nsame\n2\n", "3\n4\nsame\n5", "!>=!");
	assert_aligned("\033[31ma\033[m\r\n", "a\n", "=");
}

TEST(times_paths_and_addresses_are_no_difference)
{
	assert_aligned("took 1.5ms at 2026/01/02 03:04:05\n", "took 2m3s at 2026/01/02 03:04:59\n",
	               "=");
	assert_aligned("in /tmp/TestA123/001: 0xc000012345\n",
	               "in /tmp/TestA9/001: 0x6000000600000000\n", "=");
	assert_aligned("sum 0xdeadbeef\n", "sum 0xdeadbeee\n", "!");
	assert_aligned("5 shoes\n", "6 shoes\n", "!");
}

static void note_range(void *context, enum side side, struct range range)
{
	buffer_printf(context, "%s %zu-%zu ", side_name(side), range.start, range.end);
}

TEST(only_the_differing_words_are_marked)
{
	const char *const texts[] = {"sum=10 in 3ms ok", "sum=255 in 47ms ok too"};
	struct buffer marks = {0};

	diff_words(texts, note_range, &marks);
	assert_string_equal(marks.data, "go 4-6 cs 4-7 cs 18-22 ");
	buffer_free(&marks);
}

static void assert_link(const char *text, const char *file, int line)
{
	struct link link = {0};

	assert_true(link_next(text, &link));
	assert_int_equal(link.file.end - link.file.start, strlen(file));
	assert_memory_equal(text + link.file.start, file, strlen(file));
	assert_int_equal(link.line, line);
}

TEST(links_are_found_in_every_tools_spelling)
{
	assert_link("    größe_test.go:12: no", "größe_test.go", 12);
	assert_link("\t/src/m@v1.0.0/a.go:7 +0x1d", "/src/m@v1.0.0/a.go", 7);
	assert_link("./a.go:3:14: undefined", "./a.go", 3);
	assert_link("sum_impl.cs(8,21): error CS0103", "sum_impl.cs", 8);
	assert_link("   at P.F() in /out/a.cs:line 40", "/out/a.cs", 40);
	assert_false(link_next("at 12:30 on example.go today", &(struct link){0}));
}

TEST(a_search_goes_on_while_the_log_grows)
{
	struct model *model = model_new();
	struct test *test = test_get(model_get(model, "p"), "TestA", 5);
	struct folders folders = {0};
	struct pager pager = {.search = pattern_from_user("needle", NULL)};

	folders_update(&folders, model);
	for (int line = 0; line < 30000; line++)
		test_log(test, SIDE_GO, "hay\n", 4);
	pager_show(&pager, item_of_test(test), model, NULL);
	pager_start_search(&pager, 1, false);
	assert_int_equal(pager_search_more(&pager), SEARCH_GOES_ON);
	test_log(test, SIDE_GO, "needle\n", 7);
	pager_show(&pager, item_of_test(test), model, NULL);
	assert_int_equal(pager_search_more(&pager), SEARCH_FOUND);
	assert_int_equal(pager.cursor.offsets[SIDE_GO], 4 * 30000);
	pager_free(&pager);
	folders_free(&folders);
	model_free(model);
}

static bool user_finds(const char *typed, const char *text)
{
	struct pattern *pattern = pattern_from_user(typed, NULL);
	bool found = pattern_matches(pattern, text, strlen(text));

	pattern_free(pattern);
	return found;
}

TEST(a_capital_of_any_alphabet_makes_case_count)
{
	assert_non_null(setlocale(LC_CTYPE, "C.UTF-8"));
	assert_true(user_finds("\\Sé", "CAFÉ"));
	assert_false(user_finds("É", "café"));
}

TEST(a_link_leads_nowhere_without_a_package)
{
	char folder[] = "/tmp/heddle links.XXXXXX";
	struct link link = {0};
	struct location location;

	assert_non_null(mkdtemp(folder));
	char *path = path_join(folder, "a.go"), *text = xasprintf("%s:1", path);
	assert_true(file_write(path, "", 0, NULL) && link_next(text, &link));
	bool resolved = link_resolve(NULL, text, &link, &location);
	tree_remove(folder);
	assert_false(resolved);
	free(text);
	free(path);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_line_looks_as_it_would_on_a_terminal),
		cmocka_unit_test(what_breaks_libvterm_does_not_reach_it),
		cmocka_unit_test(colour_carries_over_from_earlier_lines),
		cmocka_unit_test(the_filter_gives_the_same_wherever_its_input_is_cut),
		cmocka_unit_test(noise_on_a_screen_does_no_harm),
		cmocka_unit_test(long_lines_are_cut_alike_forwards_and_backwards),
		cmocka_unit_test(logs_are_aligned_by_their_common_lines),
		cmocka_unit_test(times_paths_and_addresses_are_no_difference),
		cmocka_unit_test(only_the_differing_words_are_marked),
		cmocka_unit_test(links_are_found_in_every_tools_spelling),
		cmocka_unit_test(a_search_goes_on_while_the_log_grows),
		cmocka_unit_test(a_capital_of_any_alphabet_makes_case_count),
		cmocka_unit_test(a_link_leads_nowhere_without_a_package),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
