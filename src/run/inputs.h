/* Which files a package's verdicts depend on, for watching them and for telling stale results. */
#ifndef HEDDLE_RUN_INPUTS_H
#define HEDDLE_RUN_INPUTS_H

#include "backend/backend.h"

/* As session_inputs. */
void inputs_list(struct backend *backend, const struct package *package, unsigned sides,
                 struct strlist *files, struct strlist *folders);
/* Of those files. A checkout gives the same digest wherever it is. */
struct digest inputs_digest(struct backend *backend, const struct package *package, enum side side);
/* As session_digest_sources. */
struct digest inputs_digest_sources(struct backend *backend, const struct package *package);
void inputs_mark_stale(struct backend *backend);

#endif
