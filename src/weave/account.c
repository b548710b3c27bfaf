#include "weave/account.h"

#include "base/files.h"
#include "base/text.h"
#include "weave/narrate.h"
#include "weave/supervise.h"

#include <inttypes.h>
#include <stdlib.h>

static void append_package(struct buffer *out)
{
	const char *origin = getenv(WEAVE_ORIGIN_VARIABLE);
	char *here = realpath(".", NULL);
	const char *below = origin && here ? path_within(here, origin) : "";

	if (!below || *below) {
		char *package = below ? path_join(".", below) : xstrdup(here);

		buffer_putc(out, ' ');
		text_append_shell_word(out, package);
		free(package);
	}
	free(here);
}

static void append_reproduction(struct buffer *out, const char *test, const char *seed)
{
	const char *command = getenv(WEAVE_REPRODUCE_VARIABLE);

	if (!command) {
		buffer_printf(out, "seed: %s\n", seed);
		return;
	}
	char *pattern = run_pattern(test);
	buffer_puts(out, "reproduce with: ");
	for (; *command; command++) {
		if (*command == *WEAVE_SEED_MARK)
			buffer_puts(out, seed);
		else if (*command == *WEAVE_PATTERN_MARK)
			text_append_shell_word(out, pattern);
		else
			buffer_putc(out, *command);
	}
	append_package(out);
	buffer_putc(out, '\n');
	free(pattern);
}

static void append_headline(struct buffer *out, const struct examination *examination)
{
	enum outcome outcome = examination->outcome;
	uint64_t schedules = examination->schedules;

	if (examination->is_replay && examination->replay.trace)
		buffer_printf(out, "weave: %s:\n",
		              outcome == OUTCOME_DIVERGED ? "the seed did not replay"
		              : outcome == OUTCOME_PASS   ? "replayed one schedule, which passes"
		              : outcome == OUTCOME_SKIP   ? "replayed one schedule, which skips"
		                                          : "replayed failing interleaving");
	else if (outcome_is_finding(outcome))
		buffer_printf(out,
		              "weave: found failing interleaving after %" PRIu64 " schedule(s):\n",
		              schedules);
	else if (outcome == OUTCOME_EXHAUSTED && !examination->is_sampled)
		buffer_printf(out, "weave: exhausted: all %" PRIu64 " schedule(s) pass\n",
		              schedules);
	else if (examination->is_sampled)
		buffer_printf(out,
		              "weave: sampled: %" PRIu64 " schedule(s) pass, and there are more\n",
		              schedules);
	else if (outcome == OUTCOME_INCOMPLETE)
		buffer_printf(out, "weave: incomplete after %" PRIu64 " schedule(s): %s\n",
		              schedules, examination->message);
	else if (outcome == OUTCOME_UNEXPLORED)
		buffer_printf(out, "weave: not explored: %s\n", examination->message);
	else if (outcome != OUTCOME_SKIP)
		buffer_printf(out, "weave: %s: %s\n", outcome_name(outcome), examination->message);
}

char *account_of(const struct examination *examination, const char *test)
{
	const struct replay *replay = &examination->replay;
	struct trace *trace = replay->trace ? trace_from_json(replay->trace, NULL) : NULL;
	struct buffer out = {0};

	if (!trace && examination->log)
		append_indented(&out, 0, examination->log);
	append_headline(&out, examination);
	if (trace)
		narrate_trace(trace, examination->is_replay, &out);
	for (size_t i = 0; i < examination->notes.count; i++)
		buffer_printf(&out, "  note: %s\n", examination->notes.items[i]);
	if (trace && examination->outcome != OUTCOME_DIVERGED)
		append_reproduction(&out, test, replay->seed);
	trace_free(trace);
	return buffer_take(&out);
}
