/* The options that can be changed without leaving. */
#include "base/text.h"
#include "process/go_env.h"
#include "run/weaving.h"
#include "ui/runs/state.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

const char *choice_name(enum choice choice)
{
	static const char *const names[CHOICE_COUNT] = {"race",  "short", "cover",
	                                                "count", "tags",  "arguments"};

	return names[choice];
}

bool choice_is_switch(enum choice choice)
{
	return choice <= CHOICE_COVER;
}

struct strlist runs_keep(struct runs *runs, struct strlist list)
{
	return *ARRAY_PUSH(runs->lists, runs->list_count) = list;
}

void runs_respell(struct runs *runs, struct settings *settings, const char *option,
                  bool takes_value, const char *value)
{
	struct strlist words = {0};

	for (size_t i = 0; i < settings->repeatable.count; i++) {
		const char *rest = text_after(settings->repeatable.items[i], option);

		if (rest && (!*rest || *rest == '='))
			i += takes_value;
		else
			strlist_add(&words, settings->repeatable.items[i]);
	}
	if (value && takes_value)
		strlist_add_all(&words, option, value, NULL);
	else if (value)
		strlist_addf(&words, "%s%s%s", option, *value ? "=" : "", value);
	settings->repeatable = runs_keep(runs, words);
}

/* As go_split_words reads them back. */
static char *join_words(const struct strlist *words)
{
	struct buffer text = {0};

	for (size_t i = 0; i < words->count; i++) {
		const char *word = words->items[i];
		bool plain = *word && !strchr("\"'", *word) && !strpbrk(word, " \t");
		const char *quote = plain ? "" : strchr(word, '\'') ? "\"" : "'";

		buffer_printf(&text, "%s%s%s%s", i ? " " : "", quote, word, quote);
	}
	return buffer_take(&text);
}

static char *value_in(const struct settings *settings, enum choice choice)
{
	const bool switches[] = {settings->race, settings->short_mode, settings_covers(settings)};

	if (choice_is_switch(choice))
		return xstrdup(switches[choice] ? "yes" : "no");
	if (choice == CHOICE_REPEATS)
		return xasprintf("%d", settings->count ? settings->count : 1);
	return choice == CHOICE_TAGS ? xstrdup(settings->tags ? settings->tags : "")
	                             : join_words(&settings->test_arguments);
}

struct settings runs_next_settings(const struct runs *runs)
{
	struct settings settings = runs->has_chosen ? runs->chosen : runs->settings;

	if (!runs->has_chosen && runs->current.is_update)
		settings.test_arguments = runs->current.update;
	return settings;
}

char *runs_choice(const struct runs *runs, enum choice choice)
{
	struct settings settings = runs_next_settings(runs);

	return value_in(&settings, choice);
}

static void set_switch(struct runs *runs, struct settings *settings, enum choice choice, bool on)
{
	struct strlist flags = {0};

	if (choice != CHOICE_COVER) {
		*(choice == CHOICE_RACE ? &settings->race : &settings->short_mode) = on;
		return;
	}
	strlist_extend(&flags, &settings->build_flags);
	strlist_add(&flags, on ? "-cover=true" : "-cover=false");
	settings->build_flags = runs_keep(runs, flags);
}

static bool set_count(struct settings *settings, const char *value, struct error *err)
{
	char *end;
	long long count = strtoll(value, &end, 10);

	if (*end || count < 1 || count > INT_MAX)
		return error_set(err, "count takes a whole number from 1 up, not \"%s\"", value);
	settings->count = (int)count;
	return true;
}

static bool set_value(struct runs *runs, struct settings *settings, enum choice choice,
                      const char *value, struct error *err)
{
	struct strlist words = {0};

	if (choice == CHOICE_REPEATS)
		return set_count(settings, value, err);
	if (choice == CHOICE_TAGS) {
		strlist_add(&words, value);
		runs_keep(runs, words);
		settings->tags = *value ? words.items[0] : NULL;
	} else if (choice == CHOICE_ARGUMENTS) {
		go_split_words(&words, value);
		settings->test_arguments = runs_keep(runs, words);
	} else {
		set_switch(runs, settings, choice, text_equal(value, "yes"));
	}
	return true;
}

/* A default has to be spelled out only where GOFLAGS, or a flag that implies it, says otherwise. */
static void respell(struct runs *runs, struct settings *settings, enum choice choice,
                    const char *value)
{
	char *option = xasprintf("--%s", choice_name(choice));
	bool is_default = text_equal(value, "no") || !*value ||
	                  (choice == CHOICE_REPEATS && settings->count == 1);
	bool implied = (settings->go_flags && strstr(settings->go_flags, option + 1)) ||
	               (choice == CHOICE_COVER && settings_covers(runs->app->options->settings));

	if (choice_is_switch(choice))
		value = is_default ? "false" : "";
	if (choice != CHOICE_ARGUMENTS)
		runs_respell(runs, settings, option, !choice_is_switch(choice),
		             is_default && !implied ? NULL : value);
	free(option);
}

bool runs_choose(struct runs *runs, enum choice choice, const char *value, struct error *err)
{
	struct settings changed = runs_next_settings(runs);

	if (!set_value(runs, &changed, choice, value, err) || !weaving_settle(&changed, err))
		return false;
	respell(runs, &changed, choice, value);
	runs->chosen = changed;
	runs->has_chosen = true;
	runs_go_on(runs);
	return true;
}

void package_outdate(struct package *package)
{
	for (enum side side = 0; side < SIDE_COUNT; side++) {
		replace_string(&package->sides[side].inputs, NULL);
		package->sides[side].stale = verdict_is_final(package->sides[side].verdict);
	}
	package_touch(package);
}

/* How often the tests run, and whether lines are counted, does not change what a result means. */
static bool means_another_test(const struct settings *one, const struct settings *other)
{
	bool differs = false;

	for (enum choice choice = 0; choice < CHOICE_COUNT; choice++) {
		char *values[] = {value_in(one, choice), value_in(other, choice)};

		differs |= choice != CHOICE_REPEATS && choice != CHOICE_COVER &&
		           !text_equal(values[0], values[1]);
		free(values[0]);
		free(values[1]);
	}
	return differs;
}

void runs_reopen_session(struct runs *runs, const struct settings *settings)
{
	session_close(runs->session);
	runs->wants_look |= runs->looking;
	runs->looking = false;
	runs->settings = *settings;
	runs_open_session(runs);
}

void runs_adopt_chosen(struct runs *runs)
{
	const struct model *model = runs->app->model;

	runs->has_chosen = false;
	if (means_another_test(&runs->settings, &runs->chosen))
		for (size_t i = 0; i < model->package_count; i++)
			package_outdate(model->packages[i]);
	runs_reopen_session(runs, &runs->chosen);
	runs->wants_look = true;
}
