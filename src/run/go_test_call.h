/*
 * Has one `go test` build the binaries of many packages, and hands each over as it is linked.
 * go then compiles what they share once, and builds exactly what it would have run itself.
 */
#ifndef HEDDLE_RUN_GO_TEST_CALL_H
#define HEDDLE_RUN_GO_TEST_CALL_H

#include "process/child.h"

/* With -coverpkg, go lists in this file what is covered. A copy goes in BINARY.<this name>. */
#define GO_COVERED_PACKAGES "metafiles.txt"

struct go_test_call_spec {
	const char *go;
	const struct strlist *flags, *packages, *environment;
	const char *folder; /* for the binaries; it lies on the same disk as go's work folder */

	/* The binary is NULL for a package with no test files, and may be moved. */
	void (*built)(void *context, const char *package, const char *binary, const char *remarks);
	void (*failed)(void *context, const char *package, const char *output);
	/* Comes last. If go gave up early, some packages have had neither call. */
	void (*ended)(void *context);
	void *context;
};

void go_test_call(struct children *children, const struct go_test_call_spec *spec);

#endif
