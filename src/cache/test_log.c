#include "cache/test_log.h"

#include "base/files.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

/* Without "." and "..", so that one file has one name. */
static char *resolve(const char *folder, const char *name)
{
	char *whole = *name == '/' ? xstrdup(name) : path_join(folder, name);
	struct strlist parts = {0};
	struct buffer path = {0};

	strlist_split(&parts, whole, "/");
	for (size_t i = 0; i < parts.count; i++) {
		if (text_equal(parts.items[i], "..") && path.length > 0)
			buffer_truncate(&path, (size_t)(strrchr(path.data, '/') - path.data));
		else if (!text_equal(parts.items[i], ".") && !text_equal(parts.items[i], ".."))
			buffer_printf(&path, "/%s", parts.items[i]);
	}
	if (path.length == 0)
		buffer_putc(&path, '/');
	strlist_free(&parts);
	free(whole);
	return buffer_take(&path);
}

bool test_log_parse(struct test_log *log, const char *text, const char *folder)
{
	struct strlist lines = {0};
	const char *name;

	strlist_split(&lines, text, "\n");
	for (size_t i = 0; i < lines.count; i++) {
		const char *line = lines.items[i];

		if ((name = text_after(line, "getenv ")))
			strlist_add(&log->variables, name);
		else if ((name = text_after(line, "open ")))
			strlist_add_owned(&log->opened, resolve(folder, name));
		else if ((name = text_after(line, "stat ")))
			strlist_add_owned(&log->examined, resolve(folder, name));
		else if ((name = text_after(line, "chdir "))) /* always absolute */
			strlist_add(&log->examined, folder = name);
	}
	strlist_sort_unique(&log->variables);
	strlist_sort_unique(&log->opened);
	strlist_sort_unique(&log->examined);
	strlist_free(&lines);
	return text_starts_with(text, "# test log\n") && text_ends_with(text, "\n");
}

void test_log_free(struct test_log *log)
{
	strlist_free(&log->variables);
	strlist_free(&log->opened);
	strlist_free(&log->examined);
}
