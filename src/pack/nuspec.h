/* The files that make an archive a NuGet package. */
#ifndef HEDDLE_PACK_NUSPEC_H
#define HEDDLE_PACK_NUSPEC_H

#include "pack/bundle.h"

/* The bundle and those that it needs have their versions. */
void nuspec_add(struct bundle *bundle);
/* Whether an archive that heddle wrote has the bundle's id, and depends on all that it needs. */
bool nuspec_agrees(const struct archive *archive, const struct bundle *bundle);

#endif
