/* The totals of a run, and the words for them that every report shares. */
#ifndef HEDDLE_REPORT_SUMMARY_H
#define HEDDLE_REPORT_SUMMARY_H

#include "report/report.h"

struct summary {
	size_t statuses[STATUS_COUNT]; /* packages; STATUS_NONE counts those that did not end */
	size_t let_through;
	size_t excluded; /* tests */
	size_t flaky;
	bool compared; /* some package has a C# side */
};

struct summary summary_of(const struct report *report);
/* The package's status, or STATUS_NONE when its run was cut short. */
enum status status_to_show(const struct package *package);
/* Those that a filter did not leave out. */
size_t count_tests_asked(const struct tally *tally);
size_t package_count_excluded(const struct package *package);
size_t package_count_flaky(const struct package *package);
/* Those that no waiver covers. */
size_t package_count_unsupported(const struct package *package);
bool test_is_flaky(const struct test *test);

/* NULL if its tests ran in order. The caller frees it. */
char *package_shuffle_seed(const struct package *package);
/* The command that runs the test again, or the package for NULL. The caller frees it. */
char *rerun_command(const struct report *report, struct package *package, struct test *test);

#endif
