/* Measures what the Go side's tests reach, when the settings ask for coverage. */
#ifndef HEDDLE_RUN_COVERING_H
#define HEDDLE_RUN_COVERING_H

#include "run/side_run.h"

/* For the one go test that builds many packages, and leaves their binaries in `folder`. */
void covering_add_build_flags(const struct settings *settings, const char *folder,
                              struct strlist *flags);
/* Puts what only that call knows of a package in `staged`, where its binary goes, if it has one. */
void covering_keep(const char *folder, const char *package, const char *binary, const char *staged);
/* Takes out of go's remarks what heddle's own flags made it say. The caller frees the rest. */
char *covering_filter_remarks(const struct workshop *shop, const char *remarks);

/* Just before the program starts: tells it where to write. */
void covering_begin(struct side_run *side);
/* Returns a job after `launched` that records the package's coverage, or `launched` itself. */
struct job *covering_follow(struct side_run *side, struct job *launched);

#endif
