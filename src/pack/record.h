/* The record of a package's validation that ships beside its assembly. doc/formats.md has it. */
#ifndef HEDDLE_PACK_RECORD_H
#define HEDDLE_PACK_RECORD_H

#include "model/model.h"

#include <cJSON.h>

#define RECORD_FOLDER "validation/"

/* The caller frees these two with cJSON_Delete. */
cJSON *record_of_validated(const struct package *package);
/* Of a package that ships only because another imports it. */
cJSON *record_of_dependency(const char *path);
/* Adds what the package's latest Go run measured. */
void record_add_coverage(cJSON *record, const struct package *package);
/* Whether the text is a record of the first kind. */
bool record_says_validated(const struct buffer *text);

#endif
