/* Feeds each parser a fixed series of mutations of its sample. FUZZ_ROUNDS sets how many. */
#include "base/buffer.h"
#include "tests/fuzz/targets.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint64_t state = 1;

static size_t below(size_t limit)
{
	state = state * 6364136223846793005u + 1442695040888963407u;
	return limit ? (state >> 33) % limit : 0;
}

/* Replaces a short range with nothing, a byte, a troublesome word, or a piece of the sample. */
static void mutate(struct buffer *input, const char *sample)
{
	static const char *const words[] = {
		"\n", "\r",          "/",     "\"",   "\\", "\x16", "\x1b[",    "\\u0000",
		"-1", "99999999999", "1e999", "null", "[]", "{}",   "\xF0\x9F", "日"};
	size_t start = below(input->length + 1), end = start + below(below(8) ? 2 : 40);
	size_t from = below(strlen(sample));
	struct buffer changed = {0};

	buffer_append(&changed, input->data, start);
	switch (below(4)) {
	case 0:
		buffer_putc(&changed, (char)(below(2) ? below(256) : '0' + below(10)));
		break;
	case 1:
		buffer_puts(&changed, words[below(COUNT_OF(words))]);
		break;
	case 2:
		buffer_append(&changed, sample + from, strnlen(sample + from, below(120)));
		break;
	default:
		break;
	}
	if (end < input->length)
		buffer_append(&changed, input->data + end, input->length - end);
	buffer_free(input);
	*input = changed;
}

static void fuzz(const struct fuzz_target *target, long rounds)
{
	while (rounds-- > 0) {
		struct buffer input = {0};

		buffer_puts(&input, target->sample);
		for (size_t left = 1 + below(1 + below(8)); left > 0; left--)
			mutate(&input, target->sample);
		/* Of exactly its size, so that reading past the end is caught. */
		char *exact = memcpy(xmalloc(input.length), input.data, input.length);
		target->parse(exact, input.length);
		free(exact);
		buffer_free(&input);
	}
}

int main(void)
{
	const char *rounds = getenv("FUZZ_ROUNDS");
	int count = 0;

	for (const struct fuzz_target *target = fuzz_targets; target->name; target++, count++) {
		bool accepted = target->parse(target->sample, strlen(target->sample));

		fuzz(target, rounds ? strtol(rounds, NULL, 10) : 4000);
		printf("%sok - the parser of %s survives mutations\n", accepted ? "" : "not ",
		       target->name);
		fflush(stdout);
	}
	printf("1..%d\n", count);
	return 0;
}
