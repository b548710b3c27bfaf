/* Joins results files, and finds what keeps them from being one whole run. */
#ifndef HEDDLE_RESULTS_MERGE_H
#define HEDDLE_RESULTS_MERGE_H

#include "model/model.h"

#include <cJSON.h>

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

bool merge_results(struct merge *merge, const char *name, const cJSON *results, struct error *err);
/* The results file that the package came from, or NULL. */
const char *merge_source(const struct merge *merge, const struct package *package);
/* Adds missing and mismatched shards to the model's problems, and frees the merge's memory. */
void merge_finish(struct merge *merge);

/* Each part of a run may find no test for --run, but the whole may not: that becomes a problem. */
void check_filter_matched(struct model *model);

#endif
