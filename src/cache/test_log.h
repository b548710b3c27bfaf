/* What a Go test binary says that it looked at, in the file that -test.testlogfile names. */
#ifndef HEDDLE_CACHE_TEST_LOG_H
#define HEDDLE_CACHE_TEST_LOG_H

#include "base/buffer.h"
#include "base/strlist.h"

struct test_log {
	struct strlist variables;
	struct strlist opened, examined; /* absolute; the second were only given to stat or chdir */
};

/* folder is where the test started. False when the text is no complete log. */
bool test_log_parse(struct test_log *log, const char *text, const char *folder);
void test_log_free(struct test_log *log);

#endif
