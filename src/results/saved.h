/*
 * Merges saved files into one model: results files, shards of a run, and event streams.
 * A file that cannot be read at all is an error. One that is damaged or does not fit the others
 * is read as far as it goes, and adds to the model's problems.
 */
#ifndef HEDDLE_RESULTS_SAVED_H
#define HEDDLE_RESULTS_SAVED_H

#include "model/model.h"

struct saved;

struct saved *saved_new(struct model *model);
/* "-" is standard input. */
bool saved_read_file(struct saved *saved, const char *path, struct error *err);

/* The same in steps, for a file that is still being written. Events change the model at once. */
void saved_begin(struct saved *saved, const char *name);
void saved_feed(struct saved *saved, const char *bytes, size_t length);
/* Must follow each saved_begin. */
bool saved_end(struct saved *saved, struct error *err);

/* Checks the files against each other, and frees the reader. */
void saved_finish(struct saved *saved);

/* All of the above for a list of paths. */
bool saved_read_files(struct model *model, const struct strlist *paths, struct error *err);

#endif
