/* Two logs side by side, each line beside its counterpart. */
#ifndef HEDDLE_UI_ALIGNMENT_H
#define HEDDLE_UI_ALIGNMENT_H

#include "logs/diff.h"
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
void align_documents(struct document documents[SIDE_COUNT], struct alignment *alignment);

#endif
