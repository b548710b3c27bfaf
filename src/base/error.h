/* An error belongs to the caller, who starts it as {0} and ends it with error_clear. */
#ifndef HEDDLE_BASE_ERROR_H
#define HEDDLE_BASE_ERROR_H

#include "base/memory.h"

#include <stdbool.h>

struct error {
	char *message;
};

/* These return false, so that a failing function can return them. err may be NULL. */
PRINTF_LIKE(2) bool error_set(struct error *err, const char *format, ...);
/* Ends the message with errno's text. */
PRINTF_LIKE(2) bool error_errno(struct error *err, const char *format, ...);
/* Puts what the caller was doing in front. */
PRINTF_LIKE(2) bool error_wrap(struct error *err, const char *format, ...);
void error_clear(struct error *err);

#endif
