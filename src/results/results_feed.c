#include "results/results_feed.h"

#include "base/json.h"
#include "results/results.h"

#include <string.h>

enum depth {
	DEPTH_PACKAGES = 2,
	DEPTH_PACKAGE,
	DEPTH_TESTS,
	DEPTH_TEST
};

/* The object from start so far, if the array that has just opened is its member of this name. */
static cJSON *parse_head(struct buffer *text, size_t start, const char *array)
{
	size_t length = text->length;

	buffer_puts(text, "]}");
	cJSON *head = json_parse_object(text->data + start, text->length - start, NULL);
	const cJSON *member = json_member(head, array);

	buffer_truncate(text, length);
	if (member && !member->next)
		return head;
	cJSON_Delete(head);
	return NULL;
}

static void begin_packages(struct results_feed *feed)
{
	cJSON *head = parse_head(&feed->rest, 0, "packages");

	feed->is_results |= json_member(head, "format") != NULL;
	feed->in_packages = json_int(head, "format") == RESULTS_FORMAT;
	cJSON_Delete(head);
}

/* Which of two results for one package counts is decided later, by their statuses. */
static void begin_tests(struct results_feed *feed)
{
	cJSON *head = parse_head(&feed->rest, feed->package_start, "tests");
	const char *path = json_text(head, "package");

	if (*path && !model_find(feed->model, path))
		feed->package = model_get(feed->model, path);
	feed->tests_end = feed->rest.length;
	cJSON_Delete(head);
}

static void keep_only_newlines(struct results_feed *feed)
{
	for (size_t i = feed->tests_end; i < feed->rest.length; i++)
		if (feed->rest.data[i] == '\n')
			feed->rest.data[feed->tests_end++] = '\n';
	buffer_truncate(&feed->rest, feed->tests_end);
}

/* The comma goes with the test before it. */
static void begin_test(struct results_feed *feed)
{
	const char *gap = feed->rest.data + feed->tests_end;

	if (strcmp(gap + strspn(gap, ", \t\r\n"), "{") != 0) {
		feed->package = NULL;
		return;
	}
	keep_only_newlines(feed);
	buffer_putc(&feed->rest, '{');
}

static void end_test(struct results_feed *feed)
{
	const char *text = feed->rest.data + feed->tests_end;
	cJSON *test = json_parse_object(text, strlen(text), NULL); /* a NUL byte is damage */

	if (!test) {
		feed->package = NULL;
		return;
	}
	if (!feed->failure.message && !results_read_test(feed->package, test, &feed->failure))
		error_wrap(&feed->failure, "%s", feed->package->path);
	keep_only_newlines(feed);
	cJSON_Delete(test);
}

static void open_bracket(struct results_feed *feed)
{
	if (++feed->depth == DEPTH_PACKAGES)
		begin_packages(feed);
	else if (feed->depth == DEPTH_PACKAGE)
		feed->package_start = feed->rest.length - 1;
	else if (feed->depth == DEPTH_TESTS && feed->in_packages)
		begin_tests(feed);
	else if (feed->depth == DEPTH_TEST && feed->package)
		begin_test(feed);
}

static void close_bracket(struct results_feed *feed)
{
	if (feed->depth == DEPTH_TEST && feed->package)
		end_test(feed);
	else if (feed->depth == DEPTH_TESTS)
		feed->package = NULL;
	feed->depth--;
}

void results_feed(struct results_feed *feed, const char *bytes, size_t length)
{
	size_t kept = 0;

	for (size_t i = 0; i < length; i++) {
		bool opens = bytes[i] == '{' || bytes[i] == '[';

		if (feed->in_string) {
			feed->in_string = feed->escaped || bytes[i] != '"';
			feed->escaped = !feed->escaped && bytes[i] == '\\';
		} else if (bytes[i] == '"') {
			feed->in_string = true;
		} else if (opens || bytes[i] == '}' || bytes[i] == ']') {
			buffer_append(&feed->rest, bytes + kept, i + 1 - kept);
			kept = i + 1;
			(opens ? open_bracket : close_bracket)(feed);
		}
	}
	buffer_append(&feed->rest, bytes + kept, length - kept);
}
