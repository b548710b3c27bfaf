/* Which lines of a source file the tests reached. */
#ifndef HEDDLE_UI_REACH_H
#define HEDDLE_UI_REACH_H

#include "ui/source/listing.h"
#include "ui/tree/item.h"

#define NO_MORE_GAPS "No more gaps that way."

/* That of a run of this test or of one above it, or else the package's; or NULL. */
const struct coverage *coverage_for(struct item item);
/* Such as "TestAbs reached" or "The package's tests reached". */
void coverage_name_tests(const struct coverage *coverage, struct buffer *out);
/* Where a file of the item's profile is here, or NULL. The caller frees it. */
char *covered_file_path(struct item item, const char *name);

/*
 * Marks the listing's lines by the item's coverage, and returns the part of the profile that it
 * used. That is NULL, and nothing is marked, when the file is not in it or may have changed.
 */
const struct profile_file *reach_mark(struct listing *listing, struct item item);
/* Says in the listing's bar whose coverage the marks are, and how much of the file it is. */
void reach_draw_share(const struct listing *listing, struct item item,
                      const struct profile_file *file);
/* Moves the cursor to the next or previous stretch that was not all reached, if there is one. */
bool reach_seek_gap(struct listing *listing, bool forward);

#endif
