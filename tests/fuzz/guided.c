/* The entry for libFuzzer. The first byte of an input picks the parser. */
#include "base/files.h"
#include "tests/fuzz/targets.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

static size_t target_count;

/* Starts the corpus, which is the last argument, with the samples. */
int LLVMFuzzerInitialize(int *argc, char ***argv)
{
	for (; fuzz_targets[target_count].name; target_count++) {
		char *path = xasprintf("%s/sample%zu", (*argv)[*argc - 1], target_count);
		char *input = xasprintf("?%s", fuzz_targets[target_count].sample);
		size_t length = strlen(input);

		input[0] = (char)target_count;
		file_update(path, input, length, NULL);
		free(input);
		free(path);
	}
	return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	if (length > 0 && bytes[0] < target_count)
		fuzz_targets[bytes[0]].parse((const char *)bytes + 1, length - 1);
	return 0;
}
