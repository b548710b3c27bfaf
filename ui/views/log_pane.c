#include "ui/views/log_pane.h"

#include "base/text.h"
#include "logs/escapes.h"
#include "ui/actions/actions.h"
#include "ui/runs/runs.h"
#include "ui/views/views.h"

#include <stdlib.h>
#include <string.h>
#include <wctype.h>

enum {
	LONGEST_NAME = 100,
	LARGEST_COPY = 64 * 1024 /* terminals drop a longer OSC 52 */
};

void log_lay_out(struct app *app, struct item item, struct rect area)
{
	pager_show(&app->pager, item, app->model, runs_cs_missing(app->runs));
	pager_lay_out(&app->pager, area);
}

static void search_more(uv_idle_t *idle)
{
	struct app *app = idle->data;
	enum search_result result = pager_search_more(&app->pager);

	if (result == SEARCH_GOES_ON) {
		app_say(app, ROLE_TEXT, "Searching; any key stops.");
		uv_idle_start(idle, search_more);
		return;
	}
	uv_idle_stop(idle);
	replace_string(&app->message, NULL);
	if (result == SEARCH_MISSED)
		app_say(app, ROLE_WARNING, "No more matches.");
	app_changed(app);
}

static void start_search(struct app *app, int direction, bool from_cursor)
{
	pager_start_search(&app->pager, direction, from_cursor);
	search_more(&app->search_idle);
}

static void set_search(struct app *app, const char *text)
{
	struct error err = {0};
	struct pattern *pattern = *text ? pattern_from_user(text, &err) : NULL;

	if (err.message) {
		app_complain(app, &err);
		return;
	}
	pattern_free(app->pager.search);
	app->pager.search = pattern;
}

static void accept_search(struct app *app, const char *text)
{
	set_search(app, text);
	if (app->pager.search && !app->message)
		start_search(app, 1, false);
}

static void cancel_search(struct app *app)
{
	set_search(app, "");
}

static void copy_log(struct app *app)
{
	const struct pager *pager = &app->pager;
	const struct document *log = &pager->logs[pager->side];
	struct buffer raw = {0}, text = {0};

	if (log->size)
		log_excerpt(log->store, log->log, LARGEST_COPY, &raw);
	else
		buffer_puts(&raw, pager->notes.text);
	escapes_strip(buffer_text(&raw), raw.length, &text);
	if (text.length)
		terminal_copy(text.data, text.length);
	if (log->size > LARGEST_COPY)
		app_say(app, ROLE_WARNING,
		        "Copied the %s log without its middle; %s saves all of it.",
		        side_label(pager->side), app_key(app, ACTION_SAVE));
	else if (log->size)
		app_say(app, ROLE_TEXT, "Copied the %s log.", side_label(pager->side));
	else
		app_say(app, ROLE_TEXT,
		        text.length ? "Copied the notes." : "There is nothing to copy.");
	buffer_free(&raw);
	buffer_free(&text);
}

static bool write_log(const struct document *log, const char *path, struct error *err)
{
	static char chunk[256 * 1024];
	FILE *file = fopen(path, "wxe");
	size_t length;

	if (!file)
		return error_errno(err, "cannot save %s", path);
	for (uint64_t done = 0;
	     (length = log_read(log->store, log->log, done, chunk, sizeof(chunk))); done += length)
		if (fwrite(chunk, 1, length, file) != length)
			break;
	return (fclose(file) == 0 && length == 0) || error_errno(err, "cannot save %s", path);
}

static void save_log(struct app *app, const char *typed)
{
	const char *in_home = getenv("HOME") ? text_after(typed, "~/") : NULL;
	char *path = in_home ? xasprintf("%s/%s", getenv("HOME"), in_home) : xstrdup(typed);
	struct error err = {0};

	if (write_log(&app->pager.logs[app->pager.side], path, &err))
		app_say(app, ROLE_TEXT, "Saved the %s log as %s.", side_label(app->pager.side),
		        path);
	else
		app_complain(app, &err);
	free(path);
}

/* Of a test's name only the letters and digits are kept, so it cannot lead out of this folder. */
static char *suggest_file_name(const char *subject, enum side side)
{
	struct buffer name = {0};
	uint32_t character;

	for (const char *end = strchr(subject, '\0');
	     subject < end && name.length < LONGEST_NAME;) {
		subject += utf8_decode(subject, end - subject, &character);
		utf8_append(&name, iswalnum(character) ? character : '_');
	}
	buffer_printf(&name, "-%s.log", side_name(side));
	return buffer_take(&name);
}

static void ask_where_to_save(struct app *app)
{
	static const struct dialog dialog = {
		.label = " Save as: ",
		.help = "Enter saves; no file is overwritten  Esc cancels",
		.accepted = save_log};
	struct item item = app->pager.item;

	if (!app->pager.logs[app->pager.side].size) {
		app_say(app, ROLE_TEXT, "There is no log to save.");
		return;
	}
	char *name =
		suggest_file_name(item.test ? item.test->name : item.node->path, app->pager.side);
	app_ask(app, &dialog, name);
	free(name);
}

bool log_locate(struct app *app, struct location *location)
{
	char *missing = NULL;
	bool found = !app->pager.untouched && pager_link(&app->pager, location, &missing);

	free(missing);
	return found;
}

static void follow_link(struct app *app)
{
	struct location location = {0};
	char *missing;

	if (pager_link(&app->pager, &location, &missing) ||
	    (!missing && locate_subject(app, &location)))
		source_view_open(app, &location);
	else if (missing)
		app_say(app, ROLE_WARNING, "%s is not on this machine.", missing);
	free(location.file);
	free(missing);
}

bool log_handle(struct app *app, enum action action)
{
	static const struct dialog search = {
		" Search: ", "a PCRE2 pattern  Enter finds  Esc cancels", set_search, accept_search,
		cancel_search};
	bool steps = action == ACTION_NEXT || action == ACTION_PREVIOUS;

	if (action == ACTION_FIND)
		app_ask(app, &search, "");
	else if (steps && app->pager.search)
		start_search(app, action == ACTION_NEXT ? 1 : -1, true);
	else if (action == ACTION_DISMISS && app->pager.search)
		cancel_search(app);
	else if (action == ACTION_OPEN)
		follow_link(app);
	else if (action == ACTION_COPY)
		copy_log(app);
	else if (action == ACTION_SAVE)
		ask_where_to_save(app);
	else
		return pager_handle(&app->pager, action);
	return true;
}

void log_mouse(struct app *app, const struct input *input)
{
	struct location location = {0};

	if (pager_mouse(&app->pager, input, &location))
		source_view_open(app, &location);
	free(location.file);
}
