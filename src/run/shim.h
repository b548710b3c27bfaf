/* The folder that heddle env puts on PATH, whose go is heddle go. */
#ifndef HEDDLE_RUN_SHIM_H
#define HEDDLE_RUN_SHIM_H

#include "base/error.h"

/* The shim sets this, so that heddle can suggest commands as the user types them. */
#define SHIM_VARIABLE "HEDDLE_AS_GO"

/* Returns the folder, which the caller frees, or NULL. */
char *shim_install(struct error *err);
/* Takes any such folder off this process's PATH, so that go is the real one. */
void shim_leave_path(void);

#endif
