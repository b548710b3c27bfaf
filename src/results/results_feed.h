/*
 * Takes the tests out of a results file as its text arrives, since cJSON's tree of them all would
 * be many times the size of the model. The text that is left is still one JSON document, with the
 * same line numbers. A test that cannot be taken out yet, or is damaged, stays in it.
 */
#ifndef HEDDLE_RESULTS_RESULTS_FEED_H
#define HEDDLE_RESULTS_RESULTS_FEED_H

#include "model/model.h"

/* Starts as zero but for the model. The caller frees rest and failure. */
struct results_feed {
	struct model *model;
	struct buffer rest;
	struct error failure;
	bool is_results; /* known once its packages begin */

	long depth;
	bool in_string, escaped;
	bool in_packages;
	size_t package_start, tests_end; /* offsets in rest */
	struct package *package;         /* whose tests are being taken out, or NULL */
};

/* A package that is new to the model gets its tests, and no status. */
void results_feed(struct results_feed *feed, const char *bytes, size_t length);

#endif
