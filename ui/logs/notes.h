/* What heddle itself has to say about a row: reasons, diagnostics, exclusions and waivers. */
#ifndef HEDDLE_UI_NOTES_H
#define HEDDLE_UI_NOTES_H

#include "ui/tree/item.h"

/* Appends lines coloured as a log's are. cs_missing says why C# cannot run here, or is NULL. */
void notes_write(struct item item, const struct model *model, const char *cs_missing,
                 struct buffer *out);

#endif
