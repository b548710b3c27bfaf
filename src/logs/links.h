/* The file:line references in a line of text: Go's, the C# compiler's and the CLR's. */
#ifndef HEDDLE_LOGS_LINKS_H
#define HEDDLE_LOGS_LINKS_H

#include "base/pattern.h"
#include "logs/sources.h"

/* Begin with a zeroed link. */
struct link {
	struct range whole, file;
	int line;
};

bool link_next(const char *text, struct link *link);
/* False when the file is not on this machine, or the package is NULL. */
bool link_resolve(const struct package *package, const char *text, const struct link *link,
                  struct location *location);

#endif
