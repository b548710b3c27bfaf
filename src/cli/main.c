#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/go_options.h"
#include "platform/platform.h"
#include "process/toolchain.h"
#include "run/shim.h"

#include <cJSON.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

static int command_default(struct invocation *invocation)
{
	if (invocation->batch && invocation->watch)
		return cli_fail("--watch needs the explorer; leave out --batch");
	if (invocation->batch)
		return command_batch(invocation);
	if (invocation->needs_batch)
		return cli_fail("--%s needs --batch", invocation->needs_batch);
	return command_explore(invocation);
}

/* The first is what runs when no command is named. */
static const struct command commands[] = {
	{.name = "",
         .operands = "[PACKAGES]",
         .summary = "explore the tests, or with --batch run and compare them",
         .options = OPTIONS_MODE | OPTIONS_BUILD | OPTIONS_TEST | OPTIONS_REPORT |
                    OPTIONS_CI_REPORT | OPTIONS_CI_RUN,
         .run = command_default},
	{.name = "convert",
         .operands = "[PACKAGES]",
         .summary = "convert packages and their tests, and run nothing",
         .options = OPTIONS_BUILD | OPTIONS_CONVERT,
         .run = command_convert},
	{.name = "run",
         .operands = "[PACKAGES]",
         .summary = "as --batch, on what is already converted; refuses stale output",
         .options =
                 OPTIONS_BUILD | OPTIONS_TEST | OPTIONS_REPORT | OPTIONS_CI_REPORT | OPTIONS_CI_RUN,
         .run = command_run},
	{.name = "pack",
         .operands = "--out DIR [PACKAGES]",
         .summary = "validate packages, and write NuGet packages of them and all that they need",
         .options = OPTIONS_BUILD | OPTIONS_TEST | OPTIONS_PACK,
         .run = command_pack},
	{.name = "open",
         .operands = "FILE...",
         .summary = "explore saved results or go test -json streams (- is standard input)",
         .options = OPTIONS_BUILD | OPTIONS_TEST,
         .run = command_open},
	{.name = "report",
         .operands = "FILE...",
         .summary = "merge the same files, or the shards of a run, and write reports",
         .options = OPTIONS_REPORT | OPTIONS_CI_REPORT,
         .run = command_report},
	{.name = "exec",
         .operands = "PACKAGE",
         .summary = "run one side's tests on this terminal",
         .options = OPTIONS_BUILD | OPTIONS_TEST,
         .run = command_exec},
	{.name = "list",
         .operands = "[PACKAGES]",
         .summary = "show tests, exclusions and missing implementations, and run nothing",
         .options = OPTIONS_BUILD | OPTIONS_LIST,
         .run = command_list},
	{.name = "capabilities",
         .summary = "show what the C# side supports",
         .run = command_capabilities},
	{.name = "doctor",
         .summary = "show which tools were found, and how to get the others",
         .run = command_doctor},
	{.name = "clean",
         .summary = "empty the cache, or trim it",
         .options = OPTIONS_CLEAN,
         .run = command_clean},
	{.name = "go",
         .operands = "ARGS",
         .summary = "the go command, with weave: heddle go test -weave ./...",
         .verbatim = true,
         .run = command_go},
	{.name = "env",
         .summary = "print shell lines that make plain go do that",
         .run = command_env},
	{.name = "search",
         .operands = "PROGRAM [ARGS]",
         .summary = "explore a test program that was built with -weave -c",
         .verbatim = true,
         .run = command_search},
};

int cli_fail(const char *format, ...)
{
	struct buffer line = {0};
	va_list arguments;

	va_start(arguments, format);
	char *message = xvasprintf(format, arguments);
	va_end(arguments);
	text_append_printable(&line, message, strlen(message));
	fprintf(stderr, "heddle: %s\n", buffer_text(&line));
	buffer_free(&line);
	free(message);
	return EXIT_WRONG_CALL;
}

static void print_help(const struct command *command)
{
	printf("usage: heddle %s%s%s%s\n\n%s\n", command->name, *command->name ? " " : "",
	       command->options ? "[OPTIONS] " : "", command->operands ? command->operands : "",
	       command->summary);
	if (command == commands) {
		puts("\ncommands:");
		for (size_t i = 1; i < COUNT_OF(commands); i++)
			printf("  %-22s %s\n", commands[i].name, commands[i].summary);
	}
	puts("\noptions:");
	options_print(stdout, command->options);
}

static const struct command *find_command(const char *name)
{
	for (size_t i = 1; i < COUNT_OF(commands); i++)
		if (text_equal(name, commands[i].name))
			return &commands[i];
	return commands;
}

static void ignore_signal(int signal)
{
	(void)signal;
}

static void prepare_process(void)
{
	/* A write to a closed pipe fails instead. Unlike SIG_IGN, children do not inherit this. */
	sigaction(SIGPIPE, &(struct sigaction){.sa_handler = ignore_signal, .sa_flags = SA_RESTART},
	          NULL);
	/* libuv must never be handed descriptor 0, 1 or 2 as one of its own. */
	for (int fd = 0; fd <= STDERR_FILENO; fd++)
		if (fcntl(fd, F_GETFD) < 0)
			open("/dev/null", O_RDONLY);
	uv_disable_stdio_inheritance();
	/* That stops at a gap, and the compiler server would keep a lock on descriptor 200. */
	platform_keep_descriptors_to_ourselves();
}

int main(int argc, char **argv)
{
	const struct command *command = find_command(argc > 1 ? argv[1] : NULL);
	struct invocation invocation;
	struct error err = {0};
	int status = EXIT_GOOD;

	cJSON_InitHooks(&(cJSON_Hooks){.malloc_fn = xmalloc, .free_fn = free});
	shim_leave_path();
	go_prefer_installed();
	/* A wrapper hands its descriptors and signals on as it found them. */
	if (!command->verbatim)
		prepare_process();
	if (!options_parse(command, argv + (command == commands ? 1 : 2), &invocation, &err))
		status = cli_fail("%s", err.message);
	else if (invocation.help)
		print_help(command);
	else if (invocation.version)
		puts(PACKAGE_STRING);
	else if (invocation.go_instead.count > 0)
		status = go_options_hand_over(&invocation);
	else
		status = command->run(&invocation);
	if ((fflush(stdout) != 0 || ferror(stdout)) && status == EXIT_GOOD)
		status = cli_fail("cannot write to standard output");
	invocation_free(&invocation);
	error_clear(&err);
	return status;
}
