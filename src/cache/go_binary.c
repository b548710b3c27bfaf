#include "cache/go_binary.h"

#include "base/text.h"
#include "cache/sources.h"

#include <stdlib.h>

/* These name no file or program, and ask for nothing but the binary. */
static bool is_plain(const char *flag)
{
	static const char *const plain[] = {
		"-tags=", "-race=",  "-trimpath=",  "-mod=",          "-modcacherw=",
		"-vet=",  "-cover=", "-covermode=", "-buildvcs=false"};

	for (size_t i = 0; i < COUNT_OF(plain); i++)
		if (text_starts_with(flag, plain[i]))
			return true;
	return false;
}

void go_binaries_start(struct go_binaries *binaries, const struct digest *toolchain,
                       const struct strlist *flags)
{
	struct hasher hasher;

	hasher_start(&hasher);
	hasher_add(&hasher, "go test binary");
	hasher_add(&hasher, toolchain->hex);
	hasher_add(&hasher, binaries->plan->goos);
	hasher_add(&hasher, binaries->plan->goarch);
	binaries->flags_are_plain = true;
	for (size_t i = 0; i < flags->count; i++) {
		hasher_add(&hasher, flags->items[i]);
		binaries->flags_are_plain &= is_plain(flags->items[i]);
	}
	binaries->settings = hasher_finish(&hasher);
	binaries->set_digests = xcalloc(binaries->plan->input_count, sizeof(struct digest));
}

void go_binaries_free(struct go_binaries *binaries)
{
	free(binaries->set_digests);
}

/* The plan is current, so its list of files already reflects each folder's listing. */
static const char *digest_set(struct go_binaries *binaries, const struct input_set *set)
{
	struct digest *digest = &binaries->set_digests[set - binaries->plan->inputs];
	struct hasher hasher;

	if (*digest->hex)
		return digest->hex;
	hasher_start(&hasher);
	for (size_t i = 0; i < set->files.count; i++)
		hasher_add_source(&hasher, binaries->digests, binaries->plan, set->files.items[i]);
	*digest = hasher_finish(&hasher);
	return digest->hex;
}

bool go_binary_key(struct go_binaries *binaries, const struct planned_package *planned,
                   struct digest *key)
{
	const struct input_sets *inputs = &planned->inputs[SIDE_GO];
	struct hasher hasher;

	hasher_start(&hasher);
	hasher_add(&hasher, binaries->settings.hex);
	hasher_add(&hasher, planned->path);
	for (size_t i = 0; i < inputs->count; i++)
		hasher_add(&hasher, digest_set(binaries, inputs->sets[i]));
	*key = hasher_finish(&hasher);
	return binaries->flags_are_plain && !planned->hidden_inputs;
}

static bool has_changed(const struct go_binaries *binaries, const char *path)
{
	return !plan_is_fixed_source(binaries->plan, path) &&
	       !digest_holds(binaries->digests, path);
}

const char *go_binary_changed_input(const struct go_binaries *binaries,
                                    const struct planned_package *planned, bool *keepable)
{
	const struct input_sets *inputs = &planned->inputs[SIDE_GO];

	for (size_t i = 0; i < inputs->count; i++) {
		const struct strlist *files = &inputs->sets[i]->files,
				     *folders = &inputs->sets[i]->folders;

		/* The go command may itself add to go.sum. */
		for (size_t j = 0; j < files->count; j++)
			if (!text_ends_with(files->items[j], ".sum") &&
			    has_changed(binaries, files->items[j]))
				return files->items[j];
		for (size_t j = 0; j < folders->count; j++) {
			if (!has_changed(binaries, folders->items[j]))
				continue;
			*keepable = false;
			if (folder_has_new_source(binaries->digests, folders->items[j],
			                          text_equal(folders->items[j], planned->dir),
			                          binaries->since))
				return folders->items[j];
		}
	}
	return NULL;
}
