/* Apart from the rest, since the explorer and the event readers each have an enum action. */
#include "base/buffer.h"
#include "tests/fuzz/targets.h"
#include "ui/term/config.h"

#include <assert.h>

bool parse_config(const char *bytes, size_t length)
{
	struct config config;
	struct error err = {0};
	struct buffer text = {0}; /* it wants a NUL after the text */

	buffer_append(&text, bytes, length);
	bool ok = config_parse(&config, text.data, length, &err);

	assert(ok || err.message);
	error_clear(&err);
	buffer_free(&text);
	return ok;
}
