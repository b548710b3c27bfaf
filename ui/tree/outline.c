#include "ui/tree/outline.h"

#include "run/inquiry.h"

#include <stdlib.h>
#include <string.h>

static void free_seeds(void *seeds)
{
	strlist_free(seeds);
	free(seeds);
}

void outline_free(struct outline *outline)
{
	folders_free(&outline->folders);
	pattern_free(outline->filter.pattern);
	map_free(&outline->seeds, free_seeds);
	free(outline->filter.text);
	free(outline->rows.items);
	free(outline->marks.items);
}

static struct strlist *seeds_of(struct outline *outline, const struct test *test)
{
	char *key = xasprintf("%s %s", test->package->path, test->name);
	struct strlist *seeds = map_get(&outline->seeds, key);

	if (!seeds) {
		seeds = xcalloc(1, sizeof(*seeds));
		map_put(&outline->seeds, key, seeds);
	}
	free(key);
	return seeds;
}

void outline_seek_seeds(struct outline *outline, struct test *test)
{
	struct strlist found = {0};

	if (test->view_flags & FLAG_SEEDS_SOUGHT || !test->package->dir)
		return;
	test->view_flags |= FLAG_SEEDS_SOUGHT;

	recorded_seeds(test, &found);
	for (size_t i = 0; i < found.count; i++) {
		struct strlist *seeds = seeds_of(outline, test);

		if (!strlist_contains(seeds, found.items[i]))
			strlist_add(seeds, found.items[i]);
		test->view_flags |= FLAG_HAS_SEEDS;
		outline->outdated |= test->view_flags & FLAG_OPEN;
	}
	strlist_free(&found);
}

void outline_doubt_seeds(const struct package *package)
{
	for (size_t i = 0; i < package->test_count; i++)
		package->tests[i]->view_flags &= ~FLAG_SEEDS_SOUGHT;
}

static bool is_shown(const struct outline *outline, struct item item)
{
	if (item.test && test_is_absent(item.test))
		return false;
	return !filter_is_active(&outline->filter) || *item_flags(item) & FLAG_SHOWN;
}

static void add_if_shown(const struct outline *outline, struct items *list, struct item item)
{
	if (is_shown(outline, item))
		*ARRAY_PUSH(list->items, list->count) = item;
}

static int compare_times(const void *left_pointer, const void *right_pointer)
{
	const struct item *left = left_pointer, *right = right_pointer;
	float left_time = item_elapsed(*left), right_time = item_elapsed(*right);

	if (left_time != right_time)
		return left_time > right_time ? -1 : 1;
	if (left->test)
		return left->test->index < right->test->index ? -1 : 1;
	return strcmp(left->node->path, right->node->path);
}

/* The caller frees the list's items. */
static struct items children_of(const struct outline *outline, struct item item)
{
	const struct package *package = item_package(item);
	const struct branch *branch = package ? &package->top : NULL;
	struct items list = {0};

	if (item.test)
		branch = item.seed ? NULL : item.test->children;
	for (size_t i = 0; branch && i < branch->count; i++)
		add_if_shown(outline, &list, (struct item){item.node, branch->tests[i], NULL});
	for (size_t i = 0; !package && i < item.node->child_count; i++)
		add_if_shown(outline, &list,
		             (struct item){.node = node_shown_for(item.node->children[i])});
	if (outline->slowest_first && list.count)
		qsort(list.items, list.count, sizeof(*list.items), compare_times);
	return list;
}

static void list_below(struct outline *outline, struct item parent)
{
	struct items children = children_of(outline, parent), *rows = &outline->rows;

	if (parent.test && parent.test->view_flags & FLAG_HAS_SEEDS) {
		const struct strlist *seeds = seeds_of(outline, parent.test);

		for (size_t i = 0; i < seeds->count; i++)
			*ARRAY_PUSH(rows->items, rows->count) =
				(struct item){parent.node, parent.test, seeds->items[i]};
	}
	for (size_t i = 0; i < children.count; i++) {
		*ARRAY_PUSH(rows->items, rows->count) = children.items[i];
		if (*item_flags(children.items[i]) & FLAG_OPEN)
			list_below(outline, children.items[i]);
	}
	free(children.items);
}

/* Looks outwards from `near`, since what is wanted is seldom far from the cursor. */
static long index_near(const struct items *list, struct item item, long near)
{
	long count = (long)list->count;

	near = near < count ? near : count;
	for (long after = near, before = near - 1; after < count || before >= 0;
	     after++, before--) {
		if (after < count && item_equal(list->items[after], item))
			return after;
		if (before >= 0 && item_equal(list->items[before], item))
			return before;
	}
	return -1;
}

/* Lists the rows again. The cursor goes to `wanted`, or else to the nearest row above it. */
static void relist(struct outline *outline, struct item wanted)
{
	long row = -1;

	free(outline->rows.items);
	outline->rows = (struct items){0};
	list_below(outline, (struct item){.node = &outline->folders.root});
	for (; wanted.node && row < 0; wanted = outline_parent(wanted))
		row = index_near(&outline->rows, wanted, outline->scroll.cursor);
	outline->scroll.cursor = row < 0 ? 0 : row;
	outline->scroll.count = (long)outline->rows.count;
	outline->outdated = false;
}

static void follow_model(struct outline *outline)
{
	const struct model *model = outline->model;
	bool had_none = outline->folders.package_count == 0;

	if (outline->changes == model->changes &&
	    outline->folders.package_count == model->package_count)
		return;
	outline->outdated |= outline->shape_changes != model->shape_changes ||
	                     outline->folders.package_count != model->package_count ||
	                     outline->slowest_first || filter_is_active(&outline->filter);
	outline->changes = model->changes;
	outline->shape_changes = model->shape_changes;
	folders_update(&outline->folders, model);
	if (had_none && model->package_count == 1)
		item_of_package(model->packages[0]).node->flags |= FLAG_OPEN | FLAG_WAS_OPEN;
}

void outline_update(struct outline *outline)
{
	struct item cursor = outline_cursor(outline);
	long row_on_screen = outline->scroll.cursor - outline->scroll.top;

	follow_model(outline);
	if (!outline->outdated)
		return;
	if (filter_is_active(&outline->filter))
		filter_apply(&outline->filter, &outline->folders.root);
	relist(outline, cursor);
	outline->scroll.top =
		outline->scroll.cursor > row_on_screen ? outline->scroll.cursor - row_on_screen : 0;
}

struct item outline_cursor(const struct outline *outline)
{
	size_t row = outline->scroll.cursor;

	return row < outline->rows.count ? outline->rows.items[row] : (struct item){0};
}

void outline_go_to(struct outline *outline, struct item item)
{
	bool unfolded = false;

	outline_update(outline);
	if (!is_shown(outline, item))
		outline_filter(outline, SHOW_ALL, "", NULL);
	for (struct item above = item; (above = outline_parent(above)).node;) {
		unfolded |= !(*item_flags(above) & FLAG_OPEN);
		*item_flags(above) |= FLAG_OPEN;
	}
	if (unfolded)
		relist(outline, item);
	long row = index_near(&outline->rows, item, outline->scroll.cursor);
	scroll_jump(&outline->scroll, row < 0 ? outline->scroll.cursor : row);
}

struct item outline_parent(struct item item)
{
	if (item.test)
		return (struct item){item.node, item.seed ? item.test : item.test->parent, NULL};
	struct node *parent = node_shown_parent(item.node);
	return (struct item){.node = parent && parent->parent ? parent : NULL};
}

bool outline_has_children(struct item item)
{
	const struct tally *tally = item_tally(item);

	if (item.test && !item.seed && item.test->view_flags & FLAG_HAS_SEEDS)
		return true;
	return !item_package(item) || (tally && tally->tests > 0);
}

static void refold(struct outline *outline)
{
	outline->outdated = true;
	outline_update(outline);
}

void outline_set_open(struct outline *outline, struct item item, bool open)
{
	*item_flags(item) = (*item_flags(item) & ~FLAG_OPEN) | (open ? FLAG_OPEN : 0);
	refold(outline);
}

static void unfold(const struct outline *outline, struct item item)
{
	struct items children = children_of(outline, item);

	if (children.count)
		*item_flags(item) |= FLAG_OPEN;
	for (size_t i = 0; i < children.count; i++)
		unfold(outline, children.items[i]);
	free(children.items);
}

void outline_unfold_below(struct outline *outline, struct item item)
{
	unfold(outline, item);
	refold(outline);
}

void outline_fold_packages(struct outline *outline)
{
	for (size_t i = 0; i < outline->folders.package_count; i++) {
		const struct package *package = outline->model->packages[i];

		item_of_package(package).node->flags &= ~FLAG_OPEN;
		for (size_t j = 0; j < package->test_count; j++)
			package->tests[j]->view_flags &= ~FLAG_OPEN;
	}
	refold(outline);
}

/* The first row that the filter asks for by itself, and not as the way to another. */
static long first_hit(const struct outline *outline)
{
	for (size_t row = 0; row < outline->rows.count; row++) {
		uint8_t flags = *item_flags(outline->rows.items[row]);

		if (outline->filter.show == SHOW_ALL ? flags & FLAG_NAMED : flags & FLAG_HIT)
			return (long)row;
	}
	return 0;
}

bool outline_filter(struct outline *outline, enum show show, const char *text, struct error *err)
{
	struct pattern *pattern = *text ? pattern_from_user(text, err) : NULL;
	struct filter old = outline->filter;
	struct item cursor = outline_cursor(outline);

	if (*text && !pattern)
		return false;
	filter_withdraw(&old, &outline->folders.root);
	outline->filter = (struct filter){show, *text ? xstrdup(text) : NULL, pattern};
	pattern_free(old.pattern);
	free(old.text);
	refold(outline);
	if (filter_is_active(&outline->filter))
		scroll_jump(&outline->scroll, first_hit(outline));
	else if (cursor.node && is_shown(outline, cursor))
		outline_go_to(outline, cursor);
	return true;
}

void outline_sort(struct outline *outline, bool slowest_first)
{
	outline->slowest_first = slowest_first;
	refold(outline);
}

void outline_toggle_mark(struct outline *outline, struct item item)
{
	struct items *marks = &outline->marks;

	item.seed = NULL;
	long index = index_near(marks, item, 0);
	*item_flags(item) ^= FLAG_MARKED;
	if (index < 0)
		*ARRAY_PUSH(marks->items, marks->count) = item;
	else
		marks->items[index] = marks->items[--marks->count];
}

void outline_clear_marks(struct outline *outline)
{
	while (outline->marks.count)
		outline_toggle_mark(outline, outline->marks.items[0]);
}

static bool may_hold_culprit(struct item item)
{
	const size_t *statuses = item.node->statuses;
	size_t bad_packages = statuses[STATUS_FAILING] + statuses[STATUS_CONVERSION_BLOCKED] +
	                      statuses[STATUS_INFRASTRUCTURE_BLOCKED];

	return tally_has_trouble(item_tally(item)) || (!item_package(item) && bad_packages);
}

/* The first culprit among or below the parent's children past `after`, which may be no item. */
static struct item search_children(const struct outline *outline, struct item parent,
                                   struct item after, int direction)
{
	struct item found = {0};

	if (!may_hold_culprit(parent))
		return found;
	struct items children = children_of(outline, parent);
	long count = (long)children.count, at = after.node ? index_near(&children, after, 0) : -1;
	if (at < 0 && direction < 0)
		at = count;
	for (at += direction; !found.node && at >= 0 && at < count; at += direction) {
		struct item child = children.items[at];

		found = item_is_culprit(child) ? child
		                               : search_children(outline, child, found, direction);
	}
	free(children.items);
	return found;
}

struct item outline_find_culprit(struct outline *outline, struct item from, int direction)
{
	struct item root = {.node = &outline->folders.root}, none = {0}, found = {0};

	if (from.node && direction > 0 && !item_is_culprit(from))
		found = search_children(outline, from, none, direction);
	for (; from.node && !found.node; from = outline_parent(from)) {
		struct item parent = outline_parent(from);

		found = search_children(outline, parent.node ? parent : root, from, direction);
	}
	return found.node ? found : search_children(outline, root, none, direction);
}
