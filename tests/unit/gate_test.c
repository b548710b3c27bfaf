#include "base/text.h"
#include "model/status.h"
#include "model/waiver.h"
#include "tests/unit/unit.h"

#include <stdlib.h>
#include <string.h>

#define WAIVER                                                                                     \
	"test: TestA/x_y\nclass: allocation-count\nsignature: got 3 allocs\nreason: One two.\n"

static struct package *new_package(void)
{
	struct package *package = model_get(model_new(), "p");

	for (enum side side = 0; side < SIDE_COUNT; side++)
		package->sides[side].verdict = VERDICT_PASS;
	return package;
}

static struct test *add(struct package *package, const char *name, enum verdict go, enum verdict cs)
{
	struct test *test = test_get(package, name, strlen(name));

	test_set_declared(test, !test->parent);
	test_set_verdict(test, SIDE_GO, go);
	test_set_verdict(test, SIDE_CS, cs);
	return test;
}

static enum status judge_and_free(struct package *package)
{
	package_judge(package);
	enum status status = package->status;

	model_free(package->model);
	return status;
}

TEST(only_equal_passes_and_skips_validate)
{
	for (enum verdict go = 0; go < VERDICT_COUNT; go++) {
		for (enum verdict cs = 0; cs < VERDICT_COUNT; cs++) {
			struct package *package = new_package();

			add(package, "TestA", go, cs);
			assert_int_equal(judge_and_free(package) == STATUS_VALIDATED,
			                 go == cs && (go == VERDICT_PASS || go == VERDICT_SKIP));
		}
	}
}

TEST(anything_less_than_one_whole_run_is_passing)
{
	for (int flaw = 0; flaw < 5; flaw++) {
		struct package *package = new_package();
		struct test *test = add(package, "TestA", VERDICT_PASS, VERDICT_PASS);

		package->sides[SIDE_GO].filtered = flaw == 0;
		package->sides[SIDE_CS].run = flaw == 1;
		package->edited = flaw == 2;
		test->results[SIDE_CS].flaky = flaw == 3;
		assert_int_equal(judge_and_free(package),
		                 flaw < 4 ? STATUS_PASSING : STATUS_VALIDATED);
	}
}

static enum status judge_waived(const char *log, enum verdict verdict, const char *fault)
{
	struct package *package = new_package();

	assert_true(waivers_parse(package, "w", WAIVER, strlen(WAIVER), NULL));
	add(package, "TestA", VERDICT_PASS, VERDICT_FAIL);
	test_log(add(package, "TestA/x_y", VERDICT_PASS, verdict), SIDE_CS, log, strlen(log));
	package->sides[SIDE_CS].verdict = VERDICT_FAIL;
	package->sides[SIDE_CS].fault = xstrdup(fault);
	return judge_and_free(package);
}

TEST(a_waiver_covers_its_own_failure_and_no_other)
{
	static const char named[] = "    a_test.go:3: got 3 allocs\n";

	assert_int_equal(judge_waived(named, VERDICT_FAIL, NULL), STATUS_VALIDATED);
	assert_int_equal(judge_waived(named, VERDICT_FAIL, "crashed"), STATUS_FAILING);
	assert_int_equal(judge_waived(named, VERDICT_TIMEOUT, NULL), STATUS_FAILING);
	assert_int_equal(judge_waived(named, VERDICT_UNSUPPORTED, NULL),
	                 STATUS_INFRASTRUCTURE_BLOCKED);
	assert_int_equal(judge_waived("", VERDICT_FAIL, NULL), STATUS_FAILING);
	assert_int_equal(
		judge_waived("    a_test.go:3: got 3 allocs\npanic: nil\n", VERDICT_FAIL, NULL),
		STATUS_FAILING);
}

TEST(a_log_too_long_to_check_is_not_waived)
{
	struct buffer log = {0};

	while (log.length <= 16 << 20)
		buffer_puts(&log, "    a_test.go:3: got 3 allocs\n");
	assert_int_equal(judge_waived(log.data, VERDICT_FAIL, NULL), STATUS_FAILING);
	buffer_free(&log);
}

TEST(a_waiver_file_reads_the_same_however_it_was_saved)
{
	static const char *const forms[] = {
		WAIVER,
		"\xEF\xBB\xBFtest: TestA/x_y\r\nclass: allocation-count\r\nsignature: got 3 "
		"allocs\r\nreason: One two.",
		"Test :\tTestA/x y  \rCLASS: Allocation Count\rSignature: “got 3 allocs”\rReason: "
		"One\r  two.\r",
		"---\n# why\n\n  test:\xC2\xA0\"TestA/x_y\"  # checked\n\n  reason: One two.\n  "
		"signature:got 3 "
		"allocs\n  class: allocation_count\n",
	};

	for (size_t i = 0; i < COUNT_OF(forms); i++) {
		struct package *package = new_package();

		assert_true(waivers_parse(package, "w", forms[i], strlen(forms[i]), NULL));
		assert_int_equal(package->waiver_count, 1);
		assert_string_equal(package->waivers->test, "TestA/x_y");
		assert_string_equal(package->waivers->class_name, "allocation-count");
		assert_string_equal(package->waivers->signatures.items[0], "got 3 allocs");
		assert_string_equal(package->waivers->reason, "One two.");
		model_free(package->model);
	}
}

TEST(a_wrong_waiver_file_names_its_line_and_waives_nothing)
{
	static const char *const cases[][2] = {
		{WAIVER WAIVER, "w:5: TestA/x_y already has a waiver at line 1"},
		{WAIVER "test: TestB\nreason: x\n", "w:5: this entry lacks \"class:\""},
		{WAIVER "signature:\n", "w:5: \"signature:\" has no value"},
		{WAIVER "  signatrue: x\n", "w:5: expected test:"},
		{"reason: x\n", "w:1: an entry must start with"},
		{"\xFF\xFEt", "w is not UTF-8 text"},
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct package *package = new_package();
		struct error err = {0};

		assert_false(waivers_parse(package, "w", cases[i][0], strlen(cases[i][0]), &err));
		assert_memory_equal(err.message, cases[i][1], strlen(cases[i][1]));
		assert_int_equal(package->waiver_count, 0);
		error_clear(&err);
		model_free(package->model);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(only_equal_passes_and_skips_validate),
		cmocka_unit_test(anything_less_than_one_whole_run_is_passing),
		cmocka_unit_test(a_waiver_covers_its_own_failure_and_no_other),
		cmocka_unit_test(a_log_too_long_to_check_is_not_waived),
		cmocka_unit_test(a_waiver_file_reads_the_same_however_it_was_saved),
		cmocka_unit_test(a_wrong_waiver_file_names_its_line_and_waives_nothing),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
