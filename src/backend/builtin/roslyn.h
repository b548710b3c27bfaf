/*
 * Compiles C# through Roslyn's compiler server. Starting the csc client costs more than most
 * compilations, so heddle is the client, and runs csc only when the server cannot be used.
 */
#ifndef HEDDLE_BACKEND_BUILTIN_ROSLYN_H
#define HEDDLE_BACKEND_BUILTIN_ROSLYN_H

#include "process/child.h"
#include "process/toolchain.h"

struct roslyn {
	const struct dotnet *dotnet;
	char *pipe_name; /* NULL until first used */
	char *compiler_hash;
	struct strlist framework;
	uint64_t server_started_ms;
	bool server_unusable;
	struct roslyn_call *calls;
};

typedef void roslyn_done(void *context, bool succeeded, const char *output);

/*
 * arguments are as in a response file, and the framework's references are added. folder is one
 * that the call may write in. done is called from the loop.
 */
void roslyn_compile(struct roslyn *roslyn, struct children *children,
                    const struct strlist *arguments, const char *folder, roslyn_done *done,
                    void *context);
/* Starts the server if it is not there. It ends by itself after ten idle minutes. */
void roslyn_warm_up(struct roslyn *roslyn, struct children *children);
void roslyn_cancel(struct roslyn *roslyn);
void roslyn_free(struct roslyn *roslyn);

#endif
