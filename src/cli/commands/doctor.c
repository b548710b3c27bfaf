/* heddle doctor: what was found, what is missing, and how to get it. */
#include "base/files.h"
#include "base/places.h"
#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/driver.h"
#include "process/child.h"
#include "process/sandbox/protocol.h"
#include "process/toolchain.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct examination {
	struct driver driver;
	bool anything_missing;
};

enum finding {
	FOUND,
	OPTIONAL,
	MISSING
};

PRINTF_LIKE(4)
static void note(struct examination *exam, enum finding finding, const char *subject,
                 const char *format, ...)
{
	static const char *const words[] = {"found", "optional", "missing"};
	va_list arguments;

	va_start(arguments, format);
	char *text = xvasprintf(format, arguments);
	va_end(arguments);
	console_printf(&exam->driver.console, "%-9s %-10s %s\n", words[finding], subject, text);
	exam->anything_missing |= finding == MISSING;
	free(text);
}

static void examine_installation(struct examination *exam)
{
	char *paths[] = {place_of_helper("heddle-go"), place_of_helper("heddle-sandbox"),
	                 place_of_data("runtime-cs")};
	char *data = place_of_data("");
	const char *absent = NULL;

	for (size_t i = 0; i < COUNT_OF(paths); i++)
		absent = file_exists(paths[i]) ? absent : paths[i];
	if (absent)
		note(exam, MISSING, "heddle", "%s is missing; run make, or make install, again",
		     absent);
	else
		note(exam, FOUND, "heddle", "%s, with its data in %s", PACKAGE_VERSION, data);
	for (size_t i = 0; i < COUNT_OF(paths); i++)
		free(paths[i]);
	free(data);
}

static void examine_cache(struct examination *exam)
{
	char *cache = place_in_cache("");

	if (folder_make(cache, NULL) && access(cache, W_OK) == 0)
		note(exam, FOUND, "cache", "%s", cache);
	else
		note(exam, MISSING, "cache",
		     "cannot write in %s; set XDG_CACHE_HOME to a folder that you can write",
		     cache);
	free(cache);
}

/* Listing a package tries the go command as a run would, its version included. */
static void examine_go(struct examination *exam)
{
	char *go = program_on_path("go"), *compiler = program_on_path("gcc");

	if (driver_run(&exam->driver, &(struct request){.goal = GOAL_DISCOVER}))
		note(exam, FOUND, "Go", "%s at %s",
		     model_environment(exam->driver.model, "go_version"), go);
	else
		note(exam, MISSING, "Go", "%s",
		     exam->driver.failure ? exam->driver.failure : "interrupted");
	replace_string(&exam->driver.failure, NULL);
	note(exam, compiler ? FOUND : OPTIONAL, "gcc", "%s",
	     compiler ? compiler : "--race and cgo packages need it; install gcc");
	free(compiler);
	free(go);
}

static void examine_dotnet(struct examination *exam)
{
	struct dotnet dotnet = {0};
	struct error err = {0};

	if (dotnet_find(&dotnet, &err))
		note(exam, FOUND, ".NET", "SDK %s at %s", dotnet.sdk_version, dotnet.program);
	else
		note(exam, MISSING, ".NET", "%s", err.message);
	dotnet_free(&dotnet);
	error_clear(&err);
}

static void read_report(void *report, const char *bytes, size_t length)
{
	buffer_append(report, bytes, length);
}

static void sandbox_ended(void *report, const struct child_exit *exit)
{
	if (exit->failure)
		buffer_puts(report, exit->failure);
}

static void examine_isolation(struct examination *exam)
{
	char *sandbox = place_of_helper("heddle-sandbox"), *tree = place_of_data("runtime-cs");
	struct children children = {.loop = &exam->driver.loop};
	struct buffer report = {0};

	child_spawn(&children,
	            &(struct child_spec){.argv = (char *[]){sandbox, "--package", tree, "--tree",
	                                                    tree, "--", "/bin/true", NULL},
	                                 .readers = {[SANDBOX_REPORT_FD] = read_report},
	                                 .done = sandbox_ended,
	                                 .context = &report});
	uv_run(children.loop, UV_RUN_DEFAULT);
	const char *text = buffer_text(&report);
	if (text_starts_with(text, "isolation overlay"))
		note(exam, FOUND, "isolation", "overlay mounts");
	else if (text_starts_with(text, "isolation mounted-copy"))
		note(exam, OPTIONAL, "isolation",
		     "each test process gets a copy of its module; a cache on a file system that "
		     "can hold an overlay would be faster");
	else if (text_starts_with(text, "isolation "))
		note(exam, OPTIONAL, "isolation",
		     "each test process gets a copy of its module%s; allowing user namespaces "
		     "would be faster",
		     strstr(text, "guarded") ? "" : ", and absolute paths are not guarded");
	else
		note(exam, MISSING, "isolation", "%.*s", (int)strcspn(text, "\n"), text);
	buffer_free(&report);
	free(tree);
	free(sandbox);
}

int command_doctor(struct invocation *invocation)
{
	struct examination exam = {0};

	invocation->settings.sides = SIDE_BIT(SIDE_GO);
	strlist_add(&invocation->settings.patterns, "unsafe");
	driver_open(&exam.driver, invocation);
	examine_installation(&exam);
	examine_cache(&exam);
	examine_go(&exam);
	examine_dotnet(&exam);
	examine_isolation(&exam);
	return driver_close(&exam.driver, exam.anything_missing ? EXIT_WRONG_CALL : EXIT_GOOD);
}
