/* What the scheduler reports of one schedule. The numbers are those of its record.go. */
#ifndef HEDDLE_WEAVE_EXECUTION_H
#define HEDDLE_WEAVE_EXECUTION_H

#include "weave/outcome.h"
#include "weave/script.h"

#define NEVER UINT32_MAX

enum access_mode {
	ACCESS_WRITES = 1 << 0,
	ACCESS_PLAIN = 1 << 1,
	ACCESS_ATOMIC = 1 << 2,
	ACCESS_ACQUIRES = 1 << 3,
	ACCESS_RELEASES = 1 << 4,
	ACCESS_BLOCKS = 1 << 5, /* only possible while the lock is free, or the counter is zero */
	ACCESS_HELD = 1 << 6,   /* the lock was not free before it, or the counter too low */
	ACCESS_COUNTS = 1 << 7  /* size is what it adds to a counter */
};

/* A range of memory, or with the top bit of the address, one cell of an object. */
struct access {
	uint32_t low, high;
	uint32_t size;
	uint32_t mode;
};

enum record_flag {
	RECORD_DEVIATES = 1 << 24,
	RECORD_BARRIER = 1 << 25, /* nothing else could run */
	RECORD_JOINS = 1 << 26,   /* it synchronises with every goroutine */
	RECORD_NEVER_TAKEN = 1 << 27,
	RECORD_TRIES_ALL = 1 << 28,
	RECORD_COULD_TICK = 1 << 29,
	RECORD_ASIDE = 1 << 30 /* accesses between steps; its check is the number of steps before */
};

/* A step, or an operation that was blocked. Its edges follow its accesses. */
struct record {
	uint32_t head; /* the goroutine, and flags */
	uint32_t check;
	uint32_t variant;
	uint32_t variants;
	uint32_t access_count;
	uint32_t edge_count;
	struct access accesses[];
};

static inline uint32_t record_goroutine(const struct record *record)
{
	return record->head & (RECORD_DEVIATES - 1);
}

/* Each is twice a step that this one has to follow, plus one if it synchronises with it. */
static inline const uint32_t *record_edges(const struct record *record)
{
	return (const uint32_t *)(record->accesses + record->access_count);
}

/* Any rule that would matter is a note too. */
enum execution_note {
	NOTE_FAIRNESS = 1 << 0,     /* a goroutine was held back for seeming to spin */
	NOTE_CARRIED_OVER = 1 << 1, /* it met state that an earlier schedule left */
	NOTE_UNWATCHED = 1 << 2,    /* there were too many asides */
	NOTE_FEW_ORDERS = 1 << 4,   /* only some orders of a map can be tried */
	NOTE_COUNTED = 1 << 5       /* goroutines were counted, and their ending is no step */
};

/* Zero is ready for execution_decode. It points into the frame that it was decoded from. */
struct execution {
	enum outcome outcome;
	uint32_t redundant_at; /* other schedules cover it from here on, and its records end */
	uint32_t notes;
	uint32_t wanted_site; /* it was cut short, and has to be run with this among the sites */
	uint32_t own_steps;   /* on synchronising objects, by instrumented code */
	uint32_t goroutine_count;
	uint32_t clock; /* the goroutine, or NEVER */
	const struct record **records;
	size_t record_count;
	const struct record **steps; /* the records that were taken */
	uint32_t step_count;
	const struct record **asides;
	size_t aside_count;
	const uint32_t
		*sites; /* of its go statements, each plus one if a goroutine of it is left */
	uint32_t site_count;
	uint32_t *sums;             /* sums[i] stands for the first i steps */
	const uint32_t *wake_steps; /* for each of the script's sleepers */
	uint32_t sleeper_count;
	const uint32_t *keys; /* for each goroutine, if asked for */
	const char *message, *log, *trace;
	size_t capacity;
};

/* The unread part of a frame. Reading past its end gives zeros, and sets is_broken. */
struct frame {
	const uint32_t *next, *end;
	bool is_broken;
};

uint32_t frame_word(struct frame *frame);
const char *frame_text(struct frame *frame);

bool execution_decode(struct execution *execution, struct frame *frame);
void execution_deviations(const struct execution *execution, struct words *out);
void execution_free(struct execution *execution);

#endif
