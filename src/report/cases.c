#include "report/cases.h"

#include "base/text.h"
#include "logs/failure.h"
#include "model/status.h"

#include <stdlib.h>
#include <string.h>

struct walk {
	case_visitor *visit;
	void *context;
};

static bool is_failure(enum verdict verdict)
{
	return verdict == VERDICT_FAIL || verdict == VERDICT_TIMEOUT;
}

static enum case_result result_of(const struct test *test)
{
	enum verdict go = test->results[SIDE_GO].verdict, cs = test->results[SIDE_CS].verdict;

	if (is_failure(go) || (is_failure(cs) && !test->waived))
		return CASE_FAILED;
	if (test_is_failing(test) || verdict_is_pending(go) || verdict_is_pending(cs))
		return CASE_ERROR;
	if (test_differs(test))
		return CASE_FAILED;
	if (test->waived || go > VERDICT_PASS || cs > VERDICT_PASS)
		return CASE_SKIPPED;
	return CASE_PASSED;
}

bool test_needs_showing(const struct test *test)
{
	const struct tally *below = test->children ? &test->children->tally : NULL;

	if (!test_is_failing(test) && !test_differs(test))
		return false;
	if (!below || (!below->failing && !below->differing))
		return true;
	/* A parent with a log may have failed on its own account too. */
	enum side side = failure_side(test->package, test);
	if (is_failure(test->results[side].verdict))
		return test_is_bad_itself(test, side) || test->results[side].log.first_span;
	return test->results[side].verdict >= VERDICT_UNSUPPORTED && !test->waived;
}

bool test_is_consequence(const struct test *test)
{
	enum verdict go = test->results[SIDE_GO].verdict, cs = test->results[SIDE_CS].verdict;

	return go < VERDICT_FAIL && cs < VERDICT_FAIL && test_is_failing(test);
}

void append_log(const struct model *model, const struct log *log, size_t limit, struct buffer *out)
{
	size_t kept = out->length;

	log_excerpt(model->logs, log, limit, out);
	for (size_t i = kept; i < out->length; i++) {
		const char *text = out->data + i;
		size_t end = text[0] == '\033' && text[1] == '['
		                     ? 2 + strspn(text + 2, "0123456789;:")
		                     : 0;

		if (end && text[end] == 'm')
			i += end;
		else
			out->data[kept++] = *text;
	}
	buffer_truncate(out, kept);
}

/* Whether something other than its tests' verdicts keeps the package from a good status. */
static bool package_needs_showing(const struct package *package)
{
	if (status_is_good(package->status))
		return false;
	for (enum side side = 0; side < SIDE_COUNT; side++)
		if (package->sides[side].fault)
			return true;
	for (size_t i = 0; i < package->diagnostic_count; i++)
		if (diagnostic_blocks(&package->diagnostics[i]))
			return true;
	return package->status != STATUS_FAILING ||
	       (!package->top.tally.failing && !package->top.tally.differing);
}

static void visit_test(void *context, struct test *test)
{
	const struct walk *walk = context;
	const struct result *results = test->results;

	if (!results[SIDE_GO].verdict && !results[SIDE_CS].verdict)
		return;
	walk->visit(walk->context, &(struct test_case){.suite = test->package->path,
	                                               .name = test->name,
	                                               .result = result_of(test),
	                                               .seconds = results[SIDE_GO].elapsed +
	                                                          results[SIDE_CS].elapsed,
	                                               .package = test->package,
	                                               .test = test});
}

/* Another platform's file may declare a test of the same name as one that ran. */
static void visit_exclusion(const struct walk *walk, struct package *package,
                            const struct exclusion *exclusion)
{
	for (size_t i = 0; i < exclusion->tests.count || i == 0; i++) {
		char *name =
			exclusion->tests.count
				? xasprintf("%s (%s)", exclusion->tests.items[i], exclusion->file)
				: xasprintf("(%s)", exclusion->file);

		walk->visit(walk->context, &(struct test_case){.suite = package->path,
		                                               .name = name,
		                                               .result = CASE_SKIPPED,
		                                               .package = package,
		                                               .exclusion = exclusion});
		free(name);
	}
}

size_t suite_count(const struct model *model)
{
	return model->package_count + (model->problems.count > 0);
}

const char *suite_name(const struct model *model, size_t suite)
{
	return suite < model->package_count ? model->packages[suite]->path : "(heddle)";
}

double suite_seconds(const struct model *model, size_t suite)
{
	if (suite >= model->package_count)
		return 0;
	const struct package_side *sides = model->packages[suite]->sides;
	return sides[SIDE_GO].elapsed + sides[SIDE_CS].elapsed;
}

void suite_walk(const struct model *model, size_t suite, case_visitor *visit, void *context)
{
	struct test_case error = {.suite = suite_name(model, suite), .result = CASE_ERROR};
	struct walk walk = {visit, context};

	if (suite >= model->package_count) {
		for (size_t i = 0; i < model->problems.count; i++) {
			error.name = model->problems.items[i];
			visit(context, &error);
		}
		return;
	}
	struct package *package = error.package = model->packages[suite];

	error.name = "(package)";
	if (package_needs_showing(package))
		visit(context, &error);
	package_walk(package, visit_test, &walk);
	for (size_t i = 0; i < package->exclusion_count; i++)
		visit_exclusion(&walk, package, &package->exclusions[i]);
}

struct ordered_walk {
	struct walk walk;
	bool consequences;
};

static void visit_in_turn(void *context, const struct test_case *test_case)
{
	const struct ordered_walk *ordered = context;

	if ((test_case->test && test_is_consequence(test_case->test)) == ordered->consequences)
		ordered->walk.visit(ordered->walk.context, test_case);
}

void cases_walk_causes_first(const struct model *model, case_visitor *visit, void *context)
{
	/* The problems of the whole run are the last suite, and matter most. */
	for (size_t i = model->package_count; i < suite_count(model); i++)
		suite_walk(model, i, visit, context);
	for (int consequences = 0; consequences <= 1; consequences++)
		for (size_t i = 0; i < model->package_count; i++)
			suite_walk(model, i, visit_in_turn,
			           &(struct ordered_walk){{visit, context}, consequences});
}

static void count_case(void *context, const struct test_case *test_case)
{
	struct case_counts *counts = context;

	counts->total++;
	counts->results[test_case->result]++;
}

void suite_count_cases(const struct model *model, size_t suite, struct case_counts *counts)
{
	suite_walk(model, suite, count_case, counts);
}

const char *case_type(const struct test_case *test_case)
{
	const struct test *test = test_case->test;

	if (test_case->exclusion)
		return test_case->exclusion->state;
	if (!test)
		return test_case->package ? status_name(test_case->package->status) : "incomplete";
	if (test->waived)
		return "waived";
	if (test_differs(test) && !test_is_failing(test))
		return "differs";
	return verdict_final_name(test->results[failure_side(test->package, test)].verdict);
}

static void describe_diagnostic(const struct diagnostic *diagnostic, struct buffer *out)
{
	if (diagnostic->file && diagnostic->line)
		buffer_printf(out, "%s:%d: ", diagnostic->file, diagnostic->line);
	else if (diagnostic->file)
		buffer_printf(out, "%s: ", diagnostic->file);
	buffer_printf(out, "%s: %s", category_name(diagnostic->category), diagnostic->message);
}

static void describe_test(const struct test *test, struct buffer *out)
{
	const struct waiver *waiver = package_find_waiver(test->package, test);
	enum side side = failure_side(test->package, test);

	if (test->waived && waiver) {
		buffer_printf(out, "waived (%s): %s", waiver->class_name, waiver->reason);
	} else if (test->waived) {
		buffer_puts(out, "waived with its subtests");
	} else {
		describe_verdicts(test, out);
		if (!test->results[side].log.first_span && !test_peek_detail(test, side)->reason &&
		    !test->results[side].held_back)
			return;
		char *message = failure_message(test->package, test);
		buffer_printf(out, ": %.500s", message);
		free(message);
	}
}

void case_message(const struct test_case *test_case, struct buffer *out)
{
	const struct package *package = test_case->package;

	buffer_truncate(out, 0);
	if (test_case->test)
		describe_test(test_case->test, out);
	else if (test_case->exclusion)
		buffer_printf(out, "%s: %s", test_case->exclusion->state,
		              test_case->exclusion->reason);
	else if (!package)
		buffer_puts(out, test_case->name);
	else if (package->status_reason)
		buffer_printf(out, "%s: %.500s", status_name(package->status),
		              package->status_reason);
	else
		buffer_puts(out, status_name(package->status));
}

static void append_side(const struct package *package, enum side side, enum verdict verdict,
                        const struct log *log, const char *reason, struct buffer *out)
{
	if (!log->first_span && !reason)
		return;
	if (package->sides[SIDE_CS].verdict)
		buffer_printf(out, "[%s: %s]\n", side_label(side), verdict_final_name(verdict));
	append_log(package->model, log, CASE_LOG_LIMIT, out);
	if (out->length > 0 && out->data[out->length - 1] != '\n')
		buffer_putc(out, '\n');
	if (reason)
		buffer_printf(out, "%.2000s\n", reason);
}

void case_log(const struct test_case *test_case, struct buffer *out)
{
	const struct package *package = test_case->package;
	const struct test *test = test_case->test;

	buffer_truncate(out, 0);
	if (!package || test_case->exclusion)
		return;
	for (size_t i = 0;
	     !test && i < package->diagnostic_count && out->length < CASE_LOG_LIMIT / 4; i++) {
		describe_diagnostic(&package->diagnostics[i], out);
		buffer_putc(out, '\n');
	}
	for (enum side side = 0; side < SIDE_COUNT; side++) {
		const struct package_side *whole = &package->sides[side];

		if (test)
			append_side(package, side, test->results[side].verdict,
			            &test->results[side].log, test_peek_detail(test, side)->reason,
			            out);
		else
			append_side(package, side, whole->verdict, &whole->log, whole->fault, out);
	}
}
