#include "logs/line_table.h"

#include "base/files.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
	HASH_DIGITS = 4,
	MAX_COMPARISONS = 1 << 24 /* beyond it, an edited stretch is paired in order */
};

struct line_entry {
	uint16_t hash;
	int go_line;
};

struct entries {
	struct line_entry *items;
	size_t count;
};

static struct entries read_table(const char *at)
{
	struct entries table = {0};

	while (*(at += strspn(at, " \r\n")) && *at != '>' && *at != '"') {
		size_t length = strcspn(at, *at == '<' ? "\n" : " \r\n");
		char hash[HASH_DIGITS + 1] = {0};

		if (*at != '<' && length > HASH_DIGITS) {
			memcpy(hash, at, HASH_DIGITS);
			*ARRAY_PUSH(table.items, table.count) =
				(struct line_entry){(uint16_t)strtol(hash, NULL, 16),
			                            (int)strtol(at + HASH_DIGITS, NULL, 10)};
		}
		at += length;
	}
	return table;
}

static struct entries hash_lines(const char *text)
{
	const uint32_t basis = 2166136261U, prime = 16777619U;
	struct entries lines = {0};

	for (uint32_t hash = basis; *text; text++) {
		if (*text == '\n') {
			ARRAY_PUSH(lines.items, lines.count)->hash = (uint16_t)hash;
			hash = basis;
		} else if (!strchr(" \t\r", *text)) {
			hash = (hash ^ (unsigned char)*text) * prime;
		}
	}
	return lines;
}

/* Element i * (now.count + 1) + j is how many lines the two have in common from i and j on. */
static uint16_t *count_common(struct entries old, struct entries now)
{
	size_t width = now.count + 1;
	uint16_t *common = xcalloc((old.count + 1) * width, sizeof(*common));

	for (size_t i = old.count; i-- > 0;) {
		for (size_t j = now.count; j-- > 0;) {
			uint16_t *here = &common[i * width + j];

			*here = old.items[i].hash == now.items[j].hash ? here[width + 1] + 1
			                                               : MAX(here[width], here[1]);
		}
	}
	return common;
}

/* A changed line stands for the one that it replaced, and an added one for none. */
static void pair_edited(struct entries old, struct entries now)
{
	uint16_t *common = old.count * now.count <= MAX_COMPARISONS ? count_common(old, now) : NULL;
	size_t width = now.count + 1;

	for (size_t i = 0, j = 0; i < old.count && j < now.count;) {
		const uint16_t *here = common ? &common[i * width + j] : NULL;

		if (!here || old.items[i].hash == now.items[j].hash || here[width + 1] == *here)
			now.items[j++].go_line = old.items[i++].go_line;
		else if (here[width] == *here)
			i++;
		else
			j++;
	}
	free(common);
}

static void pair(struct entries old, struct entries now)
{
	while (old.count && now.count && old.items->hash == now.items->hash) {
		*now.items++ = *old.items++;
		old.count--;
		now.count--;
	}
	while (old.count && now.count &&
	       old.items[old.count - 1].hash == now.items[now.count - 1].hash)
		now.items[--now.count] = old.items[--old.count];
	pair_edited(old, now);
}

bool line_table_align(const char *info, const char *name, const char *text, struct source_map *map)
{
	char *heading = xasprintf("\n> %s", name);
	const char *at = info;

	while ((at = strstr(at, heading)) && !strchr("\r\n", *(at += strlen(heading))))
		continue;
	free(heading);
	if (!at)
		return false;

	struct entries old = read_table(at), now = hash_lines(text);
	pair(old, now);
	for (size_t i = 0; i < now.count; i++)
		*ARRAY_PUSH(map->go_lines, map->cs_line_count) = now.items[i].go_line;
	free(old.items);
	free(now.items);
	return true;
}

void line_table_read(struct source_map *map)
{
	static const char *const holders[] = {"package_info.cs", "package_test_info.cs"};
	const char *file = map->files[SIDE_CS];
	char *folder = path_parent(file);
	struct buffer text = {0}, info = {0};

	file_read(file, &text, NULL);
	for (size_t i = 0; i < COUNT_OF(holders); i++) {
		char *path = path_join(folder, holders[i]);

		file_read(path, &info, NULL);
		free(path);
	}
	line_table_align(buffer_text(&info), path_base(file), buffer_text(&text), map);
	buffer_free(&info);
	buffer_free(&text);
	free(folder);
}
