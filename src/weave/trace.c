#include "weave/trace.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

struct reader {
	struct trace *trace;
	const char **files;
	size_t file_count;
	const char *bad_field;
};

static const char *keep(struct reader *reader, const char *text)
{
	return text && *text ? arena_strndup(&reader->trace->arena, text, strlen(text)) : "";
}

static const char *read_text(struct reader *reader, const cJSON *object, const char *name)
{
	return keep(reader, json_string(object, name));
}

static int index_of(struct reader *reader, const cJSON *item, const char *name, size_t limit)
{
	if (!item)
		return TRACE_NONE;
	if (cJSON_IsNumber(item) && item->valueint >= 0 && (size_t)item->valueint < limit)
		return item->valueint;
	reader->bad_field = name;
	return TRACE_NONE;
}

static int read_index(struct reader *reader, const cJSON *object, const char *name, size_t limit)
{
	return index_of(reader, json_member(object, name), name, limit);
}

static void *allocate_like(struct reader *reader, const cJSON *array, size_t size, size_t *count)
{
	*count = (size_t)cJSON_GetArraySize(array);
	return arena_alloc(&reader->trace->arena, (*count + 1) * size);
}

static int *read_goroutine_list(struct reader *reader, const cJSON *object, const char *name,
                                size_t *count)
{
	const cJSON *array = json_member(object, name), *item;
	int *list = allocate_like(reader, array, sizeof(*list), count), *next = list;

	cJSON_ArrayForEach (item, array)
		*next++ = index_of(reader, item, name, reader->trace->goroutine_count);
	return list;
}

static const char **read_texts(struct reader *reader, const cJSON *array, size_t *count)
{
	const char **list = allocate_like(reader, array, sizeof(*list), count), **next = list;
	const cJSON *item;

	cJSON_ArrayForEach (item, array)
		*next++ = keep(reader, cJSON_GetStringValue(item));
	return list;
}

static struct trace_place read_place(struct reader *reader, const cJSON *object)
{
	int file = read_index(reader, object, "file", reader->file_count);

	return (struct trace_place){file == TRACE_NONE ? "" : reader->files[file],
	                            json_int(object, "line")};
}

static void read_step(struct reader *reader, const cJSON *json, struct trace_step *step)
{
	const struct trace *trace = reader->trace;

	*step = (struct trace_step){
		.goroutine = read_index(reader, json, "g", trace->goroutine_count),
		.operation = read_text(reader, json, "op"),
		.expression = read_text(reader, json, "expr"),
		.value = read_text(reader, json, "value"),
		.place = read_place(reader, json),
		.within = read_text(reader, json, "within"),
		.log = read_text(reader, json, "log"),
		.clock = strtoll(json_text(json, "clock"), NULL, 10),
		.object = read_index(reader, json, "object", trace->object_count),
		.choice = json_int(json, "choice"),
		.saw = read_index(reader, json, "saw", trace->step_count),
		.writes = json_bool(json, "writes"),
	};
	if (step->goroutine == TRACE_NONE)
		reader->bad_field = "g";
}

static void read_status(struct reader *reader, const cJSON *json, struct trace_status *status)
{
	const char *state = json_text(json, "state");

	status->since = json_int(json, "since");
	status->state = text_equal(state, "runnable")  ? GOROUTINE_RUNNABLE
	                : text_equal(state, "blocked") ? GOROUTINE_BLOCKED
	                                               : GOROUTINE_DONE;
	status->text = read_text(reader, json, "text");
	status->place = read_place(reader, json);
	status->object = read_index(reader, json, "object", reader->trace->object_count);
	status->holders = read_goroutine_list(reader, json, "holders", &status->holder_count);
	status->choices = read_texts(reader, json_member(json, "choices"), &status->choice_count);
}

static void read_goroutine(struct reader *reader, const cJSON *json, struct trace_goroutine *out)
{
	const cJSON *history = json_member(json, "history"), *item;
	size_t i = 0;

	out->name = read_text(reader, json, "name");
	out->created = read_place(reader, json);
	out->parent = read_index(reader, json, "parent", reader->trace->goroutine_count);
	out->history = allocate_like(reader, history, sizeof(*out->history), &out->history_count);
	cJSON_ArrayForEach (item, history)
		read_status(reader, item, &out->history[i++]);
}

static void read_object(struct reader *reader, const cJSON *json, struct trace_object *out)
{
	const cJSON *history = json_member(json, "history"), *item;
	size_t i = 0;

	out->name = read_text(reader, json, "name");
	out->kind = read_text(reader, json, "kind");
	out->history = allocate_like(reader, history, sizeof(*out->history), &out->history_count);
	cJSON_ArrayForEach (item, history)
		out->history[i++] = (struct trace_value){json_int(item, "since"),
		                                         read_text(reader, item, "text")};
}

static void read_lists(struct reader *reader, const cJSON *json)
{
	struct trace *trace = reader->trace;
	const cJSON *steps = json_member(json, "steps"), *objects = json_member(json, "objects");
	const cJSON *goroutines = json_member(json, "goroutines"), *item;

	reader->files = read_texts(reader, json_member(json, "files"), &reader->file_count);
	trace->steps = allocate_like(reader, steps, sizeof(*trace->steps), &trace->step_count);
	trace->objects =
		allocate_like(reader, objects, sizeof(*trace->objects), &trace->object_count);
	trace->goroutines = allocate_like(reader, goroutines, sizeof(*trace->goroutines),
	                                  &trace->goroutine_count);

	struct trace_step *step = trace->steps;
	struct trace_object *object = trace->objects;
	struct trace_goroutine *goroutine = trace->goroutines;
	cJSON_ArrayForEach (item, steps)
		read_step(reader, item, step++);
	cJSON_ArrayForEach (item, objects)
		read_object(reader, item, object++);
	cJSON_ArrayForEach (item, goroutines)
		read_goroutine(reader, item, goroutine++);
}

static void link_accesses(struct trace *trace)
{
	int *latest = xcalloc(trace->object_count + 1, sizeof(*latest)); /* step + 1 */

	for (int i = 0; i < (int)trace->step_count; i++) {
		struct trace_step *step = &trace->steps[i];

		step->previous = step->next = TRACE_NONE;
		if (step->object == TRACE_NONE)
			continue;
		step->previous = latest[step->object] - 1;
		if (step->previous != TRACE_NONE)
			trace->steps[step->previous].next = i;
		latest[step->object] = i + 1;
	}
	free(latest);
}

struct trace *trace_from_json(const cJSON *json, struct error *err)
{
	struct trace *trace = xcalloc(1, sizeof(*trace));
	struct reader reader = {.trace = trace};

	read_lists(&reader, json);
	if (!outcome_parse(json_text(json, "outcome"), &trace->outcome))
		reader.bad_field = "outcome";
	trace->message = read_text(&reader, json, "message");
	trace->seed = read_text(&reader, json, "seed");
	trace->prologue = read_text(&reader, json, "prologue");
	trace->failure = read_index(&reader, json, "failure", trace->step_count + 1);
	for (int i = 0; i < 2; i++)
		trace->race[i] = index_of(&reader, cJSON_GetArrayItem(json_member(json, "race"), i),
		                          "race", trace->step_count);
	if (trace->race[0] != TRACE_NONE && trace->race[1] == TRACE_NONE)
		reader.bad_field = "race";
	trace->cycle = read_goroutine_list(&reader, json, "cycle", &trace->cycle_count);
	if (reader.bad_field) {
		error_set(err, "the trace has a wrong \"%s\"", reader.bad_field);
		trace_free(trace);
		return NULL;
	}
	link_accesses(trace);
	return trace;
}

struct trace *trace_parse(const char *text, size_t length, struct error *err)
{
	cJSON *json = json_parse_object(text, length, err);
	struct trace *trace = json ? trace_from_json(json, err) : NULL;

	cJSON_Delete(json);
	return trace;
}

void trace_free(struct trace *trace)
{
	if (trace)
		arena_free(&trace->arena);
	free(trace);
}

/* Both kinds of history entry begin with `since`. */
static const void *entry_at(const void *history, size_t count, size_t size, int step)
{
	size_t low = 0, high = count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (*(const int *)((const char *)history + middle * size) <= step)
			low = middle + 1;
		else
			high = middle;
	}
	return low ? (const char *)history + (low - 1) * size : NULL;
}

const struct trace_status *trace_status_at(const struct trace *trace, int goroutine, int step)
{
	static const struct trace_status unborn = {
		.state = GOROUTINE_UNBORN, .text = "", .place.file = "", .object = TRACE_NONE};
	const struct trace_goroutine *of = &trace->goroutines[goroutine];
	const struct trace_status *status =
		entry_at(of->history, of->history_count, sizeof(*status), step);

	return status ? status : &unborn;
}

const struct trace_value *trace_value_at(const struct trace *trace, int object, int step)
{
	const struct trace_object *of = &trace->objects[object];

	return entry_at(of->history, of->history_count, sizeof(*of->history), step);
}

int trace_first_difference(const struct trace *left, const struct trace *right)
{
	size_t i = 0;

	for (; i < left->step_count && i < right->step_count; i++) {
		const struct trace_step *a = &left->steps[i], *b = &right->steps[i];

		if (a->goroutine != b->goroutine || !text_equal(a->operation, b->operation) ||
		    !text_equal(a->value, b->value))
			return (int)i;
	}
	return left->step_count == right->step_count ? TRACE_NONE : (int)i;
}
