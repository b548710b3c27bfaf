#include "weave/fold.h"

#include "base/text.h"

#include <stdlib.h>

enum {
	SHORT_SCHEDULE = 30,
	SHORTEST_FOLD = 3,
	LONGEST_TURN = 24,
	FEWEST_TURNS = 4,
	FIRST_STEPS = 20,
	LAST_STEPS = 40,
	MOST_CONTESTED = 40,
	STEPS_AROUND_RACE = 2
};

static void fold_library(const struct trace *trace, enum fold *folds)
{
	for (size_t first = 0, end; first < trace->step_count; first = end + 1) {
		for (end = first; end < trace->step_count && *trace->steps[end].within &&
		                  !*trace->steps[end].log;)
			end++;
		for (size_t i = first; end - first >= SHORTEST_FOLD && i < end; i++)
			folds[i] = FOLD_LIBRARY;
	}
}

static size_t list_shown(const struct trace *trace, const enum fold *folds, size_t *shown)
{
	size_t count = 0;

	for (size_t i = 0; i < trace->step_count; i++)
		if (folds[i] == FOLD_NONE)
			shown[count++] = i;
	return count;
}

static bool repeats(const struct trace_step *a, const struct trace_step *b)
{
	return a->place.line == b->place.line && text_equal(a->operation, b->operation) &&
	       text_equal(a->place.file, b->place.file);
}

/* The first turn and the last stay. Goroutines that do the same one after another are turns too. */
static void fold_loops(const struct trace *trace, enum fold *folds, const size_t *shown,
                       size_t count)
{
	for (size_t first = 0; first < count; first++) {
		for (size_t turn = 1; turn <= LONGEST_TURN; turn++) {
			size_t end = first + turn;

			while (end < count &&
			       repeats(&trace->steps[shown[end]], &trace->steps[shown[end - turn]]))
				end++;
			size_t turns = (end - first) / turn;
			if (turns < FEWEST_TURNS)
				continue;
			for (size_t i = shown[first + turn]; i < shown[first + (turns - 1) * turn];
			     i++)
				folds[i] = FOLD_LOOP;
			first += turns * turn - 1;
			break;
		}
	}
}

/* Another goroutine wrote the object between two steps of this one's, as in a lost update. */
static bool was_interrupted(const struct trace *trace, const struct trace_step *step, int *before)
{
	bool is_written = false;
	int tries = LONGEST_TURN;

	for (*before = step->previous; *before != TRACE_NONE && tries-- > 0;
	     *before = trace->steps[*before].previous) {
		if (trace->steps[*before].goroutine == step->goroutine)
			return is_written && !trace->steps[*before].writes;
		is_written |= trace->steps[*before].writes;
	}
	return false;
}

static void show_contested(const struct trace *trace, enum fold *folds)
{
	int left = MOST_CONTESTED, before;

	for (int i = (int)trace->step_count - 1; i >= 0 && left > 0; i--) {
		const struct trace_step *step = &trace->steps[i];

		if (*step->within || !step->writes || !was_interrupted(trace, step, &before))
			continue;
		for (int each = i; each >= before; each = trace->steps[each].previous, left--)
			folds[each] = FOLD_NONE;
	}
}

static void show_around(const struct trace *trace, enum fold *folds, int step, int distance)
{
	for (int i = step - distance; step != TRACE_NONE && i <= step + distance; i++)
		if (i >= 0 && i < (int)trace->step_count)
			folds[i] = FOLD_NONE;
}

/* What follows a race that fails nothing else does not explain it. */
static void fold_length(const struct trace *trace, enum fold *folds, const size_t *shown,
                        size_t count)
{
	if (count <= FIRST_STEPS + LAST_STEPS)
		return;
	while (trace->outcome == OUTCOME_RACE && count && (int)shown[count - 1] > trace->failure)
		folds[shown[--count]] = FOLD_LENGTH;
	for (size_t i = FIRST_STEPS; i + LAST_STEPS < count; i++)
		folds[shown[i]] = FOLD_LENGTH;
}

enum fold *fold_steps(const struct trace *trace)
{
	enum fold *folds = xcalloc(trace->step_count + 1, sizeof(*folds));

	if (trace->step_count <= SHORT_SCHEDULE)
		return folds;
	size_t *shown = xcalloc(trace->step_count, sizeof(*shown));
	fold_library(trace, folds);
	fold_loops(trace, folds, shown, list_shown(trace, folds, shown));
	fold_length(trace, folds, shown, list_shown(trace, folds, shown));
	show_contested(trace, folds);
	show_around(trace, folds, trace->race[0], STEPS_AROUND_RACE);
	show_around(trace, folds, trace->race[1], STEPS_AROUND_RACE);
	show_around(trace, folds, trace->failure, 0);
	free(shown);
	return folds;
}
