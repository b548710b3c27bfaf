#include "tests/fuzz/targets.h"

#include "base/json.h"
#include "base/lines.h"
#include "events/go_frames.h"
#include "events/host_events.h"
#include "logs/escapes.h"
#include "model/selection.h"
#include "model/status.h"
#include "model/waiver.h"
#include "results/saved.h"
#include "weave/seed.h"
#include "weave/trace.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static void count_test(void *tally, struct test *test)
{
	((struct tally *)tally)->tests++;
	((struct tally *)tally)->failing += test_is_failing(test);
	assert(!verdict_is_pending(test->results[SIDE_GO].verdict));
	assert(!verdict_is_pending(test->results[SIDE_CS].verdict));
	assert(strlen(test_short_name(test)) <= strlen(test->name));
}

/* Nothing is left running, the counts are right, and no failure hides under a good status. */
static bool check_and_free(struct model *model)
{
	bool any = model->tally.tests > 1;

	for (size_t i = 0; i < model->package_count; i++) {
		struct package *package = model->packages[i];
		struct tally tally = {0};

		package_walk(package, count_test, &tally);
		assert(tally.tests == package->top.tally.tests);
		assert(tally.failing == package->top.tally.failing);
		package_judge(package);
		assert(!status_is_good(package->status) || package->top.tally.failing == 0);
	}
	model_free(model);
	return any;
}

static void go_line(void *frames, const char *text, size_t length)
{
	go_frames_line(frames, text, length);
}

static void host_line(void *frames, const char *text, size_t length)
{
	host_events_line(((struct go_frames *)frames)->tracker, text, length);
}

static bool parse_process(enum side side, const char *bytes, size_t length)
{
	struct model *model = model_new();
	struct tracker tracker;
	struct go_frames frames = {.tracker = &tracker, .escapes = length % 2};
	struct line_splitter lines = {.line = side == SIDE_GO ? go_line : host_line,
	                              .context = &frames};

	tracker_start(&tracker, model_get(model, "p"), side);
	lines_feed(&lines, bytes, length / 2);
	lines_feed(&lines, bytes + length / 2, length - length / 2);
	lines_finish(&lines);
	tracker_finish(&tracker,
	               &(struct ending){.kind = length % 7 ? ENDED_BY_EXIT : ENDED_BY_TIMEOUT,
	                                .code = (int)(length % 3)});
	tracker_free(&tracker);
	go_frames_free(&frames);
	return check_and_free(model);
}

static bool parse_frames(const char *bytes, size_t length)
{
	return parse_process(SIDE_GO, bytes, length);
}

static bool parse_host_events(const char *bytes, size_t length)
{
	return parse_process(SIDE_CS, bytes, length);
}

static bool parse_saved(const char *bytes, size_t length)
{
	struct model *model = model_new();
	struct saved *saved = saved_new(model);
	struct error err = {0};

	saved_begin(saved, "input");
	saved_feed(saved, bytes, length);
	bool ok = saved_end(saved, &err);
	saved_finish(saved);
	error_clear(&err);
	return check_and_free(model) && ok;
}

static bool parse_waivers(const char *bytes, size_t length)
{
	struct model *model = model_new();
	struct package *package = model_get(model, "p");
	struct error err = {0};
	bool ok = waivers_parse(package, "input", bytes, length, &err);

	assert(ok || (err.message && package->waiver_count == 0));
	for (size_t i = 0; i < package->waiver_count; i++)
		assert(waiver_class_exists(package->waivers[i].class_name) &&
		       *package->waivers[i].signatures.items[0]);
	error_clear(&err);
	model_free(model);
	return ok;
}

static bool parse_seed(const char *bytes, size_t length)
{
	char *text = xstrndup(bytes, length);
	struct seed seed, again;
	struct error err = {0};
	bool ok = seed_parse(&seed, text, &err);

	if (ok) {
		char *formatted = seed_format(&seed);
		bool round_trips = seed_parse(&again, formatted, &err);

		assert(round_trips && again.deviations.count == seed.deviations.count);
		seed_free(&again);
		seed_free(&seed);
		free(formatted);
	}
	error_clear(&err);
	free(text);
	return ok;
}

static bool parse_trace(const char *bytes, size_t length)
{
	struct error err = {0};
	struct trace *trace = trace_parse(bytes, length, &err);

	error_clear(&err);
	if (!trace)
		return false;
	for (int i = 0; i < (int)trace->step_count; i++) {
		assert(trace_status_at(trace, trace->steps[i].goroutine, i)->text);
		if (trace->steps[i].object != TRACE_NONE)
			trace_value_at(trace, trace->steps[i].object, i);
	}
	trace_free(trace);
	return true;
}

static bool parse_escapes(const char *bytes, size_t length)
{
	struct buffer text = {0};

	for (enum escape_policy policy = KEEP_LINE; policy <= KEEP_SCREEN; policy++) {
		VTerm *emulator = vterm_new(3, 9);
		struct escape_filter filter = {.policy = policy};

		vterm_set_utf8(emulator, 1);
		vterm_screen_reset(vterm_obtain_screen(emulator), 1);
		escapes_feed(&filter, bytes, length, emulator);
		vterm_free(emulator);
	}
	escapes_strip(bytes, length, &text);
	assert(!memchr(buffer_text(&text), '\033', text.length));
	bool any = text.length > 0;
	buffer_free(&text);
	return any;
}

static bool parse_filter(const char *bytes, size_t length)
{
	char *pattern = xstrndup(bytes, length);
	struct filter *filter = filter_new(pattern);
	bool admitted = filter_admits(filter, "TestA");

	assert(admitted || !filter_is_met_by(filter, "TestA/b"));
	filter_free(filter);
	free(pattern);
	return admitted;
}

const struct fuzz_target fuzz_targets[] = {
	{"a Go test binary's output", parse_frames,
         "\x16=== RUN   TestA\n\x16=== RUN   TestA/b\n\x16=== PAUSE TestA/b\n\x16=== ATTR  TestA k "
         "v\n"
         "\x16=== CONT  TestA/b\n\x0f    a.go:1: \x1b\x1b no\x0e\n\x16--- FAIL: TestA/b "
         "(0.01s)\n\x16=== NAME  \n"
         "\x16=== RUN   BenchmarkC\n\x16--- FAIL: BenchmarkC-2\n\x16"
         "FAIL\n"
         "panic: test timed out after 1s\n\trunning tests:\n\t\tTestA (1s)\n\ngoroutine 1 "
         "[x]:\np.TestA()\n"},
	{"the host's events", parse_host_events,
         "{\"action\":\"run\",\"test\":\"TestA\"}\n{\"action\":\"run\",\"test\":\"TestA/b\"}\n"
         "{\"action\":\"output\",\"test\":\"TestA/b\",\"output\":\"panic: "
         "\\u0000\\n\",\"file\":\"a.go\",\"line\":1}\n"
         "{\"action\":\"attr\",\"test\":\"TestA\",\"key\":\"k\",\"value\":\"v\"}\n"
         "{\"action\":\"unsupported\",\"test\":\"TestA/b\",\"reason\":\"r\"}\n"
         "{\"action\":\"timeout\",\"test\":\"TestA\"}\n{\"action\":\"pass\",\"elapsed\":1}\n"},
	{"go test -json", parse_saved,
         "{\"ImportPath\":\"q\",\"Action\":\"build-output\",\"Output\":\"a.go:1:2: no\\n\"}\n"
         "{\"Action\":\"fail\",\"Package\":\"q\",\"FailedBuild\":\"q\"}\r\n"
         "2026-01-01T00:00:00Z {\"Action\":\"run\",\"Package\":\"p\",\"Test\":\"TestA\"}\n"
         "{\"Action\":\"run\",\"Package\":\"p\",\"Test\":\"TestA/b\"}\nother text\n"
         "{\"Action\":\"output\",\"Package\":\"p\",\"Test\":\"TestA/b\",\"Output\":\"--- FAIL: "
         "TestA/b (0s)\\n\"}\n"
         "{\"Action\":\"fail\",\"Package\":\"p\",\"Test\":\"TestA/b\",\"Elapsed\":1}\n"
         "{\"Action\":\"pass\",\"Package\":\"p\",\"Test\":\"TestA\"}\n{\"Action\":\"pass\","
         "\"Package\":\"p\"}\n"},
	{"results", parse_saved,
         "{\"format\":1,\"environment\":{\"goos\":\"linux\"},\"packages\":[\n{\"package\":\"p\","
         "\"status\":\"failing\","
         "\"go\":{\"verdict\":\"pass\"},\"cs\":{\"verdict\":\"fail\",\"fault\":\"f\"},"
         "\"diagnostics\":[{\"side\":\"cs\",\"category\":\"cgo\",\"message\":\"m\",\"line\":1}],"
         "\"exclusions\":[{\"file\":\"a\",\"tests\":[\"T\"]}],\"externals\":[{\"name\":\"f\","
         "\"state\":\"proven\",\"callers\":[\"TestA\"]}],"
         "\"waivers\":[{\"test\":\"TestA\",\"class\":\"go-toolchain\",\"signatures\":[\"s\"]}],"
         "\"tests\":[\n"
         "{\"name\":\"TestA\",\"go\":{\"verdict\":\"pass\",\"attributes\":{\"k\":\"v\"}}},\n"
         "{\"name\":\"TestA/b/"
         "c\",\"parent\":\"TestA\",\"waived\":true,\"cs\":{\"verdict\":\"fail\",\"output\":\"a.go:"
         "1: s\","
         "\"attempts\":[{\"verdict\":\"fail\"}],\"weave\":{\"outcome\":\"leak\",\"schedules\":3,"
         "\"seed\":\"x\",\"trace\":{}}}}]}]}\n"},
	{"waivers", parse_waivers,
         "# a\r\ntest: \"TestA/b c\"\nclass: go-toolchain\nsignature: “s”\nreason: one\n  "
         "two\nexclude: a_test.go\nreason: r\n"},
	{"seeds", parse_seed, "w1.0amwwqkmkb44.w6xq70a4wp1cr9"},
	{"traces", parse_trace,
         "{\"outcome\":\"deadlock\",\"message\":\"m\",\"seed\":\"s\",\"failure\":2,\"race\":[0,1],"
         "\"cycle\":[0,1],\"files\":[\"a.go\"],"
         "\"steps\":[{\"g\":0,\"op\":\"write\",\"file\":0,\"line\":1,\"object\":0,\"clock\":\"5\"},"
         "{\"g\":1,\"op\":\"read\",\"object\":0,\"saw\":0}],"
         "\"goroutines\":[{\"name\":\"root\",\"history\":[{\"since\":0,\"state\":\"blocked\","
         "\"holders\":[1],\"choices\":[\"a\"]}]},{\"parent\":0}],"
         "\"objects\":[{\"name\":\"x\",\"kind\":\"variable\",\"history\":[{\"since\":1,\"text\":"
         "\"2\"}]}]}"},
	{"escape sequences", parse_escapes,
         "日本e\xCC\x81\t\033[1;38;2;1;2;3mx\033[5b\033[2;9H語\033[1;2r\033[3L\033[2P\033[4@\033["
         "9X\033M\0337\0338\033[2J\033]8;;u\a\r\b\033[?6h\033[3S\n"},
	{"the explorer's configuration", parse_config,
         "; a\n[keys]\nrun = F5, Ctrl-R\n[colors]\nfail = bold red on 236\n[options]\nmouse = "
         "no\n"},
	{"--run patterns", parse_filter, "^Test(A|B)$/[/|\\]]x|\\(y"},
	{"streams into reports", parse_and_report,
         "{\"Time\":\"t\",\"Action\":\"run\",\"Package\":\"p\",\"Test\":\"TestA\"}\n"
         "{\"Time\":\"t\",\"Action\":\"output\",\"Package\":\"p\",\"Test\":\"TestA\",\"Output\":"
         "\"a.go:1: <&\\u001b\\uffff`|\\n\"}\n"
         "{\"Time\":\"t\",\"Action\":\"pass\",\"Package\":\"p\",\"Test\":\"TestA\",\"Elapsed\":1}\n"
         "{\"Time\":\"t\",\"Action\":\"run\",\"Package\":\"p\",\"Test\":\"ExampleC\"}\n"
         "{\"Time\":\"t\",\"Action\":\"skip\",\"Package\":\"p\",\"Test\":\"ExampleC\"}\n"
         "{\"Time\":\"t\",\"Action\":\"pass\",\"Package\":\"p\"}\n"
         "FAIL\tq [build failed]\n"
         "{\"package\":\"p\",\"test\":\"TestA\",\"action\":\"run\",\"output\":null,\"source\":\"a."
         "go\"}\n"
         "{\"package\":\"p\",\"test\":\"TestA\",\"action\":\"pass\",\"output\":\"x\",\"source\":"
         "\"a.go\"}\n"
         "{\"package\":\"p\",\"test\":\"\",\"action\":\"pass\",\"output\":null,\"source\":\"a.go\"}"
         "\n"},
	{"shards into reports", parse_and_report,
         "{\"format\":1,\"environment\":{\"shard\":\"1/"
         "1\",\"run\":\"A\"},\"packages\":[{\"package\":\"p\",\"status\":\"passing\","
         "\"go\":{\"verdict\":\"pass\"},\"cs\":{\"verdict\":\"fail\"},\"exclusions\":[{\"file\":"
         "\"a\",\"expected\":true}],\"tests\":["
         "{\"name\":\"TestA\",\"go\":{\"verdict\":\"pass\",\"flaky\":true,\"attempts\":[{"
         "\"verdict\":\"fail\",\"output\":\"o\"}]}},"
         "{\"name\":\"TestA/"
         "b\",\"waived\":true,\"cs\":{\"verdict\":\"unsupported\",\"reason\":\"r\",\"elapsed\":1}}]"
         "}]}"},
	{"go's plain events", parse_plain_event,
         "{\"Time\":\"t\",\"Action\":\"output\",\"Package\":\"p\",\"Test\":\"TestA\",\"Output\":"
         "\"a\\t\\\"b\\\"\\\\\\n\",\"Elapsed\":1.25}\n"},
	{"go2cs's events", parse_go2cs_events,
         "{\"package\":\"p\",\"test\":\"TestA\",\"action\":\"run\",\"output\":null,\"source\":\"a."
         "go\"}\n"
         "{\"package\":\"p\",\"test\":\"TestA/"
         "b\",\"action\":\"run\",\"output\":null,\"source\":\"a.go\"}\n"
         "text{\"package\":\"p\",\"test\":\"TestA/b\",\"action\":\"fail\",\"output\":\"no 1\\n   "
         "at f\",\"source\":\"a.go\"}\n"
         "{\"package\":\"p\",\"test\":\"TestA\",\"action\":\"fail\",\"output\":null,\"source\":\"a."
         "go\"}\n"
         "{\"package\":\"p\",\"test\":\"TestB\",\"action\":\"run\",\"output\":null,\"source\":\"a."
         "go\"}\n"
         "{\"package\":\"p\",\"test\":\"\",\"action\":\"timeout\",\"output\":\"late\",\"source\":"
         "\"a.go\"}\n"},
	{"go2cs's position maps", parse_position_map, "AMcB2ASDxoCkgg=="},
	{NULL, NULL, NULL},
};
