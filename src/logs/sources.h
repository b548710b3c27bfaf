/* Finds a package's source files, and which lines of Go and C# stand for each other. */
#ifndef HEDDLE_LOGS_SOURCES_H
#define HEDDLE_LOGS_SOURCES_H

#include "model/model.h"

/* Zero is nowhere. The holder frees the file. */
struct location {
	char *file;
	int line;
};

/*
 * The file here that a log or diagnostic of the package means by a name, or NULL. The name may be
 * relative, or from another machine. The caller frees the result.
 */
char *source_find(const struct package *package, const char *name);
/* Where a companion implements the declaration. */
bool source_find_companion(const struct package *package, const struct external *external,
                           struct location *location);

/* Where the test's function is today, for a test that only saved results name. */
bool source_find_test(const struct test *test, struct location *location);

struct source_map {
	char *files[SIDE_COUNT]; /* NULL for a side that has no counterpart */
	int *go_lines;           /* for each line of C#, from the first; 0 where Go has none */
	size_t cs_line_count;
};

/* Pairs the file of a location, Go or C#, with its counterpart, and returns the location's side. */
enum side source_map_open(struct source_map *map, const struct package *package,
                          const struct location *location);
void source_map_free(struct source_map *map);
/* The nearest line of the other side that stands for this one, or 0. */
int source_map_translate(const struct source_map *map, enum side from, int line);

#endif
