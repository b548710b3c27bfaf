#include "pack/licences.h"

#include "base/files.h"
#include "base/pattern.h"
#include "base/places.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

/* Such as LICENSE, MIT-LICENSE.md and COPYING.LESSER, but not license.go or notice_amd64.s. */
static bool names_licence(const char *name)
{
	static struct pattern *slot;

	return pattern_matches(pattern_builtin(&slot, "(?i)^(\\w+[-_])?((un)?licen[cs]e|copying|"
	                                              "copyright|notice|patents)([-_.][\\w.-]+)?$"
	                                              "(?<!\\.go|\\.cs|\\.sh|\\.py|\\.[chs])"),
	                       name, strlen(name));
}

static bool append_file(struct buffer *text, const char *title, const char *path, struct error *err)
{
	buffer_printf(text, "%s==> %s <==\n\n", text->length ? "\n" : "", title);
	return file_read(path, text, err);
}

static bool append_folder(struct buffer *text, const char *folder, struct error *err)
{
	struct strlist names = {0};
	bool ok = true;

	folder_list(folder, &names, NULL); /* a package that only heddle has may have no folder */
	for (size_t i = 0; ok && i < names.count; i++) {
		char *path = path_join(folder, names.items[i]);

		if (names_licence(names.items[i]) && !folder_exists(path))
			ok = append_file(text, names.items[i], path, err);
		free(path);
	}
	strlist_free(&names);
	return ok;
}

static void keep(struct archive *archive, const char *name, struct buffer *text)
{
	if (text->length > 0)
		buffer_append(archive_put(archive, name), text->data, text->length);
	buffer_free(text);
}

/* As in Go's own module archives, a module with no licence has that of its repository. */
static bool append_module(struct buffer *text, const struct bundle *bundle,
                          struct strlist *warnings, struct error *err)
{
	const struct library *first = bundle->libraries[0];
	bool standard = bundle->kind == BUNDLE_STANDARD;
	char *root = standard ? path_parent(first->module_dir) : xstrdup(first->module_dir);
	char *repository =
		standard || *first->module_version ? NULL : path_find_above(root, ".git");
	bool ok = append_folder(text, root, err) &&
	          (text->length > 0 || !repository || append_folder(text, repository, err));

	if (ok && text->length == 0)
		strlist_addf(warnings, "%s has no licence file, so none is packed for it", root);
	free(repository);
	free(root);
	return ok;
}

/* The standard library has heddle's overlays and companions in it. */
static bool append_own(struct buffer *text, struct error *err)
{
	char *path = place_of_data("COPYING");
	bool ok = append_file(text, "heddle", path, err);

	free(path);
	return ok;
}

static bool add_inner(struct archive *archive, const struct library *library, struct error *err)
{
	char *folder = xstrdup(library->dir);
	bool ok = true;

	for (const char *inside;
	     ok && (inside = path_within(folder, library->module_dir)) && *inside;) {
		char *name = xasprintf("licenses/%s/" LICENCE_FILE, inside),
		     *parent = path_parent(folder);
		struct buffer text = {0};

		ok = append_folder(&text, folder, err);
		keep(archive, name, &text);
		free(name);
		free(folder);
		folder = parent;
	}
	free(folder);
	return ok;
}

bool licences_add(struct bundle *bundle, struct strlist *warnings, struct error *err)
{
	bool has_go = bundle->kind != BUNDLE_RUNTIME;
	struct buffer text = {0};
	bool ok = (!has_go || append_module(&text, bundle, warnings, err)) &&
	          (bundle->kind == BUNDLE_MODULE || append_own(&text, err));

	keep(&bundle->archive, LICENCE_FILE, &text);
	for (size_t i = 0; ok && has_go && i < bundle->library_count; i++)
		ok = add_inner(&bundle->archive, bundle->libraries[i], err);
	return ok;
}
