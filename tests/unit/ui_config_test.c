#include "base/files.h"
#include "base/strlist.h"
#include "tests/unit/unit.h"
#include "ui/term/config.h"

#include <stdlib.h>
#include <string.h>

#define TREE SECTION_BIT(SECTION_TREE)

static struct config parsed(const char *text)
{
	struct config config;
	struct error err = {0};

	if (!config_parse(&config, text, strlen(text), &err))
		fail_msg("%s", err.message);
	return config;
}

static void assert_refused(const char *text, const char *message)
{
	struct config config;
	struct error err = {0};

	assert_false(config_parse(&config, text, strlen(text), &err));
	if (!strstr(err.message, message))
		fail_msg("\"%s\" is not in \"%s\"", message, err.message);
	error_clear(&err);
}

TEST(every_default_key_reaches_its_action)
{
	struct config config = parsed("");

	for (enum action action = 1; action < ACTION_COUNT; action++) {
		unsigned section = SECTION_BIT(action_table[action].section);
		struct strlist words = {0};

		strlist_split(&words, action_table[action].default_keys, " ");
		for (size_t i = 0; i < words.count; i++) {
			assert_int_not_equal(key_parse(words.items[i]), 0);
			assert_int_equal(
				keymap_lookup(&config.keymap, section, key_parse(words.items[i])),
				action);
		}
		strlist_free(&words);
	}
}

TEST(a_binding_replaces_the_default_and_takes_the_key)
{
	struct config config = parsed("[keys]\nrun = F5 n\nquit = none\nhelp = \"#\"\n");

	assert_int_equal(keymap_lookup(&config.keymap, TREE, '#'), ACTION_HELP);
	assert_int_equal(keymap_lookup(&config.keymap, TREE, CODE_F0 + 5), ACTION_RUN);
	assert_int_equal(keymap_lookup(&config.keymap, TREE, 'n'), ACTION_RUN);
	assert_int_equal(keymap_lookup(&config.keymap, TREE, 'r'), ACTION_NONE);
	assert_int_equal(keymap_lookup(&config.keymap, TREE, 'Q'), ACTION_NONE);
	assert_int_equal(keymap_lookup(&config.keymap, SECTION_BIT(SECTION_STEPPER), 'n'),
	                 ACTION_NEXT_SWITCH);
}

TEST(the_first_releases_file_opens_whole)
{
	char *tests = path_parent(__FILE__),
	     *path = path_join(tests, "../../fixtures/stored/config");
	struct buffer text = {0};

	assert_true(file_read(path, &text, NULL));
	struct config config = parsed(text.data);

	assert_int_equal(keymap_lookup(&config.keymap, TREE, CODE_F0 + 5), ACTION_RUN);
	assert_int_equal(keymap_lookup(&config.keymap, TREE, 'Q'), ACTION_NONE);
	assert_true(config.theme.styles[ROLE_FAIL].attributes != 0);
	assert_int_equal(config.theme.styles[ROLE_CURSOR].background, 153);
	assert_false(config.mouse || config.wrap);
	buffer_free(&text);
	free(path);
	free(tests);
}

TEST(a_file_means_the_same_however_it_was_saved)
{
	static const char *const spellings[] = {
		"[keys]\nrun = F5 Ctrl-R\n[colors]\nfail = bold red on 236\n[options]\nmouse = "
		"no\n",
		"\xef\xbb\xbf[Keys]\r\nRun=f5, ^r\r\n\r\n[Colours]\r\nfail: Bold Red on "
		"236\r\n[options]\r\nmouse = False",
		"; mine\r[ keys ]\r\trun = \"F5\", 'C-r' # both\r[colors]\rfail\xc2\xa0= \"red "
		"bold on 236\"\r[options]\rmouse=off",
	};

	for (size_t i = 0; i < COUNT_OF(spellings); i++) {
		struct config config = parsed(spellings[i]);
		struct style style = config.theme.styles[ROLE_FAIL];

		assert_int_equal(keymap_lookup(&config.keymap, TREE, CODE_F0 + 5), ACTION_RUN);
		assert_int_equal(keymap_lookup(&config.keymap, TREE, CONTROL('R')), ACTION_RUN);
		assert_true(style.foreground == 1 && style.background == 236 &&
		            style.attributes == STYLE_BOLD);
		assert_false(config.mouse);
	}
}

TEST(a_mistake_is_named_with_its_line)
{
	assert_refused("run = r\n", "1: put this under [keys]");
	assert_refused("[keys]\n\nrnu = r\n", "3: no action is named \"rnu\"");
	assert_refused("[keys]\nrun = rr\n", "2: \"rr\" is not a key");
	assert_refused("[keys]\nrun = #\n", "written Hash");
	assert_refused("[keys]\nrun = z\nquit = z\n", "3: z is already the key of run");
	assert_refused("[colors]\nfail = red blue\n", "2: \"blue\" does not fit");
	assert_refused("[colors]\nfail = bold #ff0000\n", "2: \"#ff0000\" does not fit");
	assert_refused("[colors]\nfail = red on\n", "2: \"on\" needs a colour");
	assert_refused("[options]\nmouse = maybe\n", "2: mouse takes yes or no");
	assert_refused("[options]\nside = go.\n",
	               "2: side takes one of go, cs and both, not \"go.\"");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_default_key_reaches_its_action),
		cmocka_unit_test(a_binding_replaces_the_default_and_takes_the_key),
		cmocka_unit_test(the_first_releases_file_opens_whole),
		cmocka_unit_test(a_file_means_the_same_however_it_was_saved),
		cmocka_unit_test(a_mistake_is_named_with_its_line),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
