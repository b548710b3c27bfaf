#include "cache/clean.h"
#include "base/places.h"
#include "cli/commands/commands.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Such as 0, 500M, 1.5GB or 2GiB. */
static bool parse_size(const char *text, uint64_t *size)
{
	static const char units[] = "KMGT";
	char *end;
	double amount = strtod(text, &end);

	if (end == text || end != text + strspn(text, "0123456789."))
		return false;
	end += strspn(end, " ");
	const char *unit = *end ? strchr(units, toupper((unsigned char)*end)) : NULL;
	if (unit) {
		amount *= (double)(1ULL << 10 * (unit - units + 1));
		end += tolower((unsigned char)end[1]) == 'i' ? 2 : 1;
	}
	*size = amount < 1e18 ? (uint64_t)amount : UINT64_MAX;
	return !*end || strcasecmp(end, "B") == 0;
}

int command_clean(struct invocation *invocation)
{
	struct cleaning cleaning = {0};
	uint64_t limit;

	if (!invocation->max_size)
		cache_clean(&cleaning);
	else if (parse_size(invocation->max_size, &limit))
		cache_trim(limit, 0, &cleaning);
	else
		return cli_fail("--max-size takes a size such as 500M or 2G, not \"%s\"",
		                invocation->max_size);
	char *folder = place_in_cache("");

	printf("removed %.1f MiB from %s\n", (double)cleaning.removed / (1 << 20), folder);
	for (size_t i = 0; i < cleaning.kept.count; i++)
		printf("kept your file %s\n", cleaning.kept.items[i]);
	strlist_free(&cleaning.kept);
	free(folder);
	return EXIT_GOOD;
}
