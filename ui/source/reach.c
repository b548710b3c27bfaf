#include "ui/source/reach.h"

#include "base/files.h"
#include "base/text.h"
#include "logs/go_folders.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
	ROOM_BESIDE_NAME = 10 /* in a listing's bar, for its title and line number */
};

const struct coverage *coverage_for(struct item item)
{
	const struct package *package = item_package(item);

	for (const struct test *test = item.test; test; test = test->parent)
		if (coverages_find(&package->coverages, test->name))
			return coverages_find(&package->coverages, test->name);
	return package ? coverages_find(&package->coverages, NULL) : NULL;
}

void coverage_name_tests(const struct coverage *coverage, struct buffer *out)
{
	const struct strlist *tests = &coverage->tests;

	buffer_puts(out, tests->count ? tests->items[0] : "The package's tests");
	if (tests->count > 1)
		buffer_printf(out, " and %zu more", tests->count - 1);
	buffer_puts(out, " reached");
}

char *covered_file_path(struct item item, const char *name)
{
	if (*name == '/')
		return xstrdup(name);
	char *import_path = path_parent(name);
	const struct package *owner = model_find(item_package(item)->model, import_path);
	const char *folder = owner ? go_folder_of(owner) : NULL;

	free(import_path);
	return folder ? path_join(folder, path_base(name)) : NULL;
}

static const struct profile_file *find_file(struct item item, const char *path)
{
	const struct coverage *coverage = coverage_for(item);

	if (!coverage || !path || package_is_stale(item_package(item)) ||
	    !text_equal(coverage->inputs, item_package(item)->input_digest))
		return NULL;
	for (size_t i = 0; i < coverage->profile.count; i++) {
		const struct profile_file *file = coverage->profile.files[i];
		char *here = text_equal(path_base(file->name), path_base(path))
		                     ? covered_file_path(item, file->name)
		                     : NULL;
		bool found = text_equal(here, path);

		free(here);
		if (found)
			return file;
	}
	return NULL;
}

/* A block begins and ends on lines that it shares with its neighbours, by no more than a brace. */
static bool holds_code(const char *line, size_t start, size_t end)
{
	start += start < end ? strspn(line + start, "{} \t\r") : 0;
	return start < end && !text_starts_with(line + start, "//");
}

static void mark_block(struct listing *listing, const struct profile_block *block)
{
	for (size_t line = MAX(block->line, 1); line <= MIN(block->end_line, listing->row_count);
	     line++) {
		struct listing_row *row = &listing->rows[line - 1];
		size_t start = line == block->line ? (size_t)block->column - 1 : 0;
		size_t end = line == block->end_line ? (size_t)block->end_column - 1 : row->length;

		if (holds_code(listing->text.data + row->offset, start, MIN(end, row->length)))
			row->reach |= block->count ? LINE_REACHED : LINE_MISSED;
	}
}

const struct profile_file *reach_mark(struct listing *listing, struct item item)
{
	const struct profile_file *file = find_file(item, listing->path);

	listing->shows_reach = file != NULL;
	for (size_t i = 0; i < listing->row_count; i++)
		listing->rows[i].reach = 0;
	for (size_t i = 0; file && i < file->count; i++)
		mark_block(listing, &file->blocks[i]);
	return file;
}

void reach_draw_share(const struct listing *listing, struct item item,
                      const struct profile_file *file)
{
	struct pen bar = pen_at(listing->bar, 0);
	struct buffer text = {0};

	coverage_name_tests(coverage_for(item), &text);
	buffer_printf(&text, " %.1f%% ", share_percent(profile_file_share(file)));
	bar.x += text_columns(path_base(listing->path)) + ROOM_BESIDE_NAME;
	bar.ground = ROLE_BAR;
	if (listing->bar.height && bar.end - bar.x > text_columns(text.data)) {
		pen_right(&bar, ROLE_TEXT, text.data);
		pen_right(&bar, ROLE_TEXT, " ");
	}
	buffer_free(&text);
}

static bool begins_gap(const struct listing *listing, long row)
{
	long above = row - 1;

	if (!(listing->rows[row].reach & LINE_MISSED))
		return false;
	while (above >= 0 && !listing->rows[above].reach && listing->rows[above].length > 0)
		above--;
	return above < 0 || !(listing->rows[above].reach & LINE_MISSED);
}

bool reach_seek_gap(struct listing *listing, bool forward)
{
	long step = forward ? 1 : -1;

	for (long row = listing->scroll.cursor + step; row >= 0 && row < (long)listing->row_count;
	     row += step) {
		if (begins_gap(listing, row)) {
			listing_go_to(listing, listing->rows[row].line);
			return true;
		}
	}
	return false;
}
