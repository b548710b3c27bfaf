#include "base/text.h"
#include "model/waiver.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum key {
	KEY_TEST,
	KEY_EXCLUDE,
	KEY_CLASS,
	KEY_SIGNATURE,
	KEY_REASON,
	KEY_COUNT
};

static const char *const key_names[KEY_COUNT] = {"test", "exclude", "class", "signature", "reason"};

struct entry {
	int line;
	struct strlist values[KEY_COUNT];
};

struct parser {
	struct entry *entries;
	size_t count;
	int line;
	bool in_reason;
	struct error *err;
};

bool waiver_class_exists(const char *name)
{
	return text_equal(name, "allocation-count") || text_equal(name, "collector-liveness") ||
	       text_equal(name, "go-toolchain") || text_equal(name, "unspecified");
}

static void replace_bytes(char *text, const char *from, char to)
{
	for (char *found; (found = strstr(text, from)); text = found + 1) {
		*found = to;
		memmove(found + 1, found + strlen(from), strlen(found + strlen(from)) + 1);
	}
}

static char *unquoted(char *value)
{
	static const char *const pairs[][2] = {{"\"", "\""}, {"'", "'"}, {"`", "`"}, {"“", "”"}};

	for (size_t i = 0; i < COUNT_OF(pairs); i++) {
		char *inside = (char *)text_after(value, pairs[i][0]);
		char *end = inside ? strstr(inside, pairs[i][1]) : NULL;

		if (end && !end[strlen(pairs[i][1])]) {
			*end = '\0';
			return text_trim(inside);
		}
	}
	return value;
}

/* A message or a reason may hold " # " itself. */
static char *value_of(enum key key, char *text)
{
	for (char *hash = text; key < KEY_SIGNATURE && (hash = strchr(hash, '#')); hash++) {
		if (isblank((unsigned char)hash[-1]) && !isdigit((unsigned char)hash[1])) {
			*hash = '\0';
			break;
		}
	}
	return unquoted(text_trim(text));
}

static void normalise(enum key key, char *value)
{
	for (char *c = value; *c; c++) {
		if (key == KEY_TEST && *c == ' ')
			*c = '_'; /* as Go rewrites a subtest's name */
		else if (key == KEY_CLASS)
			*c = *c == ' ' || *c == '_' ? '-' : (char)tolower((unsigned char)*c);
	}
}

static bool add_value(struct parser *parser, enum key key, char *value)
{
	if (key == KEY_TEST || key == KEY_EXCLUDE)
		ARRAY_PUSH(parser->entries, parser->count)->line = parser->line;
	if (parser->count == 0)
		return error_set(parser->err, "an entry must start with \"test:\" or \"exclude:\"");
	struct strlist *values = &parser->entries[parser->count - 1].values[key];

	if (!*value)
		return error_set(parser->err, "\"%s:\" has no value", key_names[key]);
	if (values->count > 0 && key != KEY_SIGNATURE)
		return error_set(parser->err, "a second \"%s:\" in one entry", key_names[key]);
	normalise(key, value);
	if (key == KEY_CLASS && !waiver_class_exists(value))
		return error_set(parser->err, "unknown class \"%s\"; use " WAIVER_CLASSES, value);
	strlist_add(values, value);
	parser->in_reason = key == KEY_REASON;
	return true;
}

static bool parse_line(struct parser *parser, char *line)
{
	replace_bytes(line, "\xEF\xBB\xBF", ' '); /* a byte-order mark */
	replace_bytes(line, "\xC2\xA0", ' ');     /* a no-break space */
	bool indented = *line == ' ' || *line == '\t';

	line = text_trim(line);
	if (!line[strspn(line, "-")] || *line == '#') /* blank, a rule or a comment */
		return true;
	size_t length = strcspn(line, ": \t");
	char *colon = line + length + strspn(line + length, " \t");
	for (enum key key = 0; *colon == ':' && key < KEY_COUNT; key++)
		if (length == strlen(key_names[key]) &&
		    strncasecmp(line, key_names[key], length) == 0)
			return add_value(parser, key, value_of(key, colon + 1));
	if (!indented || !parser->in_reason || *colon == ':')
		return error_set(
			parser->err,
			"expected test:, class:, signature:, reason: or exclude:, not \"%.60s\"",
			line);
	strlist_add(&parser->entries[parser->count - 1].values[KEY_REASON], line);
	return true;
}

static bool parse_lines(struct parser *parser, const char *text)
{
	bool ok = true;

	while (ok && *text) {
		size_t length = strcspn(text, "\r\n");
		char *line = xstrndup(text, length);

		parser->line++;
		ok = parse_line(parser, line);
		free(line);
		text += length;
		text += text_starts_with(text, "\r\n") ? 2 : *text != '\0';
	}
	return ok;
}

static bool check_entry(struct parser *parser, size_t index)
{
	const struct strlist *values = parser->entries[index].values;
	bool waiver = values[KEY_TEST].count > 0;

	parser->line = parser->entries[index].line;
	for (enum key key = KEY_CLASS; key < KEY_COUNT; key++) {
		bool needed = waiver || key == KEY_REASON;

		if (needed != (values[key].count > 0))
			return error_set(parser->err, "this entry %s \"%s:\"",
			                 needed ? "lacks" : "cannot have", key_names[key]);
	}
	for (size_t i = 0; waiver && i < index; i++)
		if (strlist_contains(&parser->entries[i].values[KEY_TEST],
		                     values[KEY_TEST].items[0]))
			return error_set(parser->err, "%s already has a waiver at line %d",
			                 values[KEY_TEST].items[0], parser->entries[i].line);
	return true;
}

static void add_entry(struct package *package, const char *path, const struct entry *entry)
{
	for (size_t i = 0; i < package->exclusion_count; i++)
		if ((package->exclusions[i].tests_other_form ||
		     text_equal(package->exclusions[i].state, "platform-excluded")) &&
		    strlist_contains(&entry->values[KEY_EXCLUDE], package->exclusions[i].file))
			package->exclusions[i].expected = true;
	if (entry->values[KEY_TEST].count == 0)
		return;
	struct waiver *waiver = ARRAY_PUSH(package->waivers, package->waiver_count);

	waiver->test = xstrdup(entry->values[KEY_TEST].items[0]);
	waiver->class_name = xstrdup(entry->values[KEY_CLASS].items[0]);
	strlist_extend(&waiver->signatures, &entry->values[KEY_SIGNATURE]);
	waiver->reason = strlist_join(&entry->values[KEY_REASON], " ");
	waiver->file = xstrdup(path);
	waiver->line = entry->line;
}

static bool is_utf8_text(const char *text, size_t length)
{
	uint32_t character;

	for (size_t i = 0, size; i < length; i += size) {
		size = utf8_decode(text + i, length - i, &character);
		if (character == 0 || (character == REPLACEMENT_CHARACTER && size == 1))
			return false;
	}
	return true;
}

bool waivers_parse(struct package *package, const char *path, const char *text, size_t length,
                   struct error *err)
{
	struct parser parser = {.err = err};

	if (!is_utf8_text(text, length))
		return error_set(err, "%s is not UTF-8 text; save it as UTF-8", path);
	char *copy = xstrndup(text, length);
	bool ok = parse_lines(&parser, copy);

	for (size_t i = 0; ok && i < parser.count; i++)
		ok = check_entry(&parser, i);
	for (size_t i = 0; i < parser.count; i++) {
		if (ok)
			add_entry(package, path, &parser.entries[i]);
		for (enum key key = 0; key < KEY_COUNT; key++)
			strlist_free(&parser.entries[i].values[key]);
	}
	free(parser.entries);
	free(copy);
	return ok || error_wrap(err, "%s:%d", path, parser.line);
}
