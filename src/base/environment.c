#include "base/environment.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void environment_copy(struct strlist *environment)
{
	for (char **entry = environ; *entry; entry++)
		strlist_add(environment, *entry);
}

void environment_drop_prefix(struct strlist *environment, const char *prefix)
{
	struct strlist kept = {0};

	for (size_t i = 0; i < environment->count; i++)
		if (!text_starts_with(environment->items[i], prefix))
			strlist_add(&kept, environment->items[i]);
	strlist_free(environment);
	*environment = kept;
}

void environment_set(struct strlist *environment, const char *name, const char *value)
{
	char *prefix = xasprintf("%s=", name);

	environment_drop_prefix(environment, prefix);
	if (value)
		strlist_addf(environment, "%s%s", prefix, value);
	free(prefix);
}

void environment_overlay(struct strlist *environment, const struct strlist *changes)
{
	for (size_t i = 0; i < changes->count; i++) {
		char *prefix = xstrndup(changes->items[i], strcspn(changes->items[i], "=") + 1);

		environment_drop_prefix(environment, prefix);
		strlist_add(environment, changes->items[i]);
		free(prefix);
	}
}
