/* The command line: one table of commands and one of options. */
#ifndef HEDDLE_CLI_CLI_H
#define HEDDLE_CLI_CLI_H

#include "base/error.h"
#include "model/settings.h"

#include <stdio.h>

enum exit_status {
	EXIT_GOOD = 0,
	EXIT_NOT_GOOD = 1, /* a package's status, stale input or an unexpected exclusion */
	EXIT_WRONG_CALL = 2
};

/* Each option is in one group, and each command takes some groups. */
enum option_group {
	OPTIONS_BUILD = 1 << 0,
	OPTIONS_TEST = 1 << 1,
	OPTIONS_REPORT = 1 << 2,
	OPTIONS_CONVERT = 1 << 3,
	OPTIONS_LIST = 1 << 4,
	OPTIONS_CLEAN = 1 << 5,
	OPTIONS_MODE = 1 << 6,
	OPTIONS_ALWAYS = 1 << 7,
	OPTIONS_CI_REPORT = 1 << 8,
	OPTIONS_CI_RUN = 1 << 9,
	OPTIONS_PACK = 1 << 10,
};

struct invocation {
	struct settings settings;  /* its patterns are the operands: packages or files */
	struct strlist strings;    /* what the options point to, beside the arguments */
	struct strlist go_instead; /* flags with which go test runs no test, such as -c */
	char *folder;              /* -C, made absolute */
	bool side_given;
	bool batch;
	bool start;
	bool watch;
	bool help;
	bool version;
	bool verbose;
	const char *json, *junit, *trx, *markdown;
	const char *coverprofile;
	char *coverprofile_in_output_dir; /* which that then points to */
	const char *baseline;
	int retry;
	const char *shard;
	const char *timings;
	bool resume;
	bool apply_changes;
	const char *needs_batch; /* an option that was given, and means nothing to the explorer */
	bool skeleton;
	const char *max_size;
	const char *package_version;
	const char *converted;
};

struct command {
	const char *name;
	const char *operands; /* for the usage line; NULL when it takes none */
	const char *summary;
	unsigned options; /* a set of option_group */
	bool verbatim;    /* every argument is an operand, whatever it looks like */
	int (*run)(struct invocation *invocation);
};

bool options_parse(const struct command *command, char **arguments, struct invocation *invocation,
                   struct error *err);
void options_print(FILE *out, unsigned groups);
void invocation_free(struct invocation *invocation);

/* Prints "heddle: " and the message on standard error, and returns EXIT_WRONG_CALL. */
PRINTF_LIKE(1) int cli_fail(const char *format, ...);

#endif
