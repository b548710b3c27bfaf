/* What MSBuild's files say, as far as that can be told without MSBuild. */
#include "backend/go2cs/go2cs.h"
#include "base/files.h"
#include "base/text.h"

#include <libxml/parser.h>
#include <stdlib.h>
#include <string.h>

/* Adds an attribute of each element of that name, or with none the element's text. */
static void collect(const xmlNode *node, const char *name, const char *attribute,
                    struct strlist *values)
{
	for (; node; node = node->next) {
		if (node->type != XML_ELEMENT_NODE)
			continue;
		collect(node->children, name, attribute, values);
		if (xmlStrcasecmp(node->name, BAD_CAST name) != 0)
			continue;
		xmlChar *value =
			attribute ? xmlGetProp(node, BAD_CAST attribute) : xmlNodeGetContent(node);

		if (value)
			strlist_add(values, text_trim((char *)value));
		xmlFree(value);
	}
}

static void read_values(const char *path, const char *name, const char *attribute,
                        struct strlist *values)
{
	struct buffer text = {0};

	file_read(path, &text, NULL);
	xmlDoc *document = xmlReadMemory(buffer_text(&text), (int)text.length, NULL, NULL,
	                                 XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);

	collect(xmlDocGetRootElement(document), name, attribute, values);
	xmlFreeDoc(document);
	buffer_free(&text);
}

char *go2cs_project_property(const char *path, const char *name)
{
	struct strlist values = {0};

	read_values(path, name, NULL, &values);
	char *value = values.count ? xstrdup(values.items[values.count - 1]) : NULL;

	strlist_free(&values);
	return value;
}

/* An Include is a list, whose paths may be written for Windows. */
static void read_items(const char *project, const char *name, struct strlist *paths)
{
	struct strlist lists = {0}, items = {0};

	read_values(project, name, "Include", &lists);
	for (size_t i = 0; i < lists.count; i++)
		strlist_split(&items, lists.items[i], ";");
	for (size_t i = 0; i < items.count; i++)
		strlist_add_owned(paths, text_replace(text_trim(items.items[i]), "\\", "/"));
	strlist_free(&items);
	strlist_free(&lists);
}

void go2cs_project_content(const char *project, struct strlist *names)
{
	read_items(project, "None", names);
	read_items(project, "Content", names);
}

/* The project may not exist yet, but its folder does if it is to be made. */
static char *resolve(const struct go2cs_tree *tree, const char *folder, const char *reference)
{
	const char *in_tree = text_after(reference, "$(go2csPath)");
	char *path = *reference == '/' ? xstrdup(reference)
	                               : path_join(in_tree ? tree->root : folder,
	                                           in_tree ? in_tree : reference);
	char *parent = path_parent(path), *real = realpath(parent, NULL);
	char *resolved = real ? path_join(real, path_base(path)) : xstrdup(path);

	free(real);
	free(parent);
	free(path);
	return resolved;
}

static const struct strlist *references_of(struct go2cs_tree *tree, const char *project)
{
	struct strlist *references = map_get(&tree->references, project), written = {0};

	if (references)
		return references;
	char *folder = path_parent(project);

	references = xcalloc(1, sizeof(*references));
	read_items(project, "ProjectReference", &written);
	for (size_t i = 0; i < written.count; i++)
		strlist_add_owned(references, resolve(tree, folder, written.items[i]));
	map_put(&tree->references, project, references);
	strlist_free(&written);
	free(folder);
	return references;
}

void go2cs_project_closure(struct go2cs_tree *tree, const char *project, struct strlist *projects)
{
	if (!project || strlist_contains(projects, project))
		return;
	const struct strlist *references = references_of(tree, project);

	strlist_add(projects, project);
	for (size_t i = 0; i < references->count; i++)
		go2cs_project_closure(tree, references->items[i], projects);
}

static void free_references(void *references)
{
	strlist_free(references);
	free(references);
}

void go2cs_forget_references(struct go2cs_tree *tree)
{
	map_free(&tree->references, free_references);
}
