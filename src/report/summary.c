#include "report/summary.h"

#include "base/pattern.h"
#include "base/text.h"
#include "model/status.h"
#include "results/baseline.h"
#include "run/session.h"

#include <stdlib.h>

#define SEED_SEARCH_SIZE ((size_t)256 * 1024)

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

size_t package_count_unsupported(const struct package *package)
{
	size_t count = 0;

	if (!package->top.tally.verdicts[SIDE_CS][VERDICT_UNSUPPORTED])
		return 0;
	for (size_t i = 0; i < package->test_count; i++)
		count += package->tests[i]->results[SIDE_CS].verdict == VERDICT_UNSUPPORTED &&
		         !package->tests[i]->waived;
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

/* Its own log has it, whereas shards and saved streams each have another. */
char *package_shuffle_seed(const struct package *package)
{
	static struct pattern *pattern;
	char *seed = NULL;

	for (enum side side = 0; !seed && side < SIDE_COUNT; side++) {
		struct buffer log = {0};

		log_excerpt(package->model->logs, &package->sides[side].log, SEED_SEARCH_SIZE,
		            &log);
		if (pattern_matches(pattern_builtin(&pattern, "(?m)^-test\\.shuffle (-?\\d+)$"),
		                    buffer_text(&log), log.length)) {
			struct range found = pattern_group(pattern, 1);

			seed = xstrndup(log.data + found.start, found.end - found.start);
		}
		buffer_free(&log);
	}
	return seed;
}

static void replace_seed(const struct strlist *options, const char *seed, struct strlist *out)
{
	for (size_t i = 0; i < options->count; i++)
		if (seed && text_equal(options->items[i], "--shuffle"))
			i++;
		else
			strlist_add(out, options->items[i]);
	if (seed)
		strlist_add_all(out, "--shuffle", seed, NULL);
}

char *rerun_command(const struct report *report, struct package *package, struct test *test)
{
	struct settings settings = *report->settings;
	char *seed = package_shuffle_seed(package);
	/* A shuffled test may have failed for those that ran before it. */
	struct request request = {.goal = report->goal,
	                          .targets = &(struct target){package, seed ? NULL : test},
	                          .target_count = 1};

	settings.repeatable = (struct strlist){0};
	replace_seed(&report->settings->repeatable, seed, &settings.repeatable);
	/* Saved results may differ from package to package in the sides that ran. */
	if (!package->sides[SIDE_CS].verdict != !package->sides[SIDE_GO].verdict)
		settings.sides = SIDE_BIT(package->sides[SIDE_GO].verdict ? SIDE_GO : SIDE_CS);
	char *command = session_command(&settings, &request);

	strlist_free(&settings.repeatable);
	free(seed);
	return command;
}
