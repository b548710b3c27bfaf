/* A record has no times, seeds or folders, so that the same inputs give the same bytes. */
#include "pack/record.h"

#include "base/json.h"
#include "base/text.h"

#define RECORD_FORMAT 1

struct counts {
	size_t passed, skipped, waived;
};

static cJSON *start_record(const char *path, const char *status)
{
	cJSON *record = cJSON_CreateObject();

	cJSON_AddNumberToObject(record, "format", RECORD_FORMAT);
	cJSON_AddStringToObject(record, "package", path);
	cJSON_AddStringToObject(record, "status", status);
	return record;
}

static cJSON *add_item(cJSON *array)
{
	cJSON *item = cJSON_CreateObject();

	cJSON_AddItemToArray(array, item);
	return item;
}

static void add_environment(cJSON *record, const struct model *model)
{
	static const char *const keys[] = {"heddle", "converter", "go_version", "goos",
	                                   "goarch", "tags",      "dotnet_sdk"};
	cJSON *environment = cJSON_AddObjectToObject(record, "environment");

	for (size_t i = 0; i < COUNT_OF(keys); i++)
		cJSON_AddStringToObject(environment, keys[i], model_environment(model, keys[i]));
}

static void count_test(void *context, struct test *test)
{
	struct counts *counts = context;
	enum verdict verdict = test->results[SIDE_CS].verdict;

	if (test->waived) {
		counts->waived++;
	} else if (test_is_compared(test)) {
		counts->passed += verdict == VERDICT_PASS;
		counts->skipped += verdict == VERDICT_SKIP;
	}
}

static void add_tests(cJSON *record, const struct package *package)
{
	cJSON *tests = cJSON_AddObjectToObject(record, "tests");
	struct counts counts = {0};

	package_walk(package, count_test, &counts);
	cJSON_AddNumberToObject(tests, "matched", (double)(counts.passed + counts.skipped));
	cJSON_AddNumberToObject(tests, "passed", (double)counts.passed);
	cJSON_AddNumberToObject(tests, "skipped", (double)counts.skipped);
	cJSON_AddNumberToObject(tests, "waived", (double)counts.waived);
}

static void add_waivers(cJSON *record, const struct package *package)
{
	cJSON *waivers = cJSON_AddArrayToObject(record, "waivers");

	for (size_t i = 0; i < package->waiver_count; i++) {
		const struct waiver *waiver = &package->waivers[i];

		if (waiver->use != WAIVER_APPLIED)
			continue;
		cJSON *item = add_item(waivers);

		cJSON_AddStringToObject(item, "test", waiver->test);
		cJSON_AddStringToObject(item, "class", waiver->class_name);
		cJSON_AddStringToObject(item, "reason", waiver->reason);
	}
}

static void add_exclusions(cJSON *record, const struct package *package)
{
	cJSON *exclusions = cJSON_AddArrayToObject(record, "exclusions");

	for (size_t i = 0; i < package->exclusion_count; i++) {
		cJSON *item = add_item(exclusions);

		cJSON_AddStringToObject(item, "file", package->exclusions[i].file);
		cJSON_AddStringToObject(item, "reason", package->exclusions[i].reason);
	}
}

static void add_externals(cJSON *record, const struct package *package)
{
	cJSON *externals = cJSON_AddArrayToObject(record, "externals");

	for (size_t i = 0; i < package->external_count; i++) {
		const struct external *external = &package->externals[i];
		cJSON *item = add_item(externals);

		cJSON_AddStringToObject(item, "name", external->name);
		cJSON_AddStringToObject(item, "state", external_state_name(external->state));
	}
}

static void add_lacks(cJSON *record, const struct package *package)
{
	struct strlist lacks = {0};

	for (size_t i = 0; i < package->diagnostic_count; i++)
		if (package->diagnostics[i].category == CATEGORY_LIBRARY_LACK)
			strlist_add(&lacks, package->diagnostics[i].message);
	json_add_strings(record, "lacks", &lacks);
	strlist_free(&lacks);
}

cJSON *record_of_validated(const struct package *package)
{
	cJSON *record = start_record(package->path, status_name(package->status));

	add_environment(record, package->model);
	add_tests(record, package);
	add_waivers(record, package);
	add_exclusions(record, package);
	add_externals(record, package);
	add_lacks(record, package);
	return record;
}

cJSON *record_of_dependency(const char *path)
{
	return start_record(path, "dependency");
}

void record_add_coverage(cJSON *record, const struct package *package)
{
	const struct coverage *coverage = coverages_find(&package->coverages, NULL);
	struct strlist unreached = {0};

	if (!coverage || coverage->incomplete) {
		cJSON_AddNullToObject(record, "coverage");
		return;
	}
	cJSON *object = cJSON_AddObjectToObject(record, "coverage");

	for (size_t i = 0; i < coverage->function_count; i++)
		if (!coverage->functions[i].reached)
			strlist_add(&unreached, coverage->functions[i].name);
	cJSON_AddNumberToObject(object, "statements", (double)coverage->own.total);
	cJSON_AddNumberToObject(object, "reached", (double)coverage->own.reached);
	json_add_strings(object, "unreached_functions", &unreached);
	strlist_free(&unreached);
}

bool record_says_validated(const struct buffer *text)
{
	cJSON *record = text ? json_parse_object(buffer_text(text), text->length, NULL) : NULL;
	bool validated = text_equal(json_string(record, "status"), status_name(STATUS_VALIDATED));

	cJSON_Delete(record);
	return validated;
}
