#include "model/settings.h"

#include "base/digest.h"
#include "base/files.h"
#include "base/places.h"
#include "base/text.h"
#include "model/verdict.h"

#include <stdlib.h>
#include <string.h>

bool settings_run_in_place(const struct settings *settings)
{
	return settings->sides == SIDE_BIT(SIDE_GO) && !settings->isolate;
}

void settings_own_tags(const struct settings *settings, struct strlist *tags)
{
	const char *const own[] = {"purego", settings->go2cs ? NULL : "math_big_pure_go", NULL};
	struct strlist given = {0};

	strlist_split(&given, settings->tags ? settings->tags : "", ", ");
	for (size_t i = 0; own[i] && (settings->sides & SIDE_BIT(SIDE_CS)); i++)
		if (!strlist_contains(&given, own[i]))
			strlist_add(tags, own[i]);
	strlist_free(&given);
}

void settings_tags(const struct settings *settings, struct strlist *tags)
{
	strlist_split(tags, settings->tags ? settings->tags : "", ", ");
	settings_own_tags(settings, tags);
	strlist_sort_unique(tags);
}

void settings_build_flags(const struct settings *settings, struct strlist *flags)
{
	strlist_extend(flags, &settings->build_flags);
	if (settings->race)
		strlist_add(flags, "-race=true");
}

void settings_build_flag(const struct settings *settings, const char *name, struct strlist *values)
{
	for (size_t i = 0; i < settings->build_flags.count; i++) {
		const char *rest = text_after(settings->build_flags.items[i] + 1, name);

		if (rest && *rest == '=')
			strlist_add(values, rest + 1);
	}
}

/* -covermode and -coverpkg turn it on too, and the last word holds. */
bool settings_covers(const struct settings *settings)
{
	bool covers = false;

	for (size_t i = 0; i < settings->build_flags.count; i++)
		if (text_starts_with(settings->build_flags.items[i], "-cover"))
			covers = !text_equal(settings->build_flags.items[i], "-cover=false");
	return covers;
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
