/* Saved files all the way to the reports, go's plain event lines, and go2cs's formats. */
#include "tests/fuzz/targets.h"

#include "backend/go2cs/positions.h"
#include "base/json.h"
#include "base/lines.h"
#include "base/text.h"
#include "events/go2cs_events.h"
#include "events/go_event.h"
#include "model/status.h"
#include "model/waiver.h"
#include "report/console.h"
#include "results/baseline.h"
#include "results/saved.h"

#include <assert.h>
#include <libxml/parser.h>
#include <stdlib.h>
#include <string.h>

static struct model *read_in_pieces(const char *bytes, size_t length, size_t piece)
{
	struct model *model = model_new();
	struct saved *saved = saved_new(model);

	saved_begin(saved, "input");
	for (size_t done = 0; done < length; done += piece)
		saved_feed(saved, bytes + done, length - done < piece ? length - done : piece);
	bool ok = saved_end(saved, NULL);
	saved_finish(saved);
	if (ok)
		return model;
	model_free(model);
	return NULL;
}

static void print_console(FILE *out, const struct report *report)
{
	console_summary(&(struct console){.out = out}, report);
}

static char *printed(void (*print)(FILE *, const struct report *), const struct model *model)
{
	const struct settings settings = {.sides = SIDES_BOTH};
	char *text;
	size_t length;
	FILE *out = open_memstream(&text, &length);

	print(out, &(struct report){.model = model, .baseline = model, .settings = &settings});
	fclose(out);
	assert(strlen(text) == length && !strchr(text, '\033'));
	return text;
}

static void check_xml(char *text, const char *failure, const char *error, bool passes)
{
	xmlDoc *document = xmlReadMemory(text, (int)strlen(text), NULL, NULL, 0);

	assert(document);
	assert(passes || strstr(text, failure) || strstr(text, error));
	xmlFreeDoc(document);
	free(text);
}

bool parse_and_report(const char *bytes, size_t length)
{
	struct model *model = read_in_pieces(bytes, length, 1 + length % 64);

	if (!model)
		return false;
	bool passes = model_passes(model, NULL);
	char *results = printed(results_print, model);
	struct model *again = read_in_pieces(results, strlen(results), SIZE_MAX / 2);

	assert(!again || model_passes(again, NULL) == passes);
	check_xml(printed(junit_print, model), "<failure ", "<error ", passes);
	check_xml(printed(trx_print, model), "outcome=\"Failed\"", "outcome=\"Failed\"", passes);
	free(printed(markdown_print, model));
	free(printed(print_console, model));
	free(results);
	if (again)
		model_free(again);
	model_free(model);
	return again != NULL;
}

/* Whatever the quick scanner takes, cJSON reads alike. */
bool parse_plain_event(const char *bytes, size_t length)
{
	struct buffer scratch = {0};
	struct go_event quick;
	bool taken = go_event_scan(bytes, length, &scratch, &quick);

	if (taken) {
		cJSON *object = json_parse_object(bytes, length, NULL);
		struct go_event full = go_event_from_json(object);

		assert(text_equal(quick.action, full.action) &&
		       text_equal(quick.package, full.package));
		assert(text_equal(quick.test, full.test) && text_equal(quick.output, full.output));
		assert(quick.elapsed == full.elapsed);
		cJSON_Delete(object);
	}
	buffer_free(&scratch);
	return taken;
}

static void go2cs_line(void *tracker, const char *text, size_t length)
{
	go2cs_events_line(tracker, text, length);
}

bool parse_go2cs_events(const char *bytes, size_t length)
{
	static const char waivers[] =
		"test: TestA\nclass: go-toolchain\nsignature: no\nreason: r\n";
	struct model *model = model_new();
	struct package *package = model_get(model, "p");
	struct tracker tracker;
	struct line_splitter lines = {.line = go2cs_line, .context = &tracker};

	waivers_parse(package, "waivers", waivers, strlen(waivers), NULL);
	tracker_start(&tracker, package, SIDE_CS);
	lines_feed(&lines, bytes, length);
	lines_finish(&lines);
	tracker_finish(&tracker, &(struct ending){.code = (int)(length % 3)});
	tracker_free(&tracker);
	go2cs_exclude_examples(package);
	package_judge(package);
	assert(!status_is_good(package->status) || package->top.tally.failing == 0);
	bool any = model->tally.tests > 1;
	model_free(model);
	return any;
}

bool parse_position_map(const char *bytes, size_t length)
{
	struct source_map map = {0};
	bool ok = go2cs_positions_decode(bytes, length, &map);

	assert(ok || map.cs_line_count == 0);
	assert(source_map_translate(&map, SIDE_CS, 3) >= 0);
	source_map_free(&map);
	return ok;
}
