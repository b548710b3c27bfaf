#include "model/waiver.h"

#include "base/text.h"
#include "model/example.h"

#include <stdlib.h>
#include <string.h>

/* A longer log is not read, and so cannot be waived. */
#define LOG_LIMIT ((size_t)16 << 20)

/* The caller frees it. */
static char *read_log(const struct test *test, enum side side)
{
	struct buffer log = {0};

	log_excerpt(test->package->model->logs, &test->results[side].log, LOG_LIMIT, &log);
	for (size_t i = 0; i < log.length; i++)
		if (!log.data[i])
			log.data[i] = ' ';
	return buffer_take(&log);
}

static void read_lines(const struct test *test, enum side side, struct strlist *lines)
{
	char *log = read_log(test, side);

	strlist_split(lines, log, "\n");
	free(log);
}

static void collect_sites(const struct test *test, struct map *sites)
{
	struct strlist lines = {0};

	read_lines(test, SIDE_GO, &lines);
	for (size_t i = 0; i < lines.count; i++) {
		char *line = text_trim(lines.items[i]);

		line[site_length(line)] = '\0';
		if (*line)
			map_put(sites, line, sites);
	}
	strlist_free(&lines);
}

static void ask_for_complaints(const struct test *test, struct strlist *complaints)
{
	struct strlist lines[SIDE_COUNT] = {0};

	for (enum side side = 0; side < SIDE_COUNT; side++)
		read_lines(test, side, &lines[side]);
	test->package->log_ops->find_complaints(lines, complaints);
	for (enum side side = 0; side < SIDE_COUNT; side++)
		strlist_free(&lines[side]);
}

/* With -fullpath, a message has its folder too. */
static bool comes_from(const char *line, const char *place)
{
	size_t site = site_length(line), length = strlen(place);

	return site > length && strncmp(line + site - 1 - length, place, length) == 0 &&
	       (site == length + 1 || line[site - length - 2] == '/');
}

static bool comes_from_failure(const struct test *test, const char *line)
{
	const struct strlist *places = &test_peek_detail(test, SIDE_CS)->failed_at;

	for (size_t i = 0; i < places->count; i++)
		if (comes_from(line, places->items[i]))
			return true;
	return false;
}

/* C#'s panics and wrong output, and its messages from lines that failed it or were silent in Go. */
static void collect_complaints(const struct test *test, struct strlist *complaints)
{
	struct strlist lines = {0};
	struct map go_sites = {0};

	if (test->package->log_ops->find_complaints) {
		ask_for_complaints(test, complaints);
		return;
	}
	if (test->kind == KIND_EXAMPLE) {
		char *log = read_log(test, SIDE_CS);

		example_add_differences(log, complaints);
		free(log);
	}
	collect_sites(test, &go_sites);
	read_lines(test, SIDE_CS, &lines);
	for (size_t i = 0; i < lines.count; i++) {
		char *line = text_trim(lines.items[i]), *site = xstrndup(line, site_length(line));

		if (*site ? !map_get(&go_sites, site) || comes_from_failure(test, line)
		          : text_starts_with(line, "panic: "))
			strlist_add(complaints, line);
		free(site);
	}
	map_free(&go_sites, NULL);
	strlist_free(&lines);
}

static bool has_signature(const struct waiver *waiver, const char *text)
{
	for (size_t i = 0; i < waiver->signatures.count; i++)
		if (strstr(text, waiver->signatures.items[i]))
			return true;
	return false;
}

/* The host starts a reason with a class only for what no managed runtime can do. */
static bool reasons_are_covered(const struct waiver *waiver, const struct test *test, bool *matched)
{
	const char *text = test_peek_detail(test, SIDE_CS)->reason;
	struct strlist reasons = {0};

	strlist_split(&reasons, text ? text : "", "\n");
	bool covered = reasons.count > 0;
	for (size_t i = 0; i < reasons.count; i++) {
		const char *rest = text_after(reasons.items[i], waiver->class_name);

		covered &= rest && *rest == ':';
		*matched |= has_signature(waiver, reasons.items[i]);
	}
	strlist_free(&reasons);
	return covered;
}

/* A line that failed the test and logged nothing, as t.Fail does, or NULL. */
static const char *silent_failure(const struct test *test)
{
	const struct strlist *places = &test_peek_detail(test, SIDE_CS)->failed_at;
	struct strlist complaints = {0};
	const char *silent = NULL;

	if (test->kind == KIND_EXAMPLE) /* only its output can fail it */
		return NULL;
	collect_complaints(test, &complaints);
	for (size_t i = 0; !silent && i < places->count; i++) {
		silent = places->items[i];
		for (size_t j = 0; silent && j < complaints.count; j++)
			if (comes_from(complaints.items[j], silent))
				silent = NULL;
	}
	strlist_free(&complaints);
	return silent;
}

char *waiver_obstacle(const struct test *test)
{
	const char *stopped_by = test_peek_detail(test, SIDE_CS)->stopped_by;

	/* One that Go skips has no end to run to. */
	if (stopped_by && test->results[SIDE_GO].verdict != VERDICT_SKIP)
		return xasprintf("was stopped before its end by %s", stopped_by);
	const char *silent = silent_failure(test);
	return silent ? xasprintf("fails with no message at %s", silent) : NULL;
}

static bool can_be_waived(const struct test *test)
{
	char *obstacle = waiver_obstacle(test);
	bool can = !obstacle;

	free(obstacle);
	return can;
}

static bool complaints_are_covered(const struct waiver *waiver, const struct test *test,
                                   bool *matched)
{
	struct strlist complaints = {0};
	bool covered =
		log_size(test->package->model->logs, &test->results[SIDE_CS].log) <= LOG_LIMIT;

	collect_complaints(test, &complaints);
	for (size_t i = 0; i < complaints.count; i++) {
		bool named = waiver && has_signature(waiver, complaints.items[i]);

		covered &= named || (test->package->log_ops->is_remark &&
		                     test->package->log_ops->is_remark(complaints.items[i]));
		*matched |= named;
	}
	strlist_free(&complaints);
	return covered;
}

/* It fails because its subtests do, and they are all waived. */
static bool fails_for_waived_children(const struct test *test)
{
	bool any = false;

	for (size_t i = 0; test->children && i < test->children->count; i++) {
		const struct test *child = test->children->tests[i];

		if (!verdict_is_bad(child->results[SIDE_CS].verdict))
			continue;
		if (!child->waived)
			return false;
		any = true;
	}
	return any;
}

static bool needs_waiver(const struct test *test)
{
	enum verdict go = test->results[SIDE_GO].verdict, cs = test->results[SIDE_CS].verdict;

	if (verdict_is_bad(go))
		return false;
	return cs == VERDICT_FAIL || cs == VERDICT_UNSUPPORTED ||
	       (cs == VERDICT_SKIP && go == VERDICT_PASS);
}

static bool is_covered(const struct waiver *waiver, const struct test *test)
{
	bool matched = fails_for_waived_children(test);

	if ((!waiver && !matched) || !can_be_waived(test))
		return false;
	if (test->results[SIDE_CS].verdict == VERDICT_UNSUPPORTED &&
	    (!waiver || !reasons_are_covered(waiver, test, &matched)))
		return false;
	return complaints_are_covered(waiver, test, &matched) && matched;
}

static void note_use(struct waiver *waiver, const struct test *test, bool waived)
{
	enum verdict verdict = test->results[SIDE_CS].verdict;

	if (needs_waiver(test) && !waived)
		waiver->use = WAIVER_MISMATCHED;
	else if (waived && waiver->use != WAIVER_MISMATCHED)
		waiver->use = WAIVER_APPLIED;
	else if (verdict == VERDICT_PASS && waiver->use == WAIVER_UNTRIED)
		waiver->use = WAIVER_UNNEEDED;
}

void waivers_apply(struct package *package)
{
	if (package->waiver_count == 0 && package->top.tally.waived == 0)
		return;
	for (size_t i = 0; i < package->waiver_count; i++)
		package->waivers[i].use = WAIVER_UNTRIED;
	/* Backwards, so that subtests are decided before their parents. */
	for (size_t i = package->test_count; i-- > 0;) {
		struct test *test = package->tests[i];
		struct waiver *waiver = (struct waiver *)package_find_waiver(package, test);
		bool waived = needs_waiver(test) && is_covered(waiver, test);

		if (waived != test->waived)
			test_set_waived(test, waived);
		if (waiver)
			note_use(waiver, test, waived);
	}
}

char *waiver_mismatch(const struct package *package, const struct waiver *waiver)
{
	for (size_t i = 0; i < package->test_count; i++) {
		const struct test *test = package->tests[i];
		char *obstacle = needs_waiver(test) && package_find_waiver(package, test) == waiver
		                         ? waiver_obstacle(test)
		                         : NULL;

		if (obstacle) {
			char *text = xasprintf("%s %s", test->name, obstacle);

			free(obstacle);
			return text;
		}
	}
	return xasprintf("%s fails in a way that the waiver does not name", waiver->test);
}

static void draft_line(struct buffer *draft, const char *key, const char *value, size_t length)
{
	buffer_printf(draft, "%s: ", key);
	text_append_printable(draft, value, length);
	buffer_putc(draft, '\n');
}

char *waiver_draft(const struct test *test)
{
	const char *reason = test_peek_detail(test, SIDE_CS)->reason;
	char *class_name = reason ? xstrndup(reason, strcspn(reason, ":")) : NULL;
	struct strlist complaints = {0}, signatures = {0};
	struct buffer draft = {0};

	collect_complaints(test, &complaints);
	for (size_t i = 0; i < complaints.count; i++)
		strlist_add(&signatures,
		            text_trim(complaints.items[i] + site_length(complaints.items[i])));
	if (signatures.count == 0)
		strlist_add(&signatures, reason ? reason : "");
	strlist_sort_unique(&signatures);

	draft_line(&draft, "test", test->name, strlen(test->name));
	if (class_name && waiver_class_exists(class_name))
		draft_line(&draft, "class", class_name, strlen(class_name));
	else
		buffer_puts(&draft, "# " WAIVER_CLASSES "\nclass: \n");
	for (size_t i = 0; i < signatures.count && i < 10; i++)
		draft_line(&draft, "signature", signatures.items[i],
		           strcspn(signatures.items[i], "\n"));
	buffer_puts(&draft, "reason: \n");
	strlist_free(&signatures);
	strlist_free(&complaints);
	free(class_name);
	return buffer_take(&draft);
}
