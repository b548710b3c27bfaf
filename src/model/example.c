#include "model/example.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

#define UNORDERED "want (unordered):"

struct output {
	char **lines;
	size_t count;
};

static int compare_lines(const void *left, const void *right)
{
	return strcmp(*(char *const *)left, *(char *const *)right);
}

static void add_middles(struct output got, struct output want, struct strlist *differences)
{
	size_t first = 0;

	while (first < got.count && first < want.count &&
	       text_equal(got.lines[first], want.lines[first]))
		first++;
	while (first < got.count && first < want.count &&
	       text_equal(got.lines[got.count - 1], want.lines[want.count - 1])) {
		got.count--;
		want.count--;
	}
	for (size_t i = first; i < got.count; i++)
		strlist_add(differences, got.lines[i]);
	for (size_t i = first; i < want.count; i++)
		strlist_add(differences, want.lines[i]);
}

static void compare(char **got_heading, char **want_heading, char **end,
                    struct strlist *differences)
{
	struct output got = {got_heading + 1, (size_t)(want_heading - got_heading - 1)},
		      want = {want_heading + 1, (size_t)(end - want_heading - 1)};

	if (text_equal(*want_heading, UNORDERED)) {
		qsort((void *)got.lines, got.count, sizeof(*got.lines), compare_lines);
		qsort((void *)want.lines, want.count, sizeof(*want.lines), compare_lines);
	}
	add_middles(got, want, differences);
}

void example_add_differences(const char *log, struct strlist *differences)
{
	struct strlist lines = {0};
	char **got = NULL, **want = NULL;
	size_t headings = 0;

	for (size_t length; *log; log += length + (log[length] != '\0')) {
		length = strcspn(log, "\n");
		strlist_add_owned(&lines, xstrndup(log, length));
	}
	for (size_t i = 0; i < lines.count; i++) {
		char **line = &lines.items[i];

		if (text_equal(*line, "got:"))
			got = line;
		else if (text_equal(*line, "want:") || text_equal(*line, UNORDERED))
			want = line;
		headings += got == line || want == line;
	}
	if (headings == 2 && got && want && got < want)
		compare(got, want, lines.items + lines.count, differences);
	else if (headings > 0)
		strlist_add(differences, "");
	strlist_free(&lines);
}
