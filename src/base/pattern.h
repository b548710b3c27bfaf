/* PCRE2 patterns over text that may hold any bytes. */
#ifndef HEDDLE_BASE_PATTERN_H
#define HEDDLE_BASE_PATTERN_H

#include "base/buffer.h"
#include "base/error.h"

struct pattern;

struct range {
	size_t start, end;
};

/* What a user typed: case is ignored unless the pattern has a capital. NULL on an error. */
struct pattern *pattern_from_user(const char *source, struct error *err);
/* One of heddle's own, compiled into *slot on first use and kept. It matches bytes. */
struct pattern *pattern_builtin(struct pattern **slot, const char *source);
void pattern_free(struct pattern *pattern);

/* Looks from match->end on, so that a loop from a zeroed range finds every match that has text. */
bool pattern_next(struct pattern *pattern, const char *text, size_t length, struct range *match);
bool pattern_matches(struct pattern *pattern, const char *text, size_t length);
/* A group of the last match; empty when it took no part. */
struct range pattern_group(const struct pattern *pattern, int group);
/* Appends the text with a * in place of each match. */
void pattern_mask(struct pattern *pattern, const char *text, struct buffer *out);

#endif
