#include "backend/go2cs/positions.h"

#include "base/files.h"
#include "base/pattern.h"
#include "base/text.h"

#include <nettle/base64.h>
#include <stdlib.h>
#include <string.h>

#define MOST_LINES 10000000
#define ATTRIBUTE "GoPositionMap\\(\\s*\"([^\"]*)\",\\s*\"([^\"]*)\",\\s*\"([^\"]*)\""

struct bytes {
	const uint8_t *next, *end;
};

static bool read_varint(struct bytes *bytes, uint64_t *value)
{
	*value = 0;
	for (int shift = 0; shift < 35 && bytes->next < bytes->end; shift += 7) {
		uint8_t byte = *bytes->next++;

		*value |= (uint64_t)(byte & 0x7F) << shift;
		if (byte < 0x80)
			return true;
	}
	return false;
}

/* An entry is how many C# lines it passes over, and a zigzag step in Go lines. */
static bool read_entry(struct bytes *bytes, uint64_t *passed, int64_t *step)
{
	uint8_t first = *bytes->next++;
	uint64_t zigzag = first & 0x0F;

	*passed = first >> 4 & 7;
	if (first < 0x80 &&
	    (first != 0 || !read_varint(bytes, passed) || !read_varint(bytes, &zigzag)))
		return false;
	*step = (int64_t)(zigzag >> 1) ^ -(int64_t)(zigzag & 1);
	return true;
}

static bool read_entries(struct bytes bytes, struct source_map *map)
{
	for (int64_t go_line = 0, step; bytes.next < bytes.end; go_line += step) {
		uint64_t passed;

		if (!read_entry(&bytes, &passed, &step) ||
		    map->cs_line_count + passed >= MOST_LINES || go_line + step < 0 ||
		    go_line + step > MOST_LINES)
			return false;
		while (passed-- > 0)
			*ARRAY_PUSH(map->go_lines, map->cs_line_count) = (int)go_line;
		*ARRAY_PUSH(map->go_lines, map->cs_line_count) = (int)(go_line + step);
	}
	return true;
}

bool go2cs_positions_decode(const char *text, size_t length, struct source_map *map)
{
	size_t size = BASE64_DECODE_LENGTH(length);
	uint8_t *decoded = xmalloc(size);
	struct base64_decode_ctx decoder;

	base64_decode_init(&decoder);
	bool ok = base64_decode_update(&decoder, &size, decoded, length, text) &&
	          base64_decode_final(&decoder) &&
	          read_entries((struct bytes){decoded, decoded + size}, map);
	if (!ok) {
		free(map->go_lines);
		map->go_lines = NULL;
		map->cs_line_count = 0;
	}
	free(decoded);
	return ok;
}

static char *search_file(const char *path, struct source_map *map)
{
	static struct pattern *attribute;
	const char *wanted = path_base(map->files[SIDE_CS]);
	struct buffer text = {0};
	char *go_file = NULL;

	file_read(path, &text, NULL);
	for (struct range match = {0};
	     !go_file && pattern_next(pattern_builtin(&attribute, ATTRIBUTE), buffer_text(&text),
	                              text.length, &match);) {
		struct range go = pattern_group(attribute, 1), cs = pattern_group(attribute, 2);
		struct range entries = pattern_group(attribute, 3);

		if (cs.end - cs.start == strlen(wanted) &&
		    text_starts_with(text.data + cs.start, wanted) &&
		    go2cs_positions_decode(text.data + entries.start, entries.end - entries.start,
		                           map))
			go_file = xstrndup(text.data + go.start, go.end - go.start);
	}
	buffer_free(&text);
	return go_file;
}

char *go2cs_positions_read(struct source_map *map)
{
	char *folder = path_parent(map->files[SIDE_CS]), *go_file = NULL;
	/* What differs by system, the info file among it, stands in a folder of the system's name.
	 */
	char *places[] = {folder, path_join(folder, "linux"),
	                  text_equal(path_base(folder), "linux") ? path_parent(folder) : NULL};

	for (size_t i = 0; i < COUNT_OF(places) && places[i] && !go_file; i++) {
		struct strlist names = {0};

		folder_list(places[i], &names, NULL);
		for (size_t j = 0; j < names.count && !go_file; j++) {
			char *path = path_join(places[i], names.items[j]);

			if (text_starts_with(names.items[j], "package_") &&
			    text_ends_with(path, ".cs"))
				go_file = search_file(path, map);
			free(path);
		}
		strlist_free(&names);
	}
	for (size_t i = 0; i < COUNT_OF(places); i++)
		free(places[i]);
	return go_file;
}
