#include "model/searches.h"

#include "base/text.h"

enum search_extent search_extent_of(const struct weave_result *weave)
{
	if (!weave->outcome || text_equal(weave->outcome, "skip"))
		return SEARCH_NONE;
	if (weave->sampled)
		return SEARCH_SAMPLED;
	return text_equal(weave->outcome, "exhausted")    ? SEARCH_EXHAUSTED
	       : text_equal(weave->outcome, "unexplored") ? SEARCH_NOT_EXPLORED
	       : text_equal(weave->outcome, "pass")       ? SEARCH_REPLAYED
	                                                  : SEARCH_FAILED;
}

const char *search_extent_name(enum search_extent extent)
{
	static const char *const names[] = {"",        "replayed",     "exhausted",
	                                    "sampled", "not explored", "failed"};

	return names[extent];
}

const struct weave_result *test_search(const struct test *test)
{
	const struct weave_result *go = &test_peek_detail(test, SIDE_GO)->weave,
				  *cs = &test_peek_detail(test, SIDE_CS)->weave;

	return search_extent_of(cs) > search_extent_of(go) ? cs : go;
}

void package_count_searches(const struct package *package, struct search_counts *counts)
{
	for (size_t i = 0; i < package->test_count; i++)
		counts->tests[search_extent_of(test_search(package->tests[i]))]++;
}

char *model_describe_searches(const struct model *model)
{
	struct search_counts counts = {0};
	struct buffer text = {0};
	size_t searches = 0;

	for (size_t i = 0; i < model->package_count; i++)
		package_count_searches(model->packages[i], &counts);
	for (enum search_extent extent = SEARCH_REPLAYED; extent < SEARCH_EXTENT_COUNT; extent++) {
		searches += counts.tests[extent];
		if (counts.tests[extent] || (extent != SEARCH_REPLAYED && extent != SEARCH_FAILED))
			buffer_printf(&text, "%s%zu %s", text.length ? ", " : "",
			              counts.tests[extent], search_extent_name(extent));
	}
	if (searches)
		return buffer_take(&text);
	buffer_free(&text);
	return NULL;
}
