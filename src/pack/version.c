#include "pack/version.h"

#include "base/digest.h"
#include "base/pattern.h"
#include "base/text.h"
#include "pack/record.h"
#include "process/child.h"

#include <stdlib.h>
#include <string.h>

#define NUMBER "(0|[1-9]\\d{0,8})"
#define LABEL "(0|[1-9]\\d*|\\d*[A-Za-z-][0-9A-Za-z-]*)"

/* NuGet ignores what follows a plus, such as Go's +incompatible, and a fourth number of zero. */
char *version_parse(const char *text)
{
	static struct pattern *slot;
	struct pattern *version = pattern_builtin(&slot, "\\Av?(" NUMBER "\\." NUMBER "\\." NUMBER
	                                                 "(\\.[1-9]\\d{0,8})?(-" LABEL "(\\." LABEL
	                                                 ")*)?)(\\+[0-9A-Za-z.-]+)?\\z");
	struct range match = {0};

	if (!pattern_next(version, text, strlen(text), &match))
		return NULL;
	match = pattern_group(version, 1);
	return xstrndup(text + match.start, match.end - match.start);
}

static void keep_reply(void *text, const struct child_exit *exit, const struct buffer *reply,
                       const char *complaint)
{
	(void)complaint;
	if (child_succeeded(exit))
		replace_string(text, buffer_text(reply));
}

/* NULL if git is missing or fails. */
static char *ask_git(const char *folder, char **argv)
{
	char *reply = NULL;
	uv_loop_t loop;
	struct children children = {.loop = &loop};

	if (uv_loop_init(&loop) != 0)
		return NULL;
	child_ask(&children,
	          &(struct child_spec){.argv = argv, .folder = folder, .context = &reply},
	          keep_reply);
	uv_run(&loop, UV_RUN_DEFAULT);
	uv_loop_close(&loop);
	return reply;
}

/* The feed may lie in the module's folder. */
static bool is_as_committed(const char *folder)
{
	char *tracked = ask_git(folder, (char *[]){"git", "ls-files", "go.mod", NULL});
	char *changes = ask_git(folder, (char *[]){"git", "--no-optional-locks", "status",
	                                           "--porcelain", "--untracked-files=all", "--",
	                                           ".", ":(exclude)*.nupkg", NULL});
	bool unchanged = tracked && *tracked && changes && !*changes;

	free(changes);
	free(tracked);
	return unchanged;
}

/* As for Go, the tags of a module in a subfolder start with the folder's path. */
static char *version_of_checkout(const char *folder)
{
	char *prefix = ask_git(folder, (char *[]){"git", "rev-parse", "--show-prefix", NULL});
	char *listed = ask_git(folder,
	                       (char *[]){"git", "-c", "versionsort.suffix=-", "tag", "--no-column",
	                                  "--points-at", "HEAD", "--sort=-version:refname", NULL});
	struct strlist tags = {0};
	char *version = NULL;

	if (prefix && listed && is_as_committed(folder))
		strlist_split(&tags, listed, "\n");
	for (size_t i = 0; !version && i < tags.count; i++) {
		const char *rest = text_after(tags.items[i], text_trim(prefix));

		version = rest && *rest == 'v' ? version_parse(rest) : NULL;
	}
	strlist_free(&tags);
	free(listed);
	free(prefix);
	return version;
}

char *version_of_module(const struct bundle *bundle)
{
	const struct library *first = bundle->libraries[0];

	return *first->module_version ? version_parse(first->module_version)
	                              : version_of_checkout(first->module_dir);
}

static struct digest digest_contents(const struct bundle *bundle)
{
	struct hasher hasher;

	hasher_start(&hasher);
	for (size_t i = 0; i < bundle->archive.count; i++) {
		const struct archived *file = &bundle->archive.files[i];

		if (text_starts_with(file->name, RECORD_FOLDER))
			continue;
		hasher_add(&hasher, file->name);
		hasher_add(&hasher,
		           digest_bytes(buffer_text(&file->bytes), file->bytes.length).hex);
	}
	for (size_t i = 0; i < bundle->need_count; i++) {
		hasher_add(&hasher, bundle->needs[i]->id);
		hasher_add(&hasher, bundle->needs[i]->version);
	}
	return hasher_finish(&hasher);
}

/* Those of heddle and Go are releases, as a release should depend on no prerelease. */
char *version_of_contents(const struct bundle *bundle, const char *go_version)
{
	struct digest digest = digest_contents(bundle);
	const char *release = bundle->kind == BUNDLE_RUNTIME ? PACKAGE_VERSION : go_version;
	char *rest = (char *)release + strcspn(release, "0123456789");
	unsigned long parts[3] = {0};

	if (bundle->kind == BUNDLE_MODULE)
		return xasprintf("0.0.0-build-%.12s", digest.hex);
	for (size_t i = 0; i < COUNT_OF(parts); i++)
		parts[i] = strtoul(rest + (*rest == '.'), &rest, 10);
	digest.hex[8] = '\0';
	return xasprintf("%lu.%lu.%lu.%lu", parts[0], parts[1], parts[2],
	                 1 + strtoul(digest.hex, NULL, 16) % INT32_MAX);
}
