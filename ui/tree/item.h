/* A row of the tree, and what can be said about it. */
#ifndef HEDDLE_UI_ITEM_H
#define HEDDLE_UI_ITEM_H

#include "model/model.h"
#include "ui/term/theme.h"

/* Kept in a node's flags and a test's view_flags. */
enum {
	FLAG_OPEN = 1 << 0,
	FLAG_WAS_OPEN = 1 << 1, /* before the filter opened things */
	FLAG_MARKED = 1 << 2,
	FLAG_NAMED = 1 << 3, /* the filter's pattern matches it or something above it */
	FLAG_HIT = 1 << 4,   /* the filter asks for it */
	FLAG_SHOWN = 1 << 5, /* it, or something below it, is a hit */
	FLAG_SEEDS_SOUGHT = 1 << 6,
	FLAG_HAS_SEEDS = 1 << 7,
};

/* A folder of import paths, or a package. A package's view_data points to its node. */
struct node {
	char *path;              /* a folder's ends with a slash */
	struct package *package; /* NULL for a folder */
	struct node *parent;
	struct node **children;
	size_t child_count;
	uint8_t flags;
	uint64_t filtered_at; /* package->changes when the filter last looked, plus one */

	/* Sums over the packages below a folder. */
	struct tally tally;
	size_t statuses[STATUS_COUNT];
	size_t packages, busy_packages, stale_packages;
	float elapsed;
};

struct item {
	struct node *node; /* NULL for no item */
	struct test *test; /* NULL for the node itself */
	const char *seed;  /* a recorded seed of the test */
};

struct items {
	struct item *items;
	size_t count;
};

/* How an item stands, in one symbol. */
struct standing {
	enum symbol symbol;
	enum role role;
};

enum change {
	CHANGE_NONE,
	CHANGE_NEWLY_FAILING,
	CHANGE_NEWLY_FIXED
};

struct item item_of_test(struct test *test);
struct item item_of_package(const struct package *package);
bool item_equal(struct item left, struct item right);
/* NULL for a folder or no item. */
struct package *item_package(struct item item);
uint8_t *item_flags(struct item item);
/* The tests below it, or NULL for a leaf. */
const struct tally *item_tally(struct item item);
float item_elapsed(struct item item);
/* For a test or package. */
enum verdict item_verdict(struct item item, enum side side);
const struct log *item_log(struct item item, enum side side);
/* The side whose result most needs looking at. */
enum side item_side_at_fault(struct item item);
/* The side whose weave trace to show, or SIDE_COUNT when there is none. */
enum side item_traced_side(struct item item);
struct standing item_standing(struct item item);
struct standing verdict_standing(enum verdict verdict);

/* It went wrong by itself, not only through a subtest, a crashed neighbour or a failed build. */
bool item_is_culprit(struct item item);
/* Something that it counts fails or differs. NULL counts nothing. */
bool tally_has_trouble(const struct tally *tally);
bool test_has_trouble_below(const struct test *test);
bool package_is_busy(const struct package *package);
bool package_is_stale(const struct package *package);
bool package_is_bad(const struct package *package);
/* The test, or one that it is part of, called the declaration's companion. */
bool test_calls(const struct test *test, const struct external *external);
enum change test_change(const struct test *test);

#endif
