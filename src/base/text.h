/* Small questions about text, and the ways to keep untrusted text inert. */
#ifndef HEDDLE_BASE_TEXT_H
#define HEDDLE_BASE_TEXT_H

#include "base/buffer.h"

#include <stdbool.h>
#include <stdint.h>

#define REPLACEMENT_CHARACTER 0xFFFDu

/* NULL equals only NULL. */
bool text_equal(const char *left, const char *right);
bool text_starts_with(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix);
/* What follows prefix, or NULL when text does not start with it. */
const char *text_after(const char *text, const char *prefix);
/* Cuts trailing ASCII white space in place, and returns the first byte that is not white space. */
char *text_trim(char *text);
/* A copy with every `from`, which is not empty, replaced. The caller frees it. */
char *text_replace(const char *text, const char *from, const char *to);
/* "s" unless count is 1. */
const char *text_plural(size_t count);
uint64_t text_hash(const char *text, size_t length);

/* Reads one character and returns its size. A bad byte has size 1 and reads as U+FFFD. */
size_t utf8_decode(const char *text, size_t length, uint32_t *character);
void utf8_append(struct buffer *out, uint32_t character);

/* Appends text that is safe on a terminal: controls but tab and newline are spelled as \x1b. */
void text_append_printable(struct buffer *out, const char *text, size_t length);
/* Appends one word of a POSIX shell command. */
void text_append_shell_word(struct buffer *out, const char *word);

/* Reads a Go duration such as 1m30s. */
bool duration_parse(const char *text, double *seconds);

#endif
