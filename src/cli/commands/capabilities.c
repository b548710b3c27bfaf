#include "base/json.h"
#include "base/places.h"
#include "cli/commands/commands.h"

#include <stdlib.h>

int command_capabilities(struct invocation *invocation)
{
	char *path = place_of_data("runtime-cs/capabilities.json");
	struct error err = {0};
	cJSON *list = json_read_file(path, &err);
	const cJSON *capabilities = json_member(list, "capabilities"), *capability;
	int status =
		list ? EXIT_GOOD : cli_fail("%s; heddle is not completely installed", err.message);

	(void)invocation;
	if (list)
		printf("%s, capability list version %d\n\n", PACKAGE_STRING,
		       json_int(list, "version"));
	cJSON_ArrayForEach (capability, capabilities)
		printf("%-11s  %-20s  %s\n",
		       json_bool(capability, "supported") ? "supported" : "unsupported",
		       json_text(capability, "name"), json_text(capability, "note"));
	cJSON_Delete(list);
	error_clear(&err);
	free(path);
	return status;
}
