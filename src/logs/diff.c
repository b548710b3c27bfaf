#include "logs/diff.h"

#include "base/places.h"
#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Past this many edits, what lies between the common beginning and end is paired in order. */
#define MOST_EDITS 1500

/*
 * Hex numbers of 8 or 16 digits are more often checksums than addresses, so those still count,
 * unless they have the form that the C# runtime gives to pointers.
 */
#define ADDRESS "\\b0x(?:[0-9a-f]{9,12}|60[0-9a-f]{6}[08][0-9a-f]{7})\\b|\\+0x[0-9a-f]+\\b"
#define DURATION "\\b(?:\\d+h)?(?:\\d+m)?\\d+(?:\\.\\d+)?(?:ns|us|µs|ms|s)\\b"
#define TIME_OF_DAY "\\b(?:\\d{4}[-/]\\d\\d[-/]\\d\\d[T ])?\\d\\d:\\d\\d:\\d\\d(?:\\.\\d+)?Z?"
#define MONOTONIC_CLOCK "\\bm=[-+]\\d+\\.\\d+"
#define REPLAY_COMMAND "(?<=reproduce with: )heddle .*"
#define GOROUTINE_NUMBER "(?<=goroutine )\\d+"

/* Appends one more alternative: the folder's name, whatever bytes it has. */
static void add_folder(struct buffer *source, const char *folder)
{
	buffer_putc(source, '|');
	for (; *folder; folder++)
		buffer_printf(source, "\\x%02x", (unsigned char)*folder);
}

static struct pattern *incidental_pattern(void)
{
	static struct pattern *pattern;
	struct buffer source = {0};

	if (pattern)
		return pattern;
	char *sandboxes = place_in_cache("tmp");
	buffer_puts(&source, DURATION "|" TIME_OF_DAY "|" MONOTONIC_CLOCK "|" REPLAY_COMMAND);
	buffer_puts(&source, "|" ADDRESS "|" GOROUTINE_NUMBER "|(?<![\\w.])(?:/var/tmp|/tmp");
	add_folder(&source, getenv_or("TMPDIR", "/tmp"));
	add_folder(&source, sandboxes);
	buffer_puts(&source, ")/[^\\s:\"')\\]]*");
	pattern_builtin(&pattern, source.data);
	buffer_free(&source);
	free(sandboxes);
	return pattern;
}

void diff_mask_incidentals(const char *text, struct buffer *out)
{
	pattern_mask(incidental_pattern(), text, out);
}

/*
 * Myers' search. reach[edits] holds, for each diagonal that so many edits can end on, how far into
 * the left sequence the best path gets.
 */
struct search {
	struct token *left, *right;
	long left_count, right_count;
	int *reach[MOST_EDITS + 1];
};

/* Whether the best path to a diagonal's slot ends by skipping a token on the right. */
static bool comes_from_right(const struct search *search, int edits, int slot)
{
	const int *before = search->reach[edits - 1];

	return slot == 0 || (slot < edits && before[slot - 1] < before[slot]);
}

static long start_of_run(const struct search *search, int edits, int slot)
{
	if (edits == 0)
		return 0;
	const int *before = search->reach[edits - 1];
	return comes_from_right(search, edits, slot) ? before[slot] : before[slot - 1] + 1;
}

/* Extends every path by one edit, and returns the slot of one that is complete, or -1. */
static int extend_paths(struct search *search, int edits)
{
	search->reach[edits] = xcalloc(edits + 1, sizeof(int));
	for (int slot = 0; slot <= edits; slot++) {
		long x = start_of_run(search, edits, slot), y = x - (2 * slot - edits);

		while (x < search->left_count && y < search->right_count &&
		       search->left[x].hash == search->right[y].hash)
			x++, y++;
		search->reach[edits][slot] = (int)x;
		if (x >= search->left_count && y >= search->right_count)
			return slot;
	}
	return -1;
}

static void share_along_path(struct search *search, int edits, int slot)
{
	for (; edits >= 0; edits--) {
		for (long x = start_of_run(search, edits, slot); x < search->reach[edits][slot];
		     x++)
			search->left[x].shared = search->right[x - (2 * slot - edits)].shared =
				true;
		if (edits > 0 && !comes_from_right(search, edits, slot))
			slot--;
	}
}

void diff_find_shared(struct sequence sides[SIDE_COUNT])
{
	struct search search = {
		sides[0].tokens, sides[1].tokens, (long)sides[0].count, (long)sides[1].count, {0}};
	int edits = 0, slot = -1;

	while (search.left_count && search.right_count && search.left->hash == search.right->hash) {
		(search.left++)->shared = (search.right++)->shared = true;
		search.left_count--, search.right_count--;
	}
	while (search.left_count && search.right_count &&
	       search.left[search.left_count - 1].hash == search.right[search.right_count - 1].hash)
		search.left[--search.left_count].shared =
			search.right[--search.right_count].shared = true;
	if (!search.left_count || !search.right_count)
		return;
	for (; slot < 0 && edits <= MOST_EDITS; edits++)
		slot = extend_paths(&search, edits);
	if (slot >= 0)
		share_along_path(&search, edits - 1, slot);
	while (edits > 0)
		free(search.reach[--edits]);
}

static void add_token(struct sequence *sequence, uint64_t hash, uint64_t start, uint64_t end)
{
	*ARRAY_PUSH(sequence->tokens, sequence->count) = (struct token){hash, start, end, false};
}

bool diff_is_unshared(const struct sequence *sequence, size_t index)
{
	return index < sequence->count && !sequence->tokens[index].shared;
}

void diff_add_line(struct sequence *lines, const char *text, uint64_t start, uint64_t end)
{
	struct buffer masked = {0};

	diff_mask_incidentals(text, &masked);
	add_token(lines, text_hash(buffer_text(&masked), masked.length), start, end);
	buffer_free(&masked);
}

static bool is_word_byte(char byte)
{
	return isalnum((unsigned char)byte) || byte == '_' || (byte & 0x80);
}

static void add_words(struct sequence *words, const char *text, size_t start, size_t limit)
{
	for (size_t end; start < limit; start = end) {
		for (end = start + 1;
		     end < limit && is_word_byte(text[start]) && is_word_byte(text[end]);)
			end++;
		add_token(words, text_hash(text + start, end - start), start, end);
	}
}

static struct sequence split_words(const char *text)
{
	struct sequence words = {0};
	size_t length = strlen(text), done = 0;

	for (struct range match = {0}; pattern_next(incidental_pattern(), text, length, &match);) {
		add_words(&words, text, done, match.start);
		add_token(&words, 0, match.start, match.end);
		done = match.end;
	}
	add_words(&words, text, done, length);
	return words;
}

void diff_words(const char *const texts[SIDE_COUNT],
                void (*mark)(void *context, enum side side, struct range range), void *context)
{
	struct sequence sides[] = {split_words(texts[0]), split_words(texts[1])};

	diff_find_shared(sides);
	for (enum side side = 0; side < SIDE_COUNT; side++) {
		for (size_t i = 0; i < sides[side].count; i++) {
			struct range range = {sides[side].tokens[i].start, 0};

			for (; diff_is_unshared(&sides[side], i); i++)
				range.end = sides[side].tokens[i].end;
			if (range.end)
				mark(context, side, range);
		}
		free(sides[side].tokens);
	}
}
