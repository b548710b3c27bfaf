#include "measure/profile.h"

#include "base/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Counts mean nothing beside the ones and zeros of `set`, but what was reached still does. */
static void take_mode(struct profile *profile, const char *mode)
{
	if (!profile->mode || text_equal(mode, "set"))
		replace_string(&profile->mode, mode);
}

static struct profile_file *file_named(struct profile *profile, const char *name)
{
	struct profile_file *file = map_get(&profile->by_name, name);

	if (file)
		return file;
	file = xcalloc(1, sizeof(*file));
	file->name = xstrdup(name);
	map_put(&profile->by_name, name, file);
	return *ARRAY_PUSH(profile->files, profile->count) = file;
}

static int compare_blocks(const void *left, const void *right)
{
	const struct profile_block *a = left, *b = right;
	const uint32_t keys[][2] = {{a->line, b->line},
	                            {a->end_line, b->end_line},
	                            {a->column, b->column},
	                            {a->end_column, b->end_column},
	                            {a->statements, b->statements}};

	for (size_t i = 0; i < COUNT_OF(keys); i++)
		if (keys[i][0] != keys[i][1])
			return keys[i][0] < keys[i][1] ? -1 : 1;
	return 0;
}

static void join_blocks(struct profile_file *file)
{
	size_t kept = 0;

	if (file->count > 1)
		qsort(file->blocks, file->count, sizeof(*file->blocks), compare_blocks);
	for (size_t i = 0; i < file->count; i++) {
		if (kept > 0 && compare_blocks(&file->blocks[kept - 1], &file->blocks[i]) == 0)
			file->blocks[kept - 1].count += file->blocks[i].count;
		else
			file->blocks[kept++] = file->blocks[i];
	}
	file->count = kept;
}

/* Reads "3.21,4.11 1 0" up to the end of its line, and returns the next line, or NULL. */
static const char *read_block(struct profile_file *file, const char *text)
{
	static const char followers[] = ".,.  \n";
	uint64_t numbers[sizeof(followers) - 1];

	for (size_t i = 0; i < COUNT_OF(numbers); i++) {
		char *end;

		numbers[i] = strtoull(text, &end, 10);
		if (!isdigit((unsigned char)*text) || *end != followers[i])
			return NULL;
		text = end + 1;
	}
	*ARRAY_PUSH(file->blocks, file->count) = (struct profile_block){
		numbers[0], numbers[1], numbers[2], numbers[3], numbers[4], numbers[5]};
	return text;
}

static const char *read_line(struct profile *profile, const char *line)
{
	const char *colon = memrchr(line, ':', strcspn(line, "\n"));

	if (!colon)
		return NULL;
	char *name = xstrndup(line, colon - line);
	const char *next = read_block(file_named(profile, name), colon + 1);

	free(name);
	return next;
}

static bool complain(const char *line, struct error *err)
{
	return error_set(err, "\"%.*s\" is not a line of a coverage profile",
	                 (int)strcspn(line, "\n"), line);
}

bool profile_read(struct profile *profile, const char *text, struct error *err)
{
	const char *rest = text_after(text, "mode: "), *line = strchr(text, '\n');

	if (!rest || !line)
		return complain(text, err);
	char *mode = xstrndup(rest, line++ - rest);

	take_mode(profile, mode);
	free(mode);
	for (const char *next; *line && (next = read_line(profile, line));)
		line = next;
	for (size_t i = 0; i < profile->count; i++)
		join_blocks(profile->files[i]);
	return !*line || complain(line, err);
}

bool profile_read_blocks(struct profile *profile, const char *name, const char *blocks,
                         struct error *err)
{
	struct profile_file *file = file_named(profile, name);

	for (const char *next; *blocks && (next = read_block(file, blocks));)
		blocks = next;
	join_blocks(file);
	return !*blocks || complain(blocks, err);
}

void profile_add(struct profile *profile, const struct profile *more)
{
	take_mode(profile, more->mode);
	for (size_t i = 0; i < more->count; i++) {
		const struct profile_file *source = more->files[i];
		struct profile_file *file = file_named(profile, source->name);

		for (size_t j = 0; j < source->count; j++)
			*ARRAY_PUSH(file->blocks, file->count) = source->blocks[j];
		join_blocks(file);
	}
}

static void spell_blocks(const struct profile_file *file, const char *prefix, uint64_t most,
                         struct buffer *out)
{
	for (size_t i = 0; i < file->count; i++) {
		const struct profile_block *block = &file->blocks[i];

		buffer_printf(out, "%s%u.%u,%u.%u %u %" PRIu64 "\n", prefix, block->line,
		              block->column, block->end_line, block->end_column, block->statements,
		              block->count < most ? block->count : most);
	}
}

void profile_spell_blocks(const struct profile_file *file, struct buffer *out)
{
	spell_blocks(file, "", UINT64_MAX, out);
}

static int compare_files(const void *left, const void *right)
{
	return strcmp((*(struct profile_file *const *)left)->name,
	              (*(struct profile_file *const *)right)->name);
}

void profile_print(FILE *out, const struct profile *profile)
{
	struct profile_file **files = xcalloc(profile->count + 1, sizeof(*files));
	const char *mode = profile->mode ? profile->mode : "set";

	for (size_t i = 0; i < profile->count; i++)
		files[i] = profile->files[i];
	qsort(files, profile->count, sizeof(*files), compare_files);
	fprintf(out, "mode: %s\n", mode);
	for (size_t i = 0; i < profile->count; i++) {
		char *prefix = xasprintf("%s:", files[i]->name);
		struct buffer lines = {0};

		spell_blocks(files[i], prefix, text_equal(mode, "set") ? 1 : UINT64_MAX, &lines);
		fputs(buffer_text(&lines), out);
		buffer_free(&lines);
		free(prefix);
	}
	free(files);
}

void profile_free(struct profile *profile)
{
	for (size_t i = 0; i < profile->count; i++) {
		free(profile->files[i]->blocks);
		free(profile->files[i]->name);
	}
	map_free(&profile->by_name, free);
	free(profile->files);
	free(profile->mode);
	*profile = (struct profile){0};
}

struct share profile_file_share(const struct profile_file *file)
{
	struct share share = {0};

	for (size_t i = 0; i < file->count; i++) {
		share.total += file->blocks[i].statements;
		share.reached += file->blocks[i].count ? file->blocks[i].statements : 0;
	}
	return share;
}

struct share profile_share(const struct profile *profile)
{
	struct share share = {0};

	for (size_t i = 0; i < profile->count; i++)
		share_add(&share, profile_file_share(profile->files[i]));
	return share;
}

void share_add(struct share *sum, struct share more)
{
	sum->reached += more.reached;
	sum->total += more.total;
}

double share_percent(struct share share)
{
	return share.total ? 100 * (double)share.reached / (double)share.total : 0;
}
