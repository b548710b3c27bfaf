#include "ui/tree/row.h"

#include "base/text.h"
#include "model/searches.h"
#include "ui/tree/outline.h"

#include <inttypes.h>
#include <sys/param.h>

enum {
	COLUMN_WIDTH = 15,
	NARROW_COLUMN_WIDTH = 8,
	NARROW_ROW = 64,
	SHORTEST_NAME = 18,
	DEEPEST_INDENT = 10,
};

void row_split_columns(struct pen *pen, unsigned shown, struct pen columns[SIDE_COUNT])
{
	int width = pen->end - pen->x < NARROW_ROW ? NARROW_COLUMN_WIDTH : COLUMN_WIDTH;

	columns[SIDE_CS] = pen_split(pen, shown & COLUMN_CS ? width : 0);
	columns[SIDE_GO] = pen_split(pen, width);
	columns[SIDE_GO].end--;
	pen->end -= 2;
}

int row_fold_column(struct item item)
{
	int depth = 0;

	while ((item = outline_parent(item)).node)
		depth++;
	return 2 + 2 * MIN(depth, DEEPEST_INDENT);
}

void row_draw_result(struct pen *pen, struct item item, enum side side)
{
	const struct package_side *state = &item.node->package->sides[side];
	enum verdict verdict = item_verdict(item, side);
	struct standing standing = verdict_standing(verdict);
	float elapsed = item.test ? item.test->results[side].elapsed : state->elapsed;

	if (!item.test && state->stage != STAGE_IDLE) {
		standing = verdict_standing(state->stage == STAGE_QUEUED ? VERDICT_QUEUED
		                                                         : VERDICT_RUNNING);
		pen_printf(pen, standing.role, "%s %s", symbol(standing.symbol),
		           stage_name(state->stage));
		return;
	}
	if (verdict == VERDICT_NONE || item.seed)
		return;
	if (item.test && item.test->waived && side == SIDE_CS)
		standing = (struct standing){SYMBOL_WAIVED, ROLE_WARNING};
	pen_printf(pen, state->stale ? ROLE_FAINT : standing.role, "%s %s", symbol(standing.symbol),
	           verdict == VERDICT_INFRASTRUCTURE_ERROR ? "infra-error" : verdict_name(verdict));
	if ((verdict == VERDICT_PASS || verdict == VERDICT_FAIL) && pen->end - pen->x >= 7)
		pen_printf(pen, ROLE_FAINT, " %6s", format_seconds(elapsed));
}

static void draw_folder_result(struct pen *pen, const struct tally *tally, enum side side)
{
	const uint32_t *verdicts = tally->verdicts[side];

	if (verdicts[VERDICT_NONE] < tally->tests)
		pen_printf(pen, ROLE_FAINT, "%u/%u", verdicts[VERDICT_PASS], tally->tests);
}

/* Each of these writes leftwards from the pen's end, while there is room. */
static void add_remark(struct pen *pen, enum role role, const char *text)
{
	if (text_columns(text) + 1 > pen->end - pen->x)
		return;
	pen_right(pen, role, text);
	pen->end--;
}

static void add_count(struct pen *pen, enum symbol sign, enum role role, uint32_t count)
{
	char text[32];

	snprintf(text, sizeof(text), "%s%u", symbol(sign), count);
	if (count)
		add_remark(pen, role, text);
}

static void add_tally(struct pen *pen, const struct tally *tally)
{
	char text[32];

	add_count(pen, SYMBOL_WAIVED, ROLE_WARNING, tally->waived);
	add_count(pen, SYMBOL_DIFFER, ROLE_DIFFER, tally->differing);
	add_count(pen, SYMBOL_FAIL, ROLE_FAIL, tally->failing_alike);
	add_count(pen, SYMBOL_PASS, ROLE_PASS, tally->passing);
	snprintf(text, sizeof(text), "%u test%s", tally->tests, text_plural(tally->tests));
	if (tally->tests && tally->passing + tally->failing + tally->differing + tally->waived == 0)
		add_remark(pen, ROLE_FAINT, text);
}

/* The status stands left of the counts, but has the first claim on the room. */
static void add_package_remarks(struct pen *pen, const struct package *package)
{
	bool settled = !package_is_busy(package) && package->status != STATUS_NONE;
	bool stale = settled && package_is_stale(package);
	const char *status = settled ? status_name(package->status) : "";
	int reserved = text_columns(status) + (stale ? 8 : 2);

	pen->x += reserved;
	add_tally(pen, &package->top.tally);
	pen->x -= reserved;
	pen->end--;
	if (stale)
		add_remark(pen, ROLE_WARNING, "stale");
	add_remark(pen, stale ? ROLE_FAINT : item_standing(item_of_package(package)).role, status);
}

static void add_folder_remarks(struct pen *pen, const struct node *folder)
{
	add_tally(pen, &folder->tally);
	if (folder->stale_packages)
		add_remark(pen, ROLE_WARNING, "stale");
}

static void add_search(struct pen *pen, const struct weave_result *weave, enum role role)
{
	enum search_extent extent = search_extent_of(weave);
	char text[96];

	if (extent == SEARCH_EXHAUSTED)
		snprintf(text, sizeof(text), "all %" PRIu64 " schedule%s", weave->schedules,
		         text_plural(weave->schedules));
	else if (extent == SEARCH_SAMPLED || extent == SEARCH_NOT_EXPLORED)
		snprintf(text, sizeof(text), "%s", search_extent_name(extent));
	else if (weave->outcome)
		snprintf(text, sizeof(text), "%s", weave->outcome);
	else if (weave->strategy)
		snprintf(text, sizeof(text), "%s %" PRIu64 " %.0f/s", weave->strategy,
		         weave->schedules, weave->rate);
	else
		return;
	add_remark(pen, role, text);
}

static void add_rate(struct pen *pen, const struct result_detail *detail)
{
	char text[48];

	snprintf(text, sizeof(text), "failed %u/%u", detail->failures, detail->runs);
	if (detail->runs > 1 && detail->failures)
		add_remark(pen, ROLE_WARNING, text);
}

static void add_test_remarks(struct pen *pen, struct item item)
{
	const struct test *test = item.test;
	enum change change = test_change(test);

	add_search(pen, &test_peek_detail(test, item_side_at_fault(item))->weave,
	           item_standing(item).role);
	add_rate(pen, test_peek_detail(test, item_side_at_fault(item)));
	if (change != CHANGE_NONE)
		add_remark(pen, change == CHANGE_NEWLY_FIXED ? ROLE_PASS : ROLE_FAIL,
		           change == CHANGE_NEWLY_FIXED ? "fixed" : "new");
	if (test->results[SIDE_GO].flaky || test->results[SIDE_CS].flaky)
		add_remark(pen, ROLE_WARNING, "flaky");
}

static void draw_name(struct pen pen, struct item item, enum role role)
{
	const char *name = item.test ? test_short_name(item.test) : node_label(item.node);
	struct pen remarks = pen;

	remarks.x += MIN(text_columns(name), SHORTEST_NAME);
	if (item.test && item_tally(item))
		add_tally(&remarks, item_tally(item));
	if (item.test)
		add_test_remarks(&remarks, item);
	else if (item_package(item))
		add_package_remarks(&remarks, item_package(item));
	else
		add_folder_remarks(&remarks, item.node);
	pen.end = remarks.end;
	if (item.test)
		pen_fit(&pen, role, name);
	else
		pen_fit_tail(&pen, role == ROLE_TEXT ? ROLE_STRONG : role, name);
}

static enum symbol fold_sign(struct item item)
{
	if (!outline_has_children(item))
		return SYMBOL_NONE;
	return *item_flags(item) & FLAG_OPEN ? SYMBOL_UNFOLDED : SYMBOL_FOLDED;
}

void row_draw(struct pen pen, struct item item, unsigned shown, bool has_cursor)
{
	struct standing standing = item_standing(item);
	bool alarming = standing.role == ROLE_FAIL || standing.role == ROLE_DIFFER;
	struct pen columns[SIDE_COUNT];
	int start = pen.x;

	row_split_columns(&pen, shown, columns);
	pen_text(&pen, ROLE_ACCENT, symbol(has_cursor ? SYMBOL_CURSOR : SYMBOL_NONE));
	if (*item_flags(item) & FLAG_MARKED && !item.seed)
		pen_text(&pen, ROLE_WARNING, symbol(SYMBOL_MARK));
	pen.x = start + row_fold_column(item);
	if (item.seed) {
		pen_text(&pen, ROLE_FAINT, "  seed ");
		pen.end = columns[SIDE_CS].end;
		pen_fit(&pen, ROLE_TEXT, item.seed);
		return;
	}
	pen_printf(&pen, ROLE_FAINT, "%s ", symbol(fold_sign(item)));
	pen_printf(&pen, standing.role, "%s ", symbol(standing.symbol));
	draw_name(pen, item, alarming ? standing.role : ROLE_TEXT);
	for (enum side side = 0; side < SIDE_COUNT; side++) {
		if (item_package(item))
			row_draw_result(&columns[side], item, side);
		else
			draw_folder_result(&columns[side], &item.node->tally, side);
	}
}
