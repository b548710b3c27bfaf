/* The kinds of diagnostic, and what each does to a package's status. */
#ifndef HEDDLE_MODEL_CATEGORY_H
#define HEDDLE_MODEL_CATEGORY_H

#include "model/verdict.h"

enum category {
	CATEGORY_UNKNOWN, /* from results that a later release wrote */
	CATEGORY_GO_ERROR,
	CATEGORY_UNSUPPORTED_LANGUAGE,
	CATEGORY_UNSUPPORTED_API,
	CATEGORY_MISSING_IMPLEMENTATION,
	CATEGORY_CGO,
	CATEGORY_CONVERTER_FAULT,
	CATEGORY_GO_BUILD,
	CATEGORY_CS_BUILD,
	CATEGORY_STALE,
	CATEGORY_EDITED,
	CATEGORY_LEAK,
	CATEGORY_SWAPPED,
	CATEGORY_WAIVER,
	CATEGORY_MEASURE,
	CATEGORY_FUZZ,
	CATEGORY_INFRASTRUCTURE,
	CATEGORY_UNVERIFIED,
	CATEGORY_SECOND_OPINION, /* the back end's own tools would judge the package otherwise */
	CATEGORY_LIBRARY_LACK,   /* of the standard library, which the package can reach */
	CATEGORY_CHANGED_FILES,  /* its file is the folder in which they are kept */
	CATEGORY_COUNT
};

const char *category_name(enum category category);
enum category category_parse(const char *name);
/* The status that such a diagnostic forces, or STATUS_NONE if it is only a remark. */
enum status category_status(enum category category);

#endif
