#include "logs/links.h"

#include "base/files.h"

#include <stdlib.h>
#include <string.h>

#define NAME_CHARACTER "[^\\s:\"'`()\\[\\]<>,=]"
#define LINK                                                                                       \
	"(?<!" NAME_CHARACTER ")(" NAME_CHARACTER "+\\.(?:go|cs|s|waivers))"                       \
	"(?|:(?:line )?(\\d{1,9})(?::\\d+)?|\\((\\d{1,9}),\\d+\\))"

bool link_next(const char *text, struct link *link)
{
	static struct pattern *pattern;

	if (!pattern_next(pattern_builtin(&pattern, LINK), text, strlen(text), &link->whole))
		return false;
	link->file = pattern_group(pattern, 1);
	link->line = (int)strtol(text + pattern_group(pattern, 2).start, NULL, 10);
	return true;
}

/* A path with spaces in it begins at some earlier slash. */
static char *find_spaced_path(const char *text, struct range file)
{
	for (size_t start = 0; start < file.start; start++) {
		if (text[start] != '/' ||
		    (start && text[start - 1] != ' ' && text[start - 1] != '\t'))
			continue;
		char *path = xstrndup(text + start, file.end - start);
		if (file_exists(path))
			return path;
		free(path);
	}
	return NULL;
}

/* t.Log begins a line with the file's bare name, which may have spaces too. */
static char *find_spaced_name(const struct package *package, const char *text, struct range file)
{
	size_t start = strspn(text, " \t");
	char *name = xstrndup(text + start, file.end - start);
	char *path = start < file.start && !strpbrk(name, "/:") ? source_find(package, name) : NULL;

	free(name);
	return path;
}

bool link_resolve(const struct package *package, const char *text, const struct link *link,
                  struct location *location)
{
	*location = (struct location){.line = link->line};
	if (!package)
		return false;
	char *name = xstrndup(text + link->file.start, link->file.end - link->file.start);
	location->file = find_spaced_path(text, link->file);
	if (!location->file)
		location->file = find_spaced_name(package, text, link->file);
	if (!location->file)
		location->file = source_find(package, name);
	free(name);
	return location->file != NULL;
}
