#include "weave/divergence.h"

#include "base/text.h"
#include "weave/narrate.h"

#define MOST_RUNS 12

static struct trace *run_once(struct crew *crew, const struct search_options *options,
                              const struct words *deviations)
{
	struct replay replay = {0};
	struct trace *trace = replay_schedule(&replay, crew, options, deviations, NULL)
	                              ? trace_from_json(replay.trace, NULL)
	                              : NULL;

	replay_free(&replay);
	return trace;
}

static bool are_alike(const struct trace_step *a, const struct trace_step *b)
{
	return a->goroutine == b->goroutine && text_equal(a->operation, b->operation) &&
	       a->place.line == b->place.line && text_equal(a->expression, b->expression) &&
	       text_equal(a->within, b->within);
}

static void show_step(const char *label, const struct trace *trace, size_t step, struct buffer *out)
{
	buffer_puts(out, label);
	if (step < trace->step_count)
		narrate_step(trace, (int)step, out);
	else
		buffer_printf(out, "%zu: the end\n", step + 1);
}

static bool show_difference(const struct trace *one, const struct trace *other, struct buffer *out)
{
	size_t step = 0;

	while (step < one->step_count && step < other->step_count &&
	       are_alike(&one->steps[step], &other->steps[step]))
		step++;
	if (step == one->step_count && step == other->step_count)
		return false;
	show_step("\n  one run:  ", one, step, out);
	show_step("  another:  ", other, step, out);
	buffer_truncate(out, out->length - 1);
	return true;
}

void divergence_show(struct crew *crew, const struct search_options *options,
                     const struct words *deviations, struct buffer *out)
{
	struct trace *first = run_once(crew, options, deviations);
	bool is_over = !first;

	for (int runs = 1; runs < MOST_RUNS && !is_over; runs++) {
		struct trace *next = run_once(crew, options, deviations);

		is_over = !next || show_difference(first, next, out);
		trace_free(next);
	}
	trace_free(first);
}
