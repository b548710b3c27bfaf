#include "logs/failure.h"

#include "base/files.h"
#include "base/text.h"
#include "logs/escapes.h"
#include "logs/links.h"
#include "logs/message.h"
#include "model/status.h"

#include <stdlib.h>
#include <string.h>

#define EXCERPT_SIZE ((size_t)128 * 1024)
#define CRASH "^(?:panic: |fatal error: |Unhandled exception|WARNING: DATA RACE)"
#define ONLY_LOGS "\\.Logf?\\("

enum {
	MOST_SITES_CHECKED = 50
};

struct reading {
	struct strlist lines;
	size_t chosen; /* lines.count when the log is empty */
};

static enum verdict verdict_of(const struct package *package, const struct test *test,
                               enum side side)
{
	return test ? test->results[side].verdict : package->sides[side].verdict;
}

enum side failure_side(const struct package *package, const struct test *test)
{
	enum verdict go = verdict_of(package, test, SIDE_GO),
		     cs = verdict_of(package, test, SIDE_CS);

	if (go >= VERDICT_FAIL || cs == VERDICT_NONE || (verdict_is_bad(go) && !verdict_is_bad(cs)))
		return SIDE_GO;
	return cs != go ? SIDE_CS : SIDE_GO;
}

static void read_lines(const struct package *package, const struct test *test, enum side side,
                       struct strlist *lines)
{
	struct buffer raw = {0}, text = {0};

	log_excerpt(package->model->logs,
	            test ? &test->results[side].log : &package->sides[side].log, EXCERPT_SIZE,
	            &raw);
	escapes_strip(buffer_text(&raw), raw.length, &text);
	strlist_split(lines, buffer_text(&text), "\n");
	buffer_free(&raw);
	buffer_free(&text);
}

static bool matches(struct pattern **slot, const char *source, const char *text, size_t length)
{
	return pattern_matches(pattern_builtin(slot, source), text, length);
}

/* Go's stream does not tell t.Log from t.Error, but the source does. */
static bool only_logs(const struct package *package, const char *text, const struct link *link)
{
	static struct pattern *pattern;
	struct location site;
	struct buffer source = {0};

	if (!package->dir || !link_resolve(package, text, link, &site))
		return false;
	file_read(site.file, &source, NULL);
	const char *line = buffer_text(&source);
	for (int number = 1; number < site.line && strchr(line, '\n'); number++)
		line = strchr(line, '\n') + 1;
	bool logs = matches(&pattern, ONLY_LOGS, line, strcspn(line, "\n"));
	buffer_free(&source);
	free(site.file);
	return logs;
}

static size_t choose_line(const struct package *package, const struct strlist *lines)
{
	static struct pattern *crash;
	size_t last_site = 0, checked = 0;

	for (size_t i = 0; i < lines->count; i++)
		if (matches(&crash, CRASH, lines->items[i], strlen(lines->items[i])))
			return i;
	size_t verdict = message_find_verdict(lines);

	if (verdict < lines->count)
		return verdict;
	for (size_t i = 0; i < lines->count; i++) {
		struct link link = {0};

		if (!link_next(lines->items[i], &link))
			continue;
		if (checked++ < MOST_SITES_CHECKED && !only_logs(package, lines->items[i], &link))
			return i;
		last_site = i;
	}
	return last_site;
}

static struct reading read_failure(const struct package *package, const struct test *test)
{
	struct reading reading = {0};

	read_lines(package, test, failure_side(package, test), &reading.lines);
	reading.chosen = choose_line(package, &reading.lines);
	return reading;
}

static const struct diagnostic *blocking_diagnostic(const struct package *package,
                                                    const struct test *test)
{
	if (test && verdict_of(package, test, failure_side(package, test)) != VERDICT_NOT_RUN)
		return NULL;
	for (size_t i = 0; i < package->diagnostic_count; i++)
		if (diagnostic_blocks(&package->diagnostics[i]))
			return &package->diagnostics[i];
	return NULL;
}

static char *first_line(const char *text)
{
	return xstrndup(text, strcspn(text, "\n"));
}

static char *logged_message(const struct package *package, const struct test *test)
{
	struct reading reading = read_failure(package, test);
	char *message = message_at(&reading.lines, reading.chosen);

	strlist_free(&reading.lines);
	return message;
}

char *failure_message(const struct package *package, const struct test *test)
{
	enum side side = failure_side(package, test);
	enum verdict verdict = verdict_of(package, test, side);
	const struct diagnostic *diagnostic = blocking_diagnostic(package, test);
	const char *reason = test ? test_peek_detail(test, side)->reason : package->status_reason;

	if (diagnostic)
		return first_line(diagnostic->message);
	if (reason && test)
		return first_line(reason);
	char *message =
		verdict == VERDICT_TIMEOUT ? xstrdup("timeout") : logged_message(package, test);
	if (message)
		return message;
	return reason ? first_line(reason) : xasprintf("%s with no message", verdict_name(verdict));
}

static bool locate(const struct package *package, const char *file, int line,
                   struct location *location)
{
	*location = (struct location){file ? source_find(package, file) : NULL, line};
	return location->file != NULL;
}

/* The frames of a crash begin in the runtime, so the first in the package's module is wanted. */
static bool is_near(const struct package *package, const struct location *location)
{
	char *home = source_find(package, path_base(location->file));
	bool near = text_equal(home, location->file) ||
	            (package->converted_dir && path_within(location->file, package->converted_dir));
	char *module = package->dir && *package->dir == '/' && !package->standard
	                       ? path_find_above(package->dir, "go.mod")
	                       : NULL;

	near |= module && path_within(location->file, module);
	free(module);
	free(home);
	return near;
}

static bool locate_in_log(const struct package *package, const struct test *test,
                          struct location *location)
{
	struct reading reading = read_failure(package, test);
	bool found = false;

	for (size_t i = reading.chosen; !found && i < reading.lines.count; i++) {
		struct link link = {0};

		if (!link_next(reading.lines.items[i], &link) ||
		    !link_resolve(package, reading.lines.items[i], &link, location))
			continue;
		found = is_near(package, location);
		if (!found)
			replace_string(&location->file, NULL);
	}
	strlist_free(&reading.lines);
	return found;
}

static bool locate_declaration(const struct package *package, const struct test *test,
                               struct location *location)
{
	if (!test && package->top.count)
		test = package->top.tests[0];
	while (test && !(test->detail && test->detail->file))
		test = test->parent;
	return test && locate(package, test->detail->file, test->detail->line, location);
}

/* The host names the place that it was reached from. The reason may name a better one. */
static bool locate_unsupported(const struct test *test, struct location *location)
{
	const struct package *package = test->package;
	const struct result_detail *detail = test_peek_detail(test, SIDE_CS);
	const char *reason = detail->reason ? detail->reason : "";
	const struct diagnostic *only = NULL;
	size_t alike = 0;

	for (struct link link = {0}; link_next(reason, &link);)
		if (link_resolve(package, reason, &link, location))
			return true;
	for (size_t i = 0; i < package->diagnostic_count; i++) {
		if (package->diagnostics[i].file &&
		    text_equal(reason, package->diagnostics[i].message)) {
			only = &package->diagnostics[i];
			alike++;
		}
	}
	return (alike == 1 && locate(package, only->file, only->line, location)) ||
	       locate(package, detail->file, detail->line, location);
}

bool failure_site(const struct package *package, const struct test *test, struct location *location)
{
	const struct diagnostic *diagnostic = blocking_diagnostic(package, test);
	enum verdict verdict = verdict_of(package, test, failure_side(package, test));

	if (diagnostic && locate(package, diagnostic->file, diagnostic->line, location))
		return true;
	if (test && verdict == VERDICT_UNSUPPORTED && locate_unsupported(test, location))
		return true;
	return verdict != VERDICT_PASS && locate_in_log(package, test, location);
}

bool failure_location(const struct package *package, const struct test *test,
                      struct location *location)
{
	return package && (failure_site(package, test, location) ||
	                   locate_declaration(package, test, location));
}
