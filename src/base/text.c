#include "base/text.h"

#include <stdlib.h>
#include <string.h>

bool text_equal(const char *left, const char *right)
{
	return left && right ? strcmp(left, right) == 0 : left == right;
}

bool text_starts_with(const char *text, const char *prefix)
{
	return text_after(text, prefix) != NULL;
}

bool text_ends_with(const char *text, const char *suffix)
{
	size_t length = strlen(text), suffix_length = strlen(suffix);

	return length >= suffix_length && strcmp(text + length - suffix_length, suffix) == 0;
}

const char *text_after(const char *text, const char *prefix)
{
	size_t length = strlen(prefix);

	return strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

char *text_trim(char *text)
{
	static const char space[] = " \t\r\n\v\f";
	size_t length = strlen(text);

	while (length > 0 && strchr(space, text[length - 1]))
		text[--length] = '\0';
	return text + strspn(text, space);
}

char *text_replace(const char *text, const char *from, const char *to)
{
	struct buffer out = {0};

	for (const char *found; (found = strstr(text, from)); text = found + strlen(from)) {
		buffer_append(&out, text, found - text);
		buffer_puts(&out, to);
	}
	buffer_puts(&out, text);
	return buffer_take(&out);
}

const char *text_plural(size_t count)
{
	return count == 1 ? "" : "s";
}

uint64_t text_hash(const char *text, size_t length)
{
	uint64_t hash = length, word;

	for (; length >= sizeof(word); text += sizeof(word), length -= sizeof(word)) {
		memcpy(&word, text, sizeof(word));
		hash = (hash ^ word) * 0x9E3779B97F4A7C15u;
		hash ^= hash >> 32;
	}
	while (length > 0)
		hash = (hash ^ (unsigned char)text[--length]) * 0x100000001B3u;
	hash *= 0x9E3779B97F4A7C15u;
	return hash ^ hash >> 32;
}

size_t utf8_decode(const char *text, size_t length, uint32_t *character)
{
	static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
	const unsigned char *bytes = (const unsigned char *)text;
	size_t size = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;

	*character = bytes[0] < 0x80 ? bytes[0] : REPLACEMENT_CHARACTER;
	if (bytes[0] < 0xC0 || bytes[0] > 0xF4 || size > length)
		return 1;
	uint32_t value = bytes[0] & (0x7Fu >> size);
	for (size_t i = 1; i < size; i++) {
		if ((bytes[i] & 0xC0) != 0x80)
			return 1;
		value = value << 6 | (bytes[i] & 0x3F);
	}
	if (value < smallest[size] || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF))
		return 1;
	*character = value;
	return size;
}

void utf8_append(struct buffer *out, uint32_t character)
{
	static const unsigned char lead[] = {0, 0xC0, 0xE0, 0xF0};
	int trailing = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);

	buffer_putc(out, (char)(lead[trailing] | character >> 6 * trailing));
	while (trailing-- > 0)
		buffer_putc(out, (char)(0x80 | (character >> 6 * trailing & 0x3F)));
}

void text_append_printable(struct buffer *out, const char *text, size_t length)
{
	uint32_t character;

	for (size_t i = 0; i < length;) {
		size_t start = i;

		while (i < length && text[i] >= ' ' && text[i] < 0x7F)
			i++;
		buffer_append(out, text + start, i - start);
		if (i == length)
			break;
		i += utf8_decode(text + i, length - i, &character);
		bool control = character < 0x20 || (character >= 0x7F && character < 0xA0);

		if (control && character != '\n' && character != '\t')
			buffer_printf(out, "\\x%02x", character);
		else
			utf8_append(out, character);
	}
}

void text_append_shell_word(struct buffer *out, const char *word)
{
	static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
				    "0123456789_-+=.,/:@%";

	if (*word && !word[strspn(word, plain)]) {
		buffer_puts(out, word);
		return;
	}
	buffer_putc(out, '\'');
	for (; *word; word++) {
		if (*word == '\'')
			buffer_puts(out, "'\\''");
		else
			buffer_putc(out, *word);
	}
	buffer_putc(out, '\'');
}

bool duration_parse(const char *text, double *seconds)
{
	static const struct {
		const char *name;
		double seconds;
	} units[] = {{"ns", 1e-9}, {"us", 1e-6}, {"µs", 1e-6}, {"ms", 1e-3},
	             {"s", 1},     {"m", 60},    {"h", 3600}};

	*seconds = 0;
	if (strcmp(text, "0") == 0)
		return true;
	do {
		char *end;
		double amount = strtod(text, &end);
		size_t unit = 0;

		if (end == text || end != text + strspn(text, "0123456789."))
			return false;
		while (unit < COUNT_OF(units) && !(text = text_after(end, units[unit].name)))
			unit++;
		if (!text)
			return false;
		*seconds += amount * units[unit].seconds;
	} while (*text);
	return *seconds < 9e9; /* Go counts nanoseconds in 64 bits */
}
