/* Questions that the test answers by running again. Each answer opens in a stepper of its own. */
#include "ui/runs/runs.h"
#include "ui/stepper/stepper.h"

static void show_branch(struct stepper *asker, struct trace *trace)
{
	struct app *app = asker->view.app;
	struct stepper *answer = stepper_push(app, asker->view.subject);

	stepper_add(answer, trace, asker->asked.side, false);
	if (asker->asked.question == QUESTION_BRANCH)
		stepper_go_to(answer, asker->asked.step);
	app_say(app, ROLE_TEXT, "New seed %.60s. %s goes back.", trace->seed,
	        app_key(app, ACTION_BACK));
}

/* Go stands on the left of C#, and a failing schedule on the left of a passing one. */
static void show_pair(struct stepper *asker, struct trace *trace)
{
	const struct schedule *known = &asker->schedules[asker->active];
	struct stepper *pair = stepper_push(asker->view.app, asker->view.subject);
	bool answer_first = asker->asked.side < known->side;

	if (answer_first)
		stepper_add(pair, trace, asker->asked.side, false);
	stepper_add(pair, known->trace, known->side, true);
	if (!answer_first)
		stepper_add(pair, trace, asker->asked.side, false);
	pair->active = answer_first;
	replace_string(&asker->view.app->message, NULL);
}

static void on_answer(void *context, struct trace *trace, const char *failure)
{
	struct stepper *asker = context;
	struct app *app = asker->view.app;
	enum question question = asker->asked.question;

	asker->inquiry = NULL;
	asker->view.activity = NULL;
	app_changed(app);
	if (!trace) {
		app_say(app, ROLE_WARNING, "%s", failure);
		if (!asker->count && app->top == &asker->view)
			app_pop(app);
	} else if (!asker->count) {
		stepper_add(asker, trace, asker->asked.side, false);
	} else if (question == QUESTION_BRANCH || question == QUESTION_SEARCH_ON) {
		show_branch(asker, trace);
	} else {
		show_pair(asker, trace);
	}
}

bool what_if_cancel(struct stepper *stepper)
{
	if (!stepper->inquiry)
		return false;
	inquiry_cancel(stepper->inquiry);
	stepper->inquiry = NULL;
	stepper->view.activity = NULL;
	return true;
}

void what_if_ask(struct stepper *stepper, struct inquiry_request request)
{
	struct app *app = stepper->view.app;
	struct error err = {0};

	if (request.side == SIDE_CS && runs_cs_missing(app->runs)) {
		app_say(app, ROLE_WARNING, "%s", runs_cs_missing(app->runs));
		return;
	}
	what_if_cancel(stepper);
	request.test = stepper->view.subject.test;
	stepper->asked = request;
	stepper->view.activity = request.side == SIDE_CS ? "running the test again in C#"
	                                                 : "running the test again in Go";
	stepper->inquiry = inquiry_start(&app->loop, runs_settings(app->runs), &request, on_answer,
	                                 stepper, &err);
	if (!stepper->inquiry)
		on_answer(stepper, NULL, err.message);
	error_clear(&err);
}
