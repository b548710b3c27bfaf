/* Splits packages among the machines of one run. Each machine computes the same split. */
#ifndef HEDDLE_RESULTS_SHARD_H
#define HEDDLE_RESULTS_SHARD_H

#include "base/digest.h"
#include "model/model.h"

/* What a shard adds to the environment of its results. */
#define SHARD_KEY "shard"               /* such as 2/3 */
#define SHARD_PLAN_KEY "shard_plan"     /* a digest of which package goes to which shard */
#define SHARD_INPUTS_KEY "shard_inputs" /* a digest of every shard's sources, and the options */

/* Reads "I/N", where I is from 1 to N. */
bool shard_parse(const char *text, int *shard, int *count);

/*
 * Adds the paths of the discovered packages that fall to the shard, and returns the digest of the
 * whole split. timings holds earlier results, or is NULL.
 */
struct digest shard_select(const struct model *discovered, const struct model *timings, int shard,
                           int count, struct strlist *paths);

#endif
