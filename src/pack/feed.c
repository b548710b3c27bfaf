#include "pack/feed.h"

#include "base/files.h"
#include "base/text.h"
#include "pack/nuspec.h"
#include "pack/record.h"
#include "pack/version.h"

#include <stdlib.h>
#include <string.h>

#define EXTENSION ".nupkg"

static char *path_of(const struct feed *feed, const struct bundle *bundle, const char *version)
{
	return xasprintf("%s/%s.%s" EXTENSION, feed->folder, bundle->id, version);
}

static bool is_record(const struct archived *file)
{
	return text_starts_with(file->name, RECORD_FOLDER);
}

/* The first file of the bundle, records aside, that the archive lacks or has otherwise; or NULL. */
static const char *first_difference(const struct archive *earlier, const struct bundle *bundle)
{
	for (size_t i = 0; i < bundle->archive.count; i++) {
		const struct archived *file = &bundle->archive.files[i];
		const struct buffer *bytes = archive_find(earlier, file->name);

		if (!is_record(file) &&
		    (!bytes || bytes->length != file->bytes.length ||
		     memcmp(buffer_text(bytes), buffer_text(&file->bytes), bytes->length) != 0))
			return file->name;
	}
	return nuspec_agrees(earlier, bundle) ? NULL : "dependencies";
}

/* The version of this file of the feed if it has all of the bundle, and more files than *size. */
static char *version_if_better(const struct feed *feed, const struct bundle *bundle,
                               const char *name, size_t *size)
{
	const char *rest = text_after(name, bundle->id);
	struct archive earlier = {0};

	if (!rest || *rest != '.' || !text_ends_with(rest + 1, EXTENSION))
		return NULL;
	char *path = path_join(feed->folder, name), *version = NULL;

	if (archive_read(&earlier, path, NULL) && earlier.count > *size &&
	    !first_difference(&earlier, bundle)) {
		version = xstrndup(rest + 1, strlen(rest + 1) - strlen(EXTENSION));
		*size = earlier.count;
	}
	archive_free(&earlier);
	free(path);
	return version;
}

/* So that a module and one that imports it can be packed one after the other, and used together. */
static char *version_in_feed(const struct feed *feed, const struct bundle *bundle)
{
	struct strlist names = {0};
	char *best = NULL;
	size_t size = 0;

	folder_list(feed->folder, &names, NULL);
	for (size_t i = names.count; i-- > 0;) {
		char *version = version_if_better(feed, bundle, names.items[i], &size);

		if (version) {
			free(best);
			best = version;
		}
	}
	strlist_free(&names);
	return best;
}

static char *choose_version(const struct feed *feed, const struct bundle *bundle)
{
	char *version = NULL;

	if (bundle->kind == BUNDLE_MODULE) {
		version = bundle->asked && feed->version ? xstrdup(feed->version)
		                                         : version_of_module(bundle);
		version = version ? version : version_in_feed(feed, bundle);
	}
	return version ? version : version_of_contents(bundle, feed->go_version);
}

/* Only a package that has been validated since gets a new record. */
static void take_over(struct bundle *bundle, struct archive *earlier)
{
	struct archive ours = bundle->archive;

	bundle->in_feed = true;
	for (size_t i = 0; i < ours.count; i++) {
		const struct archived *file = &ours.files[i];

		if (!is_record(file) || !record_says_validated(&file->bytes) ||
		    record_says_validated(archive_find(earlier, file->name)))
			continue;
		buffer_append(archive_put(earlier, file->name), file->bytes.data,
		              file->bytes.length);
		bundle->in_feed = false;
	}
	bundle->archive = *earlier;
	*earlier = ours;
}

static bool agree_with(const char *path, struct bundle *bundle, struct error *err)
{
	struct archive earlier = {0};
	bool ok = archive_read(&earlier, path, err) ||
	          error_set(err, "%s; remove it, and pack again", err->message);
	const char *difference = ok ? first_difference(&earlier, bundle) : NULL;

	if (difference)
		ok = error_set(
			err,
			"%s is there already, and differs in its %s. NuGet would go on using "
			"the copy that it has restored, so %spack everything in one call, "
			"into an empty folder",
			path, difference,
			bundle->asked ? "give --package-version a new version, or " : "");
	if (ok)
		take_over(bundle, &earlier);
	archive_free(&earlier);
	return ok;
}

bool feed_settle(const struct feed *feed, struct bundle *bundle, struct error *err)
{
	bundle->version = choose_version(feed, bundle);
	char *path = path_of(feed, bundle, bundle->version);
	bool ok = true;

	if (file_exists(path))
		ok = agree_with(path, bundle, err);
	else
		nuspec_add(bundle);
	free(path);
	return ok;
}

bool feed_write(const struct feed *feed, const struct bundle *bundle, struct error *err)
{
	char *path = path_of(feed, bundle, bundle->version);
	bool ok = bundle->in_feed || archive_write(&bundle->archive, path, err);

	free(path);
	return ok;
}
