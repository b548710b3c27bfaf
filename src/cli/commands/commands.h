/* Each command lives in the file of its name, and returns the exit status. */
#ifndef HEDDLE_CLI_COMMANDS_COMMANDS_H
#define HEDDLE_CLI_COMMANDS_COMMANDS_H

#include "cli/cli.h"

int command_batch(struct invocation *invocation);
int command_capabilities(struct invocation *invocation);
int command_clean(struct invocation *invocation);
int command_convert(struct invocation *invocation);
int command_doctor(struct invocation *invocation);
int command_env(struct invocation *invocation);
int command_exec(struct invocation *invocation);
int command_explore(struct invocation *invocation);
int command_go(struct invocation *invocation);
int command_list(struct invocation *invocation);
int command_open(struct invocation *invocation);
int command_pack(struct invocation *invocation);
int command_report(struct invocation *invocation);
int command_run(struct invocation *invocation);
int command_search(struct invocation *invocation);

#endif
