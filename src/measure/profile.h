/* A coverage profile, in the text format of go test -coverprofile. Zero is an empty one. */
#ifndef HEDDLE_MEASURE_PROFILE_H
#define HEDDLE_MEASURE_PROFILE_H

#include "base/buffer.h"
#include "base/error.h"
#include "base/map.h"

#include <stdint.h>
#include <stdio.h>

/* Columns count bytes from 1, and the end is just past the block. */
struct profile_block {
	uint32_t line, column, end_line, end_column;
	uint32_t statements;
	uint64_t count;
};

struct profile_file {
	char *name;                   /* its package's import path, a slash and its own name */
	struct profile_block *blocks; /* in go's order, and each once */
	size_t count;
};

struct profile {
	char *mode; /* set, count or atomic; NULL until one is known */
	struct profile_file **files;
	size_t count;
	struct map by_name;
};

struct share {
	size_t reached, total;
};

/* These three add to what the profile has: a block that it knows gets the sum of the counts. */
bool profile_read(struct profile *profile, const char *text, struct error *err);
/* `blocks` is as profile_spell_blocks gives it. */
bool profile_read_blocks(struct profile *profile, const char *name, const char *blocks,
                         struct error *err);
void profile_add(struct profile *profile, const struct profile *more);

/* The lines of the profile for this file, less its name. */
void profile_spell_blocks(const struct profile_file *file, struct buffer *out);
void profile_print(FILE *out, const struct profile *profile);
void profile_free(struct profile *profile);

struct share profile_file_share(const struct profile_file *file);
struct share profile_share(const struct profile *profile);
void share_add(struct share *sum, struct share more);
double share_percent(struct share share);

#endif
