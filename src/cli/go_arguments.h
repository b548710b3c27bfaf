/* The arguments of go test, as far as weave has to understand them. */
#ifndef HEDDLE_CLI_GO_ARGUMENTS_H
#define HEDDLE_CLI_GO_ARGUMENTS_H

#include "base/error.h"
#include "base/strlist.h"

struct go_arguments {
	struct strlist kept; /* all but weave's own flags, which are now in the environment */
	struct strlist packages;
	struct strlist build_flags; /* those that change what is compiled, each as one word */
	bool explores;
	bool has_count;
	struct strlist conflicts; /* the names of flags that cannot go with -weave */
};

/* arguments are those after "test". */
bool go_arguments_parse(struct go_arguments *parsed, char *const *arguments, struct error *err);
void go_arguments_free(struct go_arguments *parsed);

#endif
