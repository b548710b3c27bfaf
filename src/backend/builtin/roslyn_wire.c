#include "backend/builtin/roslyn_wire.h"

#include "base/text.h"

#include <string.h>

enum {
	LANGUAGE_CSHARP = 0x44532521,
	FIELD_FOLDER = 0x51147221,
	FIELD_ARGUMENT = 0x51147222,
	FIELD_TEMPORARY_FOLDER = 0x51147226,
	REPLY_COMPLETED = 1,
	REPLY_TEXT_OFFSET = 17 /* length, type, exit status, an encoding flag, the text's length */
};

static void put_number(struct buffer *out, uint32_t number, int size)
{
	for (int i = 0; i < size; i++)
		buffer_putc(out, (char)(number >> 8 * i));
}

static uint32_t get_number(const char *bytes, int size)
{
	uint32_t number = 0;

	while (size-- > 0)
		number = number << 8 | (unsigned char)bytes[size];
	return number;
}

static void put_utf16(struct buffer *out, const char *text)
{
	for (size_t left = strlen(text); left > 0;) {
		uint32_t character;
		size_t size = utf8_decode(text, left, &character);

		if (character >= 0x10000) {
			put_number(out, 0xD800 + ((character - 0x10000) >> 10), 2);
			character = 0xDC00 + (character & 0x3FF);
		}
		put_number(out, character, 2);
		text += size;
		left -= size;
	}
}

/* For ASCII of under 64 characters, whose size fits one byte. */
static void put_short_text(struct buffer *out, const char *text)
{
	put_number(out, 2 * strlen(text), 1);
	put_utf16(out, text);
}

static void put_field(struct buffer *out, uint32_t field, uint32_t index, const char *value)
{
	struct buffer text = {0};

	put_utf16(&text, value);
	put_number(out, field, 4);
	put_number(out, index, 4);
	put_number(out, text.length / 2, 4);
	buffer_append(out, text.data, text.length);
	buffer_free(&text);
}

void roslyn_encode_request(struct buffer *out, const char *compiler_hash, const char *folder,
                           const struct strlist *arguments)
{
	struct buffer body = {0};

	put_short_text(&body, "heddle");
	put_number(&body, LANGUAGE_CSHARP, 4);
	put_short_text(&body, compiler_hash);
	put_number(&body, arguments->count + 2, 4);
	put_field(&body, FIELD_FOLDER, 0, folder);
	put_field(&body, FIELD_TEMPORARY_FOLDER, 0, folder);
	for (size_t i = 0; i < arguments->count; i++)
		put_field(&body, FIELD_ARGUMENT, i, arguments->items[i]);
	put_number(out, body.length, 4);
	buffer_append(out, body.data, body.length);
	buffer_free(&body);
}

enum roslyn_reply roslyn_decode_reply(const struct buffer *reply, struct buffer *output)
{
	if (reply->length < 4 || reply->length - 4 < get_number(reply->data, 4))
		return ROSLYN_REPLY_UNFINISHED;
	if (reply->length < REPLY_TEXT_OFFSET || get_number(reply->data + 4, 4) != REPLY_COMPLETED)
		return ROSLYN_REPLY_REFUSED;
	for (size_t i = REPLY_TEXT_OFFSET; i + 2 <= reply->length; i += 2) {
		uint32_t character = get_number(reply->data + i, 2);

		if (character >> 10 == 0xD800 >> 10 && i + 4 <= reply->length) {
			i += 2;
			character = 0x10000 + ((character & 0x3FF) << 10 |
			                       (get_number(reply->data + i, 2) & 0x3FF));
		}
		utf8_append(output, character);
	}
	return get_number(reply->data + 8, 4) == 0 ? ROSLYN_REPLY_SUCCEEDED : ROSLYN_REPLY_FAILED;
}
