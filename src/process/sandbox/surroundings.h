/*
 * The folders above the trees. Rename and link work only within one mount, so with mounts the
 * trees and TMPDIR are joined by folders of the mirror's. Without, those make ../ and HOME work.
 */
#ifndef HEDDLE_PROCESS_SANDBOX_SURROUNDINGS_H
#define HEDDLE_PROCESS_SANDBOX_SURROUNDINGS_H

#include "process/sandbox/mirror.h"

/* Call it after the trees are copied. It also makes the folder that surroundings_tmpdir names. */
bool surroundings_build(struct mirror *mirror, struct error *err);
/* The program's TMPDIR. The caller frees it. */
char *surroundings_tmpdir(const struct mirror *mirror);

#endif
