#include "report/summary.h"

#include "model/status.h"
#include "results/baseline.h"
#include "run/session.h"

bool test_is_flaky(const struct test *test)
{
	return test->results[SIDE_GO].flaky || test->results[SIDE_CS].flaky;
}

size_t count_tests_asked(const struct tally *tally)
{
	uint32_t go = tally->verdicts[SIDE_GO][VERDICT_NONE],
		 cs = tally->verdicts[SIDE_CS][VERDICT_NONE];

	return tally->tests - (go < cs ? go : cs);
}

size_t package_count_flaky(const struct package *package)
{
	size_t count = 0;

	for (size_t i = 0; i < package->test_count; i++)
		count += test_is_flaky(package->tests[i]);
	return count;
}

size_t package_count_excluded(const struct package *package)
{
	size_t count = package->top.tally.verdicts[SIDE_CS][VERDICT_EXCLUDED];

	for (size_t i = 0; i < package->exclusion_count; i++)
		count += package->exclusions[i].tests.count;
	return count;
}

enum status status_to_show(const struct package *package)
{
	return package_has_ended(package) ? package->status : STATUS_NONE;
}

struct summary summary_of(const struct report *report)
{
	struct summary summary = {0};

	for (size_t i = 0; i < report->model->package_count; i++) {
		const struct package *package = report->model->packages[i];

		summary.statuses[status_to_show(package)]++;
		summary.let_through += baseline_lets_through(report->baseline, package);
		summary.excluded += package_count_excluded(package);
		summary.flaky += package_count_flaky(package);
		summary.compared |= package->sides[SIDE_CS].verdict != VERDICT_NONE;
	}
	return summary;
}

char *rerun_command(const struct report *report, struct package *package, struct test *test)
{
	struct settings settings = *report->settings;
	struct request request = {.goal = report->goal,
	                          .targets = &(struct target){package, test},
	                          .target_count = 1};

	/* Saved results may differ from package to package in the sides that ran. */
	if (!package->sides[SIDE_CS].verdict != !package->sides[SIDE_GO].verdict)
		settings.sides = SIDE_BIT(package->sides[SIDE_GO].verdict ? SIDE_GO : SIDE_CS);
	return session_command(&settings, &request);
}
