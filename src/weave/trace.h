/*
 * What one run of a test did, step by step. A trace owns all that it points to; no string in it
 * is NULL, and all came from the test, so they are not safe to print as they are.
 *
 * Steps, goroutines and objects are indexes, and TRACE_NONE means none. Users see step i as i + 1.
 * "At step i" is just before it, so step_count is the state in which the run ended.
 */
#ifndef HEDDLE_WEAVE_TRACE_H
#define HEDDLE_WEAVE_TRACE_H

#include "base/json.h"
#include "weave/outcome.h"

#include <stdint.h>

#define TRACE_NONE (-1)

struct trace_place {
	const char *file; /* relative to the package's folder when inside it; "" if unknown */
	int line;
};

struct trace_step {
	int goroutine;
	const char *operation;  /* read, write, lock, send, select, go... */
	const char *expression; /* as in the source, or the object's name */
	const char *value;      /* read, written, sent or received; the case that a select took */
	struct trace_place place;
	const char *within; /* the library function that did it for the code at place, or "" */
	const char *log;    /* lines that the test wrote before the next step, or "" */
	int64_t clock;      /* virtual nanoseconds since the start */
	int object;
	int choice;   /* which of its goroutine's choices it took */
	int saw;      /* the step whose write it read, or whose value it received */
	int previous; /* the nearest steps on the same object */
	int next;
	bool writes;
};

enum goroutine_state {
	GOROUTINE_UNBORN,
	GOROUTINE_RUNNABLE,
	GOROUTINE_BLOCKED,
	GOROUTINE_DONE
};

struct trace_status {
	int since; /* the first step at which it holds */
	enum goroutine_state state;
	const char *text; /* what it does next or waits for, such as "lock mu" */
	struct trace_place place;
	int object;
	int *holders; /* the goroutines that keep it waiting, where that is known */
	size_t holder_count;
	/* The ways that its next step can go, if there are several: cases, random values. */
	const char **choices;
	size_t choice_count;
};

struct trace_goroutine {
	const char *name; /* "model root", "TestX.func1", "timer" */
	struct trace_place created;
	int parent;
	struct trace_status *history;
	size_t history_count;
};

struct trace_value {
	int since;
	const char *text; /* "2", "held by g1", "[1 2] closed" */
};

struct trace_object {
	const char *name;
	/* variable, map, atomic, channel, mutex, rwmutex, waitgroup, cond, once, pool or timer */
	const char *kind;
	struct trace_value *history;
	size_t history_count;
};

struct trace {
	enum outcome outcome; /* OUTCOME_DIVERGED: the steps are those that still fit the seed */
	const char *message;  /* may have several lines */
	const char *seed;
	const char *prologue; /* lines that the test wrote before its first step */
	int failure;          /* the step at fault; step_count for a deadlock, leak or divergence */
	int race[2];          /* two unordered accesses; there may be some beside another outcome */
	int *cycle;           /* goroutines, each waiting for the next and the last for the first */
	size_t cycle_count;

	struct trace_step *steps;
	size_t step_count;
	struct trace_goroutine *goroutines;
	size_t goroutine_count;
	struct trace_object *objects;
	size_t object_count;
	struct arena arena;
};

/* Checks every index, since a results file may come from anywhere. NULL on failure. */
struct trace *trace_from_json(const cJSON *json, struct error *err);
struct trace *trace_parse(const char *text, size_t length, struct error *err);
void trace_free(struct trace *trace);

/* Binary searches. A status is never NULL; a value is NULL before the object's first use. */
const struct trace_status *trace_status_at(const struct trace *trace, int goroutine, int step);
const struct trace_value *trace_value_at(const struct trace *trace, int object, int step);

/* The first step whose goroutine, operation or value differs, or that only one of them has. */
int trace_first_difference(const struct trace *left, const struct trace *right);

#endif
