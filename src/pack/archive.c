#include "pack/archive.h"

#include "base/text.h"

#include <stdlib.h>
#include <zip.h>

/* 1 January 2000, as MS-DOS wrote it. A time_t would be stored in the local time zone. */
#define FIXED_DATE ((2000 - 1980) << 9 | 1 << 5 | 1)
#define READABLE_FILE (0100644U << 16)

static struct archived *find(const struct archive *archive, const char *name)
{
	for (size_t i = 0; i < archive->count; i++)
		if (text_equal(archive->files[i].name, name))
			return &archive->files[i];
	return NULL;
}

const struct buffer *archive_find(const struct archive *archive, const char *name)
{
	const struct archived *file = find(archive, name);

	return file ? &file->bytes : NULL;
}

struct buffer *archive_put(struct archive *archive, const char *name)
{
	struct archived *file = find(archive, name);

	if (!file) {
		file = ARRAY_PUSH(archive->files, archive->count);
		file->name = xstrdup(name);
	}
	buffer_truncate(&file->bytes, 0);
	return &file->bytes;
}

static zip_t *open_zip(const char *path, int flags, struct error *err)
{
	int code = 0;
	zip_t *zip = zip_open(path, flags, &code);
	zip_error_t cause;

	if (zip)
		return zip;
	zip_error_init_with_code(&cause, code);
	error_set(err, "cannot open %s: %s", path, zip_error_strerror(&cause));
	zip_error_fini(&cause);
	return NULL;
}

static bool read_file(zip_t *zip, zip_uint64_t index, struct archive *archive)
{
	const char *name = zip_get_name(zip, index, 0);
	zip_file_t *file = name ? zip_fopen_index(zip, index, 0) : NULL;
	char chunk[1 << 16];

	if (!file)
		return false;
	struct buffer *bytes = archive_put(archive, name);

	for (zip_int64_t length; (length = zip_fread(file, chunk, sizeof(chunk))) > 0;)
		buffer_append(bytes, chunk, (size_t)length);
	return zip_fclose(file) == 0;
}

bool archive_read(struct archive *archive, const char *path, struct error *err)
{
	zip_t *zip = open_zip(path, ZIP_RDONLY, err);
	bool ok = true;

	if (!zip)
		return false;
	for (zip_int64_t i = 0; ok && i < zip_get_num_entries(zip, 0); i++)
		ok = read_file(zip, (zip_uint64_t)i, archive);
	zip_discard(zip);
	return ok || error_set(err, "%s is damaged", path);
}

static bool add_file(zip_t *zip, const struct archived *file)
{
	zip_source_t *source = zip_source_buffer(zip, file->bytes.data, file->bytes.length, 0);
	zip_int64_t index = source ? zip_file_add(zip, file->name, source, ZIP_FL_ENC_UTF_8) : -1;

	if (index < 0) {
		zip_source_free(source);
		return false;
	}
	return zip_file_set_dostime(zip, (zip_uint64_t)index, 0, FIXED_DATE, 0) == 0 &&
	       zip_file_set_external_attributes(zip, (zip_uint64_t)index, 0, ZIP_OPSYS_UNIX,
	                                        READABLE_FILE) == 0 &&
	       zip_set_file_compression(zip, (zip_uint64_t)index, ZIP_CM_DEFLATE, 6) == 0;
}

bool archive_write(const struct archive *archive, const char *path, struct error *err)
{
	zip_t *zip = open_zip(path, ZIP_CREATE | ZIP_TRUNCATE, err);
	bool ok = true;

	if (!zip)
		return false;
	for (size_t i = 0; ok && i < archive->count; i++)
		ok = add_file(zip, &archive->files[i]);
	if (ok && zip_close(zip) == 0)
		return true;
	error_set(err, "cannot write %s: %s", path, zip_strerror(zip));
	zip_discard(zip);
	return false;
}

void archive_free(struct archive *archive)
{
	for (size_t i = 0; i < archive->count; i++) {
		free(archive->files[i].name);
		buffer_free(&archive->files[i].bytes);
	}
	free(archive->files);
	*archive = (struct archive){0};
}
