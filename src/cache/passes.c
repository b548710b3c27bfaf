#include "cache/passes.h"

#include "base/files.h"
#include "base/places.h"
#include "base/text.h"
#include "cache/test_log.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct survey {
	const struct pass *pass;
	const struct timespec *since; /* or NULL */
	struct hasher hasher;
	bool raced;
};

static void add_variable(struct survey *survey, const char *name)
{
	const struct strlist *environment = survey->pass->environment;
	char *prefix = xasprintf("%s=", name);

	hasher_add(&survey->hasher, name);
	for (size_t i = 0; i < environment->count; i++)
		if (text_starts_with(environment->items[i], prefix))
			hasher_add(&survey->hasher, environment->items[i]);
	free(prefix);
}

/* All that stat tells a test, which for a folder includes that of its entries once it is opened. */
static void add_file(struct survey *survey, const char *path, bool with_entries)
{
	struct strlist names = {0};

	hasher_add_identity(&survey->hasher, path);
	survey->raced |= survey->since && file_changed_since(path, survey->since);
	if (with_entries)
		folder_list(path, &names, NULL);
	for (size_t i = 0; i < names.count; i++) {
		char *entry = path_join(path, names.items[i]);

		add_file(survey, entry, false);
		free(entry);
	}
	strlist_free(&names);
}

static void add_files(struct survey *survey, const struct strlist *paths, bool opened)
{
	for (size_t i = 0; i < paths->count; i++)
		if (path_within(paths->items[i], survey->pass->module))
			add_file(survey, paths->items[i], opened);
}

static bool take_survey(struct survey *survey, const char *text, const struct buffer *output,
                        struct digest *digest)
{
	struct test_log log = {0};
	bool complete = test_log_parse(&log, text, survey->pass->folder);

	hasher_start(&survey->hasher);
	hasher_add(&survey->hasher, text);
	hasher_add_bytes(&survey->hasher, buffer_text(output), output->length);
	add_variable(survey, "GODEBUG"); /* the runtime reads it without logging */
	for (size_t i = 0; i < log.variables.count; i++)
		add_variable(survey, log.variables.items[i]);
	add_files(survey, &log.opened, true);
	add_files(survey, &log.examined, false);
	*digest = hasher_finish(&survey->hasher);
	test_log_free(&log);
	return complete && !survey->raced;
}

static char *path_of(const struct pass *pass)
{
	char *name = xasprintf("index/%.32s.pass", pass->key.hex), *path = place_in_cache(name);

	free(name);
	return path;
}

/* The file is the survey's digest and the test log, each ended by a NUL, and then the output. */
bool pass_find(const struct pass *pass, struct buffer *log, struct buffer *output)
{
	char *path = path_of(pass);
	struct buffer file = {0};
	struct digest now;
	bool found = file_read(path, &file, NULL) && file.length > sizeof(now) &&
	             sizeof(now) + strlen(file.data + sizeof(now)) < file.length;

	if (found) {
		buffer_puts(log, file.data + sizeof(now));
		size_t start = sizeof(now) + log->length + 1;

		buffer_append(output, file.data + start, file.length - start);
		found = take_survey(&(struct survey){.pass = pass}, buffer_text(log), output,
		                    &now) &&
		        text_equal(now.hex, file.data);
	}
	buffer_free(&file);
	free(path);
	return found;
}

void pass_keep(const struct pass *pass, const char *log, const struct buffer *output,
               const struct timespec *began)
{
	char *path = path_of(pass);
	struct atomic_file file;
	struct digest digest;

	if (take_survey(&(struct survey){.pass = pass, .since = began}, log, output, &digest) &&
	    atomic_file_open(&file, path, NULL)) {
		fchmod(fileno(file.stream), 0600); /* output may hold secrets */
		fwrite(&digest, sizeof(digest), 1, file.stream);
		fwrite(log, strlen(log) + 1, 1, file.stream);
		fwrite(buffer_text(output), output->length, 1, file.stream);
		atomic_file_commit(&file, NULL);
	}
	free(path);
}
