/* Writes JSON as it goes, since a tree of a million tests would not fit the memory we allow. */
#ifndef HEDDLE_RESULTS_JSON_WRITER_H
#define HEDDLE_RESULTS_JSON_WRITER_H

#include "base/buffer.h"
#include "base/strlist.h"

#include <stdio.h>

struct json_writer {
	FILE *stream;
	struct buffer pending;
	bool needs_comma;
};

/* name is NULL inside an array. An object in an array starts a line. */
void put_open(struct json_writer *writer, const char *name, char bracket);
void put_close(struct json_writer *writer, char bracket);
void put_bytes(struct json_writer *writer, const char *name, const char *bytes, size_t length);
/* NULL writes nothing. */
void put_string(struct json_writer *writer, const char *name, const char *text);
/* The same, for JSON that cJSON has printed. */
void put_json(struct json_writer *writer, const char *name, const char *json);
void put_strings(struct json_writer *writer, const char *name, const struct strlist *strings);
void put_number(struct json_writer *writer, const char *name, double number);
void put_bool(struct json_writer *writer, const char *name, bool value);
void put_end(struct json_writer *writer);

#endif
