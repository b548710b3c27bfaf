/* Judges a run against earlier results, so that CI can fail on regressions alone. */
#ifndef HEDDLE_RESULTS_BASELINE_H
#define HEDDLE_RESULTS_BASELINE_H

#include "model/model.h"

/* Its result is about the package: not about a full disk, a file that changed or a typing error. */
bool package_ran_soundly(const struct package *package);
/* Adds a sentence for each way in which a package that is not good is worse than it was. */
void baseline_regressions(const struct model *baseline, const struct package *package,
                          struct strlist *regressions);
/* The package is not good, but no worse than it was. baseline may be NULL. */
bool baseline_lets_through(const struct model *baseline, const struct package *package);
/* The test is bad or differs, and that is no news. baseline may be NULL. */
bool baseline_knows(const struct model *baseline, const struct test *test);
/* What exit status 0 needs: no problem, and each package good or let through. */
bool model_passes(const struct model *model, const struct model *baseline);

#endif
