#include "weave/census.h"

#include "base/text.h"

/* Replayed, exhausted, sampled, not explored and failed, from the best to the worst. */
static char letters_in_order[] = "resnf";

void census_add(struct map *by_test, const char *test, const struct examination *examination)
{
	enum outcome outcome = examination->outcome;
	char *old = map_get(by_test, test);
	char *letter = letters_in_order + (examination->is_sampled         ? 2
	                                   : outcome == OUTCOME_PASS       ? 0
	                                   : outcome == OUTCOME_EXHAUSTED  ? 1
	                                   : outcome == OUTCOME_UNEXPLORED ? 3
	                                                                   : 4);

	if (outcome != OUTCOME_SKIP && (!old || letter > old))
		map_put(by_test, test, letter);
}

char *census_letters(const struct map *by_test)
{
	struct buffer letters = {0};

	buffer_puts(&letters, "");
	for (size_t i = 0; i < by_test->capacity; i++)
		if (by_test->entries[i].key)
			buffer_putc(&letters, *(char *)by_test->entries[i].value);
	return buffer_take(&letters);
}

static size_t count(const char *letters, char letter)
{
	size_t found = 0;

	for (; *letters; letters++)
		found += *letters == letter;
	return found;
}

void census_print(FILE *out, const char *letters, bool explores_all)
{
	if (!*letters) {
		fputs(explores_all ? "weave: no test that ran started a goroutine\n"
		                   : "weave: no test that ran has a model; -weave-all explores "
		                     "ordinary tests\n",
		      out);
		return;
	}
	fputs("weave: ", out);
	if (count(letters, 'r'))
		fprintf(out, "%zu replayed, ", count(letters, 'r'));
	fprintf(out, "%zu exhausted, %zu sampled, %zu not explored", count(letters, 'e'),
	        count(letters, 's'), count(letters, 'n'));
	if (count(letters, 'f'))
		fprintf(out, ", %zu failed", count(letters, 'f'));
	fputc('\n', out);
}
