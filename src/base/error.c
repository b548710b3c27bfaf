#include "base/error.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static void store(struct error *err, const char *cause, const char *format, va_list arguments)
{
	if (!err)
		return;
	char *context = xvasprintf(format, arguments);
	char *message = cause ? xasprintf("%s: %s", context, cause) : xstrdup(context);

	free(context);
	free(err->message);
	err->message = message;
}

bool error_set(struct error *err, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	store(err, NULL, format, arguments);
	va_end(arguments);
	return false;
}

bool error_errno(struct error *err, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	store(err, strerror(errno), format, arguments);
	va_end(arguments);
	return false;
}

bool error_wrap(struct error *err, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	store(err, err ? err->message : NULL, format, arguments);
	va_end(arguments);
	return false;
}

void error_clear(struct error *err)
{
	replace_string(&err->message, NULL);
}
