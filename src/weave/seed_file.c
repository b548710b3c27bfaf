#include "weave/seed_file.h"

#include "base/digest.h"
#include "base/files.h"
#include "base/places.h"
#include "base/text.h"
#include "weave/seed.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MOST_RECORDED 4
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static void add_new(struct strlist *seeds, const char *seed)
{
	if (!strlist_contains(seeds, seed))
		strlist_add(seeds, seed);
}

static bool read_line(const char *line, const char *test, struct strlist *seeds, struct error *err)
{
	struct strlist words = {0};
	struct seed seed;
	size_t count = 0;
	bool is_valid = true;

	strlist_split(&words, line, " \t");
	while (count < words.count && words.items[count][0] != '#')
		count++;
	if (count && count != 2) {
		is_valid = error_set(err, "a line has to be a test's name, a space and a seed");
	} else if (count && (is_valid = seed_parse(&seed, words.items[1], err))) {
		char *clean = seed_format(&seed);

		if (text_equal(words.items[0], test))
			add_new(seeds, clean);
		free(clean);
		seed_free(&seed);
	}
	strlist_free(&words);
	return is_valid;
}

static bool read_lines(char *text, const char *test, struct strlist *seeds, struct error *err)
{
	for (int number = 1; *text; number++) {
		char *line = text + (text_starts_with(text, BYTE_ORDER_MARK) ? 3 : 0);
		char *end = line + strcspn(line, "\r\n");

		text = end + (text_starts_with(end, "\r\n") ? 2 : *end != '\0');
		*end = '\0';
		if (!read_line(line, test, seeds, err))
			return error_wrap(err, KEPT_SEEDS ":%d", number);
	}
	return true;
}

static bool read_kept(const char *path, struct buffer *text, struct error *err)
{
	if (access(path, F_OK) != 0 && (errno == ENOENT || errno == ENOTDIR))
		return true;
	return file_read(path, text, err) &&
	       (strlen(buffer_text(text)) == text->length ||
	        error_set(err, KEPT_SEEDS " is not UTF-8 text: save it as UTF-8"));
}

bool kept_seeds_read(const char *package_dir, const char *test, struct strlist *seeds,
                     struct error *err)
{
	char *path = path_join(package_dir, KEPT_SEEDS);
	struct buffer text = {0};
	bool is_valid = read_kept(path, &text, err) &&
	                (!text.length || read_lines(text.data, test, seeds, err));

	buffer_free(&text);
	free(path);
	return is_valid;
}

bool kept_seeds_add(const char *package_dir, const char *test, const char *seed, struct error *err)
{
	char *path = path_join(package_dir, KEPT_SEEDS);
	struct strlist seeds = {0};
	struct buffer text = {0};
	bool works = kept_seeds_read(package_dir, test, &seeds, err) && read_kept(path, &text, err);

	if (works && !strlist_contains(&seeds, seed)) {
		const char *newline = strstr(buffer_text(&text), "\r\n") ? "\r\n" : "\n";

		if (text.length && text.data[text.length - 1] != '\n')
			buffer_puts(&text, newline);
		buffer_printf(&text, "%s %s%s", test, seed, newline);
		works = file_write(path, text.data, text.length, err);
	}
	strlist_free(&seeds);
	buffer_free(&text);
	free(path);
	return works;
}

/* Each test has a file, whose lines are a seed and the run that found it. */
static char *read_record(const char *package_dir, const char *test, struct strlist *words)
{
	char *real_dir = realpath(package_dir, NULL);
	struct buffer text = {0};
	struct hasher hasher;

	hasher_start(&hasher);
	hasher_add(&hasher, real_dir);
	hasher_add(&hasher, test);
	char *name = xasprintf("seeds/%.32s", hasher_finish(&hasher).hex);
	char *path = place_in_state(name);
	if (file_read(path, &text, NULL))
		strlist_split(words, buffer_text(&text), " \n");
	buffer_free(&text);
	free(real_dir);
	free(name);
	return path;
}

void recorded_seeds_read(const char *package_dir, const char *test, const char *run,
                         struct strlist *seeds)
{
	struct strlist words = {0};

	free(read_record(package_dir, test, &words));
	for (size_t i = 0; i + 1 < words.count; i += 2)
		if (!text_equal(words.items[i + 1], run))
			add_new(seeds, words.items[i]);
	strlist_free(&words);
}

void recorded_seeds_add(const char *package_dir, const char *test, const char *run,
                        const char *seed)
{
	struct strlist words = {0};
	struct buffer text = {0};
	char *path = read_record(package_dir, test, &words);

	if (!strlist_contains(&words, seed)) {
		buffer_printf(&text, "%s %s\n", seed, run ? run : "-");
		for (size_t i = 0; i + 1 < words.count && i / 2 + 1 < MOST_RECORDED; i += 2)
			buffer_printf(&text, "%s %s\n", words.items[i], words.items[i + 1]);
		file_write(path, text.data, text.length, NULL);
	}
	strlist_free(&words);
	buffer_free(&text);
	free(path);
}

void recorded_seeds_forget(const char *package_dir, const char *test)
{
	struct strlist words = {0};
	char *path = read_record(package_dir, test, &words);

	unlink(path);
	strlist_free(&words);
	free(path);
}
