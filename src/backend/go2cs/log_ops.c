/* go2cs's host leaves the "x_test.go:12: " and the indent out of its messages. */
#include "backend/go2cs/go2cs.h"
#include "backend/go2cs/positions.h"
#include "base/text.h"
#include "events/go2cs_events.h"

#include <stdlib.h>
#include <string.h>

static const char *message_of(const char *line)
{
	line += strspn(line, " ");
	size_t site = site_length(line);

	return line + site + (site && line[site] == ' ');
}

/* A line less its site and numbers: all that a go2cs log has in common with Go's. */
static char *shape_of(char *line)
{
	line = text_trim(line);
	char *shape = xstrdup(text_trim(line + site_length(line))), *end = shape;

	for (const char *c = shape; *c; c++)
		if (*c < '0' || *c > '9')
			*end++ = *c;
	*end = '\0';
	return shape;
}

static void find_complaints(struct strlist lines[SIDE_COUNT], struct strlist *complaints)
{
	struct map go_shapes = {0};

	for (enum side side = 0; side < SIDE_COUNT; side++) {
		for (size_t i = 0; i < lines[side].count; i++) {
			bool is_frame = text_starts_with(lines[side].items[i], "   at ");
			char *shape = shape_of(lines[side].items[i]),
			     *line = text_trim(lines[side].items[i]);

			if (side == SIDE_GO)
				map_put(&go_shapes, shape, &go_shapes);
			else if (*line && !is_frame && !map_get(&go_shapes, shape))
				strlist_add(complaints, line);
			free(shape);
		}
	}
	map_free(&go_shapes, NULL);
}

/* Such as how it counts allocations. */
static bool is_remark(const char *complaint)
{
	return text_starts_with(complaint, "go2cs: ");
}

/* What differs by system stands in a folder of the system's name. */
static char *other_place(const struct package *package, const char *name)
{
	return xasprintf("%s/linux/%s", package->converted_dir, name);
}

const struct log_ops go2cs_log_ops = {
	.is_foreign = true,
	.message_of = message_of,
	.find_complaints = find_complaints,
	.is_remark = is_remark,
	.settle_stream = go2cs_exclude_examples,
	.other_place = other_place,
	.read_positions = go2cs_positions_read,
};
