#include "ui/tree/filter.h"

#include <string.h>

bool filter_is_active(const struct filter *filter)
{
	return filter->show != SHOW_ALL || filter->pattern;
}

const char *show_name(enum show show)
{
	static const char *const names[] = {"all",      "failing", "differing",
	                                    "excluded", "waived",  "changed"};

	return names[show];
}

static bool wants_test(enum show show, const struct test *test)
{
	switch (show) {
	case SHOW_FAILING:
		return test_is_failing(test);
	case SHOW_DIFFERING:
		return test_differs(test);
	case SHOW_EXCLUDED:
		return test->results[SIDE_GO].verdict == VERDICT_EXCLUDED ||
		       test->results[SIDE_CS].verdict == VERDICT_EXCLUDED;
	case SHOW_WAIVED:
		return test->waived || package_find_waiver(test->package, test);
	case SHOW_CHANGED:
		return test_change(test) != CHANGE_NONE;
	default:
		return true;
	}
}

static bool wants_package(enum show show, const struct package *package)
{
	return show == SHOW_ALL || (show == SHOW_FAILING && package_is_bad(package)) ||
	       (show == SHOW_EXCLUDED && package->exclusion_count) ||
	       (show == SHOW_WAIVED && package->waiver_count);
}

static bool is_named(const struct filter *filter, const char *name)
{
	return !filter->pattern || pattern_matches(filter->pattern, name, strlen(name));
}

static void set_flag(uint8_t *flags, unsigned flag, bool on)
{
	*flags = on ? *flags | flag : *flags & ~flag;
}

static void open_nodes(struct node *node)
{
	for (; node; node = node->parent)
		node->flags |= FLAG_OPEN;
}

/* A parent comes before its children, so its flags are ready when they ask. */
static void judge_test(const struct filter *filter, struct node *node, struct test *test)
{
	bool inherits = (test->parent ? test->parent->view_flags : node->flags) & FLAG_NAMED;
	bool named = inherits || is_named(filter, test->name);
	bool hit = named && !test_is_absent(test) && wants_test(filter->show, test);
	bool opens =
		hit && !(test->view_flags & FLAG_HIT) && (!inherits || filter->show != SHOW_ALL);
	unsigned above = FLAG_SHOWN | (opens ? FLAG_OPEN : 0);

	set_flag(&test->view_flags, FLAG_NAMED, named);
	set_flag(&test->view_flags, FLAG_HIT | FLAG_SHOWN, hit);
	if (!hit)
		return;
	for (struct test *parent = test->parent; parent; parent = parent->parent)
		parent->view_flags |= above;
	node->flags |= FLAG_SHOWN;
	if (opens)
		open_nodes(node);
}

static void judge_package(const struct filter *filter, struct node *node)
{
	const struct package *package = node->package;
	bool named = is_named(filter, package->path);

	set_flag(&node->flags, FLAG_NAMED, named);
	set_flag(&node->flags, FLAG_SHOWN, named && wants_package(filter->show, package));
	for (size_t i = 0; i < package->test_count; i++)
		judge_test(filter, node, package->tests[i]);
	node->filtered_at = package->changes + 1;
}

void filter_apply(const struct filter *filter, struct node *node)
{
	if (node->package) {
		if (node->filtered_at != node->package->changes + 1)
			judge_package(filter, node);
		return;
	}
	node->flags &= ~FLAG_SHOWN;
	for (size_t i = 0; i < node->child_count; i++) {
		filter_apply(filter, node->children[i]);
		node->flags |= node->children[i]->flags & FLAG_SHOWN;
	}
}

static void withdraw_flags(uint8_t *flags, bool was_active)
{
	if (was_active)
		set_flag(flags, FLAG_OPEN, *flags & FLAG_WAS_OPEN);
	else
		set_flag(flags, FLAG_WAS_OPEN, *flags & FLAG_OPEN);
	*flags &= ~FLAG_HIT;
}

void filter_withdraw(const struct filter *filter, struct node *node)
{
	bool was_active = filter_is_active(filter);

	node->filtered_at = 0;
	withdraw_flags(&node->flags, was_active);
	for (size_t i = 0; node->package && i < node->package->test_count; i++)
		withdraw_flags(&node->package->tests[i]->view_flags, was_active);
	for (size_t i = 0; i < node->child_count; i++)
		filter_withdraw(filter, node->children[i]);
}
