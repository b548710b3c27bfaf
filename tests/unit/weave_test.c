#include "unit.h"

#include "weave/host.h"
#include "weave/seed.h"
#include "weave/trace.h"

#include <stdlib.h>
#include <string.h>

/* The proposal's lost update. Users keep seeds, so this has to go on meaning the same. */
#define STORED_SEED "w1.0awqttkyw144.2bznjdrsf371xp"

TEST(a_stored_seed_reads_and_writes_unchanged)
{
	struct seed seed;

	assert_true(seed_parse(&seed, " W1.0AWQTTKYW144.2BZNJDRSF371XP\r\n", NULL));
	assert_int_equal(seed.step_count, 10);
	assert_int_equal(seed.deviations.count, TRIPLE);
	assert_memory_equal(seed.deviations.items, (&(struct deviation){4, 2, 0}),
	                    sizeof(struct deviation));
	char *text = seed_format(&seed);
	assert_string_equal(text, STORED_SEED);
	free(text);
	seed_free(&seed);
}

TEST(every_typo_in_a_seed_is_noticed)
{
	struct seed seed;

	for (size_t i = 0; i < strlen(STORED_SEED); i++) {
		char text[] = STORED_SEED;

		for (const char *other = "0123456789abcdefghijklmnopqrstuvwxyz."; *other; other++) {
			text[i] = *other;
			assert_true(*other == STORED_SEED[i] || !seed_parse(&seed, text, NULL));
		}
		text[i] = '\0';
		assert_false(seed_parse(&seed, text, NULL));
	}
}

TEST(a_long_schedule_has_a_short_seed_that_finds_its_misfit)
{
	enum {
		STEPS = 100000
	};
	struct record usual = {0}, other = {.head = RECORD_DEVIATES | 300, .variant = 70000};
	struct execution execution = {.step_count = STEPS,
	                              .steps = xcalloc(STEPS, sizeof(const struct record *)),
	                              .sums = xcalloc(STEPS + 1, sizeof(uint32_t))};
	struct seed made, read;
	struct misfit misfit;

	for (uint32_t i = 0; i < STEPS; i++) {
		execution.steps[i] = i == 99999 ? &other : &usual;
		execution.sums[i + 1] = (uint32_t)scramble(i);
	}
	seed_of_execution(&made, &execution, 2,
	                  &(struct rules){RULE_EAGER_TIMERS | RULE_STALLS, 2, 0, {6, 0xfffffffe}});
	char *text = seed_format(&made);
	assert_in_range(strlen(text), 1, 100);
	assert_true(seed_parse(&read, text, NULL));
	assert_int_equal(read.ordinal, 2);
	assert_memory_equal(read.deviations.items, (&(struct deviation){99999, 300, 70000}),
	                    sizeof(struct deviation));
	assert_memory_equal(&read.rules, &made.rules, sizeof(made.rules));
	assert_true(seed_fits(&read, &execution, &misfit));
	for (uint32_t i = 50000; i <= STEPS; i++)
		execution.sums[i] = ~execution.sums[i];
	assert_false(seed_fits(&read, &execution, &misfit));
	assert_in_range(49999, misfit.first, misfit.last);
	free(text);
	seed_free(&made);
	seed_free(&read);
	execution_free(&execution);
}

TEST(a_new_process_runs_one_test_once_and_writes_no_profile)
{
	char *argv[] = {"dotnet",      "p.dll",         "-test.run",
	                "Old",         "-test.count=3", "-test.cpuprofile=out",
	                "-test.short", "-own",          NULL};
	struct strlist command = {0};

	host_command(argv, "TestA/b(1)", &command);
	char *text = strlist_join(&command, " ");
	assert_string_equal(text, "dotnet p.dll -test.run=^TestA$/^b\\(1\\)$ -test.short -own");
	free(text);
	strlist_free(&command);
}

static struct trace *parse(const char *text)
{
	return trace_parse(text, strlen(text), NULL);
}

TEST(a_trace_gives_the_state_at_each_step)
{
	struct trace *trace = parse("{\"outcome\":\"pass\",\"steps\":[{\"g\":0,\"object\":0},{"
	                            "\"g\":0},{\"g\":0,\"object\":0}],"
	                            "\"goroutines\":[{\"history\":[{\"since\":1,\"state\":"
	                            "\"blocked\"},{\"since\":3}]}],"
	                            "\"objects\":[{\"history\":[{\"since\":1,\"text\":\"a\"},{"
	                            "\"since\":3,\"text\":\"b\"}]}]}");

	assert_non_null(trace);
	assert_null(trace_value_at(trace, 0, 0));
	assert_string_equal(trace_value_at(trace, 0, 2)->text, "a");
	assert_string_equal(trace_value_at(trace, 0, 3)->text, "b");
	assert_int_equal(trace_status_at(trace, 0, 0)->state, GOROUTINE_UNBORN);
	assert_int_equal(trace_status_at(trace, 0, 2)->state, GOROUTINE_BLOCKED);
	assert_int_equal(trace->steps[0].next, 2);
	assert_int_equal(trace->steps[2].previous, 0);
	trace_free(trace);
}

TEST(a_trace_with_a_wild_index_is_refused)
{
	assert_null(parse("{\"outcome\":\"pass\",\"steps\":[{\"g\":0}]}"));
	assert_null(parse("{\"outcome\":\"race\",\"race\":[0,1]}"));
	assert_null(parse("{\"outcome\":\"deadlock\",\"goroutines\":[{}],\"cycle\":[1]}"));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_stored_seed_reads_and_writes_unchanged),
		cmocka_unit_test(every_typo_in_a_seed_is_noticed),
		cmocka_unit_test(a_long_schedule_has_a_short_seed_that_finds_its_misfit),
		cmocka_unit_test(a_new_process_runs_one_test_once_and_writes_no_profile),
		cmocka_unit_test(a_trace_gives_the_state_at_each_step),
		cmocka_unit_test(a_trace_with_a_wild_index_is_refused),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
