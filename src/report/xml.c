#include "report/xml.h"

#include "base/text.h"

#include <libxml/xmlwriter.h>
#include <stdlib.h>
#include <string.h>

static int write_bytes(void *stream, const char *bytes, int length)
{
	fwrite(bytes, 1, length, stream);
	return length;
}

void xml_begin(struct xml *xml, FILE *stream)
{
	/* The writer then has no way to fail, and so to leave a case out. */
	xmlMemSetup(free, xmalloc, xrealloc, xstrdup);
	*xml = (struct xml){.writer = xmlNewTextWriter(
				    xmlOutputBufferCreateIO(write_bytes, NULL, stream, NULL))};
	xmlTextWriterSetIndent(xml->writer, 1);
	xmlTextWriterStartDocument(xml->writer, NULL, NULL, NULL);
}

void xml_end(struct xml *xml)
{
	xmlTextWriterEndDocument(xml->writer);
	xmlFreeTextWriter(xml->writer);
	buffer_free(&xml->scratch);
}

/* XML has no way to write most control characters, U+FFFE or U+FFFF. */
static const xmlChar *legal(struct xml *xml, const char *text, size_t length)
{
	size_t plain = 0;

	while (plain < length && text[plain] >= ' ' && text[plain] < 0x7F)
		plain++;
	if (plain == length)
		return BAD_CAST text;
	buffer_truncate(&xml->scratch, 0);
	text_append_printable(&xml->scratch, text, length);
	for (char *c = xml->scratch.data; (c = strstr(c, "\xEF\xBF")); c += 3)
		if (c[2] == '\xBE' || c[2] == '\xBF')
			c[2] = '\xBD';
	return BAD_CAST xml->scratch.data;
}

void xml_open(struct xml *xml, const char *name)
{
	xmlTextWriterStartElement(xml->writer, BAD_CAST name);
}

void xml_close(struct xml *xml)
{
	xmlTextWriterEndElement(xml->writer);
}

void xml_attribute(struct xml *xml, const char *name, const char *value)
{
	if (value)
		xmlTextWriterWriteAttribute(xml->writer, BAD_CAST name,
		                            legal(xml, value, strlen(value)));
}

void xml_count(struct xml *xml, const char *name, size_t count)
{
	char text[24];

	snprintf(text, sizeof(text), "%zu", count);
	xml_attribute(xml, name, text);
}

void xml_text(struct xml *xml, const struct buffer *text)
{
	if (text->length > 0)
		xmlTextWriterWriteString(xml->writer, legal(xml, text->data, text->length));
}

void xml_element(struct xml *xml, const char *name, const struct buffer *text)
{
	if (text->length == 0)
		return;
	xml_open(xml, name);
	xml_text(xml, text);
	xml_close(xml);
}
