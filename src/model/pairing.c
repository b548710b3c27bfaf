#include "model/pairing.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

/* The runtime's GoAddress gives 16 digits, and no real address starts as they do. */
#define ADDRESS_START "0x6"
#define ADDRESS_DIGITS 16

struct tests {
	struct test **items;
	size_t count;
};

static size_t hex_digits(const char *text)
{
	return text_starts_with(text, "0x") ? strspn(text + 2, "0123456789abcdef") : 0;
}

static bool names_match(const char *go, const char *cs)
{
	while (*cs) {
		if (text_starts_with(cs, ADDRESS_START) && hex_digits(cs) == ADDRESS_DIGITS &&
		    hex_digits(go)) {
			go += 2 + hex_digits(go);
			cs += 2 + ADDRESS_DIGITS;
		} else if (*go++ != *cs++) {
			return false;
		}
	}
	return !*go;
}

static bool ran(const struct test *test, enum side side)
{
	enum verdict verdict = test->results[side].verdict;

	return verdict != VERDICT_NONE && verdict != VERDICT_NOT_RUN;
}

static struct tests candidates(const struct package *package, enum side side)
{
	struct tests found = {0};

	for (size_t i = 0; i < package->test_count; i++) {
		struct test *test = package->tests[i];

		if (test->parent && ran(test, side) && !ran(test, !side) &&
		    strstr(test->name, "0x"))
			*ARRAY_PUSH(found.items, found.count) = test;
	}
	return found;
}

static struct test *only_match(const struct test *test, enum side side, const struct tests *others)
{
	struct test *match = NULL;

	for (size_t i = 0; i < others->count; i++) {
		struct test *other = others->items[i];

		if (!(side == SIDE_GO ? names_match(test->name, other->name)
		                      : names_match(other->name, test->name)))
			continue;
		if (match)
			return NULL;
		match = other;
	}
	return match;
}

static void move_result(struct test *from, struct test *to)
{
	struct result *result = &from->results[SIDE_CS];
	struct result_detail *detail = test_result_detail(from, SIDE_CS);

	test_reset(to, SIDE_CS);
	struct log no_log = to->results[SIDE_CS].log;
	struct result_detail no_detail = *test_result_detail(to, SIDE_CS);

	to->results[SIDE_CS].log = result->log;
	to->results[SIDE_CS].elapsed = result->elapsed;
	to->results[SIDE_CS].flaky = result->flaky;
	*test_result_detail(to, SIDE_CS) = *detail;
	test_set_verdict(to, SIDE_CS, result->verdict);
	result->log = no_log;
	*detail = no_detail;
	test_reset(from, SIDE_CS);
	test_reset(from, SIDE_GO);
}

void tests_pair_by_address(struct package *package)
{
	struct tests go = candidates(package, SIDE_GO), cs = candidates(package, SIDE_CS);

	for (size_t i = 0; i < cs.count; i++) {
		struct test *twin = only_match(cs.items[i], SIDE_CS, &go);

		if (twin && only_match(twin, SIDE_GO, &cs))
			move_result(cs.items[i], twin);
	}
	free(go.items);
	free(cs.items);
}
