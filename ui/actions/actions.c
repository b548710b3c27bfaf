#include "ui/actions/actions.h"

#include "base/files.h"
#include "base/places.h"
#include "base/text.h"
#include "logs/failure.h"
#include "ui/runs/runs.h"

#include <stdlib.h>
#include <string.h>

enum {
	STATUS_NOT_FOUND = 127
};

bool locate_subject(struct app *app, struct location *location)
{
	struct item subject = app->top->subject;

	if (failure_location(item_package(subject), subject.test, location))
		return true;
	if (subject.test && source_find_test(subject.test, location))
		return true;
	if (item_package(subject))
		app_say(app, ROLE_WARNING, "No source of %s is known here.",
		        subject.test ? subject.test->name : subject.node->path);
	else
		app_say(app, ROLE_WARNING, "Choose a package or a test first.");
	return false;
}

static const char *editor_command(void)
{
	return getenv_or("VISUAL", getenv_or("EDITOR", "vi"));
}

/* Most editors take +LINE FILE. These do not. */
static void add_position(struct strlist *argv, const char *editor, const char *path, int line)
{
	static const struct {
		const char *name, *flag;
	} others[] = {{"code", "-g"}, {"codium", "-g"}, {"cursor", "-g"},
	              {"subl", NULL}, {"zed", NULL},    {"hx", NULL}};
	char *program = xstrndup(editor, strcspn(editor, " "));
	size_t i = 0;

	while (i < COUNT_OF(others) && !text_equal(path_base(program), others[i].name))
		i++;
	free(program);
	if (i == COUNT_OF(others)) {
		strlist_addf(argv, "+%d", line);
		strlist_add(argv, path);
		return;
	}
	if (others[i].flag)
		strlist_add(argv, others[i].flag);
	strlist_addf(argv, "%s:%d", path, line);
}

void edit_file(struct app *app, const char *path, int line, void (*done)(void *app, int status))
{
	const char *editor = editor_command();
	char *absolute = path_absolute(path); /* so that no name looks like an option */
	struct strlist argv = {0};
	struct error err = {0};

	/* The variable may hold flags, so the shell reads it. It never reads the file's name. */
	strlist_add_all(&argv, "sh", "-c", NULL);
	strlist_addf(&argv, "%s \"$@\"", editor);
	strlist_add(&argv, "editor");
	add_position(&argv, editor, absolute, line > 0 ? line : 1);
	if (!terminal_lend(&argv, done, &err))
		app_complain(app, &err);
	strlist_free(&argv);
	free(absolute);
}

static void on_edited(void *context, int status)
{
	struct app *app = context;

	if (status == STATUS_NOT_FOUND)
		app_say(app, ROLE_FAIL, "The editor \"%s\" was not found; set EDITOR.",
		        editor_command());
	else if (status)
		app_say(app, ROLE_WARNING, "The editor ended with status %d.", status);
	runs_look_for_changes(app->runs);
}

void edit_location(struct app *app, const struct location *location)
{
	edit_file(app, location->file, location->line, on_edited);
}

void show_command(struct app *app, const struct items *selection)
{
	const struct view *view = app->top;
	char *command =
		runs_command(app->runs, selection, view->seed ? view->seed : view->subject.seed);

	terminal_copy(command, strlen(command));
	app_say(app, ROLE_TEXT, "Copied:\n%s", command);
	free(command);
}
