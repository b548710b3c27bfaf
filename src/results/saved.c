#include "results/saved.h"

#include "backend/backend.h"
#include "base/json.h"
#include "base/text.h"
#include "events/go2cs_events.h"
#include "events/stream.h"
#include "model/status.h"
#include "results/merge.h"
#include "results/results_feed.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
/* Text that is no JSON document is kept only this far, to say what it is instead. */
#define SAMPLE_SIZE ((size_t)64 * 1024)

struct saved {
	struct model *model;
	struct stream *stream;
	struct merge merge;
	char *name;
	struct results_feed document; /* the current file, until an event shows it to be a stream */
};

struct saved *saved_new(struct model *model)
{
	struct saved *saved = xcalloc(1, sizeof(*saved));

	saved->model = saved->merge.model = model;
	saved->stream = stream_new(model);
	stream_set_foreign_ops(saved->stream, backend_log_ops(true));
	return saved;
}

void saved_begin(struct saved *saved, const char *name)
{
	replace_string(&saved->name, text_equal(name, "-") ? "standard input" : name);
	stream_begin(saved->stream, saved->name);
	saved->document = (struct results_feed){.model = saved->model};
}

static const char *first_word(const struct buffer *file)
{
	const char *text = buffer_text(file);

	text += text_starts_with(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
	return text + strspn(text, " \t\r\n");
}

void saved_feed(struct saved *saved, const char *bytes, size_t length)
{
	struct buffer *text = &saved->document.rest;

	if (stream_event_count(saved->stream) > 0)
		buffer_free(text);
	else if (text->length < SAMPLE_SIZE || *first_word(text) == '{')
		results_feed(&saved->document, bytes, length);
	if (!saved->document.is_results)
		stream_feed(saved->stream, bytes, length);
}

static bool explain_other_text(const struct buffer *file, struct error *err)
{
	const char *text = first_word(file);

	if (memchr(buffer_text(file), '\0', file->length))
		return error_set(err,
		                 "not UTF-8 text; unpack it if it is compressed, and convert it "
		                 "if it is UTF-16, as PowerShell's > writes it");
	if (!*text)
		return error_set(err, "the file is empty");
	if (strstr(text, "\"Action\"") || strstr(text, "\"action\""))
		return error_set(err,
		                 "no line holds a whole event; `jq -c%s` puts each on one line",
		                 *text == '[' ? " '.[]'" : "");
	return error_set(err, "neither heddle's results nor test events; go test needs -json");
}

static bool read_document(struct saved *saved, const cJSON *document, struct error *err)
{
	const cJSON *events = json_member(document, "events"), *event;

	if (json_member(document, "Action"))
		return explain_other_text(&saved->document.rest, err);
	if (!is_go2cs_event(cJSON_GetArrayItem(events, 0)))
		return merge_results(&saved->merge, saved->name, document, err);
	stream_begin(saved->stream, saved->name);
	cJSON_ArrayForEach (event, events)
		if (is_go2cs_event(event))
			stream_event(saved->stream, event);
	stream_end(saved->stream);
	return true;
}

static bool read_whole_text(struct saved *saved, struct error *err)
{
	const struct buffer *file = &saved->document.rest;
	const char *text = first_word(file);

	if (saved->document.failure.message)
		return error_set(err, "%s", saved->document.failure.message);
	if (*text != '{' || memchr(buffer_text(file), '\0', file->length))
		return explain_other_text(file, err);
	cJSON *document = json_parse_object(text, strlen(text), err);
	bool ok = document && read_document(saved, document, err);

	if (!document && strstr(text, "\"Action\": "))
		explain_other_text(file, err);
	cJSON_Delete(document);
	return ok;
}

bool saved_end(struct saved *saved, struct error *err)
{
	stream_end(saved->stream);
	bool ok = stream_event_count(saved->stream) > 0 || read_whole_text(saved, err);

	buffer_free(&saved->document.rest);
	error_clear(&saved->document.failure);
	return ok || error_wrap(err, "%s", saved->name);
}

bool saved_read_file(struct saved *saved, const char *path, struct error *err)
{
	char chunk[64 * 1024];
	ssize_t length;
	int fd = text_equal(path, "-") ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);

	if (fd < 0)
		return error_errno(err, "cannot read %s", path);
	saved_begin(saved, path);
	while ((length = read(fd, chunk, sizeof(chunk))) > 0 || (length < 0 && errno == EINTR))
		saved_feed(saved, chunk, length > 0 ? length : 0);
	if (length < 0)
		error_errno(err, "cannot read %s", path);
	close(fd);
	return saved_end(saved, length < 0 ? NULL : err) && length == 0;
}

/* Two streams are of whatever tests their authors chose, so each must vouch for the other's. */
static void pair_sides(struct package *package)
{
	if (!package->sides[SIDE_GO].verdict || !package->sides[SIDE_CS].verdict)
		return;
	for (size_t i = 0; i < package->test_count; i++) {
		struct test *test = package->tests[i];

		for (enum side side = 0; side < SIDE_COUNT; side++)
			if (!test->results[side].verdict && !test_is_absent(test) &&
			    test->kind != KIND_BENCHMARK)
				test_set_verdict(test, side, VERDICT_NOT_RUN);
	}
	if (package->log_ops->settle_stream)
		package->log_ops->settle_stream(package);
	package_judge(package);
}

void saved_finish(struct saved *saved)
{
	for (size_t i = 0; i < saved->model->package_count; i++) {
		struct package *package = saved->model->packages[i];
		const char *results = merge_source(&saved->merge, package);

		if (!stream_saw(saved->stream, package))
			continue;
		pair_sides(package);
		if (results)
			strlist_addf(&saved->model->problems, "%s is both in %s and in a stream",
			             package->path, results);
	}
	merge_finish(&saved->merge);
	stream_free(saved->stream);
	free(saved->name);
	free(saved);
}

bool saved_read_files(struct model *model, const struct strlist *paths, struct error *err)
{
	struct saved *saved = saved_new(model);
	bool ok = true;

	for (size_t i = 0; ok && i < paths->count; i++)
		ok = saved_read_file(saved, paths->items[i], err);
	saved_finish(saved);
	return ok;
}
