#include "pack/nuspec.h"

#include "pack/contents.h"
#include "pack/licences.h"
#include "pack/record.h"
#include "report/xml.h"

#include <stdlib.h>
#include <string.h>

#define PACKAGING "http://schemas.openxmlformats.org/package/2006/"
#define MICROSOFT_PACKAGING "http://schemas.microsoft.com/packaging/"

PRINTF_LIKE(3) static void put(struct xml *xml, const char *name, const char *format, ...)
{
	struct buffer text = {0};
	va_list arguments;

	va_start(arguments, format);
	text.data = xvasprintf(format, arguments);
	va_end(arguments);
	text.length = strlen(text.data);
	xml_element(xml, name, &text);
	buffer_free(&text);
}

static void put_description(struct xml *xml, const struct bundle *bundle)
{
	if (bundle->kind == BUNDLE_RUNTIME)
		put(xml, "description", "Go's semantics for the code that heddle converts to C#.");
	else
		put(xml, "description",
		    "The Go %s %s, converted to C# by heddle. " RECORD_FOLDER
		    " says how each assembly was tested.",
		    bundle->kind == BUNDLE_STANDARD ? "package" : "module", bundle->origin);
	put(xml, "authors", "The authors of %s",
	    bundle->kind == BUNDLE_RUNTIME    ? "heddle"
	    : bundle->kind == BUNDLE_STANDARD ? "Go and of heddle"
	                                      : bundle->origin);
}

static void put_licence(struct xml *xml)
{
	struct buffer name = {0};

	buffer_puts(&name, LICENCE_FILE);
	xml_open(xml, "license");
	xml_attribute(xml, "type", "file");
	xml_text(xml, &name);
	xml_close(xml);
	buffer_free(&name);
}

/* Exact versions: an assembly has copies of its imports' constants and generic code. */
static void put_dependencies(struct xml *xml, const struct bundle *bundle)
{
	xml_open(xml, "dependencies");
	xml_open(xml, "group");
	xml_attribute(xml, "targetFramework", FRAMEWORK);
	for (size_t i = 0; i < bundle->need_count; i++) {
		char *exactly = xasprintf("[%s]", bundle->needs[i]->version);

		xml_open(xml, "dependency");
		xml_attribute(xml, "id", bundle->needs[i]->id);
		xml_attribute(xml, "version", exactly);
		xml_close(xml);
		free(exactly);
	}
	xml_close(xml);
	xml_close(xml);
}

static void put_manifest(struct xml *xml, const struct bundle *bundle)
{
	xml_open(xml, "package");
	xml_attribute(xml, "xmlns", MICROSOFT_PACKAGING "2013/05/nuspec.xsd");
	xml_open(xml, "metadata");
	put(xml, "id", "%s", bundle->id);
	put(xml, "version", "%s", bundle->version);
	put_description(xml, bundle);
	if (archive_find(&bundle->archive, LICENCE_FILE))
		put_licence(xml);
	put_dependencies(xml, bundle);
}

static void put_relationships(struct xml *xml, const struct bundle *bundle)
{
	char *target = xasprintf("/%s.nuspec", bundle->id);

	xml_open(xml, "Relationships");
	xml_attribute(xml, "xmlns", PACKAGING "relationships");
	xml_open(xml, "Relationship");
	xml_attribute(xml, "Type", MICROSOFT_PACKAGING "2010/07/manifest");
	xml_attribute(xml, "Target", target);
	xml_attribute(xml, "Id", "manifest");
	free(target);
}

static void put_content_types(struct xml *xml, const struct bundle *bundle)
{
	static const char *const extensions[] = {"rels", "nuspec", "dll", "pdb",
	                                         "xml",  "json",   "txt", "props"};

	(void)bundle;
	xml_open(xml, "Types");
	xml_attribute(xml, "xmlns", PACKAGING "content-types");
	for (size_t i = 0; i < COUNT_OF(extensions); i++) {
		xml_open(xml, "Default");
		xml_attribute(xml, "Extension", extensions[i]);
		xml_attribute(xml, "ContentType",
		              i == 0 ? "application/vnd.openxmlformats-package.relationships+xml"
		                     : "application/octet");
		xml_close(xml);
	}
}

static void add_document(struct bundle *bundle, const char *name,
                         void (*put_root)(struct xml *, const struct bundle *))
{
	char *text = NULL;
	size_t length = 0;
	FILE *stream = open_memstream(&text, &length);
	struct xml xml;

	if (!stream)
		abort(); /* out of memory */
	xml_begin(&xml, stream);
	put_root(&xml, bundle);
	xml_end(&xml);
	fclose(stream);
	buffer_append(archive_put(&bundle->archive, name), text, length);
	free(text);
}

void nuspec_add(struct bundle *bundle)
{
	char *name = xasprintf("%s.nuspec", bundle->id);

	add_document(bundle, name, put_manifest);
	add_document(bundle, "_rels/.rels", put_relationships);
	add_document(bundle, "[Content_Types].xml", put_content_types);
	free(name);
}

bool nuspec_agrees(const struct archive *archive, const struct bundle *bundle)
{
	char *name = xasprintf("%s.nuspec", bundle->id);
	const struct buffer *manifest = archive_find(archive, name);
	bool agrees = manifest != NULL;

	for (size_t i = 0; agrees && i < bundle->need_count; i++) {
		char *dependency = xasprintf("<dependency id=\"%s\" version=\"[%s]\"",
		                             bundle->needs[i]->id, bundle->needs[i]->version);

		agrees = strstr(buffer_text(manifest), dependency) != NULL;
		free(dependency);
	}
	free(name);
	return agrees;
}
