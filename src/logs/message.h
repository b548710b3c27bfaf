/* Makes one line of a failure's message, which assertion libraries spread over many. */
#ifndef HEDDLE_LOGS_MESSAGE_H
#define HEDDLE_LOGS_MESSAGE_H

#include "base/strlist.h"

/* The line where weave, testify or Ginkgo says what went wrong, or lines->count. */
size_t message_find_verdict(const struct strlist *lines);
/* The message that starts at a line, without its file:line, or NULL. The caller frees it. */
char *message_at(const struct strlist *lines, size_t start);

#endif
