#include "model/test.h"

#include "base/text.h"
#include "model/held_back.h"

#include <stdlib.h>
#include <string.h>

static uint32_t *find_slot(const struct package *package, const char *name, size_t length)
{
	size_t mask = package->slot_count - 1;

	for (size_t i = text_hash(name, length) & mask;; i = (i + 1) & mask) {
		uint32_t *slot = &package->slots[i];

		if (!*slot)
			return slot;
		const char *other = package->tests[*slot - 1]->name;
		if (strncmp(other, name, length) == 0 && strlen(other) == length)
			return slot;
	}
}

static void grow_slots(struct package *package)
{
	free(package->slots);
	package->slot_count = package->slot_count ? package->slot_count * 2 : 32;
	package->slots = xcalloc(package->slot_count, sizeof(*package->slots));
	for (size_t i = 0; i < package->test_count; i++) {
		const char *name = package->tests[i]->name;

		*find_slot(package, name, strlen(name)) = i + 1;
	}
}

struct test *test_find(const struct package *package, const char *name, size_t length)
{
	uint32_t slot = package->slot_count ? *find_slot(package, name, strnlen(name, length)) : 0;

	return slot ? package->tests[slot - 1] : NULL;
}

static enum test_kind kind_of(const char *name)
{
	if (text_starts_with(name, "Benchmark"))
		return KIND_BENCHMARK;
	if (text_starts_with(name, "Example"))
		return KIND_EXAMPLE;
	return text_starts_with(name, "Fuzz") ? KIND_FUZZ : KIND_TEST;
}

static struct test *add_test(struct package *package, struct test *parent, const char *name,
                             size_t length)
{
	struct arena *arena = &package->model->arena;
	struct test *test = arena_alloc(arena, sizeof(*test));

	length = strnlen(name, length);
	if (package->test_count * 3 >= package->slot_count * 2)
		grow_slots(package);
	test->name = arena_strndup(arena, name, length);
	test->package = package;
	test->parent = parent;
	test->index = package->test_count;
	test->kind = parent ? parent->kind : kind_of(test->name);
	*find_slot(package, name, length) = test->index + 1;
	*ARRAY_PUSH(package->tests, package->test_count) = test;

	if (parent && !parent->children)
		parent->children = arena_alloc(arena, sizeof(*parent->children));
	struct branch *branch = parent ? parent->children : &package->top;
	*ARRAY_PUSH(branch->tests, branch->count) = test;
	return test;
}

struct test *test_get_under(struct package *package, struct test *parent, const char *name,
                            size_t length)
{
	struct test *test = test_find(package, name, length);

	return test ? test : add_test(package, parent, name, length);
}

struct test *test_get(struct package *package, const char *name, size_t length)
{
	struct test *test = test_find(package, name, length), *parent = NULL;

	if (test)
		return test;
	length = strnlen(name, length);
	const char *slash = name + length;
	for (int i = 0;
	     !parent && i < PARENT_SEARCH_LIMIT && (slash = memrchr(name, '/', slash - name)); i++)
		parent = test_find(package, name, slash - name);
	return add_test(package, parent, name, length);
}

static bool is_passing(const struct test *test)
{
	enum verdict go = test->results[SIDE_GO].verdict, cs = test->results[SIDE_CS].verdict;

	return go == VERDICT_PASS ? cs == VERDICT_PASS || cs == VERDICT_NONE
	                          : go == VERDICT_NONE && cs == VERDICT_PASS;
}

/* Adds the test to every tally above it, or with -1 takes it out. */
static void count(const struct test *test, int sign)
{
	if (test_is_absent(test))
		return;
	int failing = sign * test_is_failing(test), differing = sign * test_differs(test);
	struct tally *above[] = {&test->package->top.tally, &test->package->model->tally};
	const struct test *ancestor = test->parent;

	for (size_t i = 0; i < COUNT_OF(above) || ancestor; i++) {
		struct tally *tally = i < COUNT_OF(above) ? above[i] : &ancestor->children->tally;

		if (i >= COUNT_OF(above))
			ancestor = ancestor->parent;
		tally->tests += sign;
		tally->failing += failing;
		tally->differing += differing;
		tally->failing_alike += differing ? 0 : failing;
		tally->passing += sign * is_passing(test);
		tally->waived += sign * test->waived;
		for (enum side side = 0; side < SIDE_COUNT; side++)
			tally->verdicts[side][test->results[side].verdict] += sign;
	}
}

static bool begin_change(struct test *test)
{
	count(test, -1);
	return test_is_absent(test);
}

static void end_change(struct test *test, bool was_absent)
{
	count(test, 1);
	if (was_absent != test_is_absent(test))
		package_reshape(test->package);
	else
		package_touch(test->package);
}

void test_set_verdict(struct test *test, enum side side, enum verdict verdict)
{
	bool was_absent = begin_change(test);

	test->results[side].verdict = verdict;
	test->results[side].held_back = false;
	end_change(test, was_absent);
}

void test_hold_back(struct test *test, enum side side)
{
	bool was_absent = begin_change(test);

	test->results[side].held_back = true;
	end_change(test, was_absent);
}

void test_set_declared(struct test *test, bool declared)
{
	bool was_absent = begin_change(test);

	test->declared = declared;
	end_change(test, was_absent);
}

void test_set_waived(struct test *test, bool waived)
{
	bool was_absent = begin_change(test);

	test->waived = waived;
	end_change(test, was_absent);
}

void test_set_reason(struct test *test, enum side side, const char *reason)
{
	replace_string(&test_result_detail(test, side)->reason, reason);
	package_touch(test->package);
}

void test_log(struct test *test, enum side side, const char *bytes, size_t length)
{
	log_append(test->package->model->logs, &test->results[side].log, bytes, length);
	package_touch(test->package);
}

static void clear_detail(struct log_store *logs, struct result_detail *detail)
{
	for (size_t i = 0; i < detail->attempt_count; i++)
		log_clear(logs, &detail->attempts[i].log);
	for (size_t i = 0; i < detail->attribute_count; i++) {
		free(detail->attributes[i].key);
		free(detail->attributes[i].value);
	}
	log_clear(logs, &detail->weave.trace);
	free(detail->weave.outcome);
	free(detail->weave.reason);
	free(detail->weave.seed);
	free(detail->attributes);
	free(detail->attempts);
	free(detail->file);
	free(detail->reason);
	free(detail->stopped_by);
	strlist_free(&detail->failed_at);
	*detail = (struct result_detail){0};
}

void test_reset(struct test *test, enum side side)
{
	struct log_store *logs = test->package->model->logs;
	struct result *result = &test->results[side];

	if (verdict_is_final(result->verdict))
		result->previous = result->verdict;
	log_clear(logs, &result->log);
	result->elapsed = 0;
	result->flaky = false;
	if (test->detail)
		clear_detail(logs, &test->detail->sides[side]);
	test_set_verdict(test, side, VERDICT_NONE);
}

void test_keep_attempt(struct test *test, enum side side)
{
	struct result_detail *detail = test_result_detail(test, side);
	struct result *result = &test->results[side];

	*ARRAY_PUSH(detail->attempts, detail->attempt_count) = (struct attempt){
		.verdict = result->verdict, .elapsed = result->elapsed, .log = result->log};
	result->log = (struct log){0};
	result->elapsed = 0;
	replace_string(&detail->reason, NULL);
	replace_string(&detail->stopped_by, NULL);
	strlist_free(&detail->failed_at);
	test_set_verdict(test, side, VERDICT_QUEUED);
}

struct test_detail *test_detail(struct test *test)
{
	if (!test->detail)
		test->detail = arena_alloc(&test->package->model->arena, sizeof(*test->detail));
	return test->detail;
}

struct result_detail *test_result_detail(struct test *test, enum side side)
{
	return &test_detail(test)->sides[side];
}

const struct result_detail *test_peek_detail(const struct test *test, enum side side)
{
	static const struct result_detail empty;

	return test->detail ? &test->detail->sides[side] : &empty;
}

const char *test_short_name(const struct test *test)
{
	return test->parent ? test->name + strlen(test->parent->name) + 1 : test->name;
}

bool test_is_within(const struct test *test, const struct test *ancestor)
{
	while (test && test != ancestor)
		test = test->parent;
	return test != NULL;
}

bool test_is_absent(const struct test *test)
{
	return !test->declared && test->results[SIDE_GO].verdict == VERDICT_NONE &&
	       test->results[SIDE_CS].verdict == VERDICT_NONE;
}

bool test_is_failing(const struct test *test)
{
	const struct result *go = &test->results[SIDE_GO], *cs = &test->results[SIDE_CS];

	return (verdict_is_bad(go->verdict) && !go->held_back) ||
	       (verdict_is_bad(cs->verdict) && !cs->held_back && !test->waived);
}

static bool is_in_expected_exclusion(const struct test *test)
{
	const struct package *package = test->package;

	while (test->parent)
		test = test->parent;
	for (size_t i = 0; test->detail && i < package->exclusion_count; i++)
		if (package->exclusions[i].expected &&
		    text_equal(test->detail->file, package->exclusions[i].file))
			return true;
	return false;
}

bool test_is_compared(const struct test *test)
{
	if (test->results[SIDE_CS].verdict == VERDICT_EXCLUDED)
		return test->kind == KIND_TEST && !is_in_expected_exclusion(test);
	return test->kind != KIND_BENCHMARK;
}

bool test_differs(const struct test *test)
{
	enum verdict go = test->results[SIDE_GO].verdict, cs = test->results[SIDE_CS].verdict;

	return verdict_is_final(go) && verdict_is_final(cs) && go != cs && !test->waived &&
	       test_is_compared(test) && !test_is_held_back(test);
}

bool test_is_bad_itself(const struct test *test, enum side side)
{
	for (enum verdict verdict = VERDICT_FAIL; test->children && verdict < VERDICT_COUNT;
	     verdict++)
		if (test->children->tally.verdicts[side][verdict] > 0)
			return false;
	return verdict_is_bad(test->results[side].verdict);
}

void tally_add(struct tally *sum, const struct tally *more)
{
	sum->tests += more->tests;
	sum->failing += more->failing;
	sum->differing += more->differing;
	sum->failing_alike += more->failing_alike;
	sum->passing += more->passing;
	sum->waived += more->waived;
	for (enum side side = 0; side < SIDE_COUNT; side++)
		for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
			sum->verdicts[side][verdict] += more->verdicts[side][verdict];
}

void tests_free(struct package *package)
{
	for (size_t i = 0; i < package->test_count; i++) {
		struct test *test = package->tests[i];

		if (test->children)
			free(test->children->tests);
		if (!test->detail)
			continue;
		free(test->detail->file);
		for (enum side side = 0; side < SIDE_COUNT; side++)
			clear_detail(package->model->logs, &test->detail->sides[side]);
	}
	free(package->top.tests);
	free(package->tests);
	free(package->slots);
}

void describe_verdicts(const struct test *test, struct buffer *out)
{
	enum verdict go = test->results[SIDE_GO].verdict, cs = test->results[SIDE_CS].verdict;

	if (go == cs)
		buffer_printf(out, "%s on both sides", verdict_final_name(go));
	else if (go && cs)
		buffer_printf(out, "%s in Go, %s in C#", verdict_final_name(go),
		              verdict_final_name(cs));
	else
		buffer_printf(out, "%s in %s", verdict_final_name(go ? go : cs),
		              side_label(go ? SIDE_GO : SIDE_CS));
}
