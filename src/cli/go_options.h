/* The flags of go test that heddle only hands on, to the go command or to the test programs. */
#ifndef HEDDLE_CLI_GO_OPTIONS_H
#define HEDDLE_CLI_GO_OPTIONS_H

#include "cli/cli.h"

enum go_option_use {
	GO_OPTION_BUILD,   /* for the go command */
	GO_OPTION_TEST,    /* for the test programs of both sides */
	GO_OPTION_GO_TEST, /* for Go's test program; C# has nothing like it */
	GO_OPTION_PROFILE, /* the same, and go keeps the binary that the profile refers to */
	GO_OPTION_INSTEAD, /* go test then runs no test, so heddle leaves it all to go */
};

struct go_option {
	const char *name;
	const char *value_name; /* NULL for a switch */
	enum go_option_use use;
};

const struct go_option *go_option_find(const char *name);
enum option_group go_option_group(const struct go_option *option);
/* A switch's value is "true" or "false", or one of its own such as that of -buildvcs=auto. */
void go_option_store(const struct go_option *option, const char *value,
                     struct invocation *invocation);
void go_options_print(FILE *out, unsigned groups);
/* Runs go test in heddle's place, for the flags of invocation->go_instead. */
int go_options_hand_over(const struct invocation *invocation);

#endif
