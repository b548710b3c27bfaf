/* Judges how a test process ended: who is to blame, who was interrupted, and who never ran. */
#include "base/text.h"
#include "events/tracker_state.h"
#include "model/status.h"

#include <stdlib.h>
#include <string.h>

static bool is_open(const struct tracker *tracker, size_t index)
{
	return index < tracker->state_count && tracker->states[index].phase != VERDICT_NONE;
}

static bool is_running(const struct tracker *tracker, const struct test *test)
{
	return is_open(tracker, test->index) &&
	       tracker->states[test->index].phase == VERDICT_RUNNING;
}

static bool any_open(const struct tracker *tracker)
{
	for (size_t i = 0; i < tracker->state_count; i++)
		if (is_open(tracker, i))
			return true;
	return false;
}

/* The only running test below top (or anywhere) that has no running subtest, or else top. */
static struct test *sole_runner(const struct tracker *tracker, struct test *top)
{
	for (;;) {
		const struct branch *branch = top ? top->children : &tracker->package->top;
		struct test *found = NULL;

		for (size_t i = 0; branch && i < branch->count; i++) {
			if (!is_running(tracker, branch->tests[i]))
				continue;
			if (found)
				return top;
			found = branch->tests[i];
		}
		if (!found)
			return top;
		top = found;
	}
}

static void blame(struct tracker *tracker, struct test *culprit, enum verdict verdict)
{
	if (culprit != tracker->crash_holder)
		test_log(culprit, tracker->side, tracker->crash.data, tracker->crash.length);
	for (struct test *test = culprit; test; test = test->parent)
		tracker_settle(tracker, test, verdict);
}

static struct test *seen_test(const struct tracker *tracker, const char *name, size_t length)
{
	struct test *test = test_find(tracker->package, name, length);

	return test && tracker_saw(tracker, test) ? test : NULL;
}

/* "panic: Log in goroutine after TestX has completed" */
static struct test *late_speaker(const struct tracker *tracker, const char *crash)
{
	static const char before[] = " in goroutine after ";
	const char *name = strstr(crash, before);

	if (!name || name > crash + strcspn(crash, "\n"))
		return NULL;
	name += strlen(before);
	const char *end = strstr(name, " has completed");

	return end ? seen_test(tracker, name, end - name) : NULL;
}

/* The test whose function is in the stack, or started its goroutine, as in "pkg.TestX.func1()". */
static struct test *test_in_stack(const struct tracker *tracker, const char *stack)
{
	struct test *found = NULL;

	for (const char *dot = stack; (dot = strchr(dot, '.')); dot++) {
		struct test *test = seen_test(tracker, dot + 1, strcspn(dot + 1, ".([ \n"));

		if (test && (!found || is_running(tracker, test)))
			found = test;
	}
	return found;
}

/* The same in the CLR's words: "go.p_package.TestX(", or ".<TestX>b__0(" for a lambda. */
static struct test *test_in_clr_stack(const struct tracker *tracker, const char *stack)
{
	struct test *found = test_in_stack(tracker, stack);

	for (const char *name = stack; !found && (name = strchr(name, '<'));) {
		name++;
		found = seen_test(tracker, name, strcspn(name, ">\n"));
	}
	return found;
}

static char *first_stack(const char *crash)
{
	const char *start = strstr(crash, "\ngoroutine ");

	if (!start)
		return xstrdup("");
	const char *end = strstr(start, "\n\n");
	return xstrndup(start, end ? (size_t)(end - start) : strlen(start));
}

static struct test *find_culprit(const struct tracker *tracker)
{
	const char *crash = buffer_text(&tracker->crash);

	if (tracker_saw_overflow(tracker))
		return sole_runner(tracker, test_in_clr_stack(tracker, crash));
	char *stack = first_stack(crash);
	struct test *culprit = late_speaker(tracker, crash);

	/* A test that panics on its own goroutine is reported as failed just before the end. */
	if (!culprit && (tracker->side == SIDE_CS || strstr(stack, "\ntesting.tRunner.func")))
		culprit = tracker->last_failed;
	if (!culprit) {
		culprit = sole_runner(tracker, test_in_stack(tracker, stack));
		if (!tracker->crash.length && !any_open(tracker))
			culprit = NULL;
	}
	free(stack);
	return culprit;
}

/* Go lists them under "running tests:", each as "\tTestX (1s)". */
static void blame_listed_tests(struct tracker *tracker)
{
	const char *line = strstr(buffer_text(&tracker->crash), "running tests:\n");

	while (line && (line = strchr(line, '\n')) && *++line == '\t') {
		const char *name = line + strspn(line, "\t");
		const char *end = memrchr(name, ' ', strcspn(name, "\n"));
		struct test *test = end ? seen_test(tracker, name, end - name) : NULL;

		if (!test)
			continue;
		if (sole_runner(tracker, test) == test)
			blame(tracker, test, VERDICT_TIMEOUT);
	}
}

static void blame_running_tests(struct tracker *tracker, const struct test *within)
{
	struct test **culprits = NULL;
	size_t count = 0;

	for (size_t i = 0; i < tracker->state_count; i++) {
		struct test *test = tracker->package->tests[i];

		if (is_running(tracker, test) && (!within || test_is_within(test, within)))
			*ARRAY_PUSH(culprits, count) = test;
	}
	/* Subtests come last, and blaming one settles its parents. */
	while (count-- > 0)
		if (is_running(tracker, culprits[count]))
			blame(tracker, culprits[count], VERDICT_TIMEOUT);
	free(culprits);
}

/* A test can print the same words, so they count only with stacks and before any summary. */
static bool panicked_on_timeout(const struct tracker *tracker)
{
	const char *crash = buffer_text(&tracker->crash);

	return text_starts_with(crash, "panic: test timed out after ") &&
	       strstr(crash, "\ngoroutine ") && tracker->summary != VERDICT_PASS;
}

static size_t count_bad(const struct tracker *tracker)
{
	size_t bad = 0;

	for (size_t i = 0; i < tracker->state_count; i++)
		bad += tracker->states[i].worst > VERDICT_NOT_RUN;
	return bad;
}

static bool any_required(const struct tracker *tracker)
{
	for (size_t i = 0; i < tracker->state_count; i++)
		if (tracker->states[i].required)
			return true;
	return false;
}

static char *describe_death(const struct tracker *tracker, const struct ending *ending)
{
	const char *crash = buffer_text(&tracker->crash);

	if (ending->kind == ENDED_BY_SIGNAL && tracker_saw_overflow(tracker))
		return xstrdup("crashed with fatal error: stack overflow");
	if (ending->kind == ENDED_BY_SIGNAL)
		return xasprintf("killed by signal %d (%s)", ending->code, strsignal(ending->code));
	if (strstr(crash, "\ngoroutine "))
		return xasprintf("crashed with %.*s", (int)strcspn(crash, "\n"), crash);
	return xasprintf("exited with status %d %s", ending->code,
	                 tracker->summary == VERDICT_PASS ? "although the tests passed"
	                 : tracker->summary               ? "after the tests"
	                 : tracker->started               ? "before the tests had ended"
	                                                  : "before any test ran");
}

static enum verdict judge_exit(struct tracker *tracker, const struct ending *ending, char **fault)
{
	bool exited = ending->kind == ENDED_BY_EXIT, open = any_open(tracker);
	bool failed = count_bad(tracker) > 0 || tracker->summary == VERDICT_FAIL;

	if (exited && ending->code == 0 && !tracker->summary && !tracker->started) {
		if (!any_required(tracker))
			return VERDICT_SKIP;
		*fault = xstrdup("exited with status 0 without running the tests");
		return VERDICT_NOT_RUN;
	}
	if (exited && tracker->summary && !open && ending->code <= failed) {
		if (failed && count_bad(tracker) == 0)
			*fault = xstrdup("reported a failure outside any test");
		if (failed)
			return VERDICT_FAIL;
		return tracker->started || any_required(tracker) ? VERDICT_PASS : VERDICT_SKIP;
	}
	*fault = describe_death(tracker, ending);
	struct test *culprit = open || tracker->crash.length ? find_culprit(tracker) : NULL;
	if (culprit) {
		if (!test_peek_detail(culprit, tracker->side)->reason)
			test_set_reason(culprit, tracker->side, *fault);
		blame(tracker, culprit, VERDICT_FAIL);
	}
	return VERDICT_FAIL;
}

static enum verdict judge(struct tracker *tracker, const struct ending *ending, char **fault)
{
	switch (ending->kind) {
	case ENDED_UNBUILT:
		return VERDICT_BUILD_FAILED;
	case ENDED_UNSTARTED:
		return VERDICT_NOT_RUN;
	case ENDED_BY_CANCEL:
	case ENDED_CUT_OFF:
		*fault = xstrdup(ending->kind == ENDED_CUT_OFF ? FAULT_CUT_OFF : FAULT_CANCELLED);
		return VERDICT_NOT_RUN;
	case ENDED_BY_TIMEOUT:
		blame_running_tests(tracker, ending->hung);
		if (ending->hung) /* it may have ended as the signal was sent */
			tracker_settle(tracker, tracker->package->tests[ending->hung->index],
			               VERDICT_TIMEOUT);
		*fault = ending->hung ? xasprintf("%s passed --test-timeout", ending->hung->name)
		                      : xstrdup("timed out");
		return VERDICT_TIMEOUT;
	default:
		break;
	}
	if (!tracker->timed_out && !panicked_on_timeout(tracker))
		return judge_exit(tracker, ending, fault);
	blame_listed_tests(tracker);
	*fault = xstrdup("timed out");
	return VERDICT_TIMEOUT;
}

static void settle_the_rest(struct tracker *tracker, const char *fault)
{
	for (size_t i = 0; i < tracker->state_count; i++) {
		struct test *test = tracker->package->tests[i];
		struct test_state state = tracker->states[i];
		bool missing = !state.worst && (state.required || state.seen);

		if (state.phase != VERDICT_NONE || missing) {
			if (fault && !test_peek_detail(test, tracker->side)->reason)
				test_set_reason(test, tracker->side, fault);
			tracker_settle(tracker, test,
			               state.phase ? VERDICT_INTERRUPTED : VERDICT_NOT_RUN);
		} else if (state.expected && !state.seen) {
			test_set_verdict(test, tracker->side, VERDICT_NONE);
		}
	}
}

void tracker_finish(struct tracker *tracker, const struct ending *ending)
{
	struct package_side *side = &tracker->package->sides[tracker->side];
	char *fault = NULL;

	side->verdict = judge(tracker, ending, &fault);
	side->stage = STAGE_IDLE;
	settle_the_rest(tracker, fault);
	for (size_t i = 0; i < tracker->package->external_count; i++)
		strlist_sort_unique(&tracker->package->externals[i].callers);
	free(side->fault);
	side->fault = fault;
	package_touch(tracker->package);
}
