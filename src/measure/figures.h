/* The results of one package's benchmarks, and heddle-go's statistics of them. Zero is none. */
#ifndef HEDDLE_MEASURE_FIGURES_H
#define HEDDLE_MEASURE_FIGURES_H

#include "base/buffer.h"
#include "base/strlist.h"

#include <cJSON.h>

/* Go's, then C#'s, as in enum side. */
#define FIGURE_SIDES 2

/* Its texts are empty when there are no samples. */
struct estimate {
	int samples;
	const char *median; /* such as "1.234µs" */
	const char *spread; /* such as "2%"; empty when the samples are too few to say */
};

/* One unit of one benchmark. */
struct figure {
	const char *benchmark; /* with Go's suffix for GOMAXPROCS */
	const char *unit;
	struct figure_side {
		struct estimate now, previous;
		const char *change; /* such as "-12.30%", or "~" when it may be chance */
		bool worse;
	} sides[FIGURE_SIDES];
	const char
		*ratio; /* of C# to Go, such as "2.80x"; with "~" in front when it may be chance */
};

struct figures {
	char *inputs; /* the digest of the sources that were measured */
	char *cpu;
	/* In Go's benchmark format: the latest run of each benchmark, and its run before that. */
	struct strlist lines[FIGURE_SIDES], previous[FIGURE_SIDES];
	cJSON *statistics; /* which the rows point into */
	struct figure *rows;
	size_t row_count;
};

/* Adds the lines of a log that are results. */
void figures_find_lines(const char *log, struct strlist *lines);
/* For each benchmark that `names` has a line of, replaces its lines with those in `source`. */
void figures_replace_lines(struct strlist *lines, const struct strlist *names,
                           const struct strlist *source);
/* Takes an array of statistics, or NULL, and makes the rows. */
void figures_take_statistics(struct figures *figures, cJSON *statistics);
bool figures_exist(const struct figures *figures);
void figures_free(struct figures *figures);

/* Such as "1.234µs ±2%". */
void estimate_describe(const struct estimate *estimate, struct buffer *out);

#endif
