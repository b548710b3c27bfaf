#include "base/text.h"
#include "cli/commands.h"

#include <stdlib.h>
#include <string.h>

static int command_default(struct invocation *invocation)
{
	if (invocation->batch)
		return cli_fail("this build has no batch mode");
	return cli_fail("this build has no explorer; use --batch");
}

/* The first is what runs when no command is named. */
static const struct command commands[] = {
	{.name = "",
         .operands = "[PACKAGES]",
         .summary = "explore the tests, or with --batch run and compare them",
         .options = OPTIONS_MODE | OPTIONS_BUILD | OPTIONS_TEST | OPTIONS_REPORT,
         .run = command_default},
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

int main(int argc, char **argv)
{
	const struct command *command = find_command(argc > 1 ? argv[1] : NULL);
	struct invocation invocation;
	struct error err = {0};
	int status = EXIT_GOOD;

	if (!options_parse(command, argv + (command == commands ? 1 : 2), &invocation, &err))
		status = cli_fail("%s", err.message);
	else if (invocation.help)
		print_help(command);
	else if (invocation.version)
		puts(PACKAGE_STRING);
	else
		status = command->run(&invocation);
	if ((fflush(stdout) != 0 || ferror(stdout)) && status == EXIT_GOOD)
		status = cli_fail("cannot write to standard output");
	invocation_free(&invocation);
	error_clear(&err);
	return status;
}
