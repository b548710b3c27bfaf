#include "ui/term/config.h"

#include "base/files.h"
#include "base/places.h"
#include "base/text.h"
#include "model/verdict.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define NO_BREAK_SPACE "\xc2\xa0"

struct parser {
	struct config *config;
	bool (*assign)(struct parser *parser, const char *name, const struct strlist *words,
	               struct error *err);
	struct keymap chosen; /* only the keys that the file binds */
};

/* The index of word in a list that ends with NULL, or -1. */
static int index_of(const char *word, const char *const *words)
{
	for (int i = 0; words[i]; i++)
		if (strcasecmp(word, words[i]) == 0)
			return i;
	return -1;
}

static bool bind_key(struct parser *parser, enum action action, const char *word, struct error *err)
{
	int key = key_parse(word);

	if (!key)
		return error_set(err,
		                 "\"%s\" is not a key; write one character, or a name such as "
		                 "Enter, F5 or Ctrl-R",
		                 word);
	for (enum action other = 1; other < ACTION_COUNT; other++)
		for (int i = 0; i < KEYS_PER_ACTION; i++)
			if (other != action && parser->chosen.keys[other][i] == key &&
			    actions_compete(action, other))
				return error_set(err, "%s is already the key of %s", word,
				                 action_table[other].name);
	keymap_bind(&parser->chosen, action, key);
	return keymap_bind(&parser->config->keymap, action, key) ||
	       error_set(err, "an action can have at most %d keys", KEYS_PER_ACTION);
}

static bool assign_keys(struct parser *parser, const char *name, const struct strlist *words,
                        struct error *err)
{
	enum action action = 1;

	while (action < ACTION_COUNT && strcasecmp(name, action_table[action].name) != 0)
		action++;
	if (action == ACTION_COUNT)
		return error_set(err, "no action is named \"%s\"; the manual lists them", name);
	if (!parser->chosen.keys[action][0])
		keymap_unbind(&parser->config->keymap, action);
	if (words->count == 1 && strcasecmp(words->items[0], "none") == 0)
		return true;
	for (size_t i = 0; i < words->count; i++)
		if (!bind_key(parser, action, words->items[i], err))
			return false;
	return true;
}

static bool parse_colour(const char *word, int16_t *colour)
{
	static const char *const names[] = {"default", "black",   "red",  "green", "yellow",
	                                    "blue",    "magenta", "cyan", "white", NULL};
	bool bright = strncasecmp(word, "bright-", 7) == 0;
	int index = index_of(word + (bright ? 7 : 0), names);
	char *end;
	long number = strtol(word, &end, 10);

	if (index > 0 || (index == 0 && !bright))
		*colour = (int16_t)(index - 1 + 8 * bright);
	else if (end > word && !*end && number >= 0 && number <= 255)
		*colour = (int16_t)number;
	else
		return false;
	return true;
}

static bool parse_style(const struct strlist *words, struct style *style, struct error *err)
{
	static const char *const attributes[] = {"bold",    "dim",    "underline",
	                                         "reverse", "italic", NULL};
	int16_t *next_colour = &style->foreground;

	*style = (struct style){COLOUR_DEFAULT, COLOUR_DEFAULT, 0};
	for (size_t i = 0; i < words->count; i++) {
		const char *word = words->items[i];
		int attribute = index_of(word, attributes);

		if (attribute >= 0)
			style->attributes |= 1u << attribute;
		else if (strcasecmp(word, "on") == 0)
			next_colour = &style->background;
		else if (next_colour && parse_colour(word, next_colour))
			next_colour = NULL;
		else
			return error_set(err,
			                 "\"%s\" does not fit; write a style as "
			                 "\"bold red on 236\", with colours as names or 0 to 255",
			                 word);
	}
	return next_colour != &style->background ||
	       error_set(err, "\"on\" needs a colour after it");
}

static bool assign_colour(struct parser *parser, const char *name, const struct strlist *words,
                          struct error *err)
{
	struct theme_choices *theme = &parser->config->theme;

	for (enum role role = 0; role < ROLE_COUNT; role++) {
		if (strcasecmp(name, role_name(role)) == 0) {
			theme->chosen[role] = true;
			return parse_style(words, &theme->styles[role], err);
		}
	}
	return error_set(err, "nothing to colour is named \"%s\"; the manual lists the names",
	                 name);
}

static bool assign_side(struct config *config, const struct strlist *words, struct error *err)
{
	static const char *const names[] = {"go", "cs", "both", NULL};
	static const unsigned sides[] = {SIDE_BIT(SIDE_GO), SIDE_BIT(SIDE_CS), SIDES_BOTH};
	int index = index_of(words->items[0], names);

	if (index < 0 || words->count > 1)
		return error_set(err, "side takes one of go, cs and both, not \"%s\"",
		                 words->items[words->count - 1]);
	config->sides = sides[index];
	return true;
}

static bool assign_option(struct parser *parser, const char *name, const struct strlist *words,
                          struct error *err)
{
	static const char *const names[] = {"mouse", "wrap", "ascii", NULL};
	static const char *const answers[] = {"no",   "yes", "off", "on", "false",
	                                      "true", "0",   "1",   NULL};
	bool *options[] = {&parser->config->mouse, &parser->config->wrap,
	                   &parser->config->theme.ascii};
	int option = index_of(name, names), answer = index_of(words->items[0], answers);

	if (strcasecmp(name, "side") == 0)
		return assign_side(parser->config, words, err);
	if (option < 0)
		return error_set(err,
		                 "no option is named \"%s\"; there are side, mouse, wrap and ascii",
		                 name);
	if (answer < 0 || words->count > 1)
		return error_set(err, "%s takes yes or no", name);
	*options[option] = answer % 2;
	return true;
}

static bool parse_section(struct parser *parser, char *line, struct error *err)
{
	char *end = strchr(line, ']');

	if (!end || end[1])
		return error_set(err, "a section's name stands alone between [ and ]");
	*end = '\0';
	const char *name = text_trim(line + 1);
	if (strcasecmp(name, "keys") == 0)
		parser->assign = assign_keys;
	else if (strcasecmp(name, "colors") == 0 || strcasecmp(name, "colours") == 0)
		parser->assign = assign_colour;
	else if (strcasecmp(name, "options") == 0)
		parser->assign = assign_option;
	else
		return error_set(err,
		                 "no section is named [%s]; there are [keys], [colors] and "
		                 "[options]",
		                 name);
	return true;
}

static char *unquote(char *text)
{
	size_t length = strlen(text);

	if (length < 3 || !strchr("\"'", text[0]) || text[length - 1] != text[0] ||
	    memchr(text + 1, text[0], length - 2))
		return text;
	text[length - 1] = '\0';
	return text + 1;
}

static bool parse_assignment(struct parser *parser, char *line, struct error *err)
{
	char *value = line + strcspn(line, "=:");
	struct strlist words = {0};

	if (!*value)
		return error_set(err, "expected NAME = VALUE");
	if (!parser->assign)
		return error_set(err, "put this under [keys], [colors] or [options]");
	*value++ = '\0';
	strlist_split(&words, unquote(text_trim(value)), " \t,");
	for (size_t i = 0; i < words.count; i++) {
		const char *word = unquote(words.items[i]);

		memmove(words.items[i], word, strlen(word) + 1);
	}
	bool ok = words.count ? parser->assign(parser, text_trim(line), &words, err)
	                      : error_set(err, "the value is missing; # begins a comment, and the "
	                                       "keys # and , are written Hash and Comma");
	strlist_free(&words);
	return ok;
}

/* A quoted # and a colour such as #ff0000 are not comments, so neither is dropped unseen. */
static void cut_comment(char *line)
{
	for (char *hash = line; (hash = strchr(hash, '#')); hash++) {
		bool begins_line = hash == line + strspn(line, " \t");
		bool is_colour = strspn(hash + 1, "0123456789abcdefABCDEF") == 6;

		if (begins_line ||
		    !(is_colour || (strchr("\"'", hash[-1]) && hash[1] == hash[-1]))) {
			*hash = '\0';
			return;
		}
	}
}

static bool parse_line(struct parser *parser, char *line, struct error *err)
{
	for (char *space; (space = strstr(line, NO_BREAK_SPACE));)
		memset(space, ' ', strlen(NO_BREAK_SPACE));
	cut_comment(line);
	line = text_trim(line);
	if (!*line || *line == ';')
		return true;
	return *line == '[' ? parse_section(parser, line, err)
	                    : parse_assignment(parser, line, err);
}

bool config_parse(struct config *config, const char *text, size_t length, struct error *err)
{
	struct parser parser = {.config = config};
	bool ok = true;

	*config = (struct config){.sides = SIDES_BOTH, .mouse = true, .wrap = true};
	keymap_set_defaults(&config->keymap);
	if (memchr(text, '\0', length))
		return error_set(err, "1: this is not UTF-8 text; save the file as UTF-8");
	if (text_starts_with(text, BYTE_ORDER_MARK))
		text += strlen(BYTE_ORDER_MARK);
	for (int number = 1; ok && *text; number++) {
		size_t size = strcspn(text, "\r\n");
		char *line = xstrndup(text, size);

		ok = parse_line(&parser, line, err) || error_wrap(err, "%d", number);
		free(line);
		text += size;
		text += text_starts_with(text, "\r\n") ? 2 : *text != '\0';
	}
	return ok;
}

bool config_load(struct config *config, struct error *err)
{
	char *path = place_in_config("config");
	struct buffer text = {0};
	struct error fault = {0};
	bool ok = !file_exists(path) || file_read(path, &text, err);

	if (ok && !config_parse(config, buffer_text(&text), text.length, &fault))
		ok = error_set(err, "%s:%s", path, fault.message);
	error_clear(&fault);
	buffer_free(&text);
	free(path);
	return ok;
}
