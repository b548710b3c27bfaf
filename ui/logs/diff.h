/* What differs between two logs, by line and by word. */
#ifndef HEDDLE_UI_DIFF_H
#define HEDDLE_UI_DIFF_H

#include "model/verdict.h"
#include "ui/logs/document.h"

#define NO_LINE UINT64_MAX

struct aligned_row {
	uint64_t offsets[SIDE_COUNT]; /* NO_LINE where a side has nothing */
	bool differs;
};

/* Zero is empty. */
struct alignment {
	struct aligned_row *rows;
	size_t count;
	size_t differing;
};

/* Replaces the alignment. Times, temporary paths and addresses are not differences. */
void diff_align(struct document documents[SIDE_COUNT], struct alignment *alignment);
/* Calls `mark` for each range of either text that the other lacks. */
void diff_words(const char *const texts[SIDE_COUNT],
                void (*mark)(void *context, enum side side, struct range range), void *context);
/* Appends text with each time, temporary path and address replaced by one placeholder. */
void diff_mask_incidentals(const char *text, struct buffer *out);

#endif
