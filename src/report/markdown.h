/* What the sections of the Markdown report share. */
#ifndef HEDDLE_REPORT_MARKDOWN_H
#define HEDDLE_REPORT_MARKDOWN_H

#include <stdio.h>

/* The first line of the text as code, in which no markup, link or mention takes effect. */
void markdown_code(FILE *out, const char *text);

#endif
