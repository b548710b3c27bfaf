/* Saved results name a package but not its folder here, so the go command is asked, once. */
#ifndef HEDDLE_LOGS_GO_FOLDERS_H
#define HEDDLE_LOGS_GO_FOLDERS_H

#include "model/model.h"

#include <uv.h>

/* NULL when it has none here. This waits for go's answer, unless go_folders_defer was called. */
const char *go_folder_of(const struct package *package);

/* From now on nothing waits: a folder is NULL until go has named it, and then `named` is called. */
void go_folders_defer(uv_loop_t *loop, void (*named)(void *context), void *context);
/* Asks for the folder if need be, and says whether the answer is still to come. */
bool go_folder_is_awaited(const struct package *package);
/* How many packages go has answered for. */
size_t go_folders_known(void);
/* Ends the question under way. `named` is not called again. */
void go_folders_cancel(void);

#endif
