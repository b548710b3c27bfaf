/* Becomes the go command, on a GOROOT that has testing/weave. */
#include "base/json.h"
#include "base/places.h"
#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/go_arguments.h"
#include "platform/platform.h"
#include "process/child.h"
#include "process/toolchain.h"
#include "run/shim.h"
#include "run/weaving.h"
#include "weave/census.h"
#include "weave/options.h"
#include "weave/seed.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

struct preparation {
	struct buffer reply, complaint;
	bool succeeded;
};

static void read_reply(void *context, const char *bytes, size_t length)
{
	buffer_append(&((struct preparation *)context)->reply, bytes, length);
}

static void read_complaint(void *context, const char *bytes, size_t length)
{
	buffer_append(&((struct preparation *)context)->complaint, bytes, length);
}

static void prepared(void *context, const struct child_exit *exit)
{
	struct preparation *preparation = context;

	preparation->succeeded = child_succeeded(exit);
	if (exit->failure)
		buffer_puts(&preparation->complaint, exit->failure);
}

static bool explores_all(void)
{
	struct search_options options;
	struct seed seed = {0};

	if (!search_options_read(&options, NULL))
		return false;
	if (options.replay && seed_parse(&seed, options.replay, NULL))
		seed_free(&seed);
	return options.all || seed.rules.flags & RULE_ORDINARY;
}

static char *write_request(const struct go_arguments *test, const char *helper)
{
	char *data = place_of_data(""), *cache = place_in_cache(WEAVE_CACHE);
	cJSON *request = cJSON_CreateObject();

	cJSON_AddStringToObject(request, "data_dir", data);
	cJSON_AddStringToObject(request, "cache_dir", cache);
	cJSON_AddStringToObject(request, "helper", helper);
	cJSON_AddBoolToObject(request, "explore", test->explores);
	cJSON_AddBoolToObject(request, "all", explores_all());
	json_add_strings(request, "patterns", &test->packages);
	json_add_strings(request, "build_flags", &test->build_flags);
	char *text = cJSON_PrintUnformatted(request);
	cJSON_Delete(request);
	free(cache);
	free(data);
	return text;
}

/* heddle-weave's reply, or NULL. */
static cJSON *prepare(const struct go_arguments *test, struct error *err)
{
	char *helper = place_of_helper("heddle-weave");
	char *argv[] = {helper, write_request(test, helper), NULL};
	struct children children = {.loop = uv_default_loop()};
	struct preparation preparation = {0};
	cJSON *reply = NULL;

	child_spawn(&children,
	            &(struct child_spec){.argv = argv,
	                                 .readers = {[1] = read_reply, [2] = read_complaint},
	                                 .done = prepared,
	                                 .context = &preparation});
	uv_run(children.loop, UV_RUN_DEFAULT);
	if (preparation.succeeded)
		reply = json_parse_object(preparation.reply.data, preparation.reply.length, err);
	else
		error_set(err, "%s",
		          preparation.complaint.data ? text_trim(preparation.complaint.data)
		                                     : "heddle-weave ended without a reply");
	buffer_free(&preparation.reply);
	buffer_free(&preparation.complaint);
	free(argv[0]);
	free(argv[1]);
	return reply;
}

static bool check_exploring(const struct go_arguments *test, struct error *err)
{
	struct search_options options;
	struct seed seed = {0};

	if (test->conflicts.count)
		return error_set(err, "-%s cannot be used with -weave, %s",
		                 test->conflicts.items[0],
		                 text_equal(test->conflicts.items[0], "race")
		                         ? "which finds data races by itself"
		                         : "which has to rewrite and run the test itself");
	bool is_valid = search_options_read(&options, err) &&
	                (!options.replay || seed_parse(&seed, options.replay, err));
	seed_free(&seed);
	return is_valid;
}

static void tell_search(const struct go_arguments *test, bool has_moved)
{
	struct buffer command = {0};
	char *origin = realpath(".", NULL), jobs[16];

	buffer_printf(&command, "WEAVE_REPLAY=" WEAVE_SEED_MARK " %sgo test",
	              getenv(SHIM_VARIABLE) ? "" : "heddle ");
	if (has_moved && origin) {
		buffer_puts(&command, " -C ");
		text_append_shell_word(&command, origin);
	}
	buffer_puts(&command, " -run " WEAVE_PATTERN_MARK);
	for (size_t i = 0; i < test->build_flags.count; i++) {
		buffer_putc(&command, ' ');
		text_append_shell_word(&command, test->build_flags.items[i]);
	}
	setenv(WEAVE_REPRODUCE_VARIABLE, command.data, 1);
	setenv(WEAVE_ORIGIN_VARIABLE, origin ? origin : "/", 1);
	snprintf(jobs, sizeof(jobs), "%u", uv_available_parallelism());
	setenv("WEAVE_JOBS", jobs, 0);
	buffer_free(&command);
	free(origin);
}

/* The go command has no escapes: a word can hold either kind of quote, but not both. */
static char *exec_flag(void)
{
	char *self = place_of_self(), quote = strchr(self, '\'') ? '"' : '\'', *flag;

	if (strchr(self, quote)) {
		setenv("HEDDLE_SELF", self, 1);
		flag = xstrdup("-exec=/bin/sh -c 'exec \"$HEDDLE_SELF\" search \"$@\"' sh");
	} else {
		flag = xasprintf("-exec=%c%s%c search", quote, self, quote);
	}
	free(self);
	return flag;
}

/* go vet would be shown the rewritten source, and go's cache knows nothing of seeds or budgets. */
static void add_weave_flags(const struct go_arguments *test, const cJSON *reply,
                            struct strlist *argv)
{
	const cJSON *warnings = json_member(reply, "warnings"), *warning;

	cJSON_ArrayForEach (warning, warnings)
		cli_fail("%s", cJSON_GetStringValue(warning));
	strlist_addf(argv, "-overlay=%s", json_text(reply, "overlay"));
	strlist_add_owned(argv, exec_flag());
	strlist_add(argv, "-vet=off");
	if (!test->has_count)
		strlist_add(argv, "-count=1");
}

/* What builds a program for keeps stays on the user's own GOROOT. */
static bool reads_tests(const char *command)
{
	return text_equal(command, "test") || text_equal(command, "vet") ||
	       text_equal(command, "list") || text_equal(command, "doc") ||
	       text_equal(command, "fix");
}

/* Takes -C from the front of the arguments, and gives its folder or NULL. */
static const char *take_folder(char *const **arguments)
{
	const char *first = **arguments ? **arguments : "";
	const char *rest = text_after(first + text_starts_with(first, "--"), "-C");

	if (rest && *rest == '=') {
		++*arguments;
		return rest + 1;
	}
	if (!rest || *rest || !(*arguments)[1])
		return NULL;
	*arguments += 2;
	return (*arguments)[-1];
}

/* The folder decides which Go is used, and which packages are meant. */
static bool enter_folder(const char *folder, struct error *err)
{
	if (folder)
		unsetenv("PWD");
	return !folder || chdir(folder) == 0 || error_errno(err, "cannot enter %s", folder);
}

static bool write_command(char *const *arguments, struct strlist *argv, bool *searches,
                          struct error *err)
{
	struct go_arguments test = {0};
	const char *folder = take_folder(&arguments), *command = *arguments;
	bool is_test = text_equal(command, "test");

	if (reads_tests(command)) {
		strlist_add(argv, *arguments++);
		folder = folder ? folder : take_folder(&arguments);
	}
	bool works = enter_folder(folder, err) &&
	             (!is_test || go_arguments_parse(&test, arguments, err)) &&
	             (!test.explores || check_exploring(&test, err));
	/* Only exploring needs a Go that weave knows. */
	cJSON *reply =
		works && reads_tests(command) ? prepare(&test, test.explores ? err : NULL) : NULL;
	works = works && (reply || !test.explores);
	if (reply) {
		replace_string(&argv->items[0], json_text(reply, "go"));
		setenv("GOROOT", json_text(reply, "goroot"), 1);
		setenv("GOTOOLCHAIN", "local", 1);
	}
	if (works && test.explores) {
		tell_search(&test, folder != NULL);
		add_weave_flags(&test, reply, argv);
	}
	*searches = test.explores && !getenv("WEAVE_REPLAY") &&
	            !strlist_contains(&test.kept, "-c") && !strlist_contains(&test.kept, "-n");
	strlist_extend(argv, &test.kept);
	while (!is_test && *arguments)
		strlist_add(argv, *arguments++);
	go_arguments_free(&test);
	cJSON_Delete(reply);
	return works;
}

static volatile sig_atomic_t go_pid;

static void pass_signal_on(int number)
{
	kill(go_pid, number);
}

/* Returns only in the child, or on failure. The parent ends as the child does, after the census. */
static bool fork_for_census(struct error *err)
{
	FILE *file = tmpfile();
	struct buffer letters = {0};
	char path[64];
	int status = 0;

	if (!file)
		return error_errno(err, "cannot make a temporary file");
	platform_descriptor_path(fileno(file), path, sizeof(path));
	if ((go_pid = fork()) < 0)
		return error_errno(err, "cannot start the go command");
	if (!go_pid) {
		fclose(file);
		return setenv(WEAVE_CENSUS_VARIABLE, path, 1) == 0;
	}
	/* A terminal sends these two to the child as well. */
	signal(SIGINT, SIG_IGN);
	signal(SIGQUIT, SIG_IGN);
	signal(SIGTERM, pass_signal_on);
	while (waitpid(go_pid, &status, 0) < 0 && errno == EINTR)
		;
	for (int letter; (letter = fgetc(file)) != EOF;)
		buffer_putc(&letters, (char)letter);
	if (letters.length || !status)
		census_print(stderr, buffer_text(&letters), explores_all());
	_exit(WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));
}

int command_go(struct invocation *invocation)
{
	static char *const none[2];
	char *const *arguments = invocation->settings.patterns.items;
	struct strlist argv = {0};
	struct error err = {0};
	char *go = go_find(&err);
	bool searches = false;

	if (go) {
		strlist_add_owned(&argv, go);
		if (write_command(arguments ? arguments : none, &argv, &searches, &err) &&
		    (!searches || fork_for_census(&err))) {
			unsetenv(SHIM_VARIABLE);
			execv(argv.items[0], argv.items);
			error_errno(&err, "cannot run %s", argv.items[0]);
		}
	}
	int status = cli_fail("%s", err.message);
	strlist_free(&argv);
	error_clear(&err);
	return status;
}
