/* What a go2cs tree holds: its root, its test projects, and the files that go into a build. */
#include "backend/go2cs/go2cs.h"
#include "base/files.h"
#include "base/json.h"
#include "base/places.h"
#include "base/text.h"
#include "model/waiver.h"
#include "process/toolchain.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define ROOT_MARKER "core/golib/golib.csproj"

static bool holds(const char *folder, const char *name)
{
	char *path = path_join(folder, name);
	bool found = file_exists(path);

	free(path);
	return found;
}

/* The tree chooses its own .NET, which need not be the release that the built-in converter wants.
 */
static char *find_dotnet(void)
{
	const char *named = getenv("DOTNET_ROOT");
	char *program = named && *named && holds(named, "dotnet") ? path_join(named, "dotnet")
	                                                          : program_on_path("dotnet");
	struct dotnet installed = {0};

	if (!program && dotnet_find(&installed, NULL))
		program = xstrdup(installed.program);
	dotnet_free(&installed);
	return program;
}

void go2cs_tree_open(struct go2cs_tree *tree, const char *folder)
{
	char *inside = path_join(folder, "src");

	*tree = (struct go2cs_tree){.converter = program_on_path("go2cs"), .dotnet = find_dotnet()};
	if (holds(folder, ROOT_MARKER) || holds(inside, ROOT_MARKER))
		tree->root = realpath(holds(folder, ROOT_MARKER) ? folder : inside, NULL);
	if (!tree->root)
		error_set(&tree->fault,
		          "--go2cs %s is not a go2cs tree: neither it nor its src has " ROOT_MARKER,
		          folder);
	free(inside);
}

static void forget_scan(struct go2cs_tree *tree)
{
	strlist_free(&tree->files);
	strlist_free(&tree->folders);
	map_free(&tree->projects, free);
	go2cs_forget_references(tree);
}

void go2cs_tree_free(struct go2cs_tree *tree)
{
	forget_scan(tree);
	strlist_free(&tree->adopted);
	error_clear(&tree->fault);
	free(tree->dotnet);
	free(tree->converter);
	free(tree->root);
}

/* The text between `before` and the next of the `stops` bytes, or NULL. The caller frees it. */
static char *read_between(const char *folder, const char *name, const char *before,
                          const char *stops)
{
	char *path = path_join(folder, name), *value = NULL;
	struct buffer text = {0};

	file_read(path, &text, NULL);
	const char *start = strstr(buffer_text(&text), before);
	if (start) {
		start += strlen(before);
		start += strspn(start, " \t\r\n\"");
		value = xstrndup(start, strcspn(start, stops));
	}
	buffer_free(&text);
	free(path);
	return value;
}

/* Both a slash and a dot are a dot in a project's name, so the name cannot give the path. */
static char *import_path_of(const struct go2cs_tree *tree, const char *folder)
{
	char *path = path_join(folder, GO2CS_MANIFEST), *core = path_join(tree->root, "core");
	cJSON *manifest = json_read_file(path, NULL);
	char *import_path = xstrdup(json_string(manifest, "packageImportPath"));

	if (!import_path)
		import_path = xstrdup(path_within(folder, core));
	if (!import_path)
		import_path = read_between(folder, GO2CS_HOST_SOURCE, "registry = new(", "\"");
	if (!import_path)
		import_path = read_between(folder, GO2CS_HOST_SOURCE, "TestRegistry(", "\"");
	cJSON_Delete(manifest);
	free(core);
	free(path);
	return import_path;
}

static void add_project(struct go2cs_tree *tree, const char *folder, const char *project)
{
	char *import_path = import_path_of(tree, folder);

	if (import_path && *import_path && !map_get(&tree->projects, import_path))
		map_put(&tree->projects, import_path, xstrdup(project));
	free(import_path);
}

static bool has_project(const struct strlist *names)
{
	for (size_t i = 0; i < names->count; i++)
		if (text_ends_with(names->items[i], ".csproj"))
			return true;
	return false;
}

static void scan_folder(struct go2cs_tree *tree, const char *folder)
{
	struct strlist names = {0};

	folder_list(folder, &names, NULL);
	bool is_built = has_project(&names);

	strlist_add(&tree->folders, folder);
	for (size_t i = 0; i < names.count; i++) {
		const char *name = names.items[i];
		char *path = path_join(folder, name);
		bool is_output = is_built && (text_equal(name, "bin") || text_equal(name, "obj") ||
		                              text_equal(name, "Generated"));
		struct stat status;

		if (lstat(path, &status) != 0 || !S_ISDIR(status.st_mode))
			strlist_add(&tree->files, path);
		else if (!is_output && *name != '.')
			scan_folder(tree, path);
		if (text_ends_with(name, GO2CS_PROJECT_SUFFIX) &&
		    strlist_contains(&names, GO2CS_HOST_SOURCE))
			add_project(tree, folder, path);
		free(path);
	}
	strlist_free(&names);
}

static void find_project_in(struct go2cs_tree *tree, const char *folder)
{
	struct strlist names = {0};

	folder_list(folder, &names, NULL);
	for (size_t i = 0; i < names.count; i++) {
		char *path = path_join(folder, names.items[i]);

		if (text_ends_with(path, GO2CS_PROJECT_SUFFIX) &&
		    strlist_contains(&names, GO2CS_HOST_SOURCE))
			add_project(tree, folder, path);
		free(path);
	}
	strlist_free(&names);
}

void go2cs_tree_adopt(struct go2cs_tree *tree, const char *folder)
{
	char *real = holds(folder, GO2CS_HOST_SOURCE) ? realpath(folder, NULL) : NULL;

	if (real && !strlist_contains(&tree->adopted, real))
		strlist_add(&tree->adopted, real);
	if (real)
		find_project_in(tree, real);
	free(real);
}

void go2cs_tree_scan(struct go2cs_tree *tree)
{
	forget_scan(tree);
	if (tree->root)
		scan_folder(tree, tree->root);
	for (size_t i = 0; i < tree->adopted.count; i++)
		find_project_in(tree, tree->adopted.items[i]);
}

void go2cs_tree_packages(const struct go2cs_tree *tree, struct strlist *paths)
{
	char *module_folder = current_module(),
	     *core = tree->root ? path_join(tree->root, "core") : NULL;
	char *module = module_folder ? read_between(module_folder, "go.mod", "module ", " \t\r\n\"")
	                             : NULL;

	for (size_t i = 0; i < tree->projects.capacity; i++) {
		const char *path = tree->projects.entries[i].key;

		if (!path)
			continue;
		bool standard = path[strcspn(path, "./")] != '.' &&
		                path_within(tree->projects.entries[i].value, core);
		if (standard || (module && path_within(path, module)))
			strlist_add(paths, path);
	}
	strlist_sort_unique(paths);
	free(module);
	free(core);
	free(module_folder);
}

char *go2cs_tree_folder(const struct go2cs_tree *tree, const char *import_path)
{
	const char *project = map_get(&tree->projects, import_path);

	return project ? path_parent(project) : xasprintf("%s/core/%s", tree->root, import_path);
}

char *go2cs_tree_other_go(const struct go2cs_tree *tree, const char *go_version)
{
	char *path = path_join(tree->root, "version.props");
	char *number = go2cs_project_property(path, "GoStdLibVersion"), *objection = NULL;
	const char *in_use = text_after(go_version, "go");
	const char *rest = number && in_use ? text_after(in_use, number) : NULL;

	if (number && !(rest && strchr(" -", *rest)))
		objection = xasprintf(
			"the tree is for go%s, and the go command is %s; set GOTOOLCHAIN=go%s",
			number, go_version, number);
	free(number);
	free(path);
	return objection;
}

void go2cs_list_folder(const char *folder, struct strlist *names)
{
	static const char *const places[] = {"", "linux/", "windows/", "darwin/",
	                                     "Properties/PublishProfiles/"};

	for (size_t i = 0; i < COUNT_OF(places); i++) {
		char *place = path_join(folder, places[i]);
		struct strlist inside = {0};

		folder_list(place, &inside, NULL);
		for (size_t j = 0; j < inside.count; j++) {
			char *path = path_join(place, inside.items[j]);
			struct stat status;

			if (stat(path, &status) == 0 && S_ISREG(status.st_mode))
				strlist_addf(names, "%s%s", places[i], inside.items[j]);
			free(path);
		}
		strlist_free(&inside);
		free(place);
	}
}

static bool is_only_for_tests(const char *name)
{
	return text_ends_with(name, "_test.cs") || text_ends_with(name, ".go") ||
	       text_ends_with(name, GO2CS_PROJECT_SUFFIX) ||
	       text_starts_with(name, "go2cs_test_") || text_equal(name, "package_test_info.cs") ||
	       text_equal(name, WAIVER_FILE_NAME);
}

/* The projects in the tree share settings and generators, so every library in it is taken to count.
 */
static void add_tree_inputs(const struct go2cs_tree *tree, const char *folder,
                            struct strlist *files)
{
	for (size_t i = 0; i < tree->files.count; i++) {
		const char *path = tree->files.items[i], *name = path_base(path);

		if (text_starts_with(name, "go2cs_test_results.") ||
		    text_starts_with(name, "go2cs_test_comparison."))
			continue;
		if (strstr(path, "/testdata/") ||
		    (!text_ends_with(name, ".md") &&
		     (!is_only_for_tests(name) || path_within(path, folder))))
			strlist_add(files, path);
	}
}

/* MSBuild also reads the settings of every folder above. */
static void add_outside_inputs(const char *project, struct strlist *files)
{
	char *folder = path_parent(project);
	struct strlist names = {0};

	strlist_add(files, project);
	go2cs_project_content(project, &names);
	size_t content = names.count;
	go2cs_list_folder(folder, &names);
	for (size_t i = 0; i < names.count; i++)
		if (i < content || text_ends_with(names.items[i], ".cs"))
			strlist_add_owned(files, path_join(folder, names.items[i]));
	for (char *slash = strchr(folder, '\0'); slash; slash = strrchr(folder, '/')) {
		*slash = '\0';
		strlist_addf(files, "%s/Directory.Build.props", folder);
		strlist_addf(files, "%s/Directory.Build.targets", folder);
	}
	strlist_free(&names);
	free(folder);
}

bool go2cs_tree_inputs(struct go2cs_tree *tree, const struct package *package,
                       struct strlist *files)
{
	struct strlist projects = {0};
	bool complete = true;

	add_tree_inputs(tree, package->converted_dir, files);
	go2cs_project_closure(tree, map_get(&tree->projects, package->path), &projects);
	for (size_t i = 0; i < projects.count; i++) {
		if (strpbrk(projects.items[i], "$*"))
			complete = false;
		else if (!path_within(projects.items[i], tree->root))
			add_outside_inputs(projects.items[i], files);
	}
	strlist_free(&projects);
	return complete;
}
