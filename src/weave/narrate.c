#include "weave/narrate.h"

#include "base/text.h"
#include "weave/fold.h"

#include <stdlib.h>
#include <string.h>

#define FEW_GOROUTINES 8
#define MOST_GOROUTINES 60

void append_indented(struct buffer *out, int indent, const char *text)
{
	while (*text) {
		size_t length = strcspn(text, "\n");

		buffer_printf(out, "%*s", indent, "");
		text_append_printable(out, text, length);
		buffer_putc(out, '\n');
		text += length + (text[length] != '\0');
	}
}

static void narrate_legend(const struct trace *trace, const enum fold *folds, bool whole,
                           struct buffer *out)
{
	bool *appears = xcalloc(trace->goroutine_count + 1, sizeof(*appears));
	size_t left_out = 0;

	for (int i = 0; i < (int)trace->step_count; i++)
		appears[trace->steps[i].goroutine] |= folds[i] == FOLD_NONE;
	buffer_puts(out, "  goroutines:\n");
	for (size_t i = 0; i < trace->goroutine_count; i++) {
		const struct trace_goroutine *each = &trace->goroutines[i];
		bool is_blocked = trace_status_at(trace, (int)i, (int)trace->step_count)->state ==
		                  GOROUTINE_BLOCKED;
		bool matters =
			is_blocked && i - left_out < MOST_GOROUTINES &&
			(trace->outcome == OUTCOME_DEADLOCK || trace->outcome == OUTCOME_LEAK);

		if (!whole && !appears[i] && !matters && i > 0 &&
		    trace->goroutine_count > FEW_GOROUTINES) {
			left_out++;
			continue;
		}
		buffer_printf(out, "    g%zu: %s", i, each->name);
		if (*each->created.file)
			buffer_printf(out, " (%s:%d)", each->created.file, each->created.line);
		buffer_putc(out, '\n');
	}
	if (left_out)
		buffer_printf(out, "    ... and %zu more\n", left_out);
	free(appears);
}

void narrate_step(const struct trace *trace, int index, struct buffer *out)
{
	const struct trace_step *step = &trace->steps[index];
	bool is_memory = step->object != TRACE_NONE &&
	                 (text_equal(trace->objects[step->object].kind, "variable") ||
	                  text_equal(trace->objects[step->object].kind, "map") ||
	                  text_equal(trace->objects[step->object].kind, "atomic"));

	buffer_printf(out, "%d: g%d %-5s", index + 1, step->goroutine, step->operation);
	if (*step->place.file)
		buffer_printf(out, " %s:%d", step->place.file, step->place.line);
	if (*step->expression)
		buffer_printf(out, "  %s", step->expression);
	if (*step->value)
		buffer_printf(out, "%s%s",
		              !*step->expression ? "  "
		              : is_memory        ? " = "
		                                 : ": ",
		              step->value);
	if (*step->within)
		buffer_printf(out, "  in %s", step->within);
	buffer_putc(out, '\n');
}

/* Returns the end of the folded steps. */
static size_t narrate_fold(const struct trace *trace, const enum fold *folds, size_t first,
                           struct buffer *out)
{
	enum fold fold = FOLD_NONE;
	size_t end = first;

	for (; end < trace->step_count && folds[end] != FOLD_NONE; end++)
		fold = folds[end] > fold ? folds[end] : fold;
	buffer_printf(out, "    ... %zu step%s", end - first, text_plural(end - first));
	if (fold == FOLD_LIBRARY)
		buffer_printf(out, " in the standard library, from %s\n",
		              trace->steps[first].within);
	else
		buffer_puts(out, fold == FOLD_LOOP ? ", as the above repeats\n"
		                                   : ", which a replay shows\n");
	return end;
}

static void narrate_schedule(const struct trace *trace, const enum fold *folds, struct buffer *out)
{
	buffer_puts(out, "  schedule:\n");
	append_indented(out, 8, trace->prologue);
	for (size_t i = 0; i < trace->step_count;) {
		if (folds[i] != FOLD_NONE) {
			i = narrate_fold(trace, folds, i, out);
			continue;
		}
		buffer_puts(out, "    ");
		narrate_step(trace, (int)i, out);
		append_indented(out, 8, trace->steps[i++].log);
	}
}

static void narrate_ending(const struct trace *trace, struct buffer *out)
{
	char *line = NULL;

	if (trace->outcome == OUTCOME_PANIC)
		line = xstrdup(trace->message);
	else if (trace->outcome == OUTCOME_ASSERTION)
		line = xasprintf("assertion: %s",
		                 *trace->message ? trace->message : "the test failed");
	else if (*trace->message &&
	         (trace->outcome != OUTCOME_RACE || trace->race[0] == TRACE_NONE))
		line = xasprintf("%s: %s", outcome_name(trace->outcome), trace->message);
	append_indented(out, 2, line ? line : "");
	free(line);
	for (size_t i = 0; i < trace->cycle_count; i++)
		buffer_printf(out, "%sg%d waits for g%d%s", i ? ", " : "  cycle: ", trace->cycle[i],
		              trace->cycle[(i + 1) % trace->cycle_count],
		              i + 1 == trace->cycle_count ? "\n" : "");
	if (trace->race[0] == TRACE_NONE)
		return;
	buffer_puts(out, "  race: nothing orders these two accesses\n");
	for (int i = 0; i < 2; i++) {
		buffer_puts(out, "    step ");
		narrate_step(trace, trace->race[i], out);
	}
}

void narrate_trace(const struct trace *trace, bool whole, struct buffer *out)
{
	enum fold *folds =
		whole ? xcalloc(trace->step_count + 1, sizeof(*folds)) : fold_steps(trace);

	narrate_legend(trace, folds, whole, out);
	narrate_schedule(trace, folds, out);
	narrate_ending(trace, out);
	free(folds);
}
