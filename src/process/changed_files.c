#include "process/changed_files.h"

#include "base/files.h"
#include "base/text.h"

#include <limits.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define INDEX_NAME "index"

static const char *const kind_names[] = {"added", "modified", "removed"};

const char *change_kind_name(enum change_kind kind)
{
	return kind_names[kind];
}

void changed_file_stamp(struct changed_file *change, const struct stat *original)
{
	if (!original)
		snprintf(change->stamp, sizeof(change->stamp), "absent");
	else if (S_ISDIR(original->st_mode)) /* its times follow what is in it */
		snprintf(change->stamp, sizeof(change->stamp), "folder:%o", original->st_mode);
	else
		snprintf(change->stamp, sizeof(change->stamp), "%ju:%jd:%jd.%ld",
		         (uintmax_t)original->st_ino, (intmax_t)original->st_size,
		         (intmax_t)original->st_ctim.tv_sec, original->st_ctim.tv_nsec);
}

void changed_file_bar(struct changed_file *change, const char *stamp)
{
	snprintf(change->stamp, sizeof(change->stamp), "%s", stamp);
}

char *changed_file_content(const struct changed_file *change, const char *folder)
{
	return xasprintf("%s/files%s", folder, change->path);
}

/* A record is "KIND MODE STAMP PATH" and a NUL, since a path can hold any other byte. */
bool changed_files_write(const struct changed_files *changes, const char *folder, struct error *err)
{
	char *path = path_join(folder, INDEX_NAME);
	struct buffer index = {0};

	for (size_t i = 0; i < changes->count; i++) {
		const struct changed_file *change = &changes->items[i];

		buffer_printf(&index, "%s %o %s %s", kind_names[change->kind], change->mode,
		              change->stamp, change->path);
		buffer_putc(&index, '\0');
	}
	bool ok = file_write(path, index.data, index.length, err);

	buffer_free(&index);
	free(path);
	return ok;
}

static bool parse_record(char *record, struct changed_file *change)
{
	const char *kind = strsep(&record, " "), *mode = strsep(&record, " "),
		   *stamp = strsep(&record, " ");

	if (!record || *record != '/')
		return false;
	change->mode = (mode_t)strtoul(mode, NULL, 8);
	snprintf(change->stamp, sizeof(change->stamp), "%s", stamp);
	change->path = xstrdup(record);
	for (change->kind = 0; change->kind < COUNT_OF(kind_names); change->kind++)
		if (text_equal(kind, kind_names[change->kind]))
			return true;
	return false;
}

bool changed_files_read(struct changed_files *changes, const char *folder, struct error *err)
{
	char *path = path_join(folder, INDEX_NAME);
	struct buffer index = {0};
	bool ok = file_read(path, &index, err);

	for (size_t at = 0, length; ok && at < index.length; at += length + 1) {
		length = strlen(index.data + at);
		if (at + length == index.length ||
		    !parse_record(index.data + at, ARRAY_PUSH(changes->items, changes->count)))
			ok = error_set(err, "%s is damaged", path);
	}
	if (!ok)
		changed_files_free(changes);
	buffer_free(&index);
	free(path);
	return ok;
}

void changed_files_free(struct changed_files *changes)
{
	for (size_t i = 0; i < changes->count; i++)
		free(changes->items[i].path);
	free(changes->items);
	*changes = (struct changed_files){0};
}

char *link_text(const char *path)
{
	char text[PATH_MAX];
	ssize_t length = readlink(path, text, sizeof(text));

	return length < 0 ? NULL : xstrndup(text, length);
}

static bool same_bytes(const char *left, const char *right)
{
	FILE *files[] = {fopen(left, "re"), fopen(right, "re")};
	char chunks[2][16 * 1024];
	bool same = files[0] && files[1];

	for (size_t length = sizeof(*chunks); same && length == sizeof(*chunks);) {
		length = fread(chunks[0], 1, sizeof(*chunks), files[0]);
		same = fread(chunks[1], 1, sizeof(*chunks), files[1]) == length &&
		       memcmp(chunks[0], chunks[1], length) == 0;
	}
	for (size_t i = 0; i < COUNT_OF(files); i++)
		if (files[i])
			fclose(files[i]);
	return same;
}

bool same_content(const char *left, const char *right)
{
	struct stat a, b;

	if (lstat(left, &a) != 0 || lstat(right, &b) != 0 || a.st_size != b.st_size)
		return false;
	if (S_ISREG(a.st_mode) && S_ISREG(b.st_mode))
		return same_bytes(left, right);
	char *texts[] = {link_text(left), link_text(right)};
	bool same = texts[0] && text_equal(texts[0], texts[1]);

	free(texts[0]);
	free(texts[1]);
	return same;
}
