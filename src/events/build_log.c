#include "events/build_log.h"

#include "base/files.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

/* The log keeps them all. */
#define DIAGNOSTIC_LIMIT 50

static void add(struct package *package, struct diagnostic *diagnostic, char *file,
                const char *base)
{
	diagnostic->file = base && *file != '/' ? path_join(base, file) : path_absolute(file);
	if (package->diagnostic_count < DIAGNOSTIC_LIMIT)
		package_add_diagnostic(package, diagnostic);
	free(diagnostic->file);
}

/* "x.go:3:7: message" */
static bool read_go_line(struct package *package, char *line)
{
	struct diagnostic diagnostic = {.side = SIDE_GO, .category = CATEGORY_GO_BUILD};
	char *end = strstr(line, ".go:");

	if (!end || *line == '\t')
		return false;
	end[3] = '\0';
	diagnostic.line = (int)strtol(end + 4, &end, 10);
	if (*end == ':')
		diagnostic.column = (int)strtol(end + 1, &end, 10);
	diagnostic.message = end + strspn(end, ": ");
	line += text_starts_with(line, "vet: ") ? 5 : 0;
	add(package, &diagnostic, line + (text_starts_with(line, "./") ? 2 : 0), NULL);
	return true;
}

/* "x.cs(3,7): error CS0103: message" */
static bool read_cs_line(struct package *package, char *line, const char *base)
{
	struct diagnostic diagnostic = {.side = SIDE_CS, .category = CATEGORY_CS_BUILD};
	char *message = strstr(line, "): error ");
	char *place = message ? memrchr(line, '(', message - line) : NULL;

	if (!place)
		return false;
	*place = '\0';
	diagnostic.line = (int)strtol(place + 1, &place, 10);
	diagnostic.column = (int)strtol(place + 1, NULL, 10);
	diagnostic.message = text_trim(message + strlen("): error "));
	add(package, &diagnostic, line, base);
	return true;
}

static void read_log(struct package *package, enum side side, const char *output, const char *base)
{
	struct strlist lines = {0};
	struct buffer unplaced = {0};
	bool placed = false;

	package_log(package, side, output, strlen(output));
	strlist_split(&lines, output, "\n");
	for (size_t i = 0; i < lines.count; i++) {
		char *line = lines.items[i];

		if (side == SIDE_GO ? read_go_line(package, line)
		                    : read_cs_line(package, line, base))
			placed = true;
		else if (*line != '#' && !text_starts_with(line, "FAIL") && unplaced.length < 1000)
			buffer_printf(&unplaced, "%s%s", unplaced.length ? " " : "",
			              text_trim(line));
	}
	if (!placed)
		package_complain(package, side,
		                 side == SIDE_GO ? CATEGORY_GO_BUILD : CATEGORY_CS_BUILD, "%s",
		                 unplaced.length ? unplaced.data
		                                 : "the compiler failed without a message");
	buffer_free(&unplaced);
	strlist_free(&lines);
}

void build_log_read_go(struct package *package, const char *output)
{
	read_log(package, SIDE_GO, output, NULL);
}

void build_log_read_cs(struct package *package, const char *output, const char *base)
{
	read_log(package, SIDE_CS, output, base);
}
