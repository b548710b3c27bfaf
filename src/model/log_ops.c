#include "model/log_ops.h"

#include <string.h>

size_t site_length(const char *line)
{
	size_t word = strcspn(line, " ");
	const char *number = memmem(line, word, ".go:", 4);

	if (!number)
		return 0;
	number += 4;
	size_t digits = strspn(number, "0123456789");
	return digits && number[digits] == ':' ? (size_t)(number - line) + digits + 1 : 0;
}

const struct log_ops usual_log_ops = {0};
