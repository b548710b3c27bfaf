/* What differs between two logs, by line and by word. */
#ifndef HEDDLE_LOGS_DIFF_H
#define HEDDLE_LOGS_DIFF_H

#include "base/buffer.h"
#include "base/pattern.h"
#include "model/verdict.h"

#include <stdint.h>

struct token {
	uint64_t hash;
	uint64_t start, end;
	bool shared; /* the other side has it too */
};

/* Zero is empty. The holder frees the tokens. */
struct sequence {
	struct token *tokens;
	size_t count;
};

/* Times, temporary paths and addresses are not differences. The range is the caller's. */
void diff_add_line(struct sequence *lines, const char *text, uint64_t start, uint64_t end);
/* Marks the tokens that both sides have, in the same order. */
void diff_find_shared(struct sequence sides[SIDE_COUNT]);
/* False past the end. */
bool diff_is_unshared(const struct sequence *sequence, size_t index);

/* Calls `mark` for each range of either text that the other lacks. */
void diff_words(const char *const texts[SIDE_COUNT],
                void (*mark)(void *context, enum side side, struct range range), void *context);
/* Appends text with each time, temporary path and address replaced by one placeholder. */
void diff_mask_incidentals(const char *text, struct buffer *out);

#endif
