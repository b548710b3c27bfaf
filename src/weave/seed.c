#include "weave/seed.h"

#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* The second version has rules. A seed that needs none is still written in the first. */
#define FIRST_PREFIX "w1."
#define SECOND_PREFIX "w2."
#define CHECK_DIGITS 4
#define MORE 16 /* a number is four bits a digit, lowest first; this bit says that more follow */

static const char digits[] = "0123456789abcdefghjkmnpqrstvwxyz";

static uint32_t block_size(uint32_t step_count)
{
	return step_count ? (step_count - 1) / SEED_MOST_MARKS + 1 : 1;
}

static uint32_t mark_count(uint32_t step_count)
{
	return step_count ? (step_count - 1) / block_size(step_count) + 1 : 0;
}

static uint32_t block_end(const struct seed *seed, uint32_t block)
{
	uint64_t end = (uint64_t)(block + 1) * block_size(seed->step_count);

	return end < seed->step_count ? (uint32_t)end : seed->step_count;
}

static char mark_of(uint32_t sum)
{
	return digits[sum >> 27];
}

void seed_of_execution(struct seed *seed, const struct execution *execution, uint32_t ordinal,
                       const struct rules *rules)
{
	*seed = (struct seed){.rules = *rules,
	                      .ordinal = ordinal,
	                      .step_count = execution->step_count,
	                      .sum = execution->sums[execution->step_count]};
	execution_deviations(execution, &seed->deviations);
	for (uint32_t i = 0; i < mark_count(seed->step_count); i++)
		seed->marks[i] = mark_of(execution->sums[block_end(seed, i)]);
}

static void put_number(struct buffer *out, uint32_t number)
{
	for (; number >= MORE; number /= MORE)
		buffer_putc(out, digits[MORE | number % MORE]);
	buffer_putc(out, digits[number]);
}

static void spell_check(const char *text, size_t length, char *out)
{
	uint64_t check = 0;

	for (size_t i = 0; i < length; i++)
		check = scramble(check + (unsigned char)text[i]);
	for (int i = 0; i < CHECK_DIGITS; i++)
		out[i] = digits[check >> 5 * i & 31];
	out[CHECK_DIGITS] = '\0';
}

static void put_head(struct buffer *out, const struct seed *seed)
{
	const struct rules *rules = &seed->rules;
	bool has_rules = rules->flags >= RULE_ORDINARY || rules->site_count;

	buffer_puts(out, has_rules ? SECOND_PREFIX : FIRST_PREFIX);
	put_number(out, seed->ordinal * 2 + !!(rules->flags & RULE_EAGER_TIMERS));
	if (!has_rules)
		return;
	put_number(out, rules->flags / RULE_ORDINARY);
	put_number(out, rules->site_count);
	for (uint32_t i = 0; i < rules->site_count; i++)
		put_number(out, rules->sites[i]);
}

char *seed_format(const struct seed *seed)
{
	struct buffer out = {0};
	char check[CHECK_DIGITS + 1];
	uint32_t next = 0;

	put_head(&out, seed);
	put_number(&out, seed->step_count);
	put_number(&out, seed->sum);
	for (size_t i = 0; i < seed->deviations.count; i += TRIPLE) {
		const struct deviation *each = (const void *)(seed->deviations.items + i);

		put_number(&out, each->step - next);
		put_number(&out, each->goroutine * 2 + (each->variant != 0));
		if (each->variant)
			put_number(&out, each->variant);
		next = each->step + 1;
	}
	buffer_printf(&out, ".%s", seed->marks);
	spell_check(out.data, out.length, check);
	buffer_puts(&out, check);
	return buffer_take(&out);
}

static bool take_number(const char **text, uint32_t *number)
{
	*number = 0;
	for (int shift = 0; shift < 32; shift += 4) {
		const char *digit = **text ? strchr(digits, **text) : NULL;

		if (!digit)
			return false;
		++*text;
		*number |= (uint32_t)(digit - digits) % MORE << shift;
		if (digit - digits < MORE)
			return true;
	}
	return false;
}

static bool take_deviation(const char **text, struct seed *seed, uint32_t *next)
{
	uint32_t gap, goroutine, variant = 0;

	if (!take_number(text, &gap) || !take_number(text, &goroutine) ||
	    (goroutine % 2 && !take_number(text, &variant)) || gap >= seed->step_count - *next)
		return false;
	words_append(&seed->deviations, &(struct deviation){*next + gap, goroutine / 2, variant},
	             TRIPLE);
	*next += gap + 1;
	return true;
}

static bool take_rules(const char **text, struct rules *rules)
{
	if (!take_number(text, &rules->flags) || rules->flags >= RULE_END / RULE_ORDINARY ||
	    !take_number(text, &rules->site_count) || rules->site_count > MOST_SITES)
		return false;
	rules->flags *= RULE_ORDINARY;
	for (uint32_t i = 0; i < rules->site_count; i++)
		if (!take_number(text, &rules->sites[i]))
			return false;
	return true;
}

static bool parse_clean(struct seed *seed, const char *whole, struct error *err)
{
	bool has_rules = text_starts_with(whole, SECOND_PREFIX);
	const char *text = text_after(whole, has_rules ? SECOND_PREFIX : FIRST_PREFIX);
	char check[CHECK_DIGITS + 1];
	uint32_t model, next = 0;

	if (!text && whole[0] == 'w' && isdigit((unsigned char)whole[1]) && strchr(whole, '.'))
		return error_set(
			err, "it is of another version than w1 and w2, which this heddle reads");
	if (!text)
		return error_set(err, "a seed starts with " FIRST_PREFIX " or " SECOND_PREFIX);
	if (!take_number(&text, &model) || (has_rules && !take_rules(&text, &seed->rules)) ||
	    !take_number(&text, &seed->step_count) || !take_number(&text, &seed->sum))
		return error_set(err, "it is cut short or mistyped before step 1");
	seed->ordinal = model / 2;
	seed->rules.flags |= model % 2 ? RULE_EAGER_TIMERS : 0;
	while (*text != '.')
		if (!take_deviation(&text, seed, &next))
			return error_set(err, "it is cut short or mistyped from step %u on",
			                 next + 1);
	size_t marks = mark_count(seed->step_count), length = strlen(++text);
	if (length < marks + CHECK_DIGITS)
		return error_set(err, "it is cut short from step %u on",
		                 length ? block_end(seed, (uint32_t)length - 1) : 1);
	spell_check(whole, (size_t)(text - whole) + marks, check);
	if (!text_equal(text + marks, check))
		return error_set(err,
		                 "it is mistyped, since its check fails: no step of it is sure");
	memcpy(seed->marks, text, marks);
	return true;
}

bool seed_parse(struct seed *seed, const char *text, struct error *err)
{
	char *copy = xstrdup(text), *clean = text_trim(copy);

	for (char *next = clean; *next; next++)
		*next = (char)tolower((unsigned char)*next);
	*seed = (struct seed){0};
	bool parsed = parse_clean(seed, clean, err);
	if (!parsed) {
		error_wrap(err, "malformed seed \"%.80s\"", text);
		seed_free(seed);
	}
	free(copy);
	return parsed;
}

bool seed_fits(const struct seed *seed, const struct execution *execution, struct misfit *misfit)
{
	uint32_t taken = execution->step_count, first = 0;

	for (uint32_t i = 0; i < mark_count(seed->step_count); i++) {
		uint32_t end = block_end(seed, i);

		if (end > taken || mark_of(execution->sums[end]) != seed->marks[i] ||
		    (end == seed->step_count && execution->sums[end] != seed->sum)) {
			*misfit = (struct misfit){first, end > taken ? taken : end - 1};
			return false;
		}
		first = end;
	}
	*misfit = (struct misfit){first, first};
	return taken == seed->step_count && execution->outcome != OUTCOME_DIVERGED;
}

void seed_free(struct seed *seed)
{
	words_free(&seed->deviations);
}
