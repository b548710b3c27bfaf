/* Keeps a plan between runs, for as long as nothing that it was made from has changed. */
#ifndef HEDDLE_CACHE_PLAN_FILE_H
#define HEDDLE_CACHE_PLAN_FILE_H

#include "base/buffer.h"
#include "cache/digests.h"
#include "cache/plan.h"

struct plan_file {
	struct digests *digests;
	struct digest question;  /* the request to heddle-go, and the folder */
	struct digest toolchain; /* from digest_toolchain */
};

/* Of every setting and program, outside the source tree, that changes what go lists or builds. */
struct digest digest_toolchain(const char *go, const cJSON *go_env);

/* Whether the plan is now the saved one, and current. */
bool plan_file_load(const struct plan_file *file, struct plan *plan);
/* Saves nothing if an input has changed since `asked`, and so perhaps after it was read. */
void plan_file_save(const struct plan_file *file, const struct plan *plan,
                    const struct buffer *reply, const struct timespec *asked);

#endif
