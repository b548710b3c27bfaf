#include "ui/tree/folders.h"

#include <stdlib.h>
#include <string.h>

static struct node *add_child(struct node *folder, char *path)
{
	struct node *child = xcalloc(1, sizeof(*child));
	size_t place = folder->child_count;

	*child = (struct node){.path = path, .parent = folder};
	*ARRAY_PUSH(folder->children, folder->child_count) = child;
	for (; place > 0 && strcmp(folder->children[place - 1]->path, path) > 0; place--)
		folder->children[place] = folder->children[place - 1];
	folder->children[place] = child;
	return child;
}

static void add_package(struct folders *folders, struct package *package)
{
	struct node *parent = &folders->root;

	for (const char *slash = package->path; (slash = strchr(slash, '/')); slash++) {
		char *path = xstrndup(package->path, slash + 1 - package->path);
		struct node *folder = map_get(&folders->by_path, path);

		if (folder) {
			free(path);
		} else {
			folder = add_child(parent, path);
			folder->flags = FLAG_OPEN | FLAG_WAS_OPEN;
			map_put(&folders->by_path, path, folder);
		}
		parent = folder;
	}
	struct node *node = add_child(parent, xstrdup(package->path));
	node->package = package;
	package->view_data = node;
}

static void sum(struct node *node)
{
	const struct package *package = node->package;

	memset(node->statuses, 0, sizeof(node->statuses));
	node->tally = package ? package->top.tally : (struct tally){0};
	node->packages = package != NULL;
	node->busy_packages = package && package_is_busy(package);
	node->stale_packages = package && !node->busy_packages && package_is_stale(package);
	node->elapsed = package ? item_elapsed(item_of_package(package)) : 0;
	if (package)
		node->statuses[package->status] = 1;
	for (size_t i = 0; i < node->child_count; i++) {
		struct node *child = node->children[i];

		sum(child);
		tally_add(&node->tally, &child->tally);
		node->packages += child->packages;
		node->busy_packages += child->busy_packages;
		node->stale_packages += child->stale_packages;
		node->elapsed += child->elapsed;
		for (enum status status = 0; status < STATUS_COUNT; status++)
			node->statuses[status] += child->statuses[status];
	}
}

void folders_update(struct folders *folders, const struct model *model)
{
	while (folders->package_count < model->package_count)
		add_package(folders, model->packages[folders->package_count++]);
	sum(&folders->root);
}

static void free_children(struct node *node)
{
	for (size_t i = 0; i < node->child_count; i++) {
		free_children(node->children[i]);
		free(node->children[i]->path);
		free(node->children[i]);
	}
	free(node->children);
}

void folders_free(struct folders *folders)
{
	free_children(&folders->root);
	map_free(&folders->by_path, NULL);
}

struct node *node_shown_for(struct node *node)
{
	while (node->child_count == 1)
		node = node->children[0];
	return node;
}

struct node *node_shown_parent(const struct node *node)
{
	struct node *parent = node->parent;

	while (parent && parent->parent && parent->child_count == 1)
		parent = parent->parent;
	return parent;
}

const char *node_label(const struct node *node)
{
	const char *above = node_shown_parent(node)->path;

	return node->path + (above ? strlen(above) : 0);
}
