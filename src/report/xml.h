/* libxml2's writer, given only text that XML can hold. */
#ifndef HEDDLE_REPORT_XML_H
#define HEDDLE_REPORT_XML_H

#include "base/buffer.h"

#include <stdio.h>

struct xml {
	struct _xmlTextWriter *writer;
	struct buffer scratch;
};

/* A failure to write shows in the stream's error flag. */
void xml_begin(struct xml *xml, FILE *stream);
void xml_end(struct xml *xml);

void xml_open(struct xml *xml, const char *name);
void xml_close(struct xml *xml);
/* NULL writes nothing. */
void xml_attribute(struct xml *xml, const char *name, const char *value);
void xml_count(struct xml *xml, const char *name, size_t count);
void xml_text(struct xml *xml, const struct buffer *text);
/* An element that holds only this text; nothing when it is empty. */
void xml_element(struct xml *xml, const char *name, const struct buffer *text);

#endif
