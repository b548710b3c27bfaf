/* An inquiry is a heddle --batch of its own, whose results are read from a pipe. */
#include "run/inquiry.h"

#include "base/text.h"
#include "process/child.h"
#include "run/session.h"
#include "weave/seed_file.h"
#include "weave/supervise.h"

#include <stdlib.h>
#include <string.h>

struct inquiry {
	struct children children;
	struct child *child;
	char *test;
	enum side side;
	struct buffer results, complaint;
	inquiry_done *done; /* NULL once cancelled */
	void *context;
};

static void read_results(void *context, const char *bytes, size_t length)
{
	buffer_append(&((struct inquiry *)context)->results, bytes, length);
}

static void read_complaint(void *context, const char *bytes, size_t length)
{
	buffer_append(&((struct inquiry *)context)->complaint, bytes, length);
}

static const cJSON *find_result(const struct inquiry *inquiry, const cJSON *package)
{
	const cJSON *tests = json_member(package, "tests"), *test;

	cJSON_ArrayForEach (test, tests)
		if (text_equal(json_string(test, "name"), inquiry->test))
			return json_member(test, side_name(inquiry->side));
	return NULL;
}

static void explain(struct inquiry *inquiry, const cJSON *package, const cJSON *result,
                    struct error *err)
{
	const cJSON *weave = json_member(result, "weave");
	const char *said = strstr(json_text(result, "output"), "weave: ");
	const char *diagnostic =
		json_string(cJSON_GetArrayItem(json_member(package, "diagnostics"), 0), "message");

	if (text_equal(json_string(weave, "outcome"), "exhausted"))
		error_set(err, "every schedule from here passes (%d explored)",
		          json_int(weave, "schedules"));
	else if (said)
		error_set(err, "%.*s", (int)strcspn(said, "\n"), said);
	else if (diagnostic)
		error_set(err, "%s", diagnostic);
	else if (package)
		error_set(err, "%s did not reach the seed's model", inquiry->test);
	else
		error_set(err, "%s",
		          inquiry->complaint.data ? text_trim(inquiry->complaint.data)
		                                  : "heddle ended without an answer");
}

static void answered(void *context, const struct child_exit *exit)
{
	struct inquiry *inquiry = context;
	struct error err = {0};

	if (exit->failure)
		buffer_puts(&inquiry->complaint, exit->failure);
	if (inquiry->done) {
		cJSON *root = json_parse_object(buffer_text(&inquiry->results),
		                                inquiry->results.length, NULL);
		const cJSON *package = cJSON_GetArrayItem(json_member(root, "packages"), 0);
		const cJSON *result = find_result(inquiry, package);
		const cJSON *json = json_member(json_member(result, "weave"), "trace");
		struct trace *trace = json ? trace_from_json(json, &err) : NULL;

		if (!json)
			explain(inquiry, package, result, &err);
		cJSON_Delete(root);
		inquiry->done(inquiry->context, trace, err.message);
	}
	error_clear(&err);
	buffer_free(&inquiry->results);
	buffer_free(&inquiry->complaint);
	free(inquiry->test);
	free(inquiry);
}

static char *spell_question(const struct inquiry_request *request)
{
	switch (request->question) {
	case QUESTION_BRANCH:
		return xasprintf("branch %d %d %d", request->step, request->goroutine,
		                 request->choice);
	case QUESTION_SEARCH_ON:
		return xasprintf("search %d", request->step);
	case QUESTION_NEAREST:
		return xstrdup("nearest");
	case QUESTION_REPLAY:
		break;
	}
	return NULL;
}

struct inquiry *inquiry_start(uv_loop_t *loop, const struct settings *settings,
                              const struct inquiry_request *request, inquiry_done *done,
                              void *context)
{
	struct inquiry *inquiry = xmalloc(sizeof(*inquiry));
	struct target target = {request->test->package, (struct test *)request->test};
	struct strlist exec = {0}, argv = {0}, environment = {0};
	struct settings plain = *settings;
	char *question = spell_question(request);

	*inquiry = (struct inquiry){.children = {.loop = loop},
	                            .test = xstrdup(request->test->name),
	                            .side = request->side,
	                            .done = done,
	                            .context = context};
	plain.replay = NULL;
	session_terminal_command(&plain, &target, request->side, &exec);
	strlist_add_all(&argv, exec.items[0], "--batch", "--json", "-", "--replay", request->seed,
	                NULL);
	for (size_t i = 2; i < exec.count; i++)
		strlist_add(&argv, exec.items[i]);
	environment_copy(&environment);
	environment_set(&environment, WEAVE_QUESTION_VARIABLE, question);
	inquiry->child = child_spawn(
		&inquiry->children,
		&(struct child_spec){.argv = argv.items,
	                             .environment = environment.items,
	                             .readers = {[1] = read_results, [2] = read_complaint},
	                             .done = answered,
	                             .context = inquiry});
	strlist_free(&environment);
	strlist_free(&argv);
	strlist_free(&exec);
	free(question);
	return inquiry;
}

void inquiry_cancel(struct inquiry *inquiry)
{
	inquiry->done = NULL;
	child_end(inquiry->child);
}

struct trace *trace_of_result(const struct test *test, enum side side, struct error *err)
{
	const struct log *log = &test_peek_detail(test, side)->weave.trace;
	struct buffer text = {0};
	struct trace *trace = NULL;

	log_excerpt(test->package->model->logs, log, SIZE_MAX, &text);
	if (text.length)
		trace = trace_parse(text.data, text.length, err);
	else
		error_set(err, "%s has no trace", test->name);
	buffer_free(&text);
	return trace;
}

void recorded_seeds(const struct test *test, struct strlist *seeds)
{
	if (!test->package->dir)
		return;
	kept_seeds_read(test->package->dir, test->name, seeds, NULL);
	recorded_seeds_read(test->package->dir, test->name, NULL, seeds);
}
