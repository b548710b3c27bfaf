/* Where mounts are not allowed, the kernel can still refuse writes that name the originals. */
#ifndef HEDDLE_PROCESS_SANDBOX_LANDLOCK_H
#define HEDDLE_PROCESS_SANDBOX_LANDLOCK_H

#include "process/sandbox/mirror.h"

bool landlock_available(void);
/* Guards the trees and GOROOT from the calling process and its children. */
bool landlock_guard(const struct mirror *mirror);

#endif
