#include "ui/tree/coverage_column.h"

enum {
	WIDTH = 8
};

bool coverage_column_is_shown(const struct model *model)
{
	for (size_t i = 0; i < model->package_count; i++)
		if (model->packages[i]->coverages.count > 0)
			return true;
	return false;
}

void coverage_column_title(struct pen *pen)
{
	struct pen column = pen_split(pen, WIDTH);

	pen_text(&column, ROLE_STRONG, " cover");
}

static struct share share_of_node(const struct node *node)
{
	const struct coverage *coverage =
		node->package ? coverages_find(&node->package->coverages, NULL) : NULL;
	struct share share = coverage ? coverage->own : (struct share){0};

	for (size_t i = 0; !node->package && i < node->child_count; i++)
		share_add(&share, share_of_node(node->children[i]));
	return share;
}

/* A test has a figure only from a run of it alone. */
static struct share share_of_test(const struct test *test)
{
	const struct coverage *coverage = coverages_find(&test->package->coverages, test->name);

	return coverage && coverage->tests.count == 1 ? coverage->own : (struct share){0};
}

void coverage_column_draw(struct pen *pen, struct item item)
{
	struct pen column = pen_split(pen, WIDTH);
	struct share share = item.test ? share_of_test(item.test) : share_of_node(item.node);
	bool stale = item_package(item) && package_is_stale(item_package(item));

	if (share.total > 0)
		pen_printf(&column, stale ? ROLE_FAINT : ROLE_TEXT, "%5.1f%%",
		           share_percent(share));
}
