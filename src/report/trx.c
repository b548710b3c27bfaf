/* TRX, the results format of Visual Studio and `dotnet test`. */
#include "base/digest.h"
#include "report/cases.h"
#include "report/report.h"
#include "report/xml.h"

#include <stdlib.h>
#include <time.h>

/* The format fixes these: the type "unit test", and the list "Results Not in a List". */
#define UNIT_TEST_TYPE "13cdc9d9-ddb5-4fa4-a97d-d965ccfc6d4b"
#define DEFAULT_LIST "8c84fa94-04c1-424b-9868-57a2d4851a1d"

struct trx {
	struct xml xml;
	struct buffer text;
	char now[48];
};

static void put_guid(struct xml *xml, const char *name, const char *first, const char *second,
                     const char *third)
{
	struct hasher hasher;
	char guid[40];

	hasher_start(&hasher);
	hasher_add(&hasher, first);
	hasher_add(&hasher, second);
	hasher_add(&hasher, third);
	struct digest digest = hasher_finish(&hasher);
	const char *hex = digest.hex;

	snprintf(guid, sizeof(guid), "%.8s-%.4s-8%.3s-8%.3s-%.12s", hex, hex + 8, hex + 12,
	         hex + 15, hex + 18);
	xml_attribute(xml, name, guid);
}

/* A test keeps its id from run to run, which is how viewers follow its history. */
static void put_test_id(struct trx *trx, const char *name, const struct test_case *test_case)
{
	put_guid(&trx->xml, name, test_case->suite, test_case->name, NULL);
}

static void put_execution_id(struct trx *trx, const char *name, const struct test_case *test_case)
{
	put_guid(&trx->xml, name, test_case->suite, test_case->name, trx->now);
}

static void put_duration(struct xml *xml, double seconds)
{
	long ms = seconds > 0 && seconds < 86399 ? (long)(seconds * 1000 + 0.5) : 0;
	char text[64];

	snprintf(text, sizeof(text), "%02ld:%02ld:%02ld.%03ld0000", ms / 3600000, ms / 60000 % 60,
	         ms / 1000 % 60, ms % 1000);
	xml_attribute(xml, "duration", text);
}

static void append_attempts(const struct test *test, struct buffer *out)
{
	for (enum side side = 0; side < SIDE_COUNT; side++) {
		const struct result_detail *detail = test_peek_detail(test, side);

		for (size_t i = 0; i < detail->attempt_count; i++) {
			if (detail->attempts[i].verdict < VERDICT_INTERRUPTED)
				continue;
			buffer_printf(out, "[%s, attempt %zu: %s]\n", side_label(side), i + 1,
			              verdict_name(detail->attempts[i].verdict));
			append_log(test->package->model, &detail->attempts[i].log,
			           CASE_LOG_LIMIT / 8 / detail->attempt_count, out);
		}
	}
}

static void put_output(struct trx *trx, const struct test_case *test_case)
{
	case_log(test_case, &trx->text);
	if (test_case->test)
		append_attempts(test_case->test, &trx->text);
	xml_open(&trx->xml, "Output"); /* even when it is empty, for some readers expect it */
	xml_element(&trx->xml, "StdOut", &trx->text);
	if (test_case->result != CASE_PASSED) {
		xml_open(&trx->xml, "ErrorInfo");
		case_message(test_case, &trx->text);
		xml_element(&trx->xml, "Message", &trx->text);
		xml_close(&trx->xml);
	}
	xml_close(&trx->xml);
}

/* Some readers show the format's other bad outcomes, such as Error, as skipped. */
static void put_result(void *context, const struct test_case *test_case)
{
	static const char *const outcomes[CASE_RESULT_COUNT] = {[CASE_PASSED] = "Passed",
	                                                        [CASE_SKIPPED] = "NotExecuted",
	                                                        [CASE_FAILED] = "Failed",
	                                                        [CASE_ERROR] = "Failed"};
	struct trx *trx = context;
	struct xml *xml = &trx->xml;

	xml_open(xml, "UnitTestResult");
	put_execution_id(trx, "executionId", test_case);
	put_test_id(trx, "testId", test_case);
	xml_attribute(xml, "testName", test_case->name);
	xml_attribute(xml, "computerName", "heddle");
	put_duration(xml, test_case->seconds);
	xml_attribute(xml, "startTime", trx->now);
	xml_attribute(xml, "endTime", trx->now);
	xml_attribute(xml, "testType", UNIT_TEST_TYPE);
	xml_attribute(xml, "outcome", outcomes[test_case->result]);
	xml_attribute(xml, "testListId", DEFAULT_LIST);
	put_output(trx, test_case);
	xml_close(xml);
}

static void put_definition(void *context, const struct test_case *test_case)
{
	struct trx *trx = context;
	struct xml *xml = &trx->xml;

	xml_open(xml, "UnitTest");
	xml_attribute(xml, "name", test_case->name);
	xml_attribute(xml, "storage", test_case->suite);
	put_test_id(trx, "id", test_case);
	xml_open(xml, "Execution");
	put_execution_id(trx, "id", test_case);
	xml_close(xml);
	xml_open(xml, "TestMethod");
	xml_attribute(xml, "codeBase", test_case->suite);
	xml_attribute(xml, "adapterTypeName", "executor://heddle");
	xml_attribute(xml, "className", test_case->suite);
	xml_attribute(xml, "name", test_case->name);
	xml_close(xml);
	xml_close(xml);
}

static void put_entry(void *context, const struct test_case *test_case)
{
	struct trx *trx = context;

	xml_open(&trx->xml, "TestEntry");
	put_test_id(trx, "testId", test_case);
	put_execution_id(trx, "executionId", test_case);
	xml_attribute(&trx->xml, "testListId", DEFAULT_LIST);
	xml_close(&trx->xml);
}

static void put_section(struct trx *trx, const struct model *model, const char *name,
                        case_visitor *put)
{
	xml_open(&trx->xml, name);
	for (size_t i = 0; i < suite_count(model); i++)
		suite_walk(model, i, put, trx);
	xml_close(&trx->xml);
}

static void put_list(struct xml *xml)
{
	xml_open(xml, "TestLists");
	xml_open(xml, "TestList");
	xml_attribute(xml, "name", "Results Not in a List");
	xml_attribute(xml, "id", DEFAULT_LIST);
	xml_close(xml);
	xml_close(xml);
}

static void put_summary(struct xml *xml, const struct model *model)
{
	struct case_counts counts = {0};

	for (size_t i = 0; i < suite_count(model); i++)
		suite_count_cases(model, i, &counts);
	size_t failed = counts.results[CASE_FAILED] + counts.results[CASE_ERROR];

	xml_open(xml, "ResultSummary");
	xml_attribute(xml, "outcome", failed ? "Failed" : "Completed");
	xml_open(xml, "Counters");
	xml_count(xml, "total", counts.total);
	xml_count(xml, "executed", counts.total - counts.results[CASE_SKIPPED]);
	xml_count(xml, "passed", counts.results[CASE_PASSED]);
	xml_count(xml, "failed", failed);
	xml_count(xml, "error", 0);
	xml_count(xml, "notExecuted", counts.results[CASE_SKIPPED]);
	xml_close(xml);
	xml_close(xml);
}

static void put_times(struct trx *trx)
{
	static const char *const names[] = {"creation", "queuing", "start", "finish"};

	xml_open(&trx->xml, "Times");
	for (size_t i = 0; i < COUNT_OF(names); i++)
		xml_attribute(&trx->xml, names[i], trx->now);
	xml_close(&trx->xml);
}

void trx_print(FILE *out, const struct report *report)
{
	struct trx trx = {0};
	time_t now = time(NULL);

	strftime(trx.now, sizeof(trx.now), "%FT%T.0000000+00:00", gmtime(&now));
	xml_begin(&trx.xml, out);
	xml_open(&trx.xml, "TestRun");
	put_guid(&trx.xml, "id", trx.now, model_environment(report->model, "shard"), NULL);
	xml_attribute(&trx.xml, "name", "heddle");
	xml_attribute(&trx.xml, "xmlns", "http://microsoft.com/schemas/VisualStudio/TeamTest/2010");
	put_times(&trx);
	put_section(&trx, report->model, "Results", put_result);
	put_section(&trx, report->model, "TestDefinitions", put_definition);
	put_section(&trx, report->model, "TestEntries", put_entry);
	put_list(&trx.xml);
	put_summary(&trx.xml, report->model);
	xml_end(&trx.xml);
	buffer_free(&trx.text);
}
