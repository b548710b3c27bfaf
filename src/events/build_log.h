/* Keeps a compiler's output in the package's log, and its errors as diagnostics. */
#ifndef HEDDLE_EVENTS_BUILD_LOG_H
#define HEDDLE_EVENTS_BUILD_LOG_H

#include "model/model.h"

/* Both take a relative file name to start in the current folder, or in base when one is given. */
void build_log_read_go(struct package *package, const char *output);
void build_log_read_cs(struct package *package, const char *output, const char *base);

#endif
