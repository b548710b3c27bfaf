/* Joins results files, and finds what keeps them from being one whole run. */
#ifndef HEDDLE_REPORT_MERGE_H
#define HEDDLE_REPORT_MERGE_H

#include "model/model.h"

#include <cJSON.h>

/* What a shard adds to the environment of its results. */
#define SHARD_KEY "shard"               /* such as 2/3 */
#define SHARD_PLAN_KEY "shard_plan"     /* a digest of which package goes to which shard */
#define SHARD_INPUTS_KEY "shard_inputs" /* a digest of every shard's sources, and the options */

/* Starts as zero but for the model. */
struct merge {
	struct model *model;
	struct map sources; /* the name of the file that gave each package */
	struct merged_file {
		char *name;
		cJSON *environment;
		int shard, shard_count; /* 0 for a whole run */
	} * files;
	size_t file_count;
};

/* Reads "I/N", where I is from 1 to N. */
bool shard_parse(const char *text, int *shard, int *count);

bool merge_results(struct merge *merge, const char *name, const cJSON *results, struct error *err);
/* The results file that the package came from, or NULL. */
const char *merge_source(const struct merge *merge, const struct package *package);
/* Adds missing and mismatched shards to the model's problems, and frees the merge's memory. */
void merge_finish(struct merge *merge);

#endif
