/* A waiver is drafted apart, and joins the package's file only once it is complete. */
#include "base/digest.h"
#include "base/files.h"
#include "base/places.h"
#include "model/waiver.h"
#include "ui/actions/actions.h"
#include "ui/runs/runs.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* An unfinished draft stays here, and is opened again the next time. */
static char *draft_path(const struct test *test)
{
	char *identity = xasprintf("%s %s", test->package->waiver_file, test->name);
	char *name =
		xasprintf("drafts/%.16s.waivers", digest_bytes(identity, strlen(identity)).hex);
	char *path = place_in_state(name);

	free(identity);
	free(name);
	return path;
}

static bool check_waivers(const char *name, const struct buffer *text, size_t *count,
                          struct error *err)
{
	struct model *scratch = model_new();
	struct package *package = model_get(scratch, "draft");
	bool ok = waivers_parse(package, name, buffer_text(text), text->length, err);

	*count = package->waiver_count;
	model_free(scratch);
	return ok;
}

static bool append_waiver(const char *path, const struct buffer *draft, struct error *err)
{
	struct buffer text = {0};
	size_t count;
	bool ok = !file_exists(path) || file_read(path, &text, err);

	if (text.length)
		buffer_puts(&text, text.data[text.length - 1] == '\n' ? "\n" : "\n\n");
	buffer_append(&text, draft->data, draft->length);
	ok = ok && check_waivers(path, &text, &count, err) &&
	     file_write(path, text.data, text.length, err);
	buffer_free(&text);
	return ok;
}

static void on_drafted(void *context, int status)
{
	struct app *app = context;
	struct item item = app->top->subject;
	const char *destination = item.test->package->waiver_file;
	char *path = draft_path(item.test);
	struct buffer draft = {0};
	struct error err = {0};
	size_t count = 0;

	if (status != 0) {
		app_say(app, ROLE_WARNING,
		        "The editor ended with status %d, so no waiver was added.", status);
	} else if (!file_read(path, &draft, &err) ||
	           !check_waivers("the draft", &draft, &count, &err) ||
	           (count && !append_waiver(destination, &draft, &err))) {
		app_say(app, ROLE_WARNING, "No waiver was added: %s. %s opens the draft again.",
		        err.message, app_key(app, ACTION_WAIVE));
	} else {
		unlink(path);
		if (count)
			runs_order(app->runs, &(struct items){&item, 1}, false);
		app_say(app, ROLE_TEXT,
		        count ? "Added the waiver to %s." : "The draft was empty; %s is unchanged.",
		        destination);
	}
	error_clear(&err);
	buffer_free(&draft);
	free(path);
}

static const char *objection(const struct test *test)
{
	if (!test || !test_differs(test) || verdict_is_bad(test->results[SIDE_GO].verdict))
		return "A waiver is for a test that fails in C# alone; choose one first.";
	if (!test->package->waiver_file)
		return "Run the test here first, so that its package's folder is known.";
	return NULL;
}

/* Saved results name the file as it was on the machine that made them. */
static void edit_waiver(struct app *app, const struct package *package, const struct waiver *waiver)
{
	struct location location = {source_find(package, waiver->file), waiver->line};

	if (location.file)
		edit_location(app, &location);
	else
		app_say(app, ROLE_WARNING, "%s is not on this machine.", waiver->file);
	free(location.file);
}

void draft_waiver(struct app *app)
{
	const struct test *test = app->top->subject.test;
	const struct waiver *existing = test ? package_find_waiver(test->package, test) : NULL;
	struct error err = {0};

	if (existing && existing->file) {
		edit_waiver(app, test->package, existing);
		return;
	}
	if (objection(test)) {
		app_say(app, ROLE_WARNING, "%s", objection(test));
		return;
	}
	char *obstacle = waiver_obstacle(test);
	if (obstacle) {
		app_say(app, ROLE_WARNING, "No waiver can cover this: %s %s.", test->name,
		        obstacle);
		free(obstacle);
		return;
	}
	char *path = draft_path(test), *draft = waiver_draft(test);
	if (file_exists(path) || file_write(path, draft, strlen(draft), &err))
		edit_file(app, path, 1, on_drafted);
	else
		app_complain(app, &err);
	free(draft);
	free(path);
}
