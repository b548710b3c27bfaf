#include "base/text.h"
#include "cli/commands/commands.h"
#include "run/shim.h"

#include <stdlib.h>

int command_env(struct invocation *invocation)
{
	struct error err = {0};
	struct buffer word = {0};
	char *folder = shim_install(&err);
	int status = folder ? EXIT_GOOD : cli_fail("%s", err.message);

	(void)invocation;
	if (folder) {
		text_append_shell_word(&word, folder);
		printf("export PATH=%s:\"$PATH\"\n", word.data);
	}
	buffer_free(&word);
	error_clear(&err);
	free(folder);
	return status;
}
