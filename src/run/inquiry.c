/* An inquiry is a session of its own, with a model that holds only its answer. */
#include "run/inquiry.h"

#include "base/text.h"
#include "model/selection.h"
#include "run/session.h"
#include "run/weaving.h"
#include "weave/seed_file.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct inquiry {
	struct settings settings;
	struct model *model;
	struct session *session;
	char *test, *pattern, *seed, *question;
	enum side side;
	inquiry_done *done; /* NULL once cancelled */
	void *context;
	uv_timer_t ending;
};

static void explain(const struct test *test, enum side side, struct error *err)
{
	const struct weave_result *weave = &test_peek_detail(test, side)->weave;
	struct buffer log = {0};

	log_excerpt(test->package->model->logs, &test->results[side].log, SIZE_MAX, &log);
	const char *said = strstr(buffer_text(&log), "weave: ");
	if (text_equal(weave->outcome, "exhausted"))
		error_set(err, "every schedule from here passes (%" PRIu64 " explored)",
		          weave->schedules);
	else if (said)
		error_set(err, "%.*s", (int)strcspn(said, "\n"), said);
	buffer_free(&log);
}

static struct trace *find_answer(const struct inquiry *inquiry, struct error *err)
{
	const struct package *package =
		inquiry->model->package_count ? inquiry->model->packages[0] : NULL;
	const struct test *test =
		package ? test_find(package, inquiry->test, strlen(inquiry->test)) : NULL;

	if (test && test_peek_detail(test, inquiry->side)->weave.trace.first_span)
		return trace_of_result(test, inquiry->side, err);
	if (test)
		explain(test, inquiry->side, err);
	if (!err->message && package && package->diagnostic_count)
		error_set(err, "%s", package->diagnostics[0].message);
	if (!err->message)
		error_set(err, "%s did not reach the seed's model", inquiry->test);
	return NULL;
}

static void free_inquiry(uv_handle_t *ending)
{
	struct inquiry *inquiry = ending->data;

	model_free(inquiry->model);
	strlist_free(&inquiry->settings.patterns);
	free(inquiry->test);
	free(inquiry->pattern);
	free(inquiry->seed);
	free(inquiry->question);
	free(inquiry);
}

static void close_ending(uv_timer_t *ending)
{
	uv_close((uv_handle_t *)ending, free_inquiry);
}

static void on_finished(void *context, const char *failure)
{
	struct inquiry *inquiry = context;
	struct error err = {0};

	if (inquiry->done) {
		struct trace *trace = failure ? NULL : find_answer(inquiry, &err);

		inquiry->done(inquiry->context, trace, failure ? failure : err.message);
	}
	error_clear(&err);
	session_close(inquiry->session);
	/* The session is freed as this turn of the loop ends, and needs its model until then. */
	uv_timer_start(&inquiry->ending, close_ending, 1, 0);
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

static void narrow_settings(struct inquiry *inquiry, const struct package *package)
{
	struct settings *settings = &inquiry->settings;
	struct strlist patterns = {0};

	if (text_equal(package->path, FILES_PACKAGE))
		strlist_extend(&patterns, &settings->patterns);
	else
		strlist_add(&patterns, package->path);
	settings->patterns = patterns;
	settings->sides |= SIDE_BIT(inquiry->side);
	settings->run = inquiry->pattern;
	settings->bench = NULL;
	settings->weave = true;
	settings->replay = inquiry->seed;
	settings->weave_question = inquiry->question;
}

struct inquiry *inquiry_start(uv_loop_t *loop, const struct settings *settings,
                              const struct inquiry_request *request, inquiry_done *done,
                              void *context, struct error *err)
{
	struct inquiry *inquiry = xmalloc(sizeof(*inquiry));
	struct test *test = (struct test *)request->test;

	*inquiry = (struct inquiry){.settings = *settings,
	                            .model = model_new(),
	                            .test = xstrdup(test->name),
	                            .pattern = selection_pattern(&test, 1, false),
	                            .seed = xstrdup(request->seed),
	                            .question = spell_question(request),
	                            .side = request->side,
	                            .done = done,
	                            .context = context};
	narrow_settings(inquiry, test->package);
	uv_timer_init(loop, &inquiry->ending);
	inquiry->ending.data = inquiry;
	if (!weaving_settle(&inquiry->settings, err)) {
		close_ending(&inquiry->ending);
		return NULL;
	}
	inquiry->session = session_new(
		loop, &inquiry->settings, inquiry->model,
		&(struct session_listener){.finished = on_finished, .context = inquiry});
	session_start(inquiry->session, &(struct request){.goal = GOAL_TEST,
	                                                  .sides = SIDE_BIT(request->side),
	                                                  .partial = true});
	return inquiry;
}

void inquiry_cancel(struct inquiry *inquiry)
{
	inquiry->done = NULL;
	session_cancel(inquiry->session);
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
