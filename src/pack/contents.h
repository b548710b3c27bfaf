/* What goes into a bundle's archive, but for the manifest, which needs the versions. */
#ifndef HEDDLE_PACK_CONTENTS_H
#define HEDDLE_PACK_CONTENTS_H

#include "pack/bundle.h"

#define FRAMEWORK "net10.0"

/* `records` has a cJSON for each validated package, by import path. */
bool contents_add(struct bundle *bundle, const struct map *records, struct strlist *warnings,
                  struct error *err);

#endif
