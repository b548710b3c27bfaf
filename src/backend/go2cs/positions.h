/* go2cs's position maps, which say the Go line of each line of converted C#. */
#ifndef HEDDLE_BACKEND_GO2CS_POSITIONS_H
#define HEDDLE_BACKEND_GO2CS_POSITIONS_H

#include "logs/sources.h"

/*
 * Fills in go_lines for the map's C# file, from the info files in its folder or the one above.
 * Returns the name that they give its Go file, or NULL when they have no map. The caller frees it.
 */
char *go2cs_positions_read(struct source_map *map);
/* The same from the base64 of one map. False when it is damaged. */
bool go2cs_positions_decode(const char *text, size_t length, struct source_map *map);

#endif
