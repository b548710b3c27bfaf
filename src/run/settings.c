#include "run/settings.h"

#include "base/digest.h"
#include "base/files.h"
#include "base/places.h"
#include "base/text.h"
#include "model/verdict.h"
#include "process/toolchain.h"

#include <stdlib.h>
#include <string.h>

void settings_tags(const struct settings *settings, struct strlist *tags)
{
	const char *given = settings->tags;
	struct strlist flags = {0};

	/* Our -tags would override those of GOFLAGS. */
	go_flags(&flags);
	for (size_t i = flags.count; !given && i-- > 0;)
		given = text_after(flags.items[i] + strspn(flags.items[i], "-"), "tags=");
	strlist_split(tags, given ? given : "", ", ");
	if (settings->sides & SIDE_BIT(SIDE_CS))
		strlist_add_all(tags, "purego", settings->go2cs ? NULL : "math_big_pure_go", NULL);
	strlist_sort_unique(tags);
	strlist_free(&flags);
}

char *current_module(void)
{
	char *here = path_absolute(""), *module = path_find_above(here, "go.mod");

	free(here);
	return module;
}

char *settings_output_root(const struct settings *settings)
{
	if (settings->out)
		return path_absolute(settings->out);
	char *module = current_module();
	char *name = module ? xasprintf("converted/%s-%.8s", path_base(module),
	                                digest_bytes(module, strlen(module)).hex)
	                    : xstrdup("converted/std");
	char *root = place_in_cache(name);

	free(name);
	free(module);
	return root;
}
