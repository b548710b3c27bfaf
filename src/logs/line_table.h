/* The built-in converter's table of lines, which doc/formats.md describes. */
#ifndef HEDDLE_LOGS_LINE_TABLE_H
#define HEDDLE_LOGS_LINE_TABLE_H

#include "logs/sources.h"

/* Fills in go_lines for the map's C# file as it is now, from the info files in its folder. */
void line_table_read(struct source_map *map);
/* The same from the text of an info file and of the C#. False when the table lacks the name. */
bool line_table_align(const char *info, const char *name, const char *text, struct source_map *map);

#endif
