#include "ui/logs/alignment.h"

#include <stdlib.h>

static struct sequence split_lines(struct document *document)
{
	struct sequence lines = {0};
	struct buffer text = {0};

	for (uint64_t offset = 0, next; offset < document->size; offset = next) {
		next = document_text(document, offset, &text);
		diff_add_line(&lines, buffer_text(&text), offset, next);
	}
	buffer_free(&text);
	return lines;
}

void align_documents(struct document documents[SIDE_COUNT], struct alignment *alignment)
{
	struct sequence sides[] = {split_lines(&documents[0]), split_lines(&documents[1])};
	size_t at[SIDE_COUNT] = {0};

	diff_find_shared(sides);
	free(alignment->rows);
	*alignment = (struct alignment){0};
	while (at[0] < sides[0].count || at[1] < sides[1].count) {
		struct aligned_row *row = ARRAY_PUSH(alignment->rows, alignment->count);

		row->differs =
			diff_is_unshared(&sides[0], at[0]) || diff_is_unshared(&sides[1], at[1]);
		alignment->differing += row->differs;
		for (enum side side = 0; side < SIDE_COUNT; side++) {
			bool takes = at[side] < sides[side].count &&
			             (!row->differs || diff_is_unshared(&sides[side], at[side]));

			row->offsets[side] = takes ? sides[side].tokens[at[side]++].start : NO_LINE;
		}
	}
	free(sides[0].tokens);
	free(sides[1].tokens);
}
