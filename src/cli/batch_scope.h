/* Which packages a batch run has to run: those of its shard, less those that it can resume. */
#ifndef HEDDLE_CLI_BATCH_SCOPE_H
#define HEDDLE_CLI_BATCH_SCOPE_H

#include "cli/driver.h"

/* Records the options in the model, so that a later run or a merge can tell if they differ. */
void scope_record_options(struct driver *driver);
/* Gives the driver a session over the shard's packages: none, a part or all. False on failure. */
bool scope_to_shard(struct driver *driver, bool *empty, bool *partial);
/*
 * Restores each package that the --json file has a current result for, and makes the request's
 * targets of the rest. The caller frees them. False on failure.
 */
bool scope_resume(struct driver *driver, struct request *request);

#endif
