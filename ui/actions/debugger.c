#include "ui/actions/debugger.h"

#include "base/files.h"
#include "base/places.h"
#include "base/text.h"
#include "logs/failure.h"
#include "logs/go_folders.h"
#include "process/toolchain.h"
#include "ui/runs/runs.h"
#include "weave/seed.h"

#include <stdlib.h>
#include <string.h>

#define HOW_TO_GET_DELVE "go install github.com/go-delve/delve/cmd/dlv@latest"

/* Of the binary and delve's commands. The terminal has one borrower at a time. */
static char *scratch;

/* Where go install puts a program. The caller frees it. */
static char *go_bin_folder(void)
{
	const char *gopath = getenv_or("GOPATH", NULL), *gobin = getenv_or("GOBIN", NULL);

	if (gobin)
		return xstrdup(gobin);
	return gopath ? xasprintf("%.*s/bin", (int)strcspn(gopath, ":"), gopath)
	              : xasprintf("%s/go/bin", getenv_or("HOME", ""));
}

static char *find_delve(void)
{
	char *folders[] = {go_bin_folder(), place_in_user_data("toolchain/bin")};
	char *delve = program_on_path("dlv");

	for (size_t i = 0; i < COUNT_OF(folders); i++) {
		char *path = path_join(folders[i], "dlv");

		if (!delve && file_exists(path))
			delve = xstrdup(path);
		free(path);
		free(folders[i]);
	}
	return delve;
}

static char *go_literal(const char *text)
{
	struct buffer literal = {0};

	buffer_putc(&literal, '"');
	for (const unsigned char *c = (const unsigned char *)text; *c; c++)
		buffer_printf(&literal, *c < ' ' || strchr("\"\\", *c) ? "\\x%02x" : "%c", *c);
	buffer_putc(&literal, '"');
	return buffer_take(&literal);
}

/*
 * A subtest's function has no name of its own, but tRunner is handed it. Delve cannot read a func
 * that is still in a register, so its code's address is taken from the closure.
 */
static void stop_at_subtest(const struct test *test, struct strlist *commands)
{
	char *name = go_literal(test->name);

	strlist_add(commands, "break runner testing.tRunner");
	strlist_addf(commands, "condition runner t.name == %s", name);
	strlist_add_all(commands, "continue", "clear runner",
	                "break start ***(**uintptr)(uintptr(&fn))", "continue", "clear start",
	                "next", NULL);
	free(name);
}

static bool stop_at_line(const struct location *line, struct strlist *commands)
{
	if (!text_ends_with(line->file, ".go") || strpbrk(line->file, "\r\n"))
		return false;
	strlist_addf(commands, "break here %s:%d", line->file, line->line);
	strlist_add(commands, "continue");
	return true;
}

/* Every input of a fuzz target and size of a benchmark begins in its function. */
static void stop_at_start(const struct test *test, struct strlist *commands)
{
	struct location declared;

	if (test->parent && test->kind == KIND_TEST) {
		stop_at_subtest(test, commands);
	} else if (source_find_test(test, &declared)) {
		stop_at_line(&declared, commands);
		free(declared.file);
	}
}

static bool write_commands(const struct debug_request *request, const char *path, struct error *err)
{
	struct strlist commands = {0};
	char *program = xasprintf("%s.star", path);

	strlist_extend(&commands, &request->commands);
	if (!commands.count)
		stop_at_start(request->test, &commands);
	if (request->starlark)
		strlist_addf(&commands, "source %s", program);
	char *text = strlist_join(&commands, "\n");
	bool written = file_write(path, text, strlen(text), err) &&
	               (!request->starlark ||
	                file_write(program, request->starlark, strlen(request->starlark), err));

	free(program);
	free(text);
	strlist_free(&commands);
	return written;
}

static void append_words(struct buffer *script, const struct strlist *words)
{
	for (size_t i = 0; i < words->count; i++) {
		buffer_putc(script, ' ');
		text_append_shell_word(script, words->items[i]);
	}
}

/* Ctrl-C is for delve. The compiler's or delve's complaint stays until it has been read. */
static char *write_script(const struct strlist *build, const struct strlist *debug)
{
	struct buffer script = {0};

	buffer_puts(&script, "trap : INT; echo 'Building the test without optimisation. In delve, "
	                     "q goes back.';");
	append_words(&script, build);
	buffer_puts(&script, " &&");
	append_words(&script, debug);
	buffer_puts(&script, " || { printf 'Press Enter to go back. '; read -r line; exit 1; }");
	return buffer_take(&script);
}

static void on_returned(void *context, int status)
{
	struct app *app = context;

	tree_remove(scratch);
	replace_string(&scratch, NULL);
	if (status)
		app_say(app, ROLE_WARNING, "The test could not be debugged.");
	runs_look_for_changes(app->runs);
}

static bool lend_to_delve(struct app *app, const struct debug_request *request, const char *delve,
                          struct error *err)
{
	const struct settings *settings = runs_settings(app->runs);
	const struct package *package = request->test->package;
	char *binary = xasprintf("%s/%s.test", scratch, path_base(package->path)),
	     *commands = path_join(scratch, "commands");
	struct strlist build = {0}, debug = {0}, argv = {0};

	session_debug_build_command(settings, package, binary, &request->build_flags, &build);
	strlist_add(&debug, "env");
	strlist_addf(&debug, "PWD=%s", go_folder_of(package));
	strlist_extend(&debug, &request->environment);
	strlist_add_all(&debug, delve, "exec", "--wd", go_folder_of(package), "--init", commands,
	                binary, "--", NULL);
	session_debug_arguments(settings, request->test, &debug);
	strlist_add_all(&argv, "sh", "-c", NULL);
	strlist_add_owned(&argv, write_script(&build, &debug));
	bool lent =
		write_commands(request, commands, err) && terminal_lend(&argv, on_returned, err);

	strlist_free(&argv);
	strlist_free(&debug);
	strlist_free(&build);
	free(commands);
	free(binary);
	return lent;
}

void debug_test(struct app *app, const struct debug_request *request)
{
	char *delve = find_delve();
	struct error err = {0};

	if (!delve) {
		app_say(app, ROLE_WARNING, "Debugging needs delve. To get it:\n" HOW_TO_GET_DELVE);
	} else if (!go_folder_of(request->test->package)) {
		app_say(app, ROLE_WARNING, "No source of %s is known here.", request->test->name);
	} else if (!(scratch = folder_make_private(getenv_or("TMPDIR", "/tmp"), "heddle-debug.",
	                                           &err)) ||
	           !lend_to_delve(app, request, delve, &err)) {
		if (scratch)
			tree_remove(scratch);
		replace_string(&scratch, NULL);
		app_complain(app, &err);
	}
	free(delve);
}

/* Go would not come to a line that failed only in C#, and an edit may have moved it. */
static bool find_failing_line(struct test *test, struct location *line)
{
	return verdict_is_bad(test->results[SIDE_GO].verdict) &&
	       item_is_culprit(item_of_test(test)) && !test->package->sides[SIDE_GO].stale &&
	       failure_site(test->package, test, line);
}

void debug_subject(struct app *app, const struct location *line)
{
	struct debug_request request = {.test = app->top->subject.test};
	struct location failed = {0};

	if (!request.test) {
		app_say(app, ROLE_WARNING, "Choose a test to debug first.");
		return;
	}
	if (!(line && stop_at_line(line, &request.commands)) &&
	    find_failing_line(request.test, &failed))
		stop_at_line(&failed, &request.commands);
	debug_test(app, &request);
	strlist_free(&request.commands);
	free(failed.file);
}

/* The program stops inside the scheduler. At a deadlock, it is on none of the test's goroutines. */
static const char select_frame[] =
	"def main():\n"
	"    stopped = state().State.SelectedGoroutine\n"
	"    for g in [stopped] + list(goroutines().Goroutines) if stopped else []:\n"
	"        for i, frame in enumerate(stacktrace(g.ID, 200).Locations):\n"
	"            if frame.Location.File.endswith('/' + file) and frame.Location.Line == line:\n"
	"                dlv_command('goroutine %d' % g.ID)\n"
	"                dlv_command('frame %d' % i)\n"
	"                return\n";

void debug_step(struct app *app, struct test *test, const char *seed, int step,
                struct trace_place place)
{
	struct error err = {0};
	struct seed parsed;

	if (!seed_parse(&parsed, seed, &err)) {
		app_complain(app, &err);
		return;
	}
	char *file = go_literal(path_base(place.file));
	char *program = xasprintf("file, line = %s, %d\n%s", file, place.line, select_frame);
	struct debug_request request = {.test = test, .starlark = program};

	strlist_add(&request.build_flags,
	            parsed.rules.flags & RULE_ORDINARY ? "-weave-all" : "-weave");
	strlist_addf(&request.environment, "WEAVE_REPLAY=%s", seed);
	strlist_addf(&request.environment, "WEAVE_STOP=%d", step + 1);
	strlist_add(&request.commands, "continue");
	debug_test(app, &request);
	strlist_free(&request.build_flags);
	strlist_free(&request.environment);
	strlist_free(&request.commands);
	seed_free(&parsed);
	free(program);
	free(file);
}
