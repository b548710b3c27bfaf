/*
 * How to read what a package's C# host writes. Each operation is optional: without it, the host is
 * taken to write as Go's test binary does, and the C# to be laid out as heddle's own.
 */
#ifndef HEDDLE_MODEL_LOG_OPS_H
#define HEDDLE_MODEL_LOG_OPS_H

#include "base/strlist.h"
#include "model/verdict.h"

struct package;
struct source_map;

struct log_ops {
	bool is_foreign; /* another converter made the C#; saved results have this as bare_logs */

	/* The part of a line, of either side's log, that the other side can have too. */
	const char *(*message_of)(const char *line);
	/* Adds what only the C# side said, given each side's lines, which it may trim. */
	void (*find_complaints)(struct strlist lines[SIDE_COUNT], struct strlist *complaints);
	/* Whether a complaint is only the host's own remark. */
	bool (*is_remark)(const char *complaint);
	/* Gives verdicts to what the host never runs, when only a saved stream is known. */
	void (*settle_stream)(struct package *package);

	/* Where else a converted file of that name may be. The caller frees it. */
	char *(*other_place)(const struct package *package, const char *name);
	/* Fills in the map's Go lines, and returns its name for the Go file or NULL. The caller
	 * frees it. */
	char *(*read_positions)(struct source_map *map);
};

extern const struct log_ops usual_log_ops;

/* The length of the "x_test.go:12: " that starts a message of t.Log or t.Error, or 0. */
size_t site_length(const char *line);

#endif
