/* Gathers assemblies: in lib/ for the project files, and beside a launcher for our own runs. */
#include "backend/builtin/builtin.h"
#include "base/files.h"
#include "base/places.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The SDK's launcher has room for the name of its assembly, and for where to look for .NET. */
#define ASSEMBLY_PLACEHOLDER "c3ab8ff13720e8ad9047dd39466b3c8974e592c2fa383d4a3960714caef0c4f2"
#define SEARCH_PLACEHOLDER                                                                         \
	"\0\0"                                                                                     \
	"19ff3e9c3602ae8e841925bb461a0adb064a1f1903667a5e0d87e8f608f425ac"
#define SEARCH_BESIDE_LAUNCHER                                                                     \
	"\2\0"                                                                                     \
	".dotnet"

struct gathering {
	const struct unit *root;
	const char *folder;
	struct error *err;
	bool ok;
};

static void copy_file_of(const struct unit *unit, const char *suffix, struct gathering *gathering)
{
	char *name = xasprintf("%s%s", unit->assembly, suffix);
	char *from = path_join(unit->binary.path, name), *to = path_join(gathering->folder, name);
	const char *present = digest_now(unit->build->shop->digests, to);

	if (gathering->ok && !text_equal(present, store_entry_digest(&unit->binary, name)))
		gathering->ok = file_copy(from, to, gathering->err);
	free(to);
	free(from);
	free(name);
}

static void copy_assembly(struct unit *unit, void *gathering)
{
	if (!unit->binary.path || (unit->in_lib && !unit->order))
		return;
	unit->in_lib = true;
	copy_file_of(unit, ".dll", gathering);
	copy_file_of(unit, ".pdb", gathering);
}

/* Not a link, since .NET looks for the other assemblies beside the real file. */
static void copy_executable(struct unit *root, struct gathering *gathering)
{
	char *settings = place_of_data("runtime-cs/host.runtimeconfig.json");
	char *copy = xasprintf("%s/%s.runtimeconfig.json", gathering->folder, root->assembly);

	copy_assembly(root, gathering);
	gathering->ok = gathering->ok && file_copy(settings, copy, gathering->err);
	free(copy);
	free(settings);
}

bool program_fill_lib(struct unit *root, struct error *err)
{
	char *folder = path_join(root->build->shop->output_root, "lib");
	struct gathering gathering = {.root = root, .folder = folder, .err = err, .ok = true};

	copy_assembly(&root->build->runtime, &gathering);
	unit_visit_closure(root, copy_assembly, &gathering);
	if (root->binary.path && unit_is_program(root))
		copy_executable(root, &gathering);
	free(folder);
	return gathering.ok;
}

static void add_link(struct gathering *gathering, const char *target, const char *name)
{
	char *path = path_join(gathering->folder, name);

	if (gathering->ok && symlink(target, path) != 0)
		gathering->ok = error_errno(gathering->err, "cannot write %s", path);
	free(path);
}

/* The test assembly has its package's name, and stands in for it. */
static void link_assembly(struct unit *unit, void *context)
{
	struct gathering *gathering = context;
	static const char *const suffixes[] = {"dll", "pdb"}; /* stacks need both */

	if (text_equal(unit->assembly, gathering->root->assembly))
		return;
	for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
		char *target =
			xasprintf("%s/%s.%s", unit->binary.path, unit->assembly, suffixes[i]);

		add_link(gathering, target, path_base(target));
		free(target);
	}
}

static bool fill_placeholder(struct buffer *launcher, const char *placeholder, size_t room,
                             const char *value, size_t size)
{
	char *place = memmem(launcher->data, launcher->length, placeholder, room);

	if (!place || place + size > launcher->data + launcher->length)
		return false;
	memset(place, 0, room);
	memcpy(place, value, size);
	return true;
}

/* With a real executable, a test can run os.Args[0] again, even with an empty environment. */
static bool write_launcher(const struct unit *root, const char *path, struct error *err)
{
	const char *template = root->build->builtin->dotnet.app_host;
	char *assembly = xasprintf("%s.dll", root->assembly);
	struct buffer launcher = {0};
	bool ok = file_read(template, &launcher, err);

	if (ok && (!fill_placeholder(&launcher, ASSEMBLY_PLACEHOLDER, sizeof(ASSEMBLY_PLACEHOLDER),
	                             assembly, strlen(assembly) + 1) ||
	           !fill_placeholder(&launcher, SEARCH_PLACEHOLDER, sizeof(SEARCH_PLACEHOLDER),
	                             SEARCH_BESIDE_LAUNCHER, sizeof(SEARCH_BESIDE_LAUNCHER))))
		ok = error_set(err, "%s is not the launcher of .NET 10; reinstall the SDK",
		               template);
	ok = ok && file_write(path, launcher.data, launcher.length, err) &&
	     (chmod(path, 0700) == 0 || error_errno(err, "cannot make %s executable", path));
	buffer_free(&launcher);
	free(assembly);
	return ok;
}

static void gather(struct unit *root, struct gathering *gathering)
{
	copy_executable(root, gathering);
	link_assembly(&root->build->runtime, gathering);
	unit_visit_closure(root, link_assembly, gathering);
	add_link(gathering, root->build->builtin->dotnet.root, ".dotnet");
}

bool program_assemble(struct unit *root, struct error *err)
{
	struct program *program = &root->order->program;
	char *folder = store_stage(root->build->shop->store, err);
	struct gathering gathering = {.root = root, .folder = folder, .err = err, .ok = true};

	if (!folder)
		return false;
	gather(root, &gathering);
	strlist_addf(&program->argv, "%s/%s.test", folder, path_base(root->path));
	environment_set(&program->environment, "HEDDLE_CONVERTED_DIR",
	                root->order->package->converted_dir);
	environment_set(&program->environment, "HEDDLE_GOROOT", root->build->shop->plan->goroot);
	environment_set(&program->environment, "DOTNET_EnableDiagnostics", "0");
	free(folder);
	return gathering.ok && write_launcher(root, program->argv.items[0], err);
}
