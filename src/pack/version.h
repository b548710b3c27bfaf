/* A bundle's version: its module's if that has one, and otherwise one made from its contents. */
#ifndef HEDDLE_PACK_VERSION_H
#define HEDDLE_PACK_VERSION_H

#include "pack/bundle.h"

/* The caller frees each version. */

/* NuGet's spelling of a version such as v1.2.3, or NULL if it is none. */
char *version_parse(const char *text);
/* That of the module's release or of its checkout's tag, or NULL. */
char *version_of_module(const struct bundle *bundle);
/* It differs whenever the code or the dependencies do. The records do not count. */
char *version_of_contents(const struct bundle *bundle, const char *go_version);

#endif
