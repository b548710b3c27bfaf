#include "base/json.h"

#include "base/files.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

/* cJSON ends a string at \u0000, so NUL travels through it in this form, which UTF-8 never uses. */
static const char hidden_nul[] = "\xC0\x80";

static void hide_nuls(struct buffer *out, const char *text, size_t length)
{
	for (size_t i = 0; i < length;) {
		size_t size = text[i] == '\\' && i + 1 < length ? 2 : 1;

		if (length - i >= 6 && memcmp(text + i, "\\u0000", 6) == 0) {
			buffer_puts(out, hidden_nul);
			size = 6;
		} else {
			buffer_append(out, text + i, size);
		}
		i += size;
	}
}

static size_t line_of(const char *text, const char *position)
{
	size_t line = 1;

	for (; text < position; text++)
		line += *text == '\n';
	return line;
}

cJSON *json_parse_prefix(const char *text, size_t length, const char **end)
{
	*end = text;
	cJSON *value = cJSON_ParseWithLengthOpts(text, length, end, false);

	if (value && memmem(text, *end - text, "\\u0000", 6)) {
		struct buffer rewritten = {0};

		hide_nuls(&rewritten, text, *end - text);
		cJSON_Delete(value);
		value = cJSON_ParseWithLength(rewritten.data, rewritten.length);
		buffer_free(&rewritten);
	}
	return value;
}

cJSON *json_parse_object(const char *text, size_t length, struct error *err)
{
	const char *end;
	cJSON *value = json_parse_prefix(text, length, &end);

	while (value && end < text + length && *end && strchr(" \t\r\n", *end))
		end++;
	if (!cJSON_IsObject(value) || end != text + length) {
		error_set(err, "line %zu: not a whole JSON object", line_of(text, end));
		cJSON_Delete(value);
		value = NULL;
	}
	return value;
}

cJSON *json_read_file(const char *path, struct error *err)
{
	struct buffer text = {0};
	cJSON *value = NULL;

	if (file_read(path, &text, err) &&
	    !(value = json_parse_object(text.data, text.length, err)))
		error_wrap(err, "%s", path);
	buffer_free(&text);
	return value;
}

bool json_write_file(const char *path, const cJSON *value, struct error *err)
{
	char *text = cJSON_PrintUnformatted(value);
	bool ok = file_update(path, text, strlen(text), err);

	free(text);
	return ok;
}

cJSON *json_member(const cJSON *object, const char *name)
{
	return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, name) : NULL;
}

const char *json_string(const cJSON *object, const char *name)
{
	return cJSON_GetStringValue(json_member(object, name));
}

const char *json_text(const cJSON *object, const char *name)
{
	const char *text = json_string(object, name);

	return text ? text : "";
}

double json_number(const cJSON *object, const char *name)
{
	const cJSON *member = json_member(object, name);

	return cJSON_IsNumber(member) ? member->valuedouble : 0;
}

int json_int(const cJSON *object, const char *name)
{
	const cJSON *member = json_member(object, name);

	return cJSON_IsNumber(member) ? member->valueint : 0;
}

bool json_bool(const cJSON *object, const char *name)
{
	return cJSON_IsTrue(json_member(object, name));
}

void json_strings(const cJSON *object, const char *name, struct strlist *out)
{
	const cJSON *array = json_member(object, name), *item;

	cJSON_ArrayForEach (item, array)
		if (cJSON_IsString(item))
			strlist_add(out, item->valuestring);
}

void json_add_strings(cJSON *object, const char *name, const struct strlist *strings)
{
	cJSON *array = cJSON_AddArrayToObject(object, name);

	for (size_t i = 0; i < strings->count; i++)
		cJSON_AddItemToArray(array, cJSON_CreateString(strings->items[i]));
}

static bool is_plain(char byte)
{
	return byte >= ' ' && byte < 0x7F && byte != '"' && byte != '\\';
}

void json_append_escaped(struct buffer *out, const char *text, size_t length)
{
	for (size_t i = 0; i < length;) {
		size_t start = i;
		uint32_t character;

		while (i < length && is_plain(text[i]))
			i++;
		buffer_append(out, text + start, i - start);
		if (i == length)
			break;
		i += utf8_decode(text + i, length - i, &character);
		if (character == '\n')
			buffer_puts(out, "\\n");
		else if (character == '\t')
			buffer_puts(out, "\\t");
		else if (character == '"' || character == '\\')
			buffer_puts(out, character == '"' ? "\\\"" : "\\\\");
		else if (character < 0xA0)
			buffer_printf(out, "\\u%04x", character);
		else
			utf8_append(out, character);
	}
}

void json_append_bytes(struct buffer *out, const char *parsed)
{
	for (const char *nul; (nul = strstr(parsed, hidden_nul)); parsed = nul + 2) {
		buffer_append(out, parsed, nul - parsed);
		buffer_putc(out, '\0');
	}
	buffer_puts(out, parsed);
}
