/* cJSON, with its traps covered. */
#ifndef HEDDLE_BASE_JSON_H
#define HEDDLE_BASE_JSON_H

#include "base/buffer.h"
#include "base/error.h"
#include "base/strlist.h"

#include <cJSON.h>

/* One object and nothing after it, or NULL. The caller frees it with cJSON_Delete. */
cJSON *json_parse_object(const char *text, size_t length, struct error *err);
/* The value that text starts with, or NULL. *end is where it ended or went wrong. */
cJSON *json_parse_prefix(const char *text, size_t length, const char **end);
cJSON *json_read_file(const char *path, struct error *err);
bool json_write_file(const char *path, const cJSON *value, struct error *err);

/* A missing object, a missing member or one of another type gives NULL, "", 0 or false. */
cJSON *json_member(const cJSON *object, const char *name);
const char *json_string(const cJSON *object, const char *name);
NEVER_NULL const char *json_text(const cJSON *object, const char *name);
double json_number(const cJSON *object, const char *name);
int json_int(const cJSON *object, const char *name);
bool json_bool(const cJSON *object, const char *name);
void json_strings(const cJSON *object, const char *name, struct strlist *out);
void json_add_strings(cJSON *object, const char *name, const struct strlist *strings);

/* Appends the inside of a JSON string. NUL is kept, and a bad byte becomes U+FFFD. */
void json_append_escaped(struct buffer *out, const char *text, size_t length);
/* The bytes of a string that json_parse_object read, with its NULs back in place. */
void json_append_bytes(struct buffer *out, const char *parsed);

#endif
