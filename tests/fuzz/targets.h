/* One entry for each parser. A target aborts when its input breaks a promise of the parser. */
#ifndef HEDDLE_TESTS_FUZZ_TARGETS_H
#define HEDDLE_TESTS_FUZZ_TARGETS_H

#include <stdbool.h>
#include <stddef.h>

struct fuzz_target {
	const char *name;
	bool (*parse)(const char *bytes, size_t length); /* true when it made sense of them */
	const char *sample;                              /* which it must make sense of */
};

/* Ends with a NULL name. */
extern const struct fuzz_target fuzz_targets[];

bool parse_config(const char *bytes, size_t length);
bool parse_and_report(const char *bytes, size_t length);
bool parse_plain_event(const char *bytes, size_t length);
bool parse_go2cs_events(const char *bytes, size_t length);
bool parse_position_map(const char *bytes, size_t length);

#endif
