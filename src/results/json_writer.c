#include "results/json_writer.h"

#include "base/json.h"

#include <math.h>
#include <string.h>

static void flush(struct json_writer *writer)
{
	fwrite(buffer_text(&writer->pending), 1, writer->pending.length, writer->stream);
	buffer_truncate(&writer->pending, 0);
}

static void put_quoted(struct json_writer *writer, const char *bytes, size_t length)
{
	buffer_putc(&writer->pending, '"');
	json_append_escaped(&writer->pending, bytes, length);
	buffer_putc(&writer->pending, '"');
}

static void begin_value(struct json_writer *writer, const char *name)
{
	if (writer->pending.length > 64 * 1024)
		flush(writer);
	if (writer->needs_comma)
		buffer_putc(&writer->pending, ',');
	writer->needs_comma = true;
	if (name) {
		put_quoted(writer, name, strlen(name));
		buffer_putc(&writer->pending, ':');
	}
}

void put_open(struct json_writer *writer, const char *name, char bracket)
{
	bool starts_line = !name && writer->pending.length > 0;

	begin_value(writer, name);
	if (starts_line)
		buffer_putc(&writer->pending, '\n');
	buffer_putc(&writer->pending, bracket);
	writer->needs_comma = false;
}

void put_close(struct json_writer *writer, char bracket)
{
	buffer_putc(&writer->pending, bracket);
	writer->needs_comma = true;
}

void put_bytes(struct json_writer *writer, const char *name, const char *bytes, size_t length)
{
	begin_value(writer, name);
	put_quoted(writer, bytes, length);
}

void put_string(struct json_writer *writer, const char *name, const char *text)
{
	if (text)
		put_bytes(writer, name, text, strlen(text));
}

/* cJSON prints the other bytes of a string as they came, and they need not be UTF-8. */
static bool is_ascii(char byte)
{
	return byte != '\0' && !(byte & 0x80);
}

void put_json(struct json_writer *writer, const char *name, const char *json)
{
	struct buffer bytes = {0};

	if (!json)
		return;
	begin_value(writer, name);
	json_append_bytes(&bytes, json);
	for (size_t start = 0, end; start < bytes.length; start = end) {
		bool ascii = is_ascii(bytes.data[start]);

		for (end = start; end < bytes.length && is_ascii(bytes.data[end]) == ascii;)
			end++;
		if (ascii)
			buffer_append(&writer->pending, bytes.data + start, end - start);
		else
			json_append_escaped(&writer->pending, bytes.data + start, end - start);
	}
	buffer_free(&bytes);
}

void put_strings(struct json_writer *writer, const char *name, const struct strlist *strings)
{
	put_open(writer, name, '[');
	for (size_t i = 0; i < strings->count; i++)
		put_string(writer, NULL, strings->items[i]);
	put_close(writer, ']');
}

void put_number(struct json_writer *writer, const char *name, double number)
{
	begin_value(writer, name);
	if (number == 0 || !isfinite(number))
		buffer_putc(&writer->pending, '0');
	else
		buffer_printf(&writer->pending, "%.15g", round(number * 1000) / 1000);
}

void put_bool(struct json_writer *writer, const char *name, bool value)
{
	begin_value(writer, name);
	buffer_puts(&writer->pending, value ? "true" : "false");
}

void put_end(struct json_writer *writer)
{
	buffer_putc(&writer->pending, '\n');
	flush(writer);
	buffer_free(&writer->pending);
}
