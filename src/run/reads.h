/*
 * The files that a package's tests really read, beside its sources and testdata. Go's test log
 * names them for both sides. A side keeps each with the digest that it had when the tests ended.
 */
#ifndef HEDDLE_RUN_READS_H
#define HEDDLE_RUN_READS_H

#include "backend/order.h"
#include "cache/test_log.h"

/* A log that is not of all the tests adds to what the side had. */
void reads_record(const struct workshop *shop, const struct order *order,
                  const struct test_log *log, bool of_all, const struct timespec *began);
/* For a C# side that has just run. */
void reads_follow_go(const struct workshop *shop, struct package *package,
                     const struct timespec *began);
/* Whether each is as it was. */
bool reads_hold(struct digests *digests, const struct package *package,
                const struct package_side *state);
void reads_list(const struct package *package, const struct package_side *state,
                struct strlist *files, struct strlist *folders);

#endif
