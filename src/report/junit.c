/* JUnit XML, with Surefire's elements for earlier attempts. */
#include "report/cases.h"
#include "report/report.h"
#include "report/xml.h"

#include <stdlib.h>

struct junit {
	struct xml xml;
	struct buffer text;
};

static void put_time(struct xml *xml, double seconds)
{
	char text[32] = "0.000";

	if (seconds > 0 && seconds < 1e12)
		snprintf(text, sizeof(text), "%.3f", seconds);
	xml_attribute(xml, "time", text);
}

static void put_counts(struct xml *xml, const struct case_counts *counts, double seconds)
{
	xml_count(xml, "tests", counts->total);
	xml_count(xml, "failures", counts->results[CASE_FAILED]);
	xml_count(xml, "errors", counts->results[CASE_ERROR]);
	put_time(xml, seconds);
}

static void put_property(struct xml *xml, const char *name, const char *value)
{
	if (!value || !*value)
		return;
	xml_open(xml, "property");
	xml_attribute(xml, "name", name);
	xml_attribute(xml, "value", value);
	xml_close(xml);
}

static void put_attempts(struct junit *junit, const struct test_case *test_case, enum side side)
{
	const struct result_detail *detail = test_peek_detail(test_case->test, side);

	for (size_t i = 0; i < detail->attempt_count; i++) {
		const struct attempt *attempt = &detail->attempts[i];

		if (attempt->verdict < VERDICT_INTERRUPTED)
			continue;
		xml_open(&junit->xml,
		         test_case->result < CASE_FAILED ? "flakyFailure" : "rerunFailure");
		buffer_truncate(&junit->text, 0);
		buffer_printf(&junit->text, "attempt %zu: %s in %s", i + 1,
		              verdict_name(attempt->verdict), side_label(side));
		xml_attribute(&junit->xml, "message", junit->text.data);
		xml_attribute(&junit->xml, "type", verdict_name(attempt->verdict));
		buffer_truncate(&junit->text, 0);
		append_log(test_case->package->model, &attempt->log, CASE_LOG_LIMIT, &junit->text);
		xml_element(&junit->xml, "stackTrace", &junit->text);
		xml_close(&junit->xml);
	}
}

static void put_case(void *context, const struct test_case *test_case)
{
	static const char *const elements[CASE_RESULT_COUNT] = {
		[CASE_SKIPPED] = "skipped", [CASE_FAILED] = "failure", [CASE_ERROR] = "error"};
	struct junit *junit = context;
	struct xml *xml = &junit->xml;
	bool bad = test_case->result >= CASE_FAILED;

	xml_open(xml, "testcase");
	xml_attribute(xml, "classname", test_case->suite);
	xml_attribute(xml, "name", test_case->name);
	put_time(xml, test_case->seconds);
	if (test_case->result != CASE_PASSED) {
		xml_open(xml, elements[test_case->result]);
		case_message(test_case, &junit->text);
		xml_attribute(xml, "message", buffer_text(&junit->text));
		if (bad) {
			xml_attribute(xml, "type", case_type(test_case));
			case_log(test_case, &junit->text);
			xml_text(xml, &junit->text);
		}
		xml_close(xml);
	}
	for (enum side side = 0; test_case->test && side < SIDE_COUNT; side++)
		put_attempts(junit, test_case, side);
	if (!bad) {
		case_log(test_case, &junit->text);
		xml_element(xml, "system-out", &junit->text);
	}
	xml_close(xml);
}

static void put_properties(struct xml *xml, const struct package *package)
{
	const struct model *model = package->model;
	char *waived = xasprintf("%u", package->top.tally.waived);

	xml_open(xml, "properties");
	put_property(xml, "status", status_name(package->status));
	put_property(xml, "reason", package->status_reason);
	put_property(xml, "waived", waived);
	for (size_t i = 0; i < model->environment_count; i++)
		put_property(xml, model->environment[i].key, model->environment[i].value);
	xml_close(xml);
	free(waived);
}

void junit_print(FILE *out, const struct report *report)
{
	const struct model *model = report->model;
	struct junit junit = {0};
	struct case_counts all = {0};
	double seconds = 0;

	for (size_t i = 0; i < suite_count(model); i++) {
		suite_count_cases(model, i, &all);
		seconds += suite_seconds(model, i);
	}
	xml_begin(&junit.xml, out);
	xml_open(&junit.xml, "testsuites");
	put_counts(&junit.xml, &all, seconds);
	for (size_t i = 0; i < suite_count(model); i++) {
		struct case_counts counts = {0};

		suite_count_cases(model, i, &counts);
		xml_open(&junit.xml, "testsuite");
		xml_attribute(&junit.xml, "name", suite_name(model, i));
		put_counts(&junit.xml, &counts, suite_seconds(model, i));
		/* Jenkins's schema does not allow this on the root. */
		xml_count(&junit.xml, "skipped", counts.results[CASE_SKIPPED]);
		if (i < model->package_count)
			put_properties(&junit.xml, model->packages[i]);
		suite_walk(model, i, put_case, &junit);
		xml_close(&junit.xml);
	}
	xml_end(&junit.xml);
	buffer_free(&junit.text);
}
