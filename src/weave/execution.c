#include "weave/execution.h"

#include "base/memory.h"

#include <stdlib.h>

static const uint32_t *take(struct frame *frame, size_t count)
{
	if (frame->is_broken || count > (size_t)(frame->end - frame->next)) {
		frame->is_broken = true;
		return NULL;
	}
	frame->next += count;
	return frame->next - count;
}

uint32_t frame_word(struct frame *frame)
{
	const uint32_t *word = take(frame, 1);

	return word ? *word : 0;
}

const char *frame_text(struct frame *frame)
{
	uint32_t length = frame_word(frame);
	const char *text = (const char *)take(frame, length / 4 + 1);

	return text && !text[length] ? text : "";
}

static void reserve(struct execution *execution, size_t count)
{
	if (count < execution->capacity)
		return;
	execution->capacity = 2 * count + 1;
	size_t pointers = execution->capacity * sizeof(const struct record *);
	execution->records = xrealloc(execution->records, pointers);
	execution->steps = xrealloc(execution->steps, pointers);
	execution->asides = xrealloc(execution->asides, pointers);
	execution->sums = xrealloc(execution->sums, execution->capacity * sizeof(uint32_t));
}

/* Seeds depend on this function. */
static uint32_t add_to_sum(uint32_t sum, const struct record *step)
{
	uint64_t mixed = ((uint64_t)sum << 32 | step->check) ^
	                 ((uint64_t)record_goroutine(step) << 40 | step->variant) * 0x9e3779b1U;

	return (uint32_t)((mixed ^ mixed >> 29) * 0xd6e8feb86659fd93U >> 32) + 1;
}

static bool is_sound(const struct execution *execution, const struct record *record)
{
	for (uint32_t i = 0; i < record->edge_count; i++)
		if (record_edges(record)[i] / 2 >= execution->step_count)
			return false;
	return record_goroutine(record) < execution->goroutine_count;
}

#define HEAD_WORDS (sizeof(struct record) / 4)

static const struct record *take_record(const struct execution *execution, struct frame *list)
{
	const struct record *record = (const struct record *)take(list, HEAD_WORDS);

	return record && take(list, (size_t)record->access_count * 4 + record->edge_count) &&
	                       is_sound(execution, record)
	               ? record
	               : NULL;
}

static struct frame take_list(struct frame *frame)
{
	const uint32_t *first = take(frame, frame_word(frame));

	return (struct frame){first, first ? frame->next : NULL, false};
}

static bool decode_asides(struct execution *execution, struct frame list)
{
	for (execution->aside_count = 0; list.next < list.end;) {
		const struct record *record = take_record(execution, &list);

		if (!record || !(record->head & RECORD_ASIDE) ||
		    record->check > execution->step_count)
			return false;
		execution->asides[execution->aside_count++] = record;
	}
	return true;
}

static bool decode_records(struct execution *execution, struct frame list)
{
	execution->record_count = execution->step_count = execution->sums[0] = 0;
	while (list.next < list.end) {
		const struct record *record = take_record(execution, &list);

		if (!record)
			return false;
		execution->records[execution->record_count++] = record;
		if (record->head & RECORD_NEVER_TAKEN)
			continue;
		uint32_t i = execution->step_count++;
		execution->steps[i] = record;
		execution->sums[i + 1] = add_to_sum(execution->sums[i], record);
	}
	return true;
}

bool execution_decode(struct execution *execution, struct frame *frame)
{
	execution->outcome = (enum outcome)frame_word(frame);
	execution->redundant_at = frame_word(frame);
	execution->notes = frame_word(frame);
	execution->wanted_site = frame_word(frame);
	execution->own_steps = frame_word(frame);
	execution->goroutine_count = frame_word(frame);
	execution->clock = frame_word(frame);
	struct frame records = take_list(frame), asides = take_list(frame);
	execution->site_count = frame_word(frame);
	execution->sites = take(frame, execution->site_count);
	execution->sleeper_count = frame_word(frame);
	execution->wake_steps = take(frame, execution->sleeper_count);
	execution->keys = take(frame, frame_word(frame));
	execution->message = frame_text(frame);
	execution->log = frame_text(frame);
	execution->trace = frame_text(frame);
	if (frame->is_broken || execution->outcome > OUTCOME_ERROR)
		return false;
	reserve(execution, (size_t)(asides.end - records.next) / HEAD_WORDS);
	return decode_records(execution, records) && decode_asides(execution, asides);
}

void execution_deviations(const struct execution *execution, struct words *out)
{
	out->count = 0;
	for (uint32_t i = 0; i < execution->step_count; i++) {
		const struct record *step = execution->steps[i];

		if (step->head & RECORD_DEVIATES)
			words_append(out,
			             &(struct deviation){i, record_goroutine(step), step->variant},
			             TRIPLE);
	}
}

void execution_free(struct execution *execution)
{
	free(execution->records);
	free(execution->steps);
	free(execution->asides);
	free(execution->sums);
	*execution = (struct execution){0};
}
