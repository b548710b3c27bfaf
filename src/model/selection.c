#include "model/selection.h"

#include "base/strlist.h"
#include "base/text.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <stdlib.h>
#include <string.h>

/* Linux refuses an argument of 128 KiB. */
#define PATTERN_LIMIT 120000

struct alternative {
	pcre2_code *top; /* NULL when PCRE2 cannot read it */
	size_t levels;
};

struct filter {
	struct alternative *alternatives;
	size_t count;
};

static void append_exact(struct buffer *pattern, const char *name)
{
	buffer_putc(pattern, '^');
	for (; *name; name++) {
		if (strchr("\\.+*?()|[]{}^$", *name))
			buffer_putc(pattern, '\\');
		if (*name == '/')
			buffer_puts(pattern, "$/^");
		else if (*name == ' ') /* of a fuzz seed; Go reads a space in a pattern as _ */
			buffer_puts(pattern, "\\x20");
		else
			buffer_putc(pattern, *name);
	}
	buffer_putc(pattern, '$');
}

static char *join_exact(struct test *const *tests, size_t count, bool benchmarks, bool tops_only)
{
	struct strlist alternatives = {0};

	for (size_t i = 0; i < count; i++) {
		const struct test *test = tests[i];
		struct buffer alternative = {0};

		if ((test->kind == KIND_BENCHMARK) != benchmarks)
			continue;
		while (tops_only && test->parent)
			test = test->parent;
		append_exact(&alternative, test->name);
		strlist_add_owned(&alternatives, buffer_take(&alternative));
	}
	/* Go takes the first alternative that fits, so a parent must precede its subtests. */
	strlist_sort_unique(&alternatives);
	char *pattern = alternatives.count ? strlist_join(&alternatives, "|") : NULL;
	strlist_free(&alternatives);
	return pattern;
}

char *selection_pattern(struct test *const *tests, size_t count, bool benchmarks)
{
	for (int tops_only = 0; tops_only <= 1; tops_only++) {
		char *pattern = join_exact(tests, count, benchmarks, tops_only);

		if (!pattern || strlen(pattern) < PATTERN_LIMIT)
			return pattern;
		free(pattern);
	}
	return xstrdup(".");
}

/* Go cuts a pattern at each bar and slash that is outside brackets and parentheses. */
static size_t element_length(const char *pattern)
{
	int brackets = 0, parentheses = 0;
	size_t i = 0;

	for (; pattern[i] && (brackets || parentheses || !strchr("|/", pattern[i])); i++) {
		if (pattern[i] == '\\' && pattern[i + 1])
			i++;
		else if (pattern[i] == '[' || (pattern[i] == ']' && brackets))
			brackets += pattern[i] == '[' ? 1 : -1;
		else if (!brackets && strchr("()", pattern[i]))
			parentheses += pattern[i] == '(' ? 1 : -1;
	}
	return i;
}

struct filter *filter_new(const char *pattern)
{
	if (!pattern)
		return NULL;
	struct filter *filter = xcalloc(1, sizeof(*filter));

	for (char separator = '|'; separator; separator = *pattern++) {
		size_t length = element_length(pattern);
		PCRE2_SIZE offset;
		int code;

		if (separator == '|')
			ARRAY_PUSH(filter->alternatives, filter->count)->top = pcre2_compile(
				(PCRE2_SPTR)pattern, length, PCRE2_UTF | PCRE2_MATCH_INVALID_UTF,
				&code, &offset, NULL);
		filter->alternatives[filter->count - 1].levels +=
			length > 0 || separator == '|' || pattern[0] == '/';
		pattern += length;
	}
	return filter;
}

void filter_free(struct filter *filter)
{
	if (!filter)
		return;
	for (size_t i = 0; i < filter->count; i++)
		pcre2_code_free(filter->alternatives[i].top);
	free(filter->alternatives);
	free(filter);
}

static bool matches(const struct filter *filter, const char *name, size_t levels)
{
	pcre2_match_data *data = pcre2_match_data_create(1, NULL);
	bool found = false;

	for (size_t i = 0; !found && i < filter->count; i++) {
		const struct alternative *alternative = &filter->alternatives[i];

		found = alternative->levels <= levels &&
		        (!alternative->top ||
		         pcre2_match(alternative->top, (PCRE2_SPTR)name, strcspn(name, "/"), 0, 0,
		                     data, NULL) >= 0);
	}
	pcre2_match_data_free(data);
	return found;
}

bool filter_admits(const struct filter *filter, const char *name)
{
	return !filter || matches(filter, name, SIZE_MAX);
}

bool filter_covers(const struct filter *filter, const char *name)
{
	return filter && matches(filter, name, 1);
}

bool filter_is_met_by(const struct filter *filter, const char *name)
{
	size_t levels = 1;

	for (const char *slash = name; (slash = strchr(slash, '/')); slash++)
		levels++;
	return !filter || matches(filter, name, levels);
}
