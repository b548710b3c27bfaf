#include "base/pattern.h"

#include "base/text.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <stdlib.h>
#include <string.h>
#include <wctype.h>

/* A pattern that backtracks without end must not freeze the screen. */
#define MATCH_LIMIT 200000

struct pattern {
	pcre2_code *code;
	pcre2_match_data *match;
	pcre2_match_context *limits;
};

static struct pattern *compile(const char *source, uint32_t options, struct error *err)
{
	PCRE2_UCHAR message[256];
	PCRE2_SIZE offset;
	int fault;
	pcre2_code *code = pcre2_compile((PCRE2_SPTR)source, PCRE2_ZERO_TERMINATED, options, &fault,
	                                 &offset, NULL);

	if (!code) {
		pcre2_get_error_message(fault, message, sizeof(message));
		error_set(err, "%s", (char *)message);
		return NULL;
	}
	struct pattern *pattern = xmalloc(sizeof(*pattern));
	pcre2_jit_compile(code, PCRE2_JIT_COMPLETE);
	*pattern = (struct pattern){.code = code,
	                            .match = pcre2_match_data_create_from_pattern(code, NULL),
	                            .limits = pcre2_match_context_create(NULL)};
	pcre2_set_match_limit(pattern->limits, MATCH_LIMIT);
	return pattern;
}

/* The letter of an escape such as \S does not count. */
static bool has_capital(const char *source)
{
	for (const char *end = strchr(source, '\0'); source < end;) {
		bool escaped = source[0] == '\\' && source[1];
		uint32_t character;

		source += escaped;
		source += utf8_decode(source, end - source, &character);
		if (!escaped && iswupper(character))
			return true;
	}
	return false;
}

struct pattern *pattern_from_user(const char *source, struct error *err)
{
	uint32_t options = PCRE2_UTF | PCRE2_MATCH_INVALID_UTF;

	return compile(source, has_capital(source) ? options : options | PCRE2_CASELESS, err);
}

struct pattern *pattern_builtin(struct pattern **slot, const char *source)
{
	if (!*slot)
		*slot = compile(source, 0, NULL);
	if (!*slot)
		abort();
	return *slot;
}

void pattern_free(struct pattern *pattern)
{
	if (!pattern)
		return;
	pcre2_match_context_free(pattern->limits);
	pcre2_match_data_free(pattern->match);
	pcre2_code_free(pattern->code);
	free(pattern);
}

static bool search(struct pattern *pattern, const char *text, size_t length, size_t from,
                   uint32_t options)
{
	return pcre2_match(pattern->code, (PCRE2_SPTR)text, length, from, options, pattern->match,
	                   pattern->limits) >= 0;
}

bool pattern_next(struct pattern *pattern, const char *text, size_t length, struct range *match)
{
	size_t from = match->end;

	if (from >= length || !search(pattern, text, length, from, PCRE2_NOTEMPTY))
		return false;
	*match = pattern_group(pattern, 0);
	return match->end > from;
}

bool pattern_matches(struct pattern *pattern, const char *text, size_t length)
{
	return search(pattern, text, length, 0, 0);
}

struct range pattern_group(const struct pattern *pattern, int group)
{
	const PCRE2_SIZE *bounds = pcre2_get_ovector_pointer(pattern->match) + 2 * group;

	return bounds[0] == PCRE2_UNSET ? (struct range){0} : (struct range){bounds[0], bounds[1]};
}

void pattern_mask(struct pattern *pattern, const char *text, struct buffer *out)
{
	size_t length = strlen(text), done = 0;

	for (struct range match = {0}; pattern_next(pattern, text, length, &match);) {
		buffer_append(out, text + done, match.start - done);
		buffer_putc(out, '*');
		done = match.end;
	}
	buffer_append(out, text + done, length - done);
}
