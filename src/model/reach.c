/*
 * A breadth-first walk over declarations. As in Go's linker, a method that nothing names is reached
 * once its type is, together with an interface that has a method of that name.
 */
#include "model/reach.h"

#include "base/files.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

#define GRAPH_NAME ".heddle_graph"
#define ANY_EXPORTED "*"

struct graph {
	char *path;
	struct reach_source source;
	struct buffer text; /* the nodes point into it */
	struct node *nodes; /* sorted by name */
	size_t node_count;
};

struct node {
	const char *name;
	char *words;
	struct graph *graph;
	const struct node *reached_from; /* itself for a root */
};

/* A method of a type that was reached, which no interface has asked for yet. */
struct offer {
	struct node *type;
	const char *method;
};

struct walk {
	struct package *package;
	reach_finder *find;
	void *context;
	struct map graphs; /* by import path */
	struct map asked;  /* the methods of the interfaces that were reached */
	struct map reported;
	struct node **queue;
	size_t queued;
	struct offer *offers;
	size_t offer_count;
};

static void read_graph(struct walk *walk, struct graph *graph)
{
	char *path = path_join(graph->source.converted_dir, GRAPH_NAME);
	struct error err = {0};

	if (!file_read(path, &graph->text, &err))
		package_complain(walk->package, SIDE_CS, CATEGORY_STALE,
		                 "%s; run heddle convert --force", err.message);
	for (char *rest = graph->text.data, *line; (line = strsep(&rest, "\n")) && *line;) {
		struct node *node = ARRAY_PUSH(graph->nodes, graph->node_count);

		node->name = strsep(&line, "\t");
		node->words = line;
		node->graph = graph;
	}
	error_clear(&err);
	free(path);
}

static struct graph *graph_of(struct walk *walk, const char *path)
{
	struct graph *graph = map_get(&walk->graphs, path);

	if (graph)
		return graph;
	graph = xcalloc(1, sizeof(*graph));
	graph->path = xstrdup(path);
	map_put(&walk->graphs, path, graph);
	if (walk->find(walk->context, path, &graph->source))
		read_graph(walk, graph);
	return graph;
}

static void free_graph(void *value)
{
	struct graph *graph = value;

	buffer_free(&graph->text);
	free(graph->nodes);
	free(graph->path);
	free(graph);
}

static int compare_name(const void *name, const void *node)
{
	return strcmp(name, ((const struct node *)node)->name);
}

static void enqueue(struct walk *walk, struct node *node, const struct node *from)
{
	if (!node || node->reached_from)
		return;
	node->reached_from = from;
	*ARRAY_PUSH(walk->queue, walk->queued) = node;
}

static void reach(struct walk *walk, struct graph *graph, const char *name, const struct node *from)
{
	if (graph->node_count > 0)
		enqueue(walk,
		        bsearch(name, graph->nodes, graph->node_count, sizeof(*graph->nodes),
		                compare_name),
		        from);
}

/* Takes any name that is not ASCII for exported. */
static bool is_exported(const char *name)
{
	return (*name >= 'A' && *name <= 'Z') || (*name & 0x80);
}

static void take_offers(struct walk *walk)
{
	bool all_exported = map_get(&walk->asked, ANY_EXPORTED);
	size_t kept = 0;

	for (size_t i = 0; i < walk->offer_count; i++) {
		struct offer offer = walk->offers[i];

		if (map_get(&walk->asked, offer.method) ||
		    (all_exported && is_exported(offer.method))) {
			char *name = xasprintf("%s.%s", offer.type->name, offer.method);

			reach(walk, offer.type->graph, name, offer.type);
			free(name);
		} else {
			walk->offers[kept++] = offer;
		}
	}
	walk->offer_count = kept;
}

static void describe_path(const struct node *node, struct buffer *out)
{
	if (node->reached_from != node) {
		describe_path(node->reached_from, out);
		buffer_puts(out, " -> ");
	}
	buffer_printf(out, "%s.%s", path_base(node->graph->path), node->name);
}

/* "category line file/message" */
static void report_lack(struct walk *walk, const struct node *node, char *lack)
{
	const struct graph *graph = node->graph;
	const char *category = strsep(&lack, " "), *line = strsep(&lack, " ");
	const char *file = strsep(&lack, "/");

	if (!lack || text_equal(graph->path, walk->package->path))
		return; /* the manifest has a package's own */
	struct buffer message = {0};

	if (!text_starts_with(lack, graph->path))
		buffer_printf(&message, "%s: ", graph->path);
	buffer_puts(&message, lack);
	if (!map_get(&walk->reported, message.data)) {
		struct diagnostic diagnostic = {.side = SIDE_CS,
		                                .category = category_parse(category)};

		map_put(&walk->reported, message.data, walk);
		buffer_puts(&message, REACHED_BY);
		describe_path(node, &message);
		diagnostic.message = message.data;
		if (diagnostic.category != CATEGORY_LIBRARY_LACK) {
			diagnostic.file = path_join(graph->source.dir, file);
			diagnostic.line = (int)strtol(line, NULL, 10);
		}
		package_add_diagnostic(walk->package, &diagnostic);
		free(diagnostic.file);
	}
	buffer_free(&message);
}

static void follow(struct walk *walk, struct node *node)
{
	for (char *word; (word = strsep(&node->words, "\t"));) {
		if (*word == '!') {
			report_lack(walk, node, word + 1);
		} else if (*word == '?') {
			map_put(&walk->asked, word + 1, walk);
		} else if (*word == '+') {
			*ARRAY_PUSH(walk->offers, walk->offer_count) =
				(struct offer){node, word + 1};
		} else {
			const char *first = strsep(&word, " ");

			reach(walk, word ? graph_of(walk, first) : node->graph, word ? word : first,
			      node);
		}
	}
}

static void drain(struct walk *walk)
{
	for (size_t next = 0; next < walk->queued; next++) {
		follow(walk, walk->queue[next]);
		if (next + 1 == walk->queued)
			take_offers(walk);
	}
	walk->queued = 0;
}

void package_add_reached_lacks(struct package *package, reach_finder *find, void *context)
{
	struct walk walk = {.package = package, .find = find, .context = context};
	struct graph *root = graph_of(&walk, package->path);

	/* Exported names first, so that a path starts where a caller would. */
	for (int all = 0; all <= 1; all++) {
		for (size_t i = 0; i < root->node_count; i++)
			if (all || is_exported(root->nodes[i].name))
				enqueue(&walk, &root->nodes[i], &root->nodes[i]);
		drain(&walk);
	}
	map_free(&walk.graphs, free_graph);
	map_free(&walk.asked, NULL);
	map_free(&walk.reported, NULL);
	free(walk.queue);
	free(walk.offers);
}
